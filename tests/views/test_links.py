"""Every link leads somewhere, and is made from a route's name."""

import asyncio
import re
from collections import Counter
from urllib.parse import urljoin

import httpx
import pytest
from django.conf import settings
from django.urls import reverse

from campaigns.actions import campaigns, crew, jumps, outside_log
from campaigns.actions import routes as planning
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.asgi import application
from campaigns.demo import examples
from campaigns.server import second_listener
from tests.support import moves, routes
from tests.support.crawler import Crawler, PageLinks
from tests.support.seeds import seeds
from tests.support.servers import ROOT
from tests.support.tables import Table, bout

# What a style sheet or a script loads in its turn.
IMPORTED = re.compile(r"""(?:url\(["']?|\b(?:from|import) ["'])(\.[^"')]+)""")
# Players are offered this only when a career is too long to list on the character's page.
# Scripts fetch the others: during a request to roll, without a stream, and with a remote link.
RARELY_LINKED = {"player:print_career", "player:roll", "player:poll", "remote_notice"}
# The crawler sends no forms, so it never sees what only the answer to one links to.
BEHIND_A_POST = {"withdraw_device_code", "referee:cancel_request", "referee:discard_dice"}
BEHIND_A_POST |= {"referee:stop_remote"}


async def fetch_static_files(paths):
    """Through the server's own layers, as Django's test client serves no static files."""
    waiting = set(paths)
    fetched = set()
    transport = httpx.ASGITransport(application)
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        while waiting:
            path = waiting.pop()
            fetched.add(path)
            response = await client.get(path)
            assert response.status_code == 200, path
            waiting |= {urljoin(path, found) for found in IMPORTED.findall(response.text)} - fetched


def crawl(client, start):
    """The names of the routes that can be reached from a page."""
    crawler = Crawler(client)
    crawler.crawl(start)
    assert crawler.static_files
    asyncio.run(fetch_static_files(crawler.static_files))
    return crawler.route_names


def add_secrets(table):
    """Another ship, a hidden and a masked passenger, and a jump whose results are held."""
    table.do(campaigns.add_ship, "Great Auk")
    hidden = Newcomer("Wren", 7, "passenger", hidden=True)
    masked = Newcomer(
        "Drax", 8, "passenger", plot="antagonist", public_name="Mr Pell", starred=True
    )
    table.add(hidden, masked, ship=-1)
    if not table.campaign.held:
        table.hold()
    # It takes no time, so no other ship's exit can be in its way.
    table.do(jumps.execute, table.ship(-1), jumps.Course(seconds=0))


def names_of_routes(prefix=""):
    return {route.name for route in routes.every_route() if route.name.startswith(prefix)}


def test_links_reach_every_route(owner, referee, client, monkeypatch):
    monkeypatch.setattr(second_listener, "address", ("127.0.0.1", 0))  # As on a laptop.
    Table.start(owner).do(outside_log.edit_campaign, in_bin=True)
    in_port = Table.start(owner).with_crew(Ilse=7)
    for name in ("Little Tern", "Heron"):
        in_port.do(campaigns.add_ship, name)
    in_port.do(campaigns.add_ship, "Black Widow", hidden=True)
    in_port.add(Newcomer("Rusk", 7, void_score=20))  # The skip's table offers to retire him.
    in_port.join(0, 1)
    in_port.do(skip_ahead, in_port.ship(), 2, 0)
    in_port.do(planning.plan, in_port.ship(), ["Efate"])
    table = Table.start(owner, personal_dms=True).with_crew(Kiera=7, Oskar=9)
    table.enter(Kiera=bout(2, 5))
    table.add(Newcomer("Yan", 6))
    table.note()
    add_secrets(table)
    as_referee = crawl(referee, reverse("home"))
    as_player = crawl(client, table.link)
    assert names_of_routes("player:") - as_player <= RARELY_LINKED
    unlinked = {"signin", "health", "reached", "demo"} | RARELY_LINKED | BEHIND_A_POST
    assert names_of_routes() - as_referee <= unlinked


def test_the_links_of_a_new_install(referee):
    assert "demo" in crawl(referee, reverse("home"))


@pytest.mark.slow
@pytest.mark.extended
def test_the_links_of_the_demo(owner, referee, client):
    loaded = examples.load(owner)
    assert "referee:voyage" in crawl(referee, reverse("home"))
    for campaign in loaded:
        front = reverse("player:front", args=[campaign.code])
        assert names_of_routes("player:") - crawl(client, front) <= RARELY_LINKED


@pytest.mark.slow
@seeds(2)
def test_the_links_of_a_generated_campaign(owner, referee, client, seed):
    table = moves.generated(owner, seed)
    add_secrets(table)
    assert "referee:reveal" in crawl(referee, reverse("home"))
    assert "player:log" in crawl(client, table.link)


def test_the_links_of_someone_who_joined_during_a_hold(table, referee):
    table.hold()
    table.enter()
    table.add(Newcomer("Yan", 6))
    crawl(referee, reverse("referee:character", args=[table.campaign.pk, table.person("Yan").uid]))


def test_every_route_has_a_name_of_its_own():
    assert [route.pattern for route in routes.every_route() if not route.name] == []
    uses = Counter(route.name for route in routes.every_route())
    assert [name for name, count in uses.items() if count > 1] == []


def test_no_template_has_a_hand_written_path():
    address = re.compile(r'\b(?:href|src|action|formaction|hx-get|hx-post|data-[\w-]+)="([^"]*)"')
    found = []
    for template in (ROOT / "templates").rglob("*.html"):
        for value in address.findall(template.read_text("utf-8")):
            literal = re.sub(r"\{%.*?%\}|\{\{.*?\}\}", "", value)
            if "/" in literal and not literal.startswith("https://"):
                found.append((template.name, value))
    assert found == []


def test_no_script_has_a_hand_written_path():
    segments = {settings.STATIC_URL.strip("/")}
    for route in routes.every_route():
        segments |= set(re.findall(r"/([a-z]+)", route.pattern))
    segment = "|".join(segments)
    # A string that starts at the root, or has a route's word beside a slash.
    path = re.compile(rf"""["'`}}](?:/(?:{segment})\b|(?:{segment})/|/\$\{{)""")
    found = []
    for script in (ROOT / "static" / "js").rglob("*.js"):
        found += [(script.name, text) for text in path.findall(script.read_text("utf-8"))]
    assert found == []


def test_a_jumps_heading_on_a_characters_page_opens_it_and_closes_the_other(table, referee):
    table.enter()
    table.leave()
    table.enter()
    address = f"{table.url}crew/{table.person('Kiera').uid}/"

    def headings(query):
        page = referee.get(address + query).text
        return dict(re.findall(r'href="([^"]*)" aria-expanded="(\w+)"', page))

    earlier, latest = headings("")
    assert headings("") == {latest: "true", earlier: "false"}
    assert headings(earlier) == {latest: "false", earlier: "true"}


@pytest.mark.parametrize("route", ["jump/", "clock/", "crew/change/"])
def test_the_links_of_a_page_that_answers_a_post(table, referee, route):
    """Without scripts, the browser's address is then one that takes only POST."""
    table.do(crew.generate_passengers, table.ship(), 60)
    address = f"{table.url}{route}?open=passengers"
    page = referee.post(address, {"version": "stale"})
    assert page.status_code == 409
    fetched = {link.url for link in PageLinks(address, page.text).links if link.method == "GET"}
    assert any("page=2" in url for url in fetched)
    assert [url for url in fetched if url.startswith(table.url + route)] == []
