// The table screen: it follows the game by itself, and nobody has to touch it.
import { follow } from "../shared/live.js";
import { announce } from "../shared/page.js";
import * as animation from "./animation.js";
import { prompt } from "./roll_alert.js";

const POINTER_RESTS = 3000;
const page = document.getElementById("page");
const awaited = () => [...page.querySelectorAll(".awaited")];
const isAwaited = () => Boolean(page.querySelector("[data-awaited]").dataset.awaited);

const rem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
const overflows = (node) =>
  node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + rem() / 4;

// Nobody can scroll, so long words shrink to fit, though never below 1 rem.
function shrink(node) {
  node.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(node).fontSize) / rem();
  while (size > 1 && overflows(node)) {
    size = Math.max(1, size - 0.1);
    node.style.fontSize = `${size}rem`;
  }
}

// If the story is still too long, its least important lines are hidden.
function fit() {
  const lines = [...page.querySelectorAll("[data-weight]")];
  for (const line of lines) line.hidden = false;
  for (const node of page.querySelectorAll("[data-fits]")) shrink(node);
  lines.sort((one, other) => other.dataset.weight - one.dataset.weight);
  while (lines.length && overflows(page.querySelector(".words"))) lines.pop().hidden = true;
}
window.addEventListener("resize", fit);
fit();

follow(page.dataset, {
  listensUnseen: () => true, // So that a background tab's title can ask for a roll.
  show(fetched, isHappeningNow) {
    const content = fetched.getElementById("page");
    const ships = animation.newlyChecked(page, content);
    const wereAwaited = awaited();
    animation.cutShort();
    Idiomorph.morph(page, [...content.childNodes], { morphStyle: "innerHTML" });
    fit();
    if (isHappeningNow && ships.length) animation.onTheTable(ships);
    else if (isHappeningNow)
      animation.onRolling(wereAwaited.filter((card) => !card.matches(".awaited")));
    prompt(isAwaited());
    announce();
  },
  blank: () => page.replaceChildren(),
});
page.dataset.followed = ""; // Tells table_fallback.js that it is not needed.
prompt(isAwaited());

// Browsers allow this on localhost and https alone, and drop it whenever the page is hidden.
// Safari grants it only after a click.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();

let resting;
document.addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.remove("pointing"), POINTER_RESTS);
});

const fullScreen = document.getElementById("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
