"""Remote players: the tunnel's life, and all that the second listener will and will not serve."""

import re
from urllib.parse import urlsplit

import httpx
import pytest

from campaigns.access.throttle import MOST_WRONG_CODES
from tests.support import routes
from tests.support.servers import Remote, events, next_event
from tests.support.tunnels import StandIn, eventually, invite, players_page

pytestmark = pytest.mark.server


@pytest.fixture
def stand_in(tmp_path, server):
    return StandIn(tmp_path / "stand-in").install(server)


@pytest.fixture
def remote(server, stand_in):
    """The referee, in a campaign whose players have been asked to roll."""
    server.environment["TUNNEL_NAME"] = "someone-elses"
    return under_way(server.start().referee())


def under_way(remote):
    remote.begin().post("add/", name="Kiera", stat=7, kind="pc")
    remote.open(remote.base).post("jump/")
    remote.open(remote.base).post("dice/?dice=phones")
    remote.open(remote.base).post("jump/", step="ask-exit")
    return remote.open(remote.base)


def addresses(remote):
    """Every route's pattern, and its address in this campaign."""
    page = remote.client.get(remote.base).text
    values = {
        "pk": remote.base.split("/")[2],
        "code": remote.link().split("/")[2],
        "uid": re.search(r'id="row-(\w+)"', page)[1],
        "ship": re.search(r"[?;]ship=(\w+)", page)[1],
        "page": "rules",
        "track": "jump",
    }
    return {
        route.pattern: re.sub(r"<(\w+)>", lambda name: values.get(name[1], "1"), route.pattern)
        for route in routes.every_route()
    }


def as_referee(remote):
    cookies = "; ".join(f"{each.name}={each.value}" for each in remote.client.cookies.jar)
    return {"Cookie": cookies, "X-CSRFToken": remote.client.headers["X-CSRFToken"]}


def status(client, method, url, headers=None):
    with client.stream(method, url, headers=headers) as response:
        return response.status_code


def tap_form(phone, remote):
    uid = re.search(r'data-choose="(\w+)"', phone.get(remote.link()).text)[1]
    url = f"{remote.link()}roll/?playing={uid}"
    page = phone.get(url)
    fields = dict(re.findall(r'name="(csrfmiddlewaretoken|ask)" value="(\w+)"', page.text))
    return url, {**fields, "do": "roll"}, page


def test_of_every_route_only_this_campaigns_players_pages_exist(server, remote, stand_in):
    other = under_way(Remote(remote.client))
    link = urlsplit(invite(remote))
    listener = stand_in.at_listener()
    local = f"127.0.0.1:{server.port}"
    forgeries = [
        {"Host": link.hostname, "Origin": f"https://{link.hostname}"},
        {"Host": local, "Origin": server.url, "X-Forwarded-For": "127.0.0.1"},
        {"Host": "localhost", "X-Forwarded-Host": local, "X-Forwarded-Proto": "http"},
        {"Host": "evil.test", "Forwarded": f"for=127.0.0.1;host={local}", "X-Original-URL": "/"},
    ]
    ours, theirs = addresses(remote), addresses(other)
    before = remote.client.get(remote.base + "download/").content
    for forged in forgeries:
        headers = as_referee(remote) | forged
        for pattern, url in ours.items():
            if pattern.startswith("/p/"):
                assert status(listener, "GET", url, headers) == 200, url
                assert status(listener, "GET", theirs[pattern], headers) == 404, url
                continue
            for method in routes.METHODS | {"OPTIONS"}:
                assert status(listener, method, url, headers) == 404, (method, url)
    for pattern in routes.under("/p/"):
        assert status(listener, "POST", theirs[pattern], as_referee(remote) | forgeries[0]) == 404
        assert status(server.client(), "GET", theirs[pattern]) == 200
    assert remote.client.get(remote.base + "download/").content == before
    # Nothing says that the other campaign's code is a real one.
    assert listener.get(other.link()).text == listener.get("/p/aaaaaaaaaaaa/").text


def test_no_spelling_of_a_path_leads_out_and_no_sign_in_link_works(server, remote, stand_in):
    invite(remote)
    listener = stand_in.at_listener()
    script = re.search(r'"(/static/\w+/)js/players/phone.js"', listener.get(remote.link()).text)
    assert listener.get(script[0].strip('"')).status_code == 200
    assert listener.post(script[1] + "none", content="x").status_code == 404
    signin = server.run("signin").stdout.split()[-1].removeprefix(server.url)
    targets = [signin, f"/{remote.base}", server.url + remote.base]
    for start in (remote.link(), script[1]):
        targets += [f"{start}{up}{up}{remote.base[1:]}" for up in ("../", "%2e%2e/", "..%2f")]
        targets.append(f"{start}../../jumpsick.sqlite3")
    for target in targets:
        exactly = {"target": target.encode()}
        response = listener.get("/", headers=as_referee(remote), extensions=exactly)
        assert (response.status_code, list(response.cookies)) == (404, []), target
    assert server.client().get(signin).status_code == 302  # It is still unused.


