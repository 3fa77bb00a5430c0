// Selecting people on the Crew page. The form works without this; it adds a count and ranges.

const rows = () => [...document.querySelectorAll(".crew-table [name=who]")];
const allMatching = () => document.getElementById("all-matching");
let lastClicked = null;

function showSelection() {
  const wholePage = document.getElementById("whole-page");
  if (wholePage) {
    wholePage.checked = rows().every((box) => box.checked);
    wholePage.indeterminate = !wholePage.checked && rows().some((box) => box.checked);
  }
  let count = document.querySelectorAll("#crew-form [name=who]:checked").length;
  if (allMatching()?.checked) count = Number(allMatching().dataset.count);
  document.getElementById("selected-count").textContent = `${count.toLocaleString("en")} selected`;
}

function tick(boxes, checked) {
  for (const box of boxes) box.checked = checked;
}

function untickAllMatching() {
  if (allMatching()) allMatching().checked = false;
}

function tickRangeTo(box) {
  const boxes = rows();
  const from = boxes.indexOf(lastClicked);
  const to = boxes.indexOf(box);
  if (from < 0 || to < 0) return;
  tick(boxes.slice(Math.min(from, to), Math.max(from, to) + 1), box.checked);
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches("[name=who], #whole-page, #all-matching")) return;
  if (target.name === "who") {
    if (shiftKey) tickRangeTo(target);
    lastClicked = target;
  } else if (target.checked || target.id === "whole-page") {
    tick(rows(), target.checked);
  }
  if (!target.checked) untickAllMatching();
  showSelection();
});

// "All that match" was agreed to for one list, so it must not carry over to another.
let shown = document.getElementById("crew-form").action;

document.addEventListener("htmx:afterSwap", () => {
  const address = document.getElementById("crew-form").action;
  if (address !== shown) untickAllMatching();
  shown = address;
  if (allMatching()?.checked) tick(rows(), true);
  showSelection();
});

showSelection();
