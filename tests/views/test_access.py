import pytest
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import HttpRequest
from django.test import Client

from campaigns.access import throttle
from campaigns.access.policies import POLICIES
from campaigns.models import Campaign
from campaigns.server import accounts, addresses
from campaigns.state import BoutSpan, CampaignState, CharacterState
from tests.support import routes
from tests.support.tables import Table, bout, words

OPEN_TO_ALL = {"/signin/", "/signout/", "/help/", "/help/<page>/", "/healthz"}
ANY_REFEREE = {"/", "/demo/", "/restore/"}


def stated_policy(pattern):
    if pattern.startswith("/p/<code>/"):
        return "with link"
    if pattern.startswith(("/c/<pk>/", "/bin/<pk>/")):
        return "its referee"
    return {**dict.fromkeys(OPEN_TO_ALL, "anyone"), **dict.fromkeys(ANY_REFEREE, "any referee")}[
        pattern
    ]


@pytest.mark.parametrize(
    ("pattern", "view"),
    list(routes.patterns()),
    ids=lambda each: str(each)[:60] if isinstance(each, str) else "",
)
def test_every_route_keeps_to_its_stated_policy(pattern, view, table, referee):
    policy = stated_policy(pattern)
    assert POLICIES[view] == policy
    table.enter(Kiera=bout(2, 5))
    Campaign.objects.update(in_bin=pattern.startswith("/bin/"))
    url, stamp = routes.filled(pattern, table), table.campaign.stamp
    rival, player, stranger = Client(), Client(), Client()
    rival.force_login(User.objects.create_user("rival"))
    player.get(table.link)

    assert referee.get(url).status_code in (200, 302 if pattern == "/signin/" else 405)
    data = {"version": table.campaign.version}
    for outsider in (player, stranger):
        sent_away = [
            r.get("Location") == "/signin/" or r.status_code == 401
            for r in (outsider.get(url), outsider.post(url, data))
        ]
        assert sent_away[0] == ("referee" in policy)
        assert sent_away[1] or "referee" not in policy
    if policy == "its referee":
        assert (rival.get(url).status_code, rival.post(url, data).status_code) == (404, 404)
    if policy == "with link":
        page = player.get(url)
        assert (page.status_code, player.post(url, data).status_code) == (200, 405)
        assert (page["Referrer-Policy"], page["X-Robots-Tag"]) == (
            "no-referrer",
            "noindex, nofollow",
        )
        assert stranger.get(routes.filled(pattern, table, code="a" * 12)).status_code == 404
        Campaign.objects.update(link_on=False)
        assert player.get(url).status_code == 404
    assert Campaign.objects.get(pk=table.campaign.pk).stamp == stamp


def test_the_ids_of_another_campaign_are_not_found(table, referee, owner):
    other = Table.start(owner).with_crew(Rusk=7)
    for each in (table, other):
        each.enter()
    theirs = {
        "uid": other.person("Rusk").uid,
        "ship": other.ship().uid,
        "event": other.campaign.head,
        "check": other.campaign.head,
        "session": other.campaign.sessions.get().pk,
    }
    for pattern in routes.under("/c/") + routes.under("/p/"):
        for name in (name for name in theirs if f"<{name}>" in pattern):
            url = routes.filled(pattern, table, **{name: theirs[name]})
            data = {"version": table.campaign.version}
            statuses = {referee.get(url).status_code, referee.post(url, data).status_code}
            assert statuses - {405} == {404}, url  # Whichever methods the route takes.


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
    pages = [client.get(routes.filled(pattern, table)) for pattern in routes.under("/p/")]
    contexts = [page.context for page in pages if page.context]
    assert len(contexts) == 6
    for context in contexts:
        for each in context if isinstance(context, list) else [context]:
            inspect(each.flatten())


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

    def answers(host):
        return client.get("/help/", headers={"host": host}).status_code

    monkeypatch.setattr(addresses, "on_network", lambda: ["192.168.1.7"])
    assert [answers(h) for h in ("192.168.1.7:8420", "10.0.0.4", "evil.example")] == [200, 400, 400]
    monkeypatch.setattr(addresses, "on_network", lambda: ["10.0.0.4"])
    assert [answers(host) for host in ("192.168.1.7", "10.0.0.4", "localhost")] == [400, 200, 200]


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