def test_the_referees_cookie_signs_nobody_in(remote, stand_in):
    invite(remote)
    url, _, _ = tap_form(stand_in.at_listener(), remote)
    assert "signed in as the referee" in remote.client.get(url).text
    through = stand_in.at_listener().get(url, headers=as_referee(remote)).text
    assert "signed in as the referee" not in through
    assert 'value="roll"' in through


def test_cookies_and_origins_are_judged_for_each_listener(server, remote, stand_in):
    link = invite(remote)
    far, near = stand_in.visitor(link), server.client()
    _, near_form, near_page = tap_form(near, remote)
    url, form, page = tap_form(far, remote)
    assert [cookie.secure for cookie in page.cookies.jar] == [True, True]
    assert [cookie.secure for cookie in near_page.cookies.jar] == [False, False]
    for origin in ("https://evil.tunnel.test", "https://localhost", server.url, "null"):
        assert far.post(url, data=form, headers={"Origin": origin}).status_code == 403
    hostname = urlsplit(link).hostname
    assert far.post(url, data=form, headers={"Origin": f"https://{hostname}"}).status_code == 200
    assert "1 of 1" in remote.client.get(remote.base).text

    assert near.post(url, data=near_form, headers={"Origin": server.url}).status_code == 200
    assert near.get(remote.link(), headers={"Host": hostname}).status_code == 400


def test_only_the_last_forwarded_address_is_believed_and_only_there(server, remote, stand_in):
    invite(remote)

    def guess(client, number, forwarded):
        return status(client, "GET", f"/p/guess{number}/", {"X-Forwarded-For": forwarded})

    listener, near = stand_in.at_listener(), server.client()
    for number in range(MOST_WRONG_CODES):
        assert guess(listener, number, f"198.51.100.{number}, 203.0.113.1") == 404
    assert guess(listener, 99, "198.51.100.99, 203.0.113.1") == 429
    assert guess(listener, 99, "203.0.113.1, 203.0.113.2") == 404
    for number in range(MOST_WRONG_CODES):
        assert guess(listener, number, "no address") == 404
    for number in range(MOST_WRONG_CODES):
        assert guess(near, number, "203.0.113.1") == 404
    assert guess(near, 99, "203.0.113.3") == 429


def test_the_stand_in_holds_back_a_get_and_passes_a_post(remote, stand_in):
    link = invite(remote)
    stream = remote.link() + "stream/"
    with pytest.raises(httpx.ReadTimeout):
        status(stand_in.visitor(link, timeout=1.5), "GET", stream)
    assert status(stand_in.visitor(link), "POST", stream) == 413  # With no body, it is chunked.
    with stand_in.visitor(link).stream("POST", stream, content=" ") as response:
        assert "Kiera" in next_event(events(response), "page")


def test_stopping_ends_the_remote_streams_and_no_others(server, remote, stand_in):
    link = invite(remote)
    assert invite(remote) == link  # A double click.
    stream = remote.link() + "stream/"
    with (
        stand_in.visitor(link).stream("POST", stream, content=" ") as far,
        server.client().stream("POST", stream) as near,
    ):
        far_events, near_events = events(far), events(near)
        assert next_event(far_events, "page") == next_event(near_events, "page")
        remote.post("players/remote/stop/")
        assert stand_in.at_listener().get(remote.link()).status_code == 404
        assert [name for name, _ in far_events if name != "ping"] == ["gone"]
        remote.open(remote.base).post("clock/", by="1 h")
        assert "01:00" in next_event(near_events, "page")
    eventually(lambda: not stand_in.is_running())
    assert "stopped working" not in players_page(remote)
    assert invite(remote) != link
    assert [(each["config"], each["variables"]) for each in stand_in.starts] == [("{}\n", [])] * 2


