// "Copy the link". Where the clipboard is not allowed, the link is left selected.

const CONFIRMATION_SHOWS_FOR = 2000;

document.addEventListener("click", async ({ target: button }) => {
  if (!button.dataset.copies) return;
  const link = document.getElementById(button.dataset.copies);
  try {
    await navigator.clipboard.writeText(link.textContent);
  } catch {
    getSelection().selectAllChildren(link);
    return;
  }
  button.textContent = "Copied ✓";
  document.getElementById("announce").textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy the link";
  }, CONFIRMATION_SHOWS_FOR);
});
