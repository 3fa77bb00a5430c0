import pytest
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import HttpRequest
from django.test import Client

from campaigns.access import accounts, throttle
from campaigns.access.policies import POLICIES
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Campaign
from campaigns.server import addresses
from campaigns.state import BoutSpan, CampaignState, CharacterState
from tests.support import routes
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, bout, words

OPEN_TO_ALL = {"/signin/", "/signout/", "/help/", "/help/<page>/", "/healthz"}
ANY_REFEREE = {
    "/",
    "/demo/",
    "/restore/",
    "/device/",
    "/device/done/",
    "/reached/",
    "/remote/",
    "/quit/",
}


def stated_policy(pattern):
    if pattern == "/p/<code>/roll/":
        return "with link, to roll"
    if pattern.startswith("/p/<code>/"):
        return "with link"
    if pattern.startswith(("/c/<pk>/", "/bin/<pk>/")):
        return "its referee"
    if pattern in ANY_REFEREE:
        return "any referee"
    assert pattern in OPEN_TO_ALL, "Say here who may use this route."
    return "anyone"


def with_policy(*policies):
    chosen = [route for route in routes.every_route() if stated_policy(route.pattern) in policies]
    return pytest.mark.parametrize("route", chosen, ids=lambda route: route.name)


@pytest.fixture
def url(route, table):
    """The route's address in a campaign under way, which the test must leave as it was."""
    table.do(skip_ahead, table.ship(), 1, 0)
    table.enter(Kiera=bout(2, 5))
    routes.make_reachable(route.pattern, table)
    before = list(Campaign.objects.values())
    yield routes.filled(route.pattern, table)
    assert list(Campaign.objects.values()) == before


def answers(client, methods, url, table):
    """The status and any redirect, for each method."""
    found = {}
    for method in methods:
        if method == "POST":
            response = client.post(url, {"version": table.campaign.version})
        else:
            response = client.generic(method, url)
        found[method] = (response.status_code, response.get("Location"))
    return found


def test_every_route_is_wrapped_in_its_stated_policy():
    for route in routes.every_route():
        assert POLICIES[route.view] == stated_policy(route.pattern), route.name


@with_policy("its referee", "any referee")
def test_every_method_of_a_referees_route_refuses_outsiders(route, url, table, referee):
    methods = routes.methods(referee, url)
    if "GET" in methods:
        assert referee.get(url).status_code == 200
    refusal = (302, "/signin/")
    if route.name == "referee:stream":  # A stream cannot follow a redirect to a page.
        refusal = (401, None)
    stranger = Client()
    player = Client()
    player.get(table.link)
    for outsider in (stranger, player):
        assert answers(outsider, methods, url, table) == dict.fromkeys(methods, refusal)

    if stated_policy(route.pattern) == "its referee":
        rival = Client()
        rival.force_login(User.objects.create_user("rival"))
        assert answers(rival, methods, url, table) == dict.fromkeys(methods, (404, None))


@with_policy("with link")
def test_a_players_route_only_reads_and_needs_a_live_link(route, url, table, client):
    methods = routes.methods(client, url)
    if route.name == "player:stream":
        assert methods == {"GET", "HEAD", "POST"}
        assert Client(enforce_csrf_checks=True).post(url).status_code == 200
    else:
        assert methods == {"GET", "HEAD"}
    page = client.get(url)
    assert page.status_code == 200
    assert page["Referrer-Policy"] == "no-referrer"
    assert page["X-Robots-Tag"] == "noindex, nofollow"

    not_found = dict.fromkeys(methods, (404, None))
    guessed = routes.filled(route.pattern, table, code="a" * 12)
    assert answers(client, methods, guessed, table) == not_found
    Campaign.objects.update(link_on=False)
    assert answers(client, methods, url, table) == not_found
    Campaign.objects.update(link_on=True)


@with_policy("anyone")
def test_an_open_route_lets_a_stranger_in(route, url, client):
    if "GET" in routes.methods(client, url):
        assert client.get(url).status_code == 200
    else:
        assert client.post(url, follow=True).status_code == 200