def test_the_tunnel_follows_the_players_link_and_ends_in_the_bin(remote, stand_in):
    link = invite(remote)
    far = stand_in.visitor(link)
    old = remote.link()
    with far.stream("POST", old + "stream/", content=" ") as response:
        stream = events(response)
        next_event(stream, "page")
        remote.post("players/link/replace/")
        assert [name for name, _ in stream if name != "ping"] == ["gone"]
    new = remote.link()
    assert (far.get(old).status_code, far.get(new).status_code) == (404, 200)
    assert link.replace(old, new) in players_page(remote)

    remote.open(remote.base).post("players/link/", change="off")
    assert far.get(new).status_code == 404
    assert "The link is off for them too" in players_page(remote)
    remote.open(remote.base).post("players/link/", change="on")
    assert far.get(new).status_code == 200

    remote.post("bin/")
    eventually(lambda: not stand_in.is_running())
    remote.client.post(remote.base.replace("/c/", "/bin/") + "restore/")
    assert remote.client.get(new).status_code == 200
    assert stand_in.at_listener().get(new).status_code == 404


def test_the_screens_code_is_the_remote_link_while_that_works_and_never_loopback(remote, stand_in):
    def screen_and_version():
        page = remote.client.get(remote.link() + "screen/").text
        return page, re.search(r'data-seen="(\w+)"', page)[1]

    link = invite(remote)
    remote.post("players/link/", change="show-code")
    assert link in stand_in.visitor(link).get(remote.link() + "screen/").text
    page, version = screen_and_version()
    assert link in page
    stand_in.crash()
    eventually(lambda: screen_and_version()[1] != version)
    page, _ = screen_and_version()
    assert "No code to show" in page
    assert "127.0.0.1" not in page


def test_the_link_works_as_soon_as_it_is_shown_with_the_hidden_flag_or_without(remote, stand_in):
    for _ in range(2):
        link = invite(remote)
        assert stand_in.visitor(link).get(urlsplit(link).path).status_code == 200
        remote.post("players/remote/stop/")
        eventually(lambda: not stand_in.is_running())
        (stand_in.folder / "without the flag").touch()
    assert [each["retries"] for each in stand_in.starts] == ["1", None]


def test_quit_tells_the_referee_and_the_phones_that_the_link_ends(server, remote, stand_in):
    link = invite(remote)
    assert "The remote link ends for good" in remote.client.get("/quit/").text
    with stand_in.visitor(link).stream("POST", remote.link() + "stream/", content=" ") as response:
        stream = events(response)
        next_event(stream, "page")
        assert "The remote link has ended" in remote.client.post("/quit/").text
        assert [name for name, _ in stream if name != "ping"] == ["gone"]
    assert server.process.wait(10) == 0


def test_one_campaign_has_the_tunnel_at_a_time(remote, stand_in):
    other = Remote(remote.client).begin()
    link = invite(remote)
    for route in ("players/remote/invite/", "players/remote/stop/"):
        other.post(route)
    assert link in players_page(remote)
    assert "One campaign can have them at a time" in players_page(other)
    assert "tunnel.test" not in players_page(other)
    remote.post("players/remote/stop/")
    eventually(lambda: not stand_in.is_running())
    far = stand_in.visitor(invite(other))
    assert (far.get(remote.link()).status_code, far.get(other.link()).status_code) == (404, 200)


@pytest.mark.parametrize("ending", ["quit", "interrupt", "kill"])
def test_the_tunnel_ends_with_jumpsick_and_is_off_at_the_next_start(
    server, remote, stand_in, ending
):
    invite(remote)
    assert stand_in.is_running()
    if ending == "quit":
        remote.client.post("/quit/")
        assert server.process.wait(10) == 0
    else:
        getattr(server, ending)()
    eventually(lambda: not stand_in.is_running())
    server.kill()
    server.start()
    assert "Invite remote players" in players_page(remote)
    assert server.errors.read_text() == ""


def test_every_trouble_is_reported(remote, stand_in):
    def says(words):
        return eventually(lambda: words in players_page(remote))

    (stand_in.folder / "offline").touch()
    remote.post("players/remote/invite/")
    says("failed to request quick Tunnel: no such host")
    (stand_in.folder / "offline").rename(stand_in.folder / "disconnected")
    remote.post("players/remote/invite/")
    eventually((stand_in.folder / "starts").exists)
    says("Asking Cloudflare")
    assert stand_in.at_listener().get(remote.link()).status_code == 404
    (stand_in.folder / "disconnected").unlink()
    says("The remote link is on")
    (stand_in.folder / "disconnected").touch()
    says("lost its connection to Cloudflare")
    stand_in.crash()
    says("The remote link has stopped working")
    assert stand_in.at_listener().get(remote.link()).status_code == 404
    stand_in.program.unlink()
    remote.post("players/remote/invite/")
    says("brew install cloudflared")


def test_no_tunnel_is_offered_where_tracebacks_are_shown(server, stand_in):
    remote = server.start("--dev").referee().begin()
    remote.post("players/remote/invite/")
    page = players_page(remote)
    assert "without --dev" in page
    assert "Invite remote players" not in page
    assert not (server.folder / "cloudflared.yml").exists()
