// What the referee sees until an answer comes: the link or button that was clicked is marked, and
// a page or dialog that is slow to come says so. requests.js does the same for slow actions.
import { alarm } from "./alarm.js";

const NO_ANSWER_YET = "No answer from Jumpsick yet…";
const SLOW_AFTER = 3000;

let clicked = null;

document.addEventListener(
  "click",
  ({ target }) => {
    clicked = target.closest("a, button");
    setTimeout(() => {
      clicked = null;
    });
  },
  true,
);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const control = clicked;
  if (!control) return;
  const banner = document.getElementById("alarm");
  const isAction = requestConfig.verb === "post";
  const notice = setTimeout(() => isAction || alarm(NO_ANSWER_YET), SLOW_AFTER);
  control.toggleAttribute("data-sending", true);
  xhr.addEventListener("loadend", () => {
    clearTimeout(notice);
    control.removeAttribute("data-sending");
    if (banner.textContent === NO_ANSWER_YET) alarm("");
  });
});
