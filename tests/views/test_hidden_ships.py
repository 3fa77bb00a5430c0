"""Hidden ships and misjumps. test_secrets.py shows that neither changes a byte on the phones."""

import pytest

from campaigns.actions import (
    campaigns,
    corrections,
    crew,
    hidden_ships,
    jumps,
    misjump,
    outside_log,
    routes,
    squadrons,
    undo_redo,
)
from campaigns.actions.context import Refused
from campaigns.actions.corrections import Correction
from campaigns.actions.crew import Newcomer
from campaigns.campaign_file import restore_campaign
from campaigns.views import downloads
from tests.support import board
from tests.support.exports import export_campaign
from tests.support.forms import OpenForm
from tests.support.tables import Table, bout, words

HOUR = 3600


@pytest.fixture
def pirate(table, referee):
    OpenForm(referee, table.url + "ships/add/").send(name="Black Widow", known="no")
    table.campaign.refresh_from_db()
    table.add(Newcomer("Vex", 7, "crew"), ship=1)
    return table.ship(1)


def on_phones(table, client):
    return words(client.get(table.link)) + words(client.get(table.link + "log/?rolls=on"))


def test_showing_a_ship_shows_its_past_and_undo_does_not_hide_it(table, pirate, client):
    table.enter(ship=1, Vex=bout(4, 5))
    assert "Widow" not in on_phones(table, client)
    table.do(hidden_ships.set_hidden, pirate, False)
    assert "Black Widow, jump 1" in on_phones(table, client)
    assert "Vex 4 Vomiting" in on_phones(table, client)
    table.do(undo_redo.undo)
    assert "Black Widow" in on_phones(table, client)


def test_someone_who_moves_there_is_seen_only_to_leave(table, pirate, client):
    table.with_crew("crew", Yan=7)
    table.enter(Yan=bout(2, 5))
    table.do(crew.move, [table.person("Yan")], pirate)
    table.enter(ship=1, Yan={"check": 12})
    assert "Left Far Horizon: Yan." in on_phones(table, client)
    page = words(client.get(f"{table.link}crew/{table.person('Yan').uid}/"))
    assert "Dizziness" in page
    assert "Went ashore" in page
    assert page.count("Unconscious") == 1  # On the timeline's axis.


def test_a_boarder_is_seen_only_to_come_aboard(table, pirate, client):
    table.do(crew.move, [table.person("Vex")], table.ship())
    assert "Came aboard Far Horizon: Kiera, Oskar and Vex." in on_phones(table, client)
    assert "Widow" not in on_phones(table, client)


@pytest.mark.parametrize(
    "action",
    [
        lambda table: table.do(crew.move, [table.person("Kiera")], table.ship(1)),
        lambda table: table.add(Newcomer("Yan", 7), ship=1),
        lambda table: table.add(Newcomer("Yan", 7, "crew", details_shown=True), ship=1),
        lambda table: table.do(outside_log.edit_identity, table.person("Vex"), kind="pc"),
        lambda table: table.join(0, 1),
        lambda table: table.join(1, 0),
    ],
)
def test_whatever_would_bring_the_players_to_it_asks_to_show_it_first(table, pirate, action):
    with pytest.raises(Refused, match="“Show to players”, in the menu on Black Widow’s name"):
        action(table)


