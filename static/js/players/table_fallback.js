// For a television whose browser cannot run table.js. Chromium 63 must be able to parse this.
const CHECK_EVERY = 3000;

async function reloadIfChanged() {
  const page = document.getElementById("page");
  if ("followed" in page.dataset) return;
  setTimeout(reloadIfChanged, CHECK_EVERY);
  const banner = document.getElementById("alarm");
  try {
    // Reloading only after an answer, because a browser's error page would never try again.
    const answer = await fetch(`${page.dataset.poll}?seen=${page.dataset.seen}`);
    const text = await answer.text();
    if (answer.status === 404 || text.includes("event: page")) location.reload();
    banner.hidden = answer.ok;
  } catch (_) {
    banner.hidden = false;
  }
  banner.textContent = "Out of date: no connection to the referee. Trying again…";
}

setTimeout(reloadIfChanged, CHECK_EVERY);
