// A printout. A long one arrives a jump at a time, and cannot be printed until it is whole.
const CUT_SHORT = "This printout was cut short. Load it again.";

export function putSummaryFirst() {
  const summary = document.querySelector("#log > .summary");
  if (summary) document.querySelector("#timeline, #log").before(summary);
}

function showProgress(words) {
  const line = document.getElementById("loading");
  if (!line) return;
  line.textContent = words;
  document.querySelector("[data-print]").disabled = words !== "";
}

function finish() {
  clearInterval(counting);
  putSummaryFirst();
  showProgress(document.querySelector("main > footer") ? "" : CUT_SHORT);
}

const counting = setInterval(() => {
  const jumps = document.querySelectorAll(".chapter-title, [id^=jump-]").length;
  showProgress(jumps ? `Loading: ${jumps.toLocaleString("en")} jumps so far…` : "Loading…");
}, 300);

if (document.readyState === "loading") {
  document.addEventListener("readystatechange", finish, { once: true });
} else {
  finish();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) window.print();
});
