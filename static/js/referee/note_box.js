// The note box grows with its text. A note is one paragraph, so Enter adds it.

const isBox = (node) => node.id === "note-text";

// Where the browser cannot size a field by its content.
document.addEventListener("input", ({ target }) => {
  if (!isBox(target) || CSS.supports("field-sizing", "content")) return;
  target.rows = 1;
  while (target.scrollHeight > target.clientHeight && target.rows < 8) target.rows += 1;
});

document.addEventListener("keydown", (event) => {
  if (!isBox(event.target) || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
