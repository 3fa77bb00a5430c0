// The boxes for physical dice: fetched when opened, and kept while anything is typed in them.

const sheet = () => document.getElementById("sheet");
const filled = () => [...sheet().querySelectorAll("input:not([type=checkbox])")].filter((box) => box.value);
const typedIn = () => filled().length > 0;
const column = (box) => box.parentElement.cellIndex;
const downward = () => [...sheet().querySelectorAll(".dice input")].sort((a, b) => column(a) - column(b));

function load(url) {
  const values = Object.fromEntries(filled().map((box) => [box.name, box.value]));
  return htmx.ajax("GET", url, { source: sheet(), target: sheet(), values });
}

export const keepsSheet = (old, fresh) => old.id === "sheet" && !fresh.children.length;

export function afterMorph() {
  if (!sheet()) return;
  const invalid = sheet().querySelector("[aria-invalid=true]");
  if (typedIn()) return invalid?.focus();
  if (!sheet().parentElement.open) sheet().replaceChildren();
  else if (!sheet().contains(document.activeElement)) load(sheet().parentElement.dataset.load);
}

document.addEventListener("toggle", async ({ target }) => {
  if (!target.dataset.load || !target.open || typedIn()) return;
  await load(target.dataset.load);
  downward()[0]?.focus();
}, true);

document.addEventListener("click", (event) => {
  if (!event.target.matches("a[data-more]")) return;
  event.preventDefault();
  load(event.target.href);
});

// Blank boxes mean "roll it", and there can be thousands.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "panel") return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

// Tab runs down the crew, then on to the top of the next column.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || !event.target.matches(".dice input")) return;
  const boxes = downward();
  const next = boxes[boxes.indexOf(event.target) + (event.shiftKey ? -1 : 1)];
  if (!next) return;
  event.preventDefault();
  next.select();
  next.focus();
});
