import pytest

from tests.support.servers import Remote, Server, csrf_token, events, next_event

pytestmark = pytest.mark.server
PUBLIC = "https://jumpsick.example.org"
PASSWORD = "long enough to pass"


@pytest.fixture
def server(tmp_path, migrated):
    with Server(tmp_path / "data", copy_of=migrated, JUMPSICK_PUBLIC_URL=PUBLIC) as made:
        made.run("referee", "varga", input=PASSWORD)
        yield made


def proxied(server, visitor="203.0.113.1"):
    """A client that sends what the proxy would; it keeps Secure cookies though the hop is plain."""

    def keep_cookies(_):
        for cookie in client.cookies.jar:
            cookie.secure = False

    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": visitor}
    headers = {"Host": "jumpsick.example.org", "Origin": PUBLIC, **forwarded}
    client = server.client(headers=headers, event_hooks={"response": [keep_cookies]})
    return client


def sign_in(client, password=PASSWORD, name="varga"):
    client.get("/signin/")
    token = csrf_token(client.cookies)
    data = {"username": name, "password": password, "csrfmiddlewaretoken": token}
    return client.post("/signin/", data=data)


def test_the_public_url_alone_makes_a_clean_deployment(server):
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING").stdout
    assert "Referee:" not in server.start().said
    assert "use passwords" in server.run("signin", check=False).stderr
    client = proxied(server)
    assert "Secure" in sign_in(client).headers["set-cookie"]
    remote = Remote(client).begin()
    assert PUBLIC + remote.link() in client.get(remote.base + "players/").text
    assert server.client().get("/healthz").text == "ok"
    assert server.client().get("/help/").status_code == 400
    assert "Loaded" in server.run("demo", "--referee", "varga").stdout


@pytest.mark.both_databases
def test_signin_is_throttled_by_name_and_real_address_and_a_reset_lifts_it(server):
    guesser = proxied(server.start(), "203.0.113.9")
    assert [sign_in(guesser, "wrong").status_code for _ in range(5)] == [200] * 4 + [429]
    assert sign_in(guesser).status_code == 429
    for odd in ("", "a\0b", "船" * 500):
        assert sign_in(guesser, odd, name=odd).status_code == 200
    signed_in = proxied(server)
    assert sign_in(signed_in).status_code == 302
    assert "too common" in server.run("referee", "varga", input="password", check=False).stderr
    server.run("referee", "varga", input="another long password")
    assert sign_in(guesser, "another long password").status_code == 302
    assert signed_in.get("/").status_code == 302


def test_forwarded_addresses_are_believed_only_from_the_proxy(server):
    server.start("--proxy", "127.0.0.9")
    assert proxied(server).get("/signin/").headers["location"] == f"{PUBLIC}/signin/"


@pytest.mark.postgres
def test_on_postgresql_serve_does_not_migrate_by_itself(server):
    server.run("migrate", "sessions", "zero")
    assert "Back it up" in server.run("serve", "--port", 0, check=False).stderr


@pytest.mark.postgres
def test_changes_cross_between_workers_and_resume_after_the_database_drops_them(server):
    client = proxied(server.start("--workers", "3"))
    sign_in(client)
    remote = Remote(client).begin()
    url = remote.link() + "stream/"
    phones = proxied(server)
    held = [phones.send(phones.build_request("POST", url), stream=True) for _ in range(12)]
    streams = [events(response) for response in held]

    def all_show(time):
        return all(time in next_event(stream, "page") for stream in streams)

    assert all_show("00:00")
    with client.stream("POST", remote.base + "stream/") as own:
        assert ("phones", "12") in (each for _, each in zip(range(20), events(own), strict=False))
    remote.post("clock/", by="1 h")
    assert all_show("01:00")
    remote.open(remote.base)
    activity = f"FROM pg_stat_activity WHERE datname = '{server.database}'"
    server.sql(f"SELECT pg_terminate_backend(pid) {activity}")
    assert remote.post("clock/", by="1 h").status_code == 204
    assert all_show("02:00")
