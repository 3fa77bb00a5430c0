import { listen } from "./live.js";
import { alarm, announce, parse } from "./page.js";

const page = document.getElementById("page");
const pinKey = `pin ${page.dataset.front}`;
const HEALTH = {
  live: "",
  lost: "Out of date: no connection to the referee. Trying again…",
  gone: "This link was replaced or turned off. Ask the referee for the code.",
};
let seen = page.dataset.seen;

// A phone may block site storage. The pin then lasts only as long as the page.
let pinned = null;
try {
  pinned = localStorage.getItem(pinKey);
} catch {}

function pin(uid) {
  pinned = uid;
  try {
    localStorage.setItem(pinKey, uid);
  } catch {}
}

function showPinned() {
  const mine = document.getElementById("mine");
  if (!mine) return;
  const row = document.getElementById(`crew-${pinned}`);
  mine.hidden = !row;
  mine.replaceChildren(...(row?.cloneNode(true).children ?? []));
  if (!row) return;
  mine.firstElementChild.dataset.announce = "";
  Object.assign(mine.lastElementChild, { textContent: "Unpin", ariaLabel: null }).dataset.pin = "";
}

function show(content) {
  Idiomorph.morph(page, content, {
    morphStyle: "innerHTML",
  });
  showPinned();
  announce();
}

async function fetchAgain() {
  const wanted = seen;
  const answer = await fetch(location.href).catch(() => null);
  if (wanted !== seen) return;
  if (answer?.ok) show([...parse(await answer.text()).getElementById("page").childNodes]);
  else if (answer?.status === 404) location.assign(page.dataset.front);
  else setTimeout(fetchAgain, 2000);
}

page.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-pin]")) return;
  pin(target.dataset.pin);
  showPinned();
  window.scrollTo(0, 0);
});

showPinned();
listen({
  url: () => `${page.dataset.stream}?seen=${seen}`,
  handlers: {
    page(data) {
      seen = data.slice(0, data.indexOf(" "));
      if ("pushed" in page.dataset) show(data.slice(seen.length + 1));
      else fetchAgain();
    },
  },
  onHealth(health) {
    alarm(HEALTH[health]);
    if (health === "gone") page.replaceChildren();
  },
});
