// This phone's own cards in a request to roll. They are not in the front page that every phone gets.
import { fetcher, RETRY, SLOW } from "../shared/live.js";
import { parse } from "../shared/page.js";

const NO_ANSWER = "No answer from the referee’s laptop. Try again: nothing is ever rolled twice.";

let cards = null;
let trouble = "";
let sending = false;
let shownFor = "";
let url = "";
let playing = "";
let rerender;
const requests = fetcher(() => {
  trouble = SLOW;
  rerender();
});

// `slot` is the front page's place for the cards, which it has only while a request is open.
export function follow(slot, character, render) {
  rerender = render;
  const key = slot ? `${slot.dataset.key} ${character}` : "";
  if (key === shownFor) return;
  shownFor = key;
  playing = character;
  if (slot) {
    url = `${slot.dataset.url}?playing=${playing}`;
    send();
  } else {
    requests.cancel();
    cards = null;
    trouble = "";
    sending = false;
  }
}

export function fill(front) {
  const slot = front.querySelector("#rolls");
  if (!slot) return;
  slot.toggleAttribute("data-sending", sending);
  if (cards) slot.replaceChildren(...cards.cloneNode(true).childNodes);
  if (slot.querySelector("[data-own]")) front.querySelector(".mine")?.remove();
  if (!trouble) return;
  const banner = Object.assign(document.createElement("p"), { className: "banner problem" });
  banner.setAttribute("role", "alert");
  banner.tabIndex = -1;
  banner.textContent = trouble;
  slot.prepend(banner);
}

function send(form) {
  // The page's own policy sends no referrer, and then no origin for the CSRF check either.
  // This one sends the origin alone, which does not hold the link's code.
  const options = { referrerPolicy: "strict-origin" };
  if (form) {
    Object.assign(options, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    sending = true;
    rerender();
  }
  requests.send(url, options, (status, html) => {
    const body = parse(html).body;
    sending = false;
    trouble = "";
    if (status === 200) cards = body;
    else trouble = body.querySelector("[data-error]")?.textContent ?? NO_ANSWER;
    rerenderWithFocus();
    if (form) document.querySelector("#rolls .problem")?.focus();
    else if (trouble) return RETRY;
  });
}

// When the pressed button goes, the focus moves on to what follows it. The answer that takes it away
// need not be the tap's own, because the push that the tap causes can arrive first.
function rerenderWithFocus() {
  const card = document.activeElement.closest(".ask");
  rerender();
  if (!card || card.contains(document.activeElement)) return;
  document.querySelector(`#${card.id} [data-next]`)?.focus();
}

document.addEventListener("submit", (event) => {
  if (!event.target.closest("#rolls")) return;
  event.preventDefault();
  send(event.target);
});

// The second half of a double tap would land on the next button.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#rolls button")) event.preventDefault();
});