def test_a_ship_that_has_carried_a_player_character_cannot_be_hidden_even_after_undo(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.do(undo_redo.undo)
    with pytest.raises(Refused, match="has carried a player character"):
        table.do(hidden_ships.set_hidden, table.ship(1), True)


def test_ships_that_have_flown_together_are_hidden_and_shown_together(table, pirate):
    table.do(campaigns.add_ship, "Red Kite", hidden=True)
    table.join(1, 2)
    table.do(squadrons.part, table.ship(2))
    table.do(hidden_ships.set_hidden, pirate, False)
    assert not table.ship(2).hidden
    table.join(0, 1)
    with pytest.raises(Refused, match="squadron with a ship that the players know of"):
        table.do(hidden_ships.set_hidden, table.ship(2), True)


def test_a_misjump_shows_the_planned_port_until_the_exit_and_keeps_it_on_the_route(
    table, referee, client
):
    table.do(routes.plan, table.ship(), ["Efate", "Alell"])
    table.enter()
    OpenForm(referee, table.url + "jump/change/").send(destination="Deep space", seconds="200h")
    assert "to Efate" in on_phones(table, client)
    assert "Deep space" not in on_phones(table, client)
    assert "players think Efate" in words(referee.get(table.url))
    table.leave()
    assert "At Deep space" in on_phones(table, client)
    assert [port.name for port in table.state.ports_ahead(table.ship())] == ["Efate", "Alell"]


def test_the_players_can_be_told_of_a_misjump_afterwards(table, referee, client):
    table.enter()
    OpenForm(referee, table.url + "jump/change/").send(destination="Deep space")
    OpenForm(referee, table.url + "jump/change/").send(told="on")
    assert "to Deep space" in on_phones(table, client)


def test_both_secrets_survive_a_campaign_file(table, pirate, owner, client):
    table.enter()
    table.do(misjump.replot, table.ship(), jumps.Course(destination="Deep space"), easier=-2)
    restored = Table(restore_campaign(owner, export_campaign(table.campaign)), 1)
    assert on_phones(restored, client) == on_phones(table, client)
    assert restored.state.easier(restored.person("Kiera"), "jump", "exit") == -2


def test_a_hijack_can_be_run_with_every_word_of_read_aloud_spoken(table, pirate, referee):
    spoken = []

    def post(route, **data):
        assert (
            OpenForm(referee, f"{table.url}{route}?ship={table.ship().uid}").send(**data).status
            == 302
        )
        page = referee.get(table.url, {"ship": table.ship().uid}).text
        spoken.append(board.text_of(board.region(page, "read-aloud")))

    table.with_crew("passenger", Moll=2, Dekker=2)
    table.do(crew.generate_passengers, table.ship(), 28)
    villains = [table.person(name) for name in ("Moll", "Dekker")]
    table.do(outside_log.edit_identities, villains, plot="antagonist")
    table.enter(Moll=bout(5, 9, check=3), Dekker=bout(5, 9, check=3))
    post("log/notes/add/", text="Moll has the bridge codes")
    assert " of the passengers " in spoken[-1]
    post(f"crew/{villains[0].uid}/treat/jump/", level=0)
    post(f"crew/{villains[0].uid}/score/", score=20, note="Looked out")
    post("jump/change/", destination="Ambush", seconds="10h", easier_way="harder", easier_by=2)
    table.enter(ship=1, hours=9)
    table.leave(ship=1)
    post("log/notes/add/", text="The drive howls", public="on")
    for secret in ("Moll", "Dekker", "Ambush", "Widow", "Vex", "Misjump", "Void score"):
        assert secret not in " ".join(spoken)
    table.leave()
    post("log/notes/add/", text="A ship is waiting", public="on")
    assert "Out, at Ambush" in spoken[-1]


@pytest.mark.parametrize(("copy", "is_marked"), [("referee", True), ("players", False)])
def test_a_referees_printout_has_a_mark_for_every_page(table, referee, copy, is_marked):
    for url in ("log/print/", f"crew/{table.person('Kiera').uid}/print/"):
        page = referee.get(table.url + url, {"copy": copy}).text
        assert ('class="every-page' in page) == is_marked


def test_only_a_crowd_that_players_know_of_makes_their_printout_queue(table, pirate, client):
    table.enter()
    table.do(crew.generate_passengers, pirate, downloads.MOST_AT_ONCE)
    assert not client.get(table.link + "log/print/").streaming
    table.do(hidden_ships.set_hidden, pirate, False)
    assert client.get(table.link + "log/print/").streaming


def test_a_bout_from_a_hidden_ships_check_is_unseen_even_for_someone_elsewhere(
    table, pirate, client
):
    table.with_crew("crew", Mo=7)
    table.enter(ship=1)
    before = on_phones(table, client)
    table.do(corrections.correct, table.recorded("Mo"), Correction(typed={"jump": bout(4, 5)}))
    assert table.sickness("Mo") == (4, 5 * HOUR)
    assert on_phones(table, client) == before
