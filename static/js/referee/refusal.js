// A refusal comes into view and takes the focus. Without scripts, `autofocus` does that on loading.

// Django marks both fields of a modifier, but it is the number that can be wrong.
const INVALID = "[aria-invalid=true]:not(.modifier select), input.is-invalid";

const bannerText = () => document.getElementById("refusal")?.textContent;

function showRefusal(fields, scope) {
  const field = [...fields].find((each) => each.matches(INVALID));
  const refusal = field ?? scope.querySelector("#refusal");
  if (!refusal) return;
  refusal.closest("details")?.setAttribute("open", "");
  refusal.focus({ preventScroll: true });
  refusal.scrollIntoView({ block: "nearest" });
}

let shown = bannerText();

// After settling, because that is when htmx gives the focus to any `autofocus`.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const { verb, elt } = detail.requestConfig;
  // A page that only updates itself must not take the focus back to an old refusal.
  let refused = bannerText() !== shown;
  if (verb === "post") refused = detail.xhr.getResponseHeader("X-Refused");
  shown = bannerText();
  if (!refused) return;
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) showRefusal(elt.elements ?? [], document);
  else if (verb === "post") showRefusal(dialog.querySelectorAll(INVALID), dialog);
});

// This also leaves room for the message under a field, which `autofocus` does not.
// It waits for the first frame, so that the browser has finished its own focusing.
requestAnimationFrame(() => showRefusal(document.querySelectorAll("[autofocus]"), document));
