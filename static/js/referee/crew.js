// Selecting people on the Crew page. The form works without this, a page at a time.

// Everyone who is ticked, whichever page, order or search is shown.
const selected = new Set();
let lastClicked = null;

const rows = () => [...document.querySelectorAll(".crew-table [name=who]")];
// “Select all” skips disembarked people in a search's results. They are ticked one by one.
const inBulk = () => rows().filter((field) => !("singly" in field.dataset));
const onPage = () => inBulk().map((field) => field.value);
const matching = () => document.getElementById("all-matching")?.dataset.uids.split(" ") ?? [];

function select(uids, ticked) {
  for (const uid of uids) {
    if (ticked) selected.add(uid);
    else selected.delete(uid);
  }
}

function showSelection() {
  for (const field of rows()) field.checked = selected.has(field.value);
  showGroup("whole-page", onPage());
  showGroup("all-matching", matching());
  const notShown = selected.size - rows().filter((field) => field.checked).length;
  let words = `${selected.size.toLocaleString("en")} selected`;
  if (notShown) words += `, ${notShown.toLocaleString("en")} not shown`;
  document.getElementById("selected-count").textContent = words;
  document.getElementById("selection").classList.toggle("in-use", selected.size > 0);
}

function showGroup(id, uids) {
  const field = document.getElementById(id);
  if (!field) return;
  field.checked = uids.length > 0 && uids.every((uid) => selected.has(uid));
  field.indeterminate = !field.checked && uids.some((uid) => selected.has(uid));
}

// From the last field clicked to this one, or this one alone if that is no longer shown.
function rangeTo(uid) {
  const uids = onPage();
  const from = uids.indexOf(lastClicked);
  const to = uids.indexOf(uid);
  if (from < 0 || to < 0) return [uid];
  return uids.slice(Math.min(from, to), Math.max(from, to) + 1);
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.name === "who") {
    select(shiftKey ? rangeTo(target.value) : [target.value], target.checked);
    lastClicked = target.value;
  } else if (target.id === "whole-page") {
    select(onPage(), target.checked);
  } else if (target.id === "all-matching") {
    select(matching(), target.checked);
  } else if (target.id === "select-none") {
    selected.clear();
  } else {
    return;
  }
  showSelection();
});

// Each person is sent by id, so the change is to exactly those who were counted.
document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
  if (elt.id !== "crew-form") return;
  for (const name of ["who", "whole_page", "all_matching"]) formData.delete(name);
  for (const uid of selected) formData.append("who", uid);
});

document.addEventListener("jumpsick:cleared", ({ target }) => {
  if (target.id !== "crew-form") return;
  selected.clear();
  document.getElementById("crew-changes").open = false;
});

document.addEventListener("htmx:afterSwap", showSelection);

// Some may have been ticked before this script had loaded.
for (const field of document.querySelectorAll("#crew-form [name=who]:checked")) {
  selected.add(field.value);
}
showSelection();
