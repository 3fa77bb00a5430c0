// The referee's pages: views that change in place, and keeping up with other tabs.
import { alarm } from "./alarm.js";
import "./dialog.js";
import "./guards.js";
import "./keys.js";
import { listen } from "../shared/live.js";
import { announce, submittedQuery } from "../shared/page.js";
import "./panel.js";
import "./panel_saving.js";
import "./refusal.js";
import "./remote_notice.js";
import { KEPT, load, NO_SERVER, page, whenIdle } from "./requests.js";
import "./waiting.js";

const HEALTH = {
  live: "",
  lost: NO_SERVER,
  "signed-out": `Your sign-in has expired. Sign in again in another tab. ${KEPT}`,
  gone: "This campaign has been deleted.",
};
let phones = "0";
let newest = "";
let health = "live";

function showPhones() {
  for (const node of document.querySelectorAll("[data-phones]")) {
    const blank = phones === "0" && node.dataset.phones !== "always";
    node.textContent = blank ? "" : phones;
  }
}

// htmx would set the same title again, and the browser would redraw its tab before the page.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.ignoreTitle = detail.xhr.responseText.includes(document.querySelector("title").outerHTML);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== page()) return;
  // So that a reload shows the same view. It forces a layout, so it is done only when needed.
  const { url } = page().dataset;
  if (url !== location.pathname + location.search) history.replaceState(null, "", url);
  showPhones();
  announce();
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".dropdown[open]")) {
    const isChoice = event.target.matches("[form=clock]");
    if (isChoice || !menu.contains(event.target)) menu.open = false;
  }
  const link = event.target.closest("a[data-view]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  load(link.href);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-view]")) return;
  event.preventDefault();
  load(`${form.action}?${submittedQuery(event)}`);
});

if (page().dataset.stream) {
  listen({
    url: () => `${page().dataset.stream}?seen=${page().dataset.stamp}`,
    handlers: {
      // Our own action's answer may be on its way, and would bring the change with it.
      stamp(stamp) {
        newest = stamp;
        whenIdle(() => {
          if (stamp === newest && stamp !== page().dataset.stamp) load();
        });
      },
      phones(count) {
        phones = count;
        showPhones();
      },
    },
    onHealth(now) {
      if (now === health || (now === "lost" && health === "signed-out")) return;
      health = now;
      alarm(HEALTH[now]);
    },
  });
}
