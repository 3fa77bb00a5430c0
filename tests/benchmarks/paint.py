"""From the referee's click until Chromium has painted its result."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks import worlds
from tests.benchmarks.wire import WITH_EMPTY
from tests.support.chromium import LAPTOP, launch
from tests.support.servers import Server

# A task that is queued from an animation frame runs once that frame has been painted. The
# pause lets the last click's animations end, because a busy page paints only on the screen's beat.
TIMED = """async (button) => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  await new Promise((done) => setTimeout(done, 700 + Math.random() * 17));
  const began = performance.now();
  if (button) {
    await new Promise((done) => {
      document.addEventListener("htmx:afterSwap", done, { once: true });
      document.getElementById(button).click();
    });
  } else {
    await (await fetch("/empty")).text();
    document.querySelector(".campaign").textContent = Math.random();  // Something to paint.
  }
  await painted();
  return performance.now() - began;
}"""


def run(folder, options, report):
    with Server(folder / "paint") as server, sync_playwright() as playwright:
        [base] = worlds.build(server, options.seed, (16, 20))
        page = launch(playwright).new_page(viewport=LAPTOP)
        page.goto(server.start(WITH_EMPTY).signin_link)
        page.goto(server.url + base)
        rounds = [
            [page.evaluate(TIMED, button) for button in ("execute", "", "exit")]
            for _ in range(options.rounds)
        ]
    execute, empty, leave = map(median, zip(*rounds, strict=True))
    title = f"Click to paint in Chromium, 16 aboard, against an empty `fetch` ({empty:.0f} ms)"
    report.heading(title, "Work", "Time", "Ratio")
    for name, milliseconds in (("Execute jump", execute), ("Exit jump", leave)):
        report.row(name, f"{milliseconds:.0f} ms", report.judged(milliseconds / empty, "", 5.5))
