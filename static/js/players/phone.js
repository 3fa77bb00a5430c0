// The players' pages. Every phone is sent the same front page, and filters it for its character.
import { follow } from "../shared/live.js";
import { announce, parse, submittedQuery } from "../shared/page.js";

const NOBODY = "nobody";
const EXTRAS_AFTER = 1000;

const page = document.getElementById("page");
const banner = document.getElementById("news");
const tab = document.getElementById("my-timeline");
const anyTimeline = new URL(tab.dataset.href, location.href);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const isFront = Boolean(page.querySelector(".front"));
let pushed = "pushed" in page.dataset;
let sent = page.cloneNode(true); // As the server sent it, with everyone's cards.
let rolls; // Loaded when the referee first asks for a roll.
let animation, prompt; // Loaded once the page is listening, so that they do not delay it.
let latestFront = sent; // Every page is sent the front page, whether or not it shows it.

// A phone may block site storage. What is remembered then lasts only as long as the page.
const memory = new Map();

function recall(name) {
  try {
    return localStorage.getItem(`${name} ${page.dataset.front}`) ?? memory.get(name) ?? "";
  } catch {
    return memory.get(name) ?? "";
  }
}

function remember(name, value) {
  memory.set(name, value);
  try {
    localStorage.setItem(`${name} ${page.dataset.front}`, value);
  } catch {}
}

let playing = recall("playing");
let lastKnown = recall("known");

function isPlaying() {
  return Boolean(playing) && playing !== NOBODY;
}

function ownCard(front) {
  return [...front.querySelectorAll(".mine")].find((card) => card.dataset.uid === playing);
}

// A copy of the front page that has only the reader's card, and leads with their ship.
function personalised(front) {
  const copy = front.cloneNode(true);
  const card = ownCard(copy);
  const question = copy.querySelector("#question");
  if (question) {
    const answered = Boolean(card) || playing === NOBODY;
    question.hidden = answered;
    copy.querySelector("#change").hidden = !answered;
  }
  if (card) {
    card.hidden = false;
    const row = copy.querySelector(`#row-${playing}`);
    // Someone who is sitting out has no row among the party.
    if (row?.matches(".party :only-child")) row.closest(".party").remove();
    else row?.remove();
    copy.querySelector("#places").prepend(copy.querySelector(`#place-${card.dataset.place}`));
    for (const band of copy.querySelectorAll("[data-ship]")) {
      band.hidden = band.dataset.ship !== card.dataset.place;
    }
  }
  for (const unused of copy.querySelectorAll(".mine[hidden], .band[hidden]")) unused.remove();
  return copy;
}

function showTimelineTab(exists) {
  tab.hidden = !exists || !isPlaying();
  if (tab.hidden) return;
  tab.href = new URL(`../${playing}/`, anyTimeline);
  if (tab.pathname === location.pathname) tab.setAttribute("aria-current", "page");
}

// Record the front page as seen. Returns true if the reader's character has changed.
function takeIn(front) {
  const card = ownCard(front);
  showTimelineTab(Boolean(card));
  if (!card) {
    dismissNews();
    return false;
  }
  banner.textContent = `${card.querySelector("[data-name]").textContent}. ${card.dataset.news}`;
  banner.className = card.dataset.tone;
  const rolls = [...card.querySelectorAll("[data-roll]")].map((roll) => roll.textContent);
  const ends = [...card.querySelectorAll("[data-ends]")].map((sickness) => sickness.dataset.ends);
  const known = JSON.stringify([card.dataset.news, card.dataset.place, rolls, ends]);
  const changed = known !== lastKnown;
  lastKnown = known;
  remember("known", known);
  return changed;
}

// The banner stays until the phone is touched, because its owner may be looking at the table.
function showNews() {
  banner.hidden = false;
  document.getElementById("announce").textContent = banner.textContent;
  if (calm.matches) return;
  const pulse = { scale: [1, 1.03, 1] };
  (document.querySelector(".mine") ?? banner).animate(pulse, { duration: 450, iterations: 2 });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
}

function dismissNews() {
  banner.hidden = true;
  banner.textContent = "";
  document.getElementById("announce").textContent = "";
}

function render() {
  let content = sent;
  if (isFront) content = personalised(sent);
  rolls?.fill(content);
  Idiomorph.morph(page, [...content.childNodes], { morphStyle: "innerHTML" });
  followRequest();
  callForRoll();
}

function callForRoll() {
  const awaited = latestFront.querySelector("[data-awaited]")?.dataset.awaited.split(" ") ?? [];
  prompt?.(isPlaying() && awaited.includes(playing));
}

async function loadExtras() {
  [animation, { prompt }] = await Promise.all([
    import("./animation.js"),
    import("./roll_alert.js"),
  ]);
  callForRoll();
}

async function followRequest() {
  if (sent.querySelector("#rolls")) rolls ??= await import("./rolls.js");
  rolls?.follow(sent.querySelector("#rolls"), playing, () => {
    render();
    announce();
  });
}

function show(content, isHappeningNow) {
  const checked = animation?.newlyChecked(sent, content);
  animation?.cutShort();
  sent = content;
  render();
  if (isHappeningNow) animation?.onAPhone(checked);
  announce();
  if (isFront && takeIn(sent)) showNews();
}

const refresh = follow(page.dataset, {
  listensUnseen: isPlaying,
  show(fetched, isHappeningNow) {
    const content = fetched.getElementById("page");
    pushed = "pushed" in content.dataset;
    show(content, isHappeningNow);
  },
  blank() {
    page.replaceChildren();
    dismissNews();
  },
  onFront(html, isHappeningNow) {
    const front = parse(html).body;
    latestFront = front;
    if (pushed) {
      document.title = front.querySelector("[data-title]").dataset.title;
      show(front, isHappeningNow);
    } else if (!isFront && takeIn(front)) {
      showNews();
    }
    return pushed;
  },
});

// A folded group opens without a page load, which would lose a choice that could not be stored.
function view(url) {
  pushed = false;
  history.replaceState(null, "", url);
  refresh();
}

function choose(uid) {
  playing = uid;
  remember("playing", uid);
  render();
  takeIn(sent);
  window.scrollTo(0, 0);
  if (!uid) document.getElementById("question-title").focus();
}

document.addEventListener("click", (event) => {
  dismissNews();
  if (!isFront) return;
  const choice = event.target.closest("[data-choose]");
  const link = event.target.closest("a[data-view]");
  if (choice) {
    choose(choice.dataset.choose);
  } else if (link) {
    event.preventDefault();
    link.toggleAttribute("data-sending", true);
    view(link.pathname + link.search);
  } else if (event.target.id === "news") {
    event.preventDefault();
    window.scrollTo(0, 0);
  }
});

page.addEventListener("submit", (event) => {
  if (!isFront || event.target.id !== "search") return;
  event.preventDefault();
  view(`?${submittedQuery(event)}`);
});

if (isFront) {
  render();
  takeIn(sent);
} else {
  showTimelineTab(true);
}
// The page works without these modules, and already reports a lost connection.
setTimeout(() => loadExtras().catch(() => {}), EXTRAS_AFTER);
