"""Quit, on the first page."""

import pytest

from tests.support.servers import events, next_event, sql


@pytest.mark.server
def test_quit_asks_and_then_stops_with_a_last_backup(sqlite_server):
    server = sqlite_server
    remote = server.start().referee().begin()
    backup = server.folder / "backups" / "current.sqlite3"
    assert "Quit Jumpsick?" in remote.client.get("/quit/").text
    with server.client().stream("GET", remote.link() + "stream/") as response:
        stream = events(response)
        next_event(stream, "page")
        assert "You can close this tab" in remote.client.post("/quit/").text
        assert server.process.wait(10) == 0
    assert sql(backup, "SELECT name FROM campaigns_campaign") == [("The Long Haul",)]
    assert list(server.folder.glob("*-wal")) == []
    assert server.errors.read_text() == ""


@pytest.mark.server
def test_the_referees_tablet_cannot_quit(server):
    laptop = server.start().referee().client
    tablet = server.other_device(cookies=laptop.cookies, headers=laptop.headers)
    tablet.headers["X-Forwarded-For"] = "127.0.0.1"
    assert 'href="/quit/"' in laptop.get("/").text
    first_page = tablet.get("/").text
    assert "Sign out" in first_page
    assert 'href="/quit/"' not in first_page
    assert [tablet.get("/quit/").status_code, tablet.post("/quit/").status_code] == [404, 404]
    assert laptop.get("/").status_code == 200


def test_a_hosted_server_has_no_quit(referee, settings):
    settings.PUBLIC_URL = "https://jumpsick.example.org"
    assert 'href="/quit/"' not in referee.get("/").text
    assert [referee.get("/quit/").status_code, referee.post("/quit/").status_code] == [404, 404]


@pytest.mark.parametrize(
    ("client_address", "server_address", "status"),
    [
        ("192.168.1.7", "192.168.1.7", 200),
        ("::1", "::1", 200),
        ("::ffff:127.0.0.1", "::ffff:127.0.1.1", 200),
        ("192.168.1.8", "192.168.1.7", 404),
    ],
)
def test_the_laptop_is_known_at_any_of_its_addresses(
    referee, client_address, server_address, status
):
    ends = {"REMOTE_ADDR": client_address, "SERVER_NAME": server_address}
    assert referee.get("/quit/", headers={"host": "localhost"}, **ends).status_code == status


@pytest.mark.server
def test_a_supervised_server_says_how_to_stop_it(server):
    laptop = server.start("--dev").referee().client
    answer = laptop.post("/quit/")
    assert (answer.status_code, "Press Ctrl-C" in answer.text) == (409, True)
