"""What a player on a slow link waits for, counted in round trips."""

import time
from itertools import cycle, islice
from statistics import median, quantiles
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.benchmarks import worlds
from tests.benchmarks.wire import WITH_EMPTY, Wire
from tests.browser import steps
from tests.support.chromium import PHONE, launch
from tests.support.cloudflared import ONE_WAY
from tests.support.servers import Server, events, next_event
from tests.support.tunnels import StandIn, invite

ROUND_TRIP = 2  # Seconds. So long that the time spent working hardly counts.
CLICKS = 200  # As for the phones in the room. The p95 of a few would be only the slowest.

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WAKE = f"""() => new Promise((done) => {{
  const began = performance.now();
  const changes = {{ subtree: true, childList: true, characterData: true }};
  const clock = () => document.querySelector(".masthead").textContent.match(/\\d\\d:\\d\\d/)[0];
  const before = clock();
  const observer = new MutationObserver(() => {{
    if (clock() !== before) done((performance.now() - began) / 1000);
  }});
  observer.observe(document.getElementById("page"), changes);
  ({SET_HIDDEN})(false);
}})"""
# The seconds until the button is marked, and until the page says that there is no answer.
PRESS = """async ([button, notice]) => {
  const began = performance.now();
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return (performance.now() - began) / 1000;
  };
  document.querySelector(button).click();
  return [await until("[data-sending]"), await until(notice)];
}"""


def first_load(phone, url):
    """The round trips until the server has the stream's request, and the bytes before it."""
    network = phone.context.new_cdp_session(phone)
    sent, sizes = {}, []
    network.on(
        "Network.requestWillBeSent",
        lambda event: sent.setdefault(event["request"]["method"], event["timestamp"]),
    )
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    steps.delay_answers(phone, ROUND_TRIP * 1000)
    with phone.expect_response(lambda response: "/stream/" in response.url):
        phone.goto(url)
    return (sent["POST"] - sent["GET"]) / ROUND_TRIP + 0.5, len(sizes), sum(sizes)


def wake(phone, wire):
    phone.wait_for_timeout(2 * ROUND_TRIP * 1000)  # Until what loads later has come.
    phone.evaluate(SET_HIDDEN, True)
    wire.post("clock/", by="1 h")
    return phone.evaluate(WAKE) / ROUND_TRIP


def unanswered(page, button, notice):
    page.wait_for_selector(button)
    page.route("**/*", lambda route: None)
    return page.evaluate(PRESS, [button, notice])


def clicks(stand_in, link, wire):
    """The wait beyond half a round trip, as a multiple of an empty request."""
    waits, empties = [], []
    with stand_in.visitor(link).stream(
        "POST", urlsplit(link).path + "stream/", content=" "
    ) as response:
        stream = events(response)
        next_event(stream, "page")
        for step in islice(cycle(["execute", "exit"]), CLICKS):
            began = time.perf_counter()
            wire.post("jump/", step=step)
            next_event(stream, "page")
            waits.append(time.perf_counter() - began - ONE_WAY)
            empties += [wire.get("/empty") for _ in range(3)]
    return quantiles(waits, n=20)[-1] / median(empties)


def run(folder, options, report):
    report.heading("A slow link", "Measure", "Figure")
    with Server(folder / "remote") as server, sync_playwright() as playwright:
        [base] = worlds.build(server, options.seed, (15, 20))
        stand_in = StandIn(folder / "stand-in").install(server)
        remote = server.start(WITH_EMPTY).referee().open(base)
        wire = Wire(server, remote.client.cookies, base)
        wire.get()
        wait = report.judged(clicks(stand_in, invite(remote), wire), " × empty", 20)
        report.row("From a click to a tunnelled phone, beyond half a round trip, p95", wait)

        wire.post("jump/", step="execute")
        browser = launch(playwright)
        phone = browser.new_page(viewport=PHONE)
        trips, requests, size = first_load(phone, server.url + remote.link())
        report.row("First load until listening, HTTP/1.1", report.judged(trips, " round trips", 3))
        report.row(f"Its weight, in {requests} requests", report.judged(size / 1000, " kB", 20))
        # To one decimal place, because no work takes no time.
        trips = round(wake(phone, wire), 1)
        report.row("A phone that wakes, until up to date", report.judged(trips, " round trips", 1))

        wire.post("dice/?dice=phones")
        wire.post("jump/", step="ask-exit")
        phone.locator("[data-choose]").first.click()
        laptop = browser.new_page()
        laptop.goto(server.run("signin").stdout.split()[-1])
        laptop.goto(server.url + base)
        for name, page, button, notice in (
            ("tap", phone, "[data-own] .primary", "#rolls .problem"),
            ("click", laptop, "#exit", "#alarm:not([hidden])"),
        ):
            taken, said = unanswered(page, button, notice)
            report.row(f"An unanswered {name} is marked", report.judged(taken * 1000, " ms", 100))
            report.row(f"An unanswered {name} is reported", report.judged(round(said, 1), " s", 3))
