// The server keeps what is typed in the jump panel and the dice fields, and judges it.
// A box's default value is what the server has, so a box that differs from it is unsaved.
import { load, overtakeLoad, page, renewToken } from "./requests.js";

const PAUSE = 250;
const RETRY = 2000;
let timer;
let saving = false;
// A panel button was pressed after the last keystroke. A reload would wipe its answer.
let wasPressed = false;

const panel = () => document.getElementById("panel");
const isBox = (node) => node.form?.id === "panel" && ["text", "checkbox"].includes(node.type);
const boxes = () => [...(panel()?.elements ?? [])].filter(isBox);
const isTick = (box) => box.type === "checkbox";
const tickText = (ticked) => (ticked ? "on" : "");
const typed = (box) => (isTick(box) ? tickText(box.checked) : box.value);
const saved = (box) => (isTick(box) ? tickText(box.defaultChecked) : box.defaultValue);
const unsaved = () => boxes().filter((box) => typed(box) !== saved(box));

function setSaved(box, text) {
  const shown = typed(box);
  if (isTick(box)) box.defaultChecked = Boolean(text);
  else box.defaultValue = text;
  setTyped(box, shown); // An untouched box would follow its default.
}

function setTyped(box, text) {
  if (typed(box) === text) return;
  if (isTick(box)) box.checked = Boolean(text);
  else box.value = text;
}

function saveSoon(wait) {
  clearTimeout(timer);
  timer = setTimeout(save, wait);
}

function send(changes) {
  const { for_check: check, csrfmiddlewaretoken: token } = panel().elements;
  const body = new URLSearchParams({ for_check: check.value, csrfmiddlewaretoken: token.value });
  renewToken(body);
  for (const [box, text] of changes) body.set(box.name, text);
  // With keepalive, it still arrives if the tab is closed.
  return fetch(panel().dataset.keepUrl, { method: "POST", body, keepalive: true });
}

const changes = () => unsaved().map((box) => [box, typed(box)]);

async function save() {
  const sent = changes();
  // One at a time, or an older text could arrive last.
  if (saving || !sent.length) return;
  saving = true;
  const answer = await send(sent).catch(() => null);
  saving = false;
  if (answer?.status !== 204) return saveSoon(RETRY);
  for (const [box, text] of sent) setSaved(box, text);
  overtakeLoad();
  if (unsaved().length) save();
  else if (!wasPressed) load();
}

// The dice fields may be open only because a die was typed. Keep them open if it is cleared.
function keepDiceFieldsOpen() {
  const url = new URL(page().dataset.url, location.href);
  url.searchParams.set("dice", "table");
  page().dataset.url = url.pathname + url.search;
}

document.addEventListener("input", ({ target }) => {
  if (!isBox(target)) return;
  wasPressed = false;
  if (target.closest("#board")) keepDiceFieldsOpen();
  // A page load that began before this keystroke might remove its field.
  overtakeLoad();
  saveSoon(PAUSE);
});

document.addEventListener("change", ({ target }) => isBox(target) && save());
window.addEventListener("pagehide", () => unsaved().length && send(changes()));

// The panel's buttons send only what is unsaved. Another tab may have filled any other box.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (elt !== panel()) return;
  wasPressed = true;
  for (const box of boxes()) formData.delete(box.name);
  for (const [box, text] of changes()) formData.set(box.name, text);
});

// A box follows the server, except while it is unsaved or being typed in.
const { callbacks } = Idiomorph.defaults;
const beforeOtherNodes = callbacks.beforeNodeMorphed;
callbacks.beforeNodeMorphed = (node, next) => {
  if (isBox(node) && saved(node) !== saved(next)) {
    const isInUse = typed(node) !== saved(node) || (node === document.activeElement && typed(node));
    setSaved(node, saved(next));
    if (!isInUse) setTyped(node, saved(next));
  }
  return beforeOtherNodes(node, next);
};
