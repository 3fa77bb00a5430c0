// Typing in the jump panel and in the board's dice boxes. The server judges what is typed.
import { load } from "./requests.js";

const PAUSE = 250;
let timer;

const inPanel = (node) => node.form?.id === "panel";

document.addEventListener("input", ({ target }) => {
  if (!inPanel(target) || target.matches("[data-course]")) return;
  clearTimeout(timer);
  timer = setTimeout(load, PAUSE);
});

// A blank box means "roll it", and there can be thousands.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!detail.formData.has("for_check")) return;
  clearTimeout(timer);
  for (const [name, value] of [...detail.formData]) {
    if (value === "") detail.formData.delete(name);
  }
});

// Down the crew for one sickness, then down it again for the other.
function boxesInOrder() {
  const boxes = (track) => document.querySelectorAll(`.boxes[data-track=${track}] input`);
  return [...boxes("jump"), ...boxes("void")];
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.matches("[data-course]")) {
    event.preventDefault();
    document.querySelector("#panel .primary").click();
  }
  if (!["Enter", "Tab"].includes(key) || !target.matches(".boxes input")) return;
  const boxes = boxesInOrder();
  const step = event.shiftKey ? -1 : 1;
  // The last box leads to the main button, which takes a press of its own.
  const next = boxes[boxes.indexOf(target) + step];
  if (!next && event.shiftKey) return;
  event.preventDefault();
  (next ?? document.querySelector("#panel .primary")).focus();
  next?.select();
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.xhr?.getResponseHeader("X-Refused") && detail.requestConfig.elt.id === "panel") {
    document.querySelector("#page [aria-invalid=true]")?.focus();
  } else if (document.activeElement.id === "dice-table" && detail.pathInfo.requestPath.includes("dice=table")) {
    boxesInOrder()[0]?.focus();
  }
});
