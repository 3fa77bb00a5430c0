"""The heart of an evening, in Firefox and in Safari's engine."""

import io

import pytest
from pypdf import PdfReader

from tests.browser import engines
from tests.browser.test_legibility import TEXT_FAULTS
from tests.browser.test_table_screen import LAYOUT_FAULTS, NAMES, PAUSE_ANIMATIONS, WORDS_AT
from tests.support import tunnels

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    return tunnels.StandIn(tmp_path_factory.mktemp("tunnel") / "stand-in")


@pytest.fixture(
    scope="module",
    params=[
        # Each is slow to start, so one worker takes all of its tests.
        pytest.param(engine, marks=pytest.mark.xdist_group(engine.__name__))
        for engine in (engines.firefox, engines.webkit)
    ],
)
def engine(request, tmp_path_factory, stand_in):
    folder = tmp_path_factory.mktemp("browser")
    with stand_in.proxy() as proxy, request.param(folder, proxy) as browser:
        browser.resize(1280, 720)
        yield browser


@pytest.fixture
def remote(server):
    """The referee's other laptop. Kiera is aboard, with five passengers."""
    remote = server.referee().begin()
    remote.post("add/", name="Kiera", stat=7, kind="pc")
    return remote.open(remote.base)


@pytest.fixture
def signed_in(engine, server, remote):
    engine.go(server.run("signin").stdout.split()[-1])
    engine.go(server.url + remote.base)
    return engine


def test_a_jump_with_typed_dice(signed_in):
    signed_in.click(".options summary")
    signed_in.click("#dice-table")
    signed_in.type("[aria-label='Kiera: Jump sickness check']", "12")
    signed_in.expect("#board", "critical failure")
    signed_in.click("#execute")
    signed_in.expect(".ship-header", "In jump 1")
    signed_in.expect("#board", "Unconscious")
    signed_in.click("#exit")
    signed_in.expect(".ship-header .clock", "008-1105")


def test_a_dialog_refuses_a_slip_and_then_updates_the_page(signed_in):
    signed_in.type("#panel [name=destination]", "Efate")
    signed_in.click("#ship-menu summary")
    signed_in.click("#ship-menu a[href*='ships/add']")
    signed_in.click("dialog[open] .primary")
    signed_in.type("dialog[open] [aria-invalid=true]", "Little Tern")
    signed_in.click("dialog[open] .primary")
    signed_in.expect("nav.ships", "Little Tern")
    assert not signed_in.run("return document.getElementById('dialog').open")
    assert (
        signed_in.run("return document.querySelector('#panel [name=destination]').value") == "Efate"
    )


def test_the_referees_page_follows_another_laptop(signed_in, remote):
    remote.post("jump/", destination="Efate")
    signed_in.expect(".ship-header", "Efate")


def follow_and_roll(engine, remote):
    engine.click("#question [data-choose]")
    remote.open(remote.base).post("clock/", by="1 h")
    engine.expect(".clock", "01:00")
    remote.open(remote.base).post("dice/?dice=phones")
    remote.open(remote.base).post("jump/", step="ask-execute")
    engine.expect("#rolls", "Roll 7 or less on 2D")
    engine.click("#rolls .primary")
    engine.expect("#rolls", "against 7")
    assert "1 of 1" in remote.client.get(remote.base).text


def test_a_phone_follows_the_game_and_rolls(engine, server, remote):
    engine.go(server.url + remote.link())
    follow_and_roll(engine, remote)


@pytest.fixture
def tunnelling(server, stand_in):
    """The server, started again with the stand-in for cloudflared."""
    usual = dict(server.environment)
    server.kill()
    stand_in.install(server)
    server.start()
    yield
    server.kill()
    server.environment = usual
    tunnels.eventually(lambda: not stand_in.is_running())


