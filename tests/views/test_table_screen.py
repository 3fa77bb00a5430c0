"""What the table screen is sent. test_secrets.py compares it between twin campaigns too."""

import re

import msgspec
import pytest

from campaigns.actions import campaigns, clock, outside_log, undo_redo
from campaigns.actions.crew import Newcomer
from campaigns.live.streams import TICKET, Ticket
from campaigns.screens.party.request_progress import progress
from campaigns.screens.phone import pushed_page
from campaigns.screens.table.screen import screen
from campaigns.state import visibility
from tests.support import board, moves
from tests.support.phones import Phone, ask_phones
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

HOUR = 3600


def shown(table):
    table.campaign.refresh_from_db()
    return screen(visibility.for_players(table.campaign), progress(table.campaign))


def page(table, client):
    return client.get(table.link + "screen/")


def names(cards):
    return [card.row.condition.who.name for card in cards]


def test_it_shows_both_sicknesses_the_stations_the_crowd_and_what_is_read_aloud(
    table, client, referee
):
    table.add(Newcomer("Yan", 7, station="Engineer"))
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(3)))
    table.enter(Yan=bout(3, 5), void={"Yan": {"check": 99}}, **{"Pilgrim 0": bout(2, 1)})
    text = words(page(table, client))
    assert re.search("Yan Engineer 3 Out of action Minor seizure 5 h V DM −. Void sickness", text)
    assert "No engineer for 5 h" in text
    assert "3 passengers: 1 impaired, 2 fit" in text
    story = board.news(referee.get(table.url).text)[0].removeprefix("Into jump ")
    assert story == " ".join(map(str, shown(table).story))


def test_words_that_time_has_overtaken_say_how_old_they_are(table):
    table.enter(Kiera=bout(2, 1))
    kieras = str(shown(table).story[1])
    assert "Kiera" in kieras
    table.do(clock.advance, HOUR // 2)
    assert list(map(str, shown(table).story)) == ["The last check was 30 min ago.", kieras]
    table.do(clock.advance, HOUR)
    assert list(map(str, shown(table).story)) == ["Everyone is well."]


def test_the_worst_lands_last(table):
    table.add(Newcomer("Yan", 7))
    table.enter(Kiera=bout(3, 5), Yan=bout(2, 5))
    turns = shown(table).turns
    order = sorted(("Kiera", "Oskar", "Yan"), key=lambda name: turns[table.person(name).uid])
    assert order == ["Oskar", "Yan", "Kiera"]


def test_past_twelve_the_sick_keep_their_cards_and_the_rest_are_counted(table):
    table.add(*(Newcomer(f"Zed {n:02}", 7) for n in range(12)))
    table.enter(**{"Zed 11": bout(2, 5)})
    found = shown(table)
    assert (len(found.cards), names(found.cards)[-1]) == (12, "Zed 11")
    assert found.crowds == ["2 more of the party: all fit"]


def test_with_nobody_aboard_it_still_shows_the_ship(owner, client):
    assert "Far Horizon In port" in words(page(Table.start(owner), client))


def test_the_ships_place_says_nothing_of_the_exit_time(owner):
    headers = []
    for hours in (90, 900):
        table = Table.start(owner).with_crew(Kiera=7)
        table.enter(hours=hours)
        table.do(clock.advance, 84 * HOUR)
        headers.append(shown(table).header)
    assert [each.percent_gone for each in headers] == [50, 50]
    table.do(clock.advance, 800 * HOUR)
    assert shown(table).header.percent_gone < 100


def test_it_follows_the_ship_with_most_of_the_party_and_those_that_jumped_with_it(table):
    for name in ("Little Tern", "Big Tern"):
        table.do(campaigns.add_ship, name)
    table.add(*(Newcomer(name, 7) for name in ("Yan", "Ilse", "Tam")), ship=1)
    table.add(Newcomer("Pell", 7, "crew", station="Pilot"), ship=2)
    assert shown(table).header.name == "Little Tern"
    table.join(1, 2)
    table.enter(ship=1, Pell=bout(3, 5))
    found = shown(table)
    assert found.header.whereabouts == "In jump 1, day 1 · 2 ships"
    assert [station.nobody for _, station in found.stations] == ["No pilot on Big Tern"]
    assert len(found.cards) == 5


def test_in_another_ships_squadron_it_still_names_the_partys_ship(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.join(1, 0)
    table.enter(ship=1)
    assert shown(table).header[:2] == ("Far Horizon", "In jump 1, day 1 · 2 ships")


def test_a_hold_keeps_it_as_it_was_and_reveal_brings_a_check(table, client):
    before = page(table, client).text
    checks = shown(table).checks[table.ship().uid]
    table.hold()
    table.enter(Kiera=bout(3, 5))
    assert page(table, client).text == before
    table.reveal()
    assert shown(table).checks[table.ship().uid] > checks
    table.do(undo_redo.undo)
    assert shown(table).checks[table.ship().uid] == checks


@pytest.mark.parametrize(("held", "kiera"), [(False, "typed 4, passed"), (True, "has rolled")])
def test_cards_fill_in_as_players_roll(owner, client, held, kiera):
    table = Table.start(owner, void_sickness=False).with_crew(Kiera=7, Oskar=9)
    if held:
        table.hold()
    ask_phones(table)
    Phone(table, "Kiera").type(jump_check=4)
    assert [card.row.progress.words for card in shown(table).cards] == [kiera, "waiting…"]
    assert "Waiting for 1 of 2" in words(page(table, client))


def test_the_code_shows_only_while_the_referee_asks_and_a_new_code_does_not(table, client, referee):
    def shows_it():
        return table.campaign.code in words(page(table, client))

    version = pushed_page.front(table.campaign).digest
    assert not shows_it()
    table.post(referee, "players/link/", change="show-code")
    assert shows_it()
    assert "covering the table screen" in words(referee.get(table.url))
    assert pushed_page.front(table.campaign).digest != version
    table.post(referee, "players/link/", change="hide-code")
    assert not shows_it()
    table.post(referee, "players/link/", change="show-code")
    table.do(outside_log.replace_link)
    assert not shows_it()


def test_it_is_not_counted_as_a_phone(table, client):
    def is_counted(address):
        stream = re.search('data-stream="(.*?)"', client.get(address).text)[1]
        return msgspec.json.decode(client.post(stream)[TICKET], type=Ticket).counted

    assert (is_counted(table.link), is_counted(table.link + "screen/")) == (True, False)


@pytest.mark.slow
@seeds(3)
def test_whatever_changes_the_screen_wakes_it(owner, seed):
    table = Table.start(owner, seed=seed).with_crew(Kiera=5, Oskar=6)
    table.enter()
    screens = {}
    for move in dict.fromkeys(moves.ACTIONS):
        moves.attempt(move, table, seed)
        now = shown(table)
        assert screens.setdefault(pushed_page.front(table.campaign).digest, now) == now, move
    assert len(screens) > 5