def test_the_ids_of_another_campaign_are_not_found(table, referee, owner):
    other = Table.start(owner).with_crew(Rusk=7)
    for each in (table, other):
        each.enter()
    theirs = {
        "uid": other.person("Rusk").uid,
        "ship": other.ship().uid,
        "event": other.campaign.head,
        "check": other.campaign.head,
        "note": other.note().pk,
        "session": other.campaign.sessions.get().pk,
    }
    for pattern in routes.under("/c/") + routes.under("/p/"):
        for name in (name for name in theirs if f"<{name}>" in pattern):
            methods = routes.methods(referee, routes.filled(pattern, table))
            url = routes.filled(pattern, table, **{name: theirs[name]})
            assert answers(referee, methods, url, table) == dict.fromkeys(methods, (404, None)), url


def test_no_model_or_private_state_reaches_a_players_template(table, client):
    def inspect(value):
        assert not isinstance(
            value, Model | CharacterState | BoutSpan | CampaignState | HttpRequest
        ), value
        if isinstance(value, dict):
            value = list(value.values())
        elif hasattr(value, "__dataclass_fields__"):
            value = list(vars(value).values())
        for part in value if isinstance(value, list | tuple) else ():
            inspect(part)

    table.enter(Kiera=bout(2, 5))
    ask_phones(table, "exit")
    Phone(table, "Kiera", client).roll()
    pages = [client.get(routes.filled(pattern, table)) for pattern in routes.under("/p/")]
    contexts = [page.context for page in pages if page.context]
    assert len(contexts) == 10
    for context in contexts:
        inspect(context)


def test_guessing_is_limited_but_the_table_is_not_locked_out(table, owner, client):
    other = Table.start(owner)
    assert client.get(table.link).status_code == 200
    tries = [client.get(f"/p/guess{n}/").status_code for n in range(throttle.MOST_WRONG_CODES + 1)]
    assert tries == [404] * throttle.MOST_WRONG_CODES + [429]
    assert client.get(other.link).status_code == 429  # A lucky guess gains nothing.
    assert Client().get(table.link).status_code == 200
    assert client.get(other.link, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_a_phone_that_retries_a_replaced_link_is_one_guess(table, client):
    assert {client.get("/p/oldlink/").status_code for _ in range(40)} == {404}
    assert client.get(table.link.upper().replace("/P/", "/p/")).status_code == 200


def test_a_signin_link_works_once_and_expires(owner, client, monkeypatch):
    link = accounts.signin_link("")
    assert client.get(link)["Location"] == "/"
    assert "has been used" in words(Client().get(link))
    link = accounts.signin_link("")
    monkeypatch.setattr("sesame.settings.MAX_AGE", 0)
    assert Client().get(link).status_code == 403


def test_an_expired_signin_is_said_rather_than_redirected(table, client):
    assert client.get(table.url + "stream/").status_code == 401
    response = client.post(table.url + "jump/", headers={"HX-Request": "true"})
    assert (response.status_code, "sign-in has expired" in words(response)) == (401, True)


def test_allowed_hosts_follow_the_wifi(db, client, settings, monkeypatch):
    settings.ALLOWED_HOSTS = addresses.OwnHosts(addresses.LOOPBACK)

    def status(host):
        return client.get("/help/", headers={"host": host}).status_code

    monkeypatch.setattr(addresses, "on_network", lambda: ["192.168.1.7"])
    assert [status(h) for h in ("192.168.1.7:8420", "10.0.0.4", "evil.example")] == [200, 400, 400]
    monkeypatch.setattr(addresses, "on_network", lambda: ["10.0.0.4"])
    assert [status(host) for host in ("192.168.1.7", "10.0.0.4", "localhost")] == [400, 200, 200]


def test_the_players_link_is_never_localhost(table, referee, monkeypatch):
    def page(query=""):
        return words(referee.get(f"{table.url}players/{query}", headers={"host": "localhost:8420"}))

    monkeypatch.setattr(addresses, "on_network", lambda: ["192.168.1.7", "10.0.0.4"])
    assert f"http://192.168.1.7:8420{table.link}" in page()
    assert f"http://10.0.0.4:8420{table.link}" in page("?address=10.0.0.4")
    assert "http://192.168.1.7" in page("?address=evil.example")
    monkeypatch.setattr(addresses, "on_network", list)
    assert "on no network" in page()
    assert "http://" not in page()