def test_a_phone_follows_the_game_and_rolls_through_a_tunnel(engine, tunnelling, remote):
    engine.go(tunnels.invite(remote))
    assert engine.run("return location.origin").endswith(".tunnel.test")
    follow_and_roll(engine, remote)


SHORT_NAMES = [name for name in NAMES if len(name) <= 20 and name != "Kiera"] + ["Rusk"]
LONG_PORT = "Efate Startown Downport"  # It fits only once the script has shrunk it.

COLLECT_ERRORS = """
    window.errors = [];
    window.addEventListener("error", (event) => errors.push(event.message));
    window.addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
SPY = PAUSE_ANIMATIONS + COLLECT_ERRORS


def layout_faults(engine):
    smallest_type = engine.run("return innerWidth") / 85
    return engine.call(TEXT_FAULTS) + engine.call(LAYOUT_FAULTS, smallest_type)


# One row of cards has room for a station to take a second line.
@pytest.mark.parametrize(
    ("size", "station"), [(5, "Chief Engineer and Second Pilot"), (12, "Pilot")]
)
def test_the_table_screen_plays_a_jump_and_fits(engine, server, remote, size, station):
    # With END 2, nearly everyone falls ill, and so the cards are full.
    for name in SHORT_NAMES[: size - 1]:
        remote.open(remote.base).post("add/", name=name, stat=2, kind="pc", station=station)
    engine.go(server.url + remote.link() + "screen/")
    engine.run(SPY)
    remote.open(remote.base).post("clock/", by="1 h")
    engine.expect(".date", "01:00")  # It is now listening.
    remote.open(remote.base).post("jump/", destination=LONG_PORT)
    engine.expect("header", "In jump 1")

    landing = "return played.filter(({ effect }) => effect.target.matches('.card')).length"
    assert engine.run(landing) == size
    results = [engine.text(f".card:nth-child({n + 1}) .sickness strong") for n in range(size)]
    assert all(results)
    early = engine.call(WORDS_AT, 1000)
    assert [result for result in results if result in early] == []
    late = engine.call(WORDS_AT, 5000)
    assert [result for result in results if result in late] == results

    assert layout_faults(engine) == []
    assert engine.run("return errors") == []


def test_the_referees_printout_has_its_masthead_route_and_mark(signed_in, server, remote):
    ports = ["Efate", "Alell", "Uakye"]
    for port in ports:
        remote.open(remote.base).post("jump/", destination=port)
        remote.open(remote.base).post("jump/", step="exit")
    remote.open(remote.base).post("skip/", jumps=8, days=1)
    signed_in.go(server.url + remote.base + "log/print/?copy=referee&first=1")
    signed_in.expect("main > .summary", "11 jumps")
    for words in ("Ship’s log", "Far Horizon", "Referee’s copy"):
        assert words in signed_in.text(".masthead")
    for port in ports:
        assert port in signed_in.text(".route-flown")
    assert signed_in.find(".masthead").is_displayed()
    assert signed_in.find(".route-flown").is_displayed()
    assert signed_in.call(TEXT_FAULTS) == []

    if signed_in.is_firefox:
        pages = PdfReader(io.BytesIO(signed_in.pdf())).pages
        assert len(pages) > 1
        assert ["not for players" in page.extract_text() for page in pages] == [True] * len(pages)
        # Firefox does not write a page's words in the order that they are read.
        above_the_log, _ = pages[0].extract_text(extraction_mode="layout").split("Jump 1", 1)
        for words in ("SHIP’S LOG", "Far Horizon", *ports):
            assert words in above_the_log


def test_a_long_printout_arrives_whole_with_its_summary_first(engine, server, remote):
    remote.post("skip/", jumps=60, days=1)
    engine.go(server.url + remote.link() + "log/print/?first=1")
    engine.expect("main > .summary", "60 jumps")
    engine.expect("#stopped", "Where we stopped")
    assert engine.text("#loading") == ""
    assert engine.find("[data-print]").is_enabled()
