"""The phones' front page, and the digest that keeps every player's page up to date."""

import re
from collections import Counter

import pytest

from campaigns.access import throttle
from campaigns.actions import bouts, campaigns, clock, crew, jumps, notes, outside_log, undo_redo
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.screens.phone import pushed_page
from campaigns.state import visibility
from campaigns.state.characters import OFF_DUTY
from tests.support import routes
from tests.support.board import text_of
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import bout, words
from tests.views.test_replay import random_game

HOUR = 3600
VOID_FAILURE = {"check": 99, "severity": 9, "duration": 4}


def cards(page):
    return dict(re.findall(r'<section id="card-(\w+)"(.*?)</section>', page, re.DOTALL))


def rows(page):
    found = re.findall(r'<li id="row-(\w+)"(.*?)</li>', page, re.DOTALL)
    assert len(found) == len(dict(found))
    return dict(found)


def badges(markup):
    return re.findall(r'class="badge \w+">(\w)<', markup)


def card_of(client, table, name):
    return text_of("<" + cards(client.get(table.link).text)[table.person(name).uid])


def digest(table):
    table.campaign.refresh_from_db()
    return pushed_page.front(table.campaign).digest


def expected_badges(sicknesses):
    return ["V" if track == "void" else str(level) for track, (level, _) in sicknesses.items()]


def assert_cards_equal_replay(page, party, rules, now):
    assert cards(page).keys() == party.keys()
    for uid, person in party.items():
        sick = person.sicknesses(now)
        left = [rules.calendar.format_brief(seconds) for _, seconds in sick.values()]
        card = cards(page)[uid]
        assert badges(card) == expected_badges(sick)
        if not sits_out(person, now):
            assert badges(rows(page)[uid]) == expected_badges(sick)
        assert re.findall(r"<strong>([^<]+) left", card) == left
        if rules.void_sickness and person.score:
            assert f"Void score <strong>{person.score}</strong>" in card


def assert_count_equals_replay(page, count_id, members, rules, now):
    summary = re.search(rf'id="{count_id}".*?<span>(\d+) .*?<small>(.*?)</small>', page)
    assert int(summary[1]) == len(members)
    counted = summary[2].replace("all", summary[1]).split(", ")
    on_duty = [each for each in members.values() if each.exempt not in OFF_DUTY]
    fitness = Counter(each.fitness(rules, now) for each in on_duty)
    for unwell in ("out of action", "impaired"):
        shown = [count for count in counted if count.endswith(unwell)]
        assert shown == ([f"{fitness[unwell]} {unwell}"] if fitness[unwell] else [])
    for uid, person in members.items():
        assert badges(rows(page)[uid]) == expected_badges(person.sicknesses(now))


def sits_out(person, now):
    """Whether they are folded into “Sitting out”. Passengers stay among the passengers."""
    is_asleep = person.ship_id and person.exempt == "low berth"
    return is_asleep and person.character.kind != "passenger" and not person.sicknesses(now)


@pytest.mark.slow
@seeds(6)
def test_the_front_page_equals_a_replay_of_the_log(owner, client, seed):
    for table in random_game(owner, seed):
        table.campaign.refresh_from_db()
        people, now = replay(table.campaign, table.campaign.players_head)
        state = visibility.for_players(table.campaign).state
        seen = {
            uid: each
            for uid, each in people.items()
            if not each.character.hidden and not each.archived
        }
        party = {uid: each for uid, each in seen.items() if each.character.kind == "pc"}
        page = client.get(table.link).text
        assert_cards_equal_replay(page, party, state.rules, now)
        seen = {uid: each for uid, each in seen.items() if not sits_out(each, now)}
        party = {uid: each for uid, each in party.items() if uid in seen}
        assert rows(page).keys() == party.keys()
        for ship in state.ships.values():
            for kind, group in (("crew", "crew"), ("passenger", "passengers")):
                members = {
                    uid: each
                    for uid, each in seen.items()
                    if each.ship_id == ship.id and each.character.kind == kind
                }
                count_id = f"count-{ship.uid}-{group}"
                unfolded = page
                if 'id="fleet"' in page:
                    unfolded = client.get(table.link, {"place": ship.uid, "open": ""}).text
                assert (count_id in unfolded) == bool(members)
                if members:
                    opened = client.get(table.link, {"place": ship.uid, "open": group}).text
                    assert rows(opened).keys() == party.keys() | members.keys()
                    assert_count_equals_replay(opened, count_id, members, state.rules, now)


@pytest.mark.slow
@seeds(6)
def test_no_players_page_changes_unless_the_digest_does(owner, client, seed):
    pages_by_digest = {}
    for table in random_game(owner, seed):
        urls = [table.link, f"{table.link}log/", f"{table.link}log/print/"]
        urls += [f"{table.link}crew/{each.uid}/" for each in list(table.state.people.values())[:2]]
        known = pages_by_digest.setdefault(digest(table), {})
        for url in urls:
            page = client.get(url).text
            assert known.setdefault(url, page) == page, url


def test_a_whole_jump_shows_both_checks_the_void_check_and_what_is_over(table, client):
    table.enter(Kiera=bout(2, 5), void={"Kiera": VOID_FAILURE})
    card = card_of(client, table, "Kiera")
    assert "DM −2 in all" in card
    assert "5 h left" in card
    assert "down 1" in card
    table.do(undo_redo.undo)
    sheet = table.sheet(Kiera=bout(2, 5), void={"Kiera": VOID_FAILURE})
    table.rng.seed(1)  # The exit is rolled, and with these dice she passes it.
    table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(), sheet)
    card = card_of(client, table, "Kiera")
    assert "Entry 8 Failed: Dizziness for 5 h" in card
    assert "Void check 99 Failed: Void sickness, −9% for 4 h" in card
    assert re.search(r"Exit \d+ ", card)
    assert "Over now: was dizzy for 5 h" in card


