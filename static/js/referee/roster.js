// The roster's preview: editing a row ticks it, and the count keeps up.

document.addEventListener("input", ({ target }) => {
  const row = target.closest("#roster-preview .roster-row");
  if (!row) return;
  const { form } = target;
  if (target.type !== "checkbox") row.querySelector("[type=checkbox]").checked = true;
  // From here on, a row that is edited and unticked is meant to be. The server must not tick it.
  form.elements.scripted.value = "yes";
  const ticked = form.querySelectorAll(".keep :checked").length;
  document.querySelector("[data-ticked]").textContent = ticked;
});

// The dialog keeps its scroll from one content to the next, and a preview starts at its title.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.querySelector("#roster-count[autofocus]")) target.closest("dialog")?.scrollTo(0, 0);
});
