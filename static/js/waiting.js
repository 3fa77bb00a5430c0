// What happens to a press while the server is still answering the one before.
import { alarm } from "./page.js";

const PATIENCE = 1500;
const STILL_WORKING = "Still working. Jumpsick may be busy with a large download or restore…";

let busy = false;
let queue = [];

// The clock and undo wait their turn, and are then sent with the version of that moment.
// Anything else is dropped, so that nothing is rolled twice.
document.addEventListener("htmx:confirm", (event) => {
  const { elt: form, verb, triggeringEvent } = event.detail;
  if (!busy || verb !== "post") return;
  event.preventDefault();
  if ("repeat" in form.dataset) queue.push({ form, button: triggeringEvent.submitter });
});

// htmx sends the button that was clicked last, which for a queued press is a later one.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (!button || !("repeat" in detail.elt.dataset)) return;
  for (const other of detail.elt.querySelectorAll("button[name]")) detail.formData.delete(other.name);
  if (button.name) detail.formData.set(button.name, button.value);
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, elt, requestConfig } = detail;
  if (requestConfig.verb !== "post") return;
  busy = true;
  const showsProgress = "slow" in elt.dataset;
  const notice = setTimeout(() => showsProgress || alarm(STILL_WORKING), PATIENCE);
  xhr.addEventListener("loadend", () => {
    clearTimeout(notice);
    busy = false;
    if (xhr.status !== 200 || xhr.getResponseHeader("X-Refused")) queue = [];
    sendNext();
  });
});

function sendNext() {
  while (!busy && queue.length) {
    const { form, button } = queue.shift();
    if (button.isConnected && !button.disabled) form.requestSubmit(button);
  }
}
