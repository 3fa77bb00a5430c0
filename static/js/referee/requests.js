// The order in which the referee's requests go out, and what is said when one fails.
// The server's HX-Retarget header says whether an answer is the page or a dialog.

import { parse } from "../shared/page.js";
import { alarm } from "./alarm.js";
import { clearTicks, putTextBack, takeText } from "./typed.js";

export const KEPT = "What you typed is still here.";
export const NO_SERVER = `Jumpsick is not answering. Start it again, or check the network. ${KEPT}`;
const STILL_WORKING = "Still working…";
const SLOW_AFTER = 1500;

export const page = () => document.getElementById("page");

let posting = false;
let loading = null; // The request that is fetching the page.
let loadingUrl = "";
let overtaken = null; // A load that began before an action or a keystroke, and so is stale.
let behind = false; // An action was taken, and the page with the new version has yet to come.
let presses = [];
let resumed = null; // The press that is being sent after waiting its turn.
let afterwards = [];
let wanted = null; // A URL to load, or "" to load the page again.

// Signing in again in another tab replaces the token that this page was rendered with.
export function renewToken(formData) {
  const cookie = document.querySelector("meta[name=csrf-cookie]").content;
  const token = document.cookie.match(`${cookie}=(\\w+)`)?.[1];
  if (token) formData.set("csrfmiddlewaretoken", token);
}

// Show another view of this page, or with no URL bring it up to date.
export function load(url = "") {
  if ("noRefresh" in page().dataset) return;
  wanted = url || wanted || "";
  sendNext();
}

// Throw away the answer that is on its way, and ask for the same view again.
export function overtakeLoad() {
  if (!loading) return;
  overtaken = loading;
  wanted = wanted || loadingUrl;
}

export function whenIdle(task) {
  afterwards.push(task);
  sendNext();
}

function sendNext() {
  while (!posting && !behind && presses.length) {
    const press = presses.shift();
    const { form, button } = press;
    if (button?.isConnected === false || button?.disabled) continue;
    resumed = press;
    form.requestSubmit(button);
    resumed = null;
  }
  if (posting || loading) return;
  if (wanted !== null) {
    const url = wanted || page().dataset.url;
    loadingUrl = wanted;
    wanted = null;
    htmx.ajax("GET", url, { source: page(), target: page() });
    return;
  }
  const tasks = afterwards;
  afterwards = [];
  for (const task of tasks) task();
}

// While an action is on its way, the clock and undo wait their turn. Each keeps the text typed for
// it, and is sent with the latest version. Anything else is dropped, so nothing is rolled twice.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, verb, triggeringEvent } = event.detail;
  if (verb !== "post") return;
  if ("repeat" in form.dataset && (posting || behind)) {
    event.preventDefault();
    presses.push({ form, button: triggeringEvent.submitter, typed: takeText(form) });
  } else if (posting) {
    event.preventDefault();
  }
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { elt, formData, verb } = detail;
  if (verb !== "post") {
    formData.delete("csrfmiddlewaretoken");
    return;
  }
  renewToken(formData);
  for (const [field, value] of resumed?.typed ?? []) formData.set(field.name, value);
  // htmx sends the button that was clicked last, which is the wrong one for a queued press.
  if (!elt.elements) return;
  for (const button of elt.elements) {
    if (button.type === "submit" && button.name) formData.delete(button.name);
  }
  const pressed = detail.triggeringEvent?.submitter;
  if (pressed?.name) formData.set(pressed.name, pressed.value);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, elt, requestConfig } = detail;
  if (requestConfig.verb === "post") watchAction(xhr, elt);
  else if (elt === page()) watchLoad(xhr);
});

function watchAction(xhr, form) {
  posting = true;
  overtakeLoad();
  const typed = resumed?.typed ?? takeText(form);
  const showsProgress = "slow" in form.dataset;
  const notice = setTimeout(() => showsProgress || alarm(STILL_WORKING), SLOW_AFTER);
  const isDone = () => [200, 204].includes(xhr.status) && !xhr.getResponseHeader("X-Refused");
  // Before the answer is swapped in, or its new rows would inherit the old ticks.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === xhr.DONE && isDone()) clearTicks(form);
  });
  xhr.addEventListener("loadend", () => {
    clearTimeout(notice);
    posting = false;
    if (!isDone()) {
      putTextBack([...typed, ...presses.flatMap((press) => press.typed)]);
      presses = [];
    }
    if (xhr.status === 204 || xhr.status === 409) {
      behind = true;
      load();
    } else {
      sendNext();
    }
  });
}

function watchLoad(xhr) {
  loading = xhr;
  xhr.addEventListener("loadend", () => {
    loading = null;
    if (xhr !== overtaken) behind = false;
    sendNext();
  });
}

// A refresh that brings nothing new would only wipe the reason for a refusal.
function wouldWipeRefusal(xhr) {
  if (xhr !== loading || loadingUrl || !page().querySelector("#refusal:not([hidden])"))
    return false;
  const { stamp } = page().dataset;
  return Boolean(stamp) && xhr.responseText.includes(`data-stamp="${stamp}"`);
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr } = detail;
  if (xhr === overtaken || wouldWipeRefusal(xhr)) {
    detail.shouldSwap = false;
  } else if (xhr.status >= 400) {
    const reason = parse(xhr.responseText).querySelector("[data-error]")?.textContent;
    const field = alarm(reason ?? NO_SERVER);
    if (xhr !== loading) field.focus();
  } else if (xhr !== loading) {
    alarm("");
  }
});

document.addEventListener("htmx:sendError", () => alarm(NO_SERVER));
