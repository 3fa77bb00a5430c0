// The one dialog. A link marked data-dialog opens in it, and without scripts as a page.

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const FOCUS_ORDER = [
  "[aria-invalid=true]",
  "[autofocus]",
  "input:not([type=hidden]), select, textarea, .button",
];

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog], dialog a[data-cancel]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link.closest(".dropdown")?.removeAttribute("open");
  if ("cancel" in link.dataset) dialog.close();
  else htmx.ajax("GET", link.href, { source: body, target: body });
});

let expiry;

body.addEventListener("htmx:afterSwap", ({ target }) => {
  // A live region follows the typing, and must leave the caret alone.
  if (target.closest("[aria-live]")) return;
  clearTimeout(expiry);
  const seconds = body.querySelector("[data-closes-after]")?.dataset.closesAfter;
  if (seconds) expiry = setTimeout(() => dialog.close(), seconds * 1000);
  if (!dialog.open) dialog.showModal();
  const field = FOCUS_ORDER.map((selector) => body.querySelector(selector)).find(Boolean);
  field?.focus();
  field?.select?.();
});

// An action that was taken answers with no content, and the page behind then loads itself again.
body.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status === 204) dialog.close();
});

dialog.addEventListener("close", () => {
  document.body.append(document.getElementById("alarm"));
  if (dialog.open) return; // Something else has opened in it since.
  clearTimeout(expiry);
  sendClosingForm();
  body.replaceChildren();
});

function askBeforeLosingWork(event) {
  if (!body.querySelector("[data-unsaved]:not(:placeholder-shown)")) return;
  event.preventDefault();
  if (confirm("Close this, and throw away what you pasted and edited?")) dialog.close();
}

// We listen for the key, because a browser lets only the first `cancel` in a row be prevented.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") askBeforeLosingWork(event);
});
dialog.querySelector(".close").addEventListener("click", askBeforeLosingWork);

// Leaving the page closes the dialog too.
window.addEventListener("pagehide", sendClosingForm);

// This is how a sign-in code stops working when it leaves the screen.
function sendClosingForm() {
  const form = body.querySelector("form[data-sent-on-close]");
  if (form) navigator.sendBeacon(form.action, new FormData(form));
}

// A suggested port joins the end of the route.
document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.addsTo ?? "");
  if (!field) return;
  const typed = field.value.replace(/[\s,]+$/, "");
  field.value = typed ? `${typed}, ${target.value}` : target.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
