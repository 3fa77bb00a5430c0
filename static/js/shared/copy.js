// "Copy for chat". Each such link leads to a page with the text in a field. Where the clipboard is
// allowed, the text goes straight there. On plain HTTP it is not, so the link is followed.

const CONFIRMATION_SHOWS_FOR = 2000;

let mayCopy = Boolean(navigator.clipboard && window.ClipboardItem);

async function textAt(url) {
  const response = await fetch(url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return new Blob([page.getElementById("chat-text").value], { type: "text/plain" });
}

async function copy(link) {
  try {
    // Safari allows this only during the click, so it is given the text as a promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": textAt(link.href) })]);
  } catch {
    mayCopy = false;
    link.click();
    return;
  }
  link.dataset.label ??= link.textContent;
  const label = link.dataset.label;
  link.textContent = "Copied ✓";
  document.getElementById("announce").textContent = "Copied";
  setTimeout(() => {
    link.textContent = label;
  }, CONFIRMATION_SHOWS_FOR);
}

// In the capture phase, so that the dialog does not open as well.
document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-copy]");
    if (!link || !mayCopy || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    copy(link);
  },
  true,
);

// Select the text on the full page. In the dialog, dialog.js does it.
const field = document.getElementById("chat-text");
field?.setSelectionRange(0, field.value.length);
