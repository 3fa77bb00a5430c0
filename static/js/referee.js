// The referee's pages: sending forms, the dialog, and keeping up with other tabs.
import "./guards.js";
import "./keys.js";
import "./waiting.js";
import { listen } from "./live.js";
import { alarm, morph, parse } from "./page.js";
import { afterMorph, keepsSheet } from "./sheet.js";

const page = () => document.getElementById("page");
const dialog = document.getElementById("dialog");
const KEPT = "What you typed is still here.";
const NO_SERVER = `Jumpsick is not answering. Start it again, or check the network. ${KEPT}`;
const HEALTH = {
  live: "",
  lost: NO_SERVER,
  "signed-out": `Your sign-in has expired. Sign in again in another tab. ${KEPT}`,
  gone: "This campaign has been deleted.",
};
let phones = "0", newest, sending = 0, health = "live";

function showPage(html) {
  const announce = morph(page(), parse(html).getElementById("page"), {
    callbacks: { beforeNodeMorphed: (old, fresh) => !keepsSheet(old, fresh) },
  });
  htmx.process(page());
  afterMorph();
  showPhones();
  announce();
}

function showDialog(html) {
  const body = document.getElementById("dialog-body");
  body.innerHTML = html;
  htmx.process(body);
  if (!dialog.open) dialog.showModal();
  const first = ["[aria-invalid=true]", "[autofocus]", "input:not([type=hidden]), select, textarea, .button"];
  const field = first.map((selector) => body.querySelector(selector)).find(Boolean);
  field?.focus();
  field?.select?.();
}

function showPhones() {
  for (const node of document.querySelectorAll("[data-phones]")) {
    node.textContent = phones === "0" && !node.dataset.phones ? "" : phones;
  }
}

function refresh() {
  if (!("still" in page().dataset)) htmx.ajax("GET", page().dataset.url, { source: page(), target: page() });
}

function catchUp() {
  // Our own action's answer is on its way, and brings the change with it.
  if (sending || !newest) return;
  if (newest !== page().dataset.stamp) refresh();
  newest = null;
}

function clear(form) {
  for (const box of form.querySelectorAll("input:not([type=hidden], [data-sticky])")) {
    if (box.type === "checkbox") box.checked = false;
    else box.value = "";
  }
  for (const details of form.querySelectorAll("details")) details.open = false;
}

const wantsDialog = (node) => node.closest("[data-dialog], dialog");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "sheet") detail.headers["HX-Target"] = wantsDialog(detail.elt) ? "dialog-body" : "page";
  // Signing in again in another tab replaces the token that this page was drawn with.
  const name = document.querySelector("meta[name=csrf-cookie]").content;
  const token = document.cookie.match(`${name}=(\\w+)`)?.[1];
  if (token && detail.verb === "post") detail.formData.set("csrfmiddlewaretoken", token);
});

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  sending += 1;
  detail.xhr.addEventListener("loadend", () => {
    sending -= 1;
    catchUp();
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig: { elt } } = detail;
  if (xhr.status >= 400 && !detail.shouldSwap) {
    if (xhr.status === 409) refresh();
    const error = parse(xhr.responseText).querySelector("[data-error]");
    return alarm(error ? error.textContent : NO_SERVER);
  }
  alarm("");
  if (elt.id === "sheet") return;
  detail.shouldSwap = false;
  if (!xhr.getResponseHeader("X-Refused") && elt.matches("form") && !wantsDialog(elt)) {
    if (!detail.requestConfig.formData.has("by")) clear(elt);
  }
  if (xhr.status === 204) {
    dialog.close();
    refresh();
  } else if (wantsDialog(elt)) showDialog(xhr.responseText);
  else showPage(xhr.responseText);
});

document.addEventListener("htmx:sendError", () => alarm(NO_SERVER));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog], dialog a[data-cancel]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if ("cancel" in link.dataset) dialog.close();
  else htmx.ajax("GET", link.href, { source: link, target: "#dialog-body" });
});

dialog.addEventListener("close", () => {
  document.body.append(document.getElementById("alarm"));
  if (!dialog.open) document.getElementById("dialog-body").replaceChildren();
});

if (page().dataset.stream) {
  listen({
    url: () => `${page().dataset.stream}?seen=${page().dataset.stamp}`,
    handlers: {
      stamp(stamp) {
        newest = stamp;
        catchUp();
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
