// The dice animation that players see when a check arrives. The page already holds the results, so
// this only delays how they appear, and stopping it leaves everything right.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let running = [];

// In milliseconds. The table screen's animation takes under five seconds, and a phone's one.
const TABLE = { firstDie: 1300, lastDie: 3800, longestGap: 700, fall: 450, fade: 300 };
const PHONE = { fall: 600, fade: 350 };
const STREAK = 1700;

function play(node, keyframes, delay, duration) {
  running.push(node.animate(keyframes, { delay, duration, fill: "backwards", easing: "ease-out" }));
}

function appear(nodes, delay, duration) {
  for (const node of nodes) play(node, [{ opacity: 0, offset: 0 }], delay, duration);
}

function throwDice(card, at, fall) {
  const thrown = { opacity: 0, translate: "-1.5em -2.5em", rotate: "-300deg", offset: 0 };
  for (const die of card.querySelectorAll("[data-thrown] .dice > *")) play(die, [thrown], at, fall);
}

function land(card, at, { fall, fade }) {
  throwDice(card, at, fall);
  appear(card.querySelectorAll("[data-result]"), at + fall, fade);
  const blank = { backgroundColor: "var(--card)", borderColor: "var(--line)", offset: 0 };
  play(card, [blank], at + fall, fade);
}

export function cutShort() {
  for (const animation of running) animation.cancel();
  running = [];
}

// The ships that have made a check between two versions of a page. An undo lowers the number.
export function newlyChecked(before, after) {
  const ships = [...after.querySelectorAll("[data-checks]")].filter(({ dataset }) => {
    const earlier = before.querySelector(`[data-checks][data-ship="${dataset.ship}"]`);
    return earlier && Number(dataset.checks) > Number(earlier.dataset.checks);
  });
  return calm.matches ? [] : ships.map(({ dataset }) => dataset.ship);
}

export function onTheTable(ships) {
  const streak = { strokeDasharray: "1 2", strokeWidth: 0.18, opacity: 1, scale: 1.4, offset: 0.7 };
  play(document.getElementById("stars"), [streak], 0, STREAK);
  const aside = [0.3, 0.8].map((offset) => ({ opacity: 0.12, offset }));
  for (const party of document.querySelectorAll(".cards")) play(party, aside, 0, STREAK);
  const cards = [...document.querySelectorAll("[data-turn]")]
    .filter((card) => ships.includes(card.dataset.place))
    .sort((one, other) => one.dataset.turn - other.dataset.turn);
  const gap = Math.min(
    TABLE.longestGap,
    (TABLE.lastDie - TABLE.firstDie) / (cards.length - 1 || 1),
  );
  let at = TABLE.firstDie;
  for (const [turn, card] of cards.entries()) {
    at = TABLE.firstDie + turn * gap;
    land(card, at, TABLE);
  }
  appear(document.querySelectorAll("[data-comes-last]"), at + TABLE.fall + TABLE.fade, TABLE.fade);
}

// During a request, each card fills in as its player rolls.
export function onRolling(cards) {
  if (calm.matches) return;
  for (const card of cards.filter((each) => each.querySelector("[data-answer]"))) {
    throwDice(card, 0, TABLE.fall);
    const wait = card.querySelector(".dice") ? TABLE.fall : 0;
    appear(card.querySelectorAll("[data-answer]"), wait, TABLE.fade);
  }
}

export function onAPhone(ships) {
  const card = document.querySelector(".mine:has([data-thrown])");
  if (!ships.includes(card?.dataset.place)) return;
  land(card, 0, PHONE);
  // The card's tint, the banner and the stations would each tell the result before the dice do.
  play(card, [{ backgroundImage: "none", offset: 0 }], PHONE.fall, PHONE.fade);
  const folded = { opacity: 0, fontSize: 0, paddingBlock: 0, offset: 0 };
  play(document.getElementById("news"), [folded], PHONE.fall, PHONE.fade);
  appear(document.querySelectorAll("[data-comes-last]"), PHONE.fall, PHONE.fade);
}