def test_one_ships_check_leaves_anothers_and_a_card_follows_its_owner(table, client):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Marra", 7), ship=1)
    table.enter(Kiera=bout(2, 5))
    table.enter(ship=1, Marra=bout(4, 3))
    assert "Failed: Dizziness for 5 h" in card_of(client, table, "Kiera")
    assert "Failed: Vomiting for 3 h" in card_of(client, table, "Marra")
    for ship in (table.ship(1), None):
        table.do(crew.move, [table.person("Kiera")], ship)
        assert "aboard Far Horizon Entry 8 Failed: Dizziness" in card_of(client, table, "Kiera")


def test_a_crowd_is_paged_and_searched_aboard_and_ashore(table, client):
    table.add(*(Newcomer(f"Guest {n:02}", 7, "passenger") for n in range(40)))
    table.enter(**{f"Guest {n:02}": bout(2, 5) for n in range(35)})
    guests = [each for each in table.state.people.values() if not each.is_pc]

    def others_listed(**query):
        page = client.get(table.link, query).text
        assert len(cards(page)) == 2
        return len(rows(page)) - 2

    aboard = {"place": table.ship().uid, "open": "passengers"}
    assert "40 passengers 35 impaired, 5 fit" in words(client.get(table.link))
    assert [others_listed(**aboard, page=n) for n in (1, 2)] == [30, 10]
    assert others_listed(**aboard, q="guest 07") == 1
    table.do(crew.move, guests, None)
    assert "35 still ill" in words(client.get(table.link))
    assert [others_listed(place="ashore", open="ill", page=n) for n in (1, 2)] == [30, 5]
    assert others_listed(place="nowhere", open="nothing", page="x") == 0


def test_the_digest_follows_everything_public_however_old(table):
    table.add(Newcomer("Drax", 7, "passenger", public_name="Pell"))
    table.do(crew.move, [table.person("Drax")], None, note=Note("To meet a friend"))
    old = table.campaign.events.latest("id")
    for _ in range(2):
        table.enter()
        table.leave()
    kiera = table.person("Kiera")
    drax = table.person("Drax")
    changes = [
        lambda: table.do(crew.edit, kiera, kiera._replace(stat=8)),
        lambda: table.do(crew.edit, table.person("Kiera"), kiera._replace(stat=8, dm=1)),
        lambda: table.do(outside_log.edit_note, old, Note("To meet a friend", public=True)),
        lambda: table.do(outside_log.edit_note, old, Note("To meet a foe", public=True)),
        lambda: table.do(outside_log.edit_note, old, Note("To meet a foe")),
        lambda: table.do(notes.add, Note("The hijack begins", public=True)),
        lambda: table.do(notes.edit, table.campaign.notes.get(), Note("The hijack begins")),
        lambda: table.do(outside_log.edit_identity, drax, public_name=""),
        lambda: table.do(outside_log.edit_identity, drax, name="Dray"),
        lambda: table.do(outside_log.edit_identity, drax, hidden=True),
        lambda: table.do(outside_log.edit_campaign, name="Another Haul"),
    ]
    for number, change in enumerate(changes):
        before = digest(table)
        change()
        assert digest(table) != before, number


def test_no_secret_note_or_name_changes_the_digest(table):
    table.add(Newcomer("Drax", 7, "passenger", public_name="Pell"))
    table.add(Newcomer("Wren", 7, hidden=True))
    arrival = table.campaign.events.latest("id")
    table.do(bouts.impose, table.person("Wren"), "jump", 2, HOUR, note=Note("Hm", public=True))
    ruling = table.campaign.events.latest("id")
    secrets = [
        lambda: table.do(outside_log.edit_note, arrival, Note("A stowaway", public=True)),
        lambda: table.do(outside_log.edit_note, ruling, Note("Poison", public=True)),
        lambda: table.do(notes.add, Note("Private")),
        lambda: table.do(outside_log.edit_identity, table.person("Drax"), name="Dray"),
        table.hold,
        lambda: table.enter(Kiera=bout(2, 5)),
        lambda: table.do(notes.add, Note("Held back", public=True)),
        lambda: table.do(clock.advance, HOUR),
    ]
    before = digest(table)
    for number, secret in enumerate(secrets):
        secret()
        assert digest(table) == before, number


def test_replacing_a_link_that_is_off_leaves_it_off(table, referee, client):
    table.post(referee, "players/link/", change="off")
    old = table.link
    table.post(referee, "players/link/replace/")
    assert table.link != old
    assert client.get(table.link).status_code == 404


def test_retrying_a_link_that_is_off_is_no_guess_and_looks_like_a_wrong_link(
    table, referee, client
):
    stream = routes.filled("/p/<code>/stream/", table)
    assert client.head(stream).status_code == 200
    table.post(referee, "players/link/", change="off")
    retry = client.get(stream)
    guesses = [client.get(f"/p/guess{n}/stream/") for n in range(throttle.MOST_WRONG_CODES)]
    assert {(each.status_code, each.text) for each in guesses} == {(404, retry.text)}
    table.post(referee, "players/link/", change="on")
    assert client.head(stream).status_code == 200


def test_a_poll_has_the_front_page_only_if_players_could_tell_it_from_the_last(table, client):
    def poll(seen):
        return client.get(table.link + "poll/", {"seen": seen}).text

    seen = poll("").partition("event: page\ndata: ")[2].split()[0]
    table.add(Newcomer("Wren", 7, hidden=True))
    assert "event: page" not in poll(seen)
    table.enter()
    assert "In jump 1" in poll(seen)
