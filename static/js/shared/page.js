// Changing a page in place without disturbing scroll, focus or what is being typed.

const TYPED_IN = "input:not([type=hidden], [type=checkbox], [type=radio]), textarea";
const chosen = new WeakMap();
const toggled = new WeakSet();
const calm = matchMedia("(prefers-reduced-motion: reduce)");

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
});

function isTheReadersOwn(attribute, node, change) {
  if (attribute === "open") return change === "remove" || toggled.has(node);
  if (attribute === "checked") return true;
  return attribute === "value" && node.matches(TYPED_IN);
}

// Not ignoreActiveValue: that would also freeze the label of the button just pressed.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (attribute, node, change) => !isTheReadersOwn(attribute, node, change),
  beforeNodeMorphed(node, next) {
    // A choice is kept by its value, because a morph may give an option another's place.
    if (node instanceof HTMLSelectElement) chosen.set(node, node.value);
    return !node.isEqualNode(next);
  },
  afterNodeMorphed(node) {
    if (!(node instanceof HTMLSelectElement)) return;
    const value = chosen.get(node);
    if ([...node.options].some((option) => option.value === value)) node.value = value;
  },
  afterNodeAdded(node) {
    if (calm.matches || !node.matches?.("[data-fades-in]")) return;
    node.animate({ opacity: [0, 1], translate: ["-6px", "0"] }, 350);
  },
});

function announcements() {
  const nodes = [...document.querySelectorAll("[data-announce]")];
  return nodes.map((node) => node.textContent.replace(/\s+/g, " ").trim());
}

let announced = new Set(announcements());

// Tell a screen reader what is new since the last call.
export function announce() {
  const now = announcements();
  const news = now.filter((words) => !announced.has(words));
  announced = new Set(now);
  if (news.length) document.getElementById("announce").textContent = news.join(". ");
}

// FormData takes the button itself only from iOS 16.4.
export function submittedQuery({ target, submitter }) {
  const query = new URLSearchParams(new FormData(target));
  if (submitter?.name) query.append(submitter.name, submitter.value);
  return query;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
