// The keyboard in the jump panel and in the board's dice fields.

// Tab order: everyone's Jump check, everyone's Void check, then the dice of those who failed.
// Those come last because they appear after a pause, and must not catch the next person's check.
function fieldsInOrder() {
  const fields = (track) => document.querySelectorAll(`.dice-fields[data-track=${track}] input`);
  const all = [...fields("jump"), ...fields("void")];
  const isCheck = (field) => field.matches("[name$='.check'], [name$='.first']");
  return [...all.filter(isCheck), ...all.filter((field) => !isCheck(field))];
}

const mainButton = () => document.querySelector("#panel .main");

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.matches("[data-course]")) {
    event.preventDefault();
    mainButton().click();
  }
  if (!["Enter", "Tab"].includes(key) || !target.matches(".dice-fields input")) return;
  const fields = fieldsInOrder();
  const step = event.shiftKey ? -1 : 1;
  const next = fields[fields.indexOf(target) + step];
  if (next) {
    event.preventDefault();
    next.focus();
    next.select();
  } else if (key === "Enter") {
    // It stays in the last field, so that one Enter too many cannot press the main button.
    event.preventDefault();
  } else if (!event.shiftKey) {
    event.preventDefault();
    mainButton().focus();
  }
});

document.addEventListener("htmx:afterSwap", () => {
  if (document.activeElement.id === "dice-table") fieldsInOrder()[0]?.focus();
});
