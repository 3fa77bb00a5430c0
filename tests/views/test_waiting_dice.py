"""No undo loses a die or any play, whatever the phones and the referee's typing did meanwhile."""

import random
import re
from contextlib import suppress

import pytest
from django.db import transaction

from campaigns.actions import campaigns, clock, crew, jumps, outside_log, roll_requests, undo_redo
from campaigns.actions.context import Refused
from campaigns.actions.corrections import Correction, correct
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import CharacterRevision, Check, PlayerRoll
from campaigns.screens.phone import pushed_page
from campaigns.state import rolls
from campaigns.state.roll_requests import players_dice
from rules.calendars import HOUR
from tests.campaign_file import files
from tests.support import moves
from tests.support.phones import Phone, ask_phones
from tests.support.seeds import seeds
from tests.support.tables import Table, words

CHANGES_WITH_ANY_WRITE = re.compile(r'(data-stamp|"(version|csrfmiddlewaretoken)" value)="\w*"')


def last_check(table, name, track="jump"):
    checks = Check.objects.filter(character=table.person(name).id, track=track)
    return checks.as_of(table.campaign.head).last()


def last_total(table, name, track="jump"):
    return rolls.used(last_check(table, name, track).dice)["check"].total


def dashboard(table, referee, **query):
    return words(referee.get(table.url, query))


def test_undo_names_the_dice_that_go_with_a_request_and_redo_brings_back_all(table, referee):
    table.do(skip_ahead, table.ship(), 5, 0)
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.type(jump_check=5, void_check=1)
    assert "Undo request to roll, with the dice of Kiera" in dashboard(table, referee)
    for _ in range(2):
        table.do(undo_redo.undo)
    assert (table.ship().last, kiera.dice) == (None, {})
    for _ in range(2):
        table.do(undo_redo.redo)
    assert table.ship().last.number == 5
    assert "5 against END 7: passed" in kiera.look()


def test_undoing_a_discard_puts_the_old_dice_in_the_place_of_the_new(table, referee):
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.type(jump_check=12, void_check=1)
    table.do(roll_requests.discard, kiera.person)
    kiera.type(jump_check=4, void_check=1)
    assert "with the dice of Kiera" in dashboard(table, referee)
    table.do(undo_redo.undo)
    assert "12 against END 7" in kiera.look()
    table.do(jumps.execute_and_arrive, table.ship())
    entry = Check.objects.filter(character=kiera.person.id, track="jump").earliest("id")
    assert (entry.level, entry.by_player) == (6, "check")
    assert not players_dice(table.campaign).rolled


def test_undoing_a_second_asking_gives_nobody_a_second_set_of_dice(table, referee):
    ask_phones(table)
    ask_phones(table)
    kiera = Phone(table, "Kiera")
    kiera.type(jump_check=5, void_check=1)
    table.do(undo_redo.undo)
    kiera.type(jump_check=4, void_check=1)
    assert "Ask again so players can roll" in dashboard(table, referee)
    table.do(undo_redo.redo)
    table.do(jumps.execute, table.ship())
    assert last_total(table, "Kiera") == 5
    assert not players_dice(table.campaign).rolled


def test_after_an_undone_check_the_referee_asks_again_before_anyone_rolls(table, referee):
    ask_phones(table)
    kiera, oskar = Phone(table, "Kiera"), Phone(table, "Oskar")
    kiera.type(jump_check=5, void_check=1)
    table.do(jumps.execute, table.ship())
    table.do(undo_redo.undo)
    assert "too late to roll" in oskar.type(jump_check=6, void_check=1)
    assert "Ask the players again" in dashboard(table, referee)
    table.post(referee, "jump/", step="ask-execute")
    oskar.type(jump_check=6, void_check=1)
    table.do(jumps.execute, table.ship())
    assert (last_total(table, "Kiera"), last_total(table, "Oskar")) == (5, 6)


def test_a_ship_that_joins_is_asked_when_the_referee_asks_again(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    ask_phones(table)
    table.join(0, 1)
    assert "Rusk’s ship has joined since you asked." in dashboard(table, referee)
    table.post(referee, "jump/", step="ask-execute")
    assert "Roll 7 or less" in Phone(table, "Rusk").look()


def test_a_new_link_leaves_a_player_their_second_tap_and_nobody_else(table):
    ask_phones(table)
    Phone(table, "Kiera").type(jump_check=9, void_check=1)
    table.do(outside_log.replace_link)
    bout = {"jump_severity": 1, "jump_duration": 7, "jump_unit": 5}
    assert "Another phone" in Phone(table, "Oskar").for_friend("Kiera").type("on", **bout)
    assert "Dizziness for 5 h" in Phone(table, "Kiera").type("on", **bout)


def test_the_file_holds_the_request_and_every_waiting_die_but_no_phone(table, referee, owner):
    ask_phones(table)
    Phone(table, "Kiera").type(jump_check=9, void_check=1)
    type_in(table, referee, Oskar=12, destination="Efate")
    file = files.downloaded(table)
    assert PlayerRoll.objects.get().phone not in str(file)
    copy = files.restored(owner, file)
    assert "1 of 2 have rolled" in dashboard(copy, referee)
    Phone(copy, "Kiera").type("on", jump_severity=1, jump_duration=7, jump_unit=5)
    copy.do(jumps.execute, copy.ship())
    assert (copy.sickness("Kiera"), copy.sickness("Oskar")) == ((2, 5 * HOUR), (6, 100 * HOUR))
    assert copy.ship().port == "Efate"


class Evening:
    """Random play in which the phones roll whenever they can."""

    def __init__(self, owner, referee, seed):
        self.rng = random.Random(seed)
        self.table = Table.start(owner, seed=seed).with_crew(Kiera=5, Oskar=7, Tam=9)
        self.table.do(roll_requests.set_phones_roll, True)
        self.referee = referee
        self.phones = [Phone(self.table, name) for name in ("Kiera", "Oskar", "Tam")]

    def act(self):
        def discard(table, rng):
            table.do(roll_requests.discard, rng.choice(self.phones).person)

        common = [moves.roll_by_phone, moves.roll_by_phone, moves.jump, discard]
        rare = [moves.cancel_request, moves.switch_the_hold, moves.modify, moves.wait]
        rare += [moves.impose, moves.type_in_the_panel, moves.close, moves.skip]
        moves.attempt(self.rng.choice(common * 2 + rare), self.table, self.rng.random())

    def tap(self):
        self.rng.choice(self.phones).roll(second_tap=self.rng.choice(["", "on"]))
        self.table.campaign.refresh_from_db()

    def pages(self):
        table = self.table
        pages = [self.referee.get(table.url + path) for path in ("", "log/csv/?copy=referee")]
        pages += [phone.client.get(phone.url) for phone in self.phones]
        pages.append(self.phones[0].client.get(table.link))
        return [CHANGES_WITH_ANY_WRITE.sub("", page.text).split("<") for page in pages]

    def rolls(self):
        return list(PlayerRoll.objects.filter(campaign=self.table.campaign).values())

    def assert_every_die_is_accounted_for(self):
        head = self.table.campaign.head
        rows = PlayerRoll.objects.filter(campaign=self.table.campaign)
        waiting = [row.character_id for row in rows.in_force(head)]
        assert len(waiting) == len(set(waiting))
        for row in rows.filter(ended_by__lte=head):
            theirs = {"character": row.character_id, "event_id": row.ended_by_id}
            checks = Check.objects.filter(**theirs)
            if not CharacterRevision.objects.filter(change="discarded", **theirs).exists():
                assert checks
            for check in checks:
                assert (
                    rolls.with_spares(check.dice).items()
                    >= rolls.used(row.dice(check.track)).items()
                )


@seeds(4)
@pytest.mark.slow
def test_redo_restores_every_page_whatever_the_phones_did(owner, referee, seed):
    evening = Evening(owner, referee, seed)
    table = evening.table
    for _ in range(14):
        evening.act()
        evening.tap()
        evening.assert_every_die_is_accounted_for()
        pages, dice, was_held = evening.pages(), evening.rolls(), table.campaign.hold
        steps = 0
        with suppress(Refused):
            for _ in range(evening.rng.randint(1, 2)):
                table.do(undo_redo.undo)
                steps += 1
                evening.tap()
                evening.assert_every_die_is_accounted_for()
        for _ in range(steps):
            table.do(undo_redo.redo)
        evening.assert_every_die_is_accounted_for()
        # A tap meanwhile is news, and undoing to before a hold holds what is redone.
        if evening.rolls() == dice and table.campaign.hold == was_held:
            assert evening.pages() == pages


# The referee's own dice.


def type_in(table, referee, ship=0, **boxes):
    """A name stands for that person's Jump sickness check."""
    people = {person.name: f"{person.uid}.jump.check" for person in table.state.people.values()}
    data = {people.get(name, name): text for name, text in boxes.items()}
    response = referee.post(f"{table.url}jump/typed/?ship={table.ship(ship).uid}", data)
    assert response.status_code == 204
    table.campaign.refresh_from_db()


def test_typed_dice_outlast_the_page_app_rolls_and_a_squadron(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    type_in(table, referee, Kiera=12, destination="Efate")
    type_in(table, referee, Oskar=11)
    first = {"ship": table.ship().uid}
    assert 'value="Efate"' in referee.get(table.url, first).text
    assert "critical failure" in dashboard(table, referee, **first)
    put_away = dashboard(table, referee, dice="app", **first)
    assert "critical failure" not in put_away
    assert "Dice are typed for Kiera and Oskar." in put_away
    table.join(1, 0)
    table.do(skip_ahead, table.ship(), 1, 0)
    entries = Check.objects.filter(track="jump").order_by("id")[:2]
    assert [rolls.used(check.dice)["check"].total for check in entries] == [12, 11]
    assert "Dice are typed" not in dashboard(table, referee)


def test_a_die_typed_for_someone_whose_player_rolls_is_marked_at_once(table, referee):
    type_in(table, referee, Kiera=12)
    ask_phones(table)
    Phone(table, "Kiera").type(jump_check=5, void_check=1)
    assert "Clear this, or discard their dice." in dashboard(table, referee)


def test_typing_ends_no_redo_and_wakes_no_phone(table, referee):
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    before = (pushed_page.front(table.campaign), table.campaign.version)
    type_in(table, referee, Kiera=12, destination="Efate", note="Sabotage", note_public="on")
    assert (pushed_page.front(table.campaign), table.campaign.version) == before
    table.do(undo_redo.redo)
    assert table.state.clock == HOUR


def test_undo_brings_typed_dice_back_and_redo_leaves_none_for_the_next_check(table, referee):
    type_in(table, referee, Kiera=12)
    table.do(jumps.execute, table.ship())
    type_in(table, referee, Kiera=3)
    table.do(undo_redo.undo)
    assert "critical failure" in dashboard(table, referee)
    type_in(table, referee, Oskar=12)
    table.do(undo_redo.redo)
    assert "Dice are typed for Kiera." in dashboard(table, referee)
    table.do(jumps.exit_jump, table.ship())
    assert last_total(table, "Kiera") == 3


def test_typed_dice_go_when_they_are_cleared_and_give_their_room_back(table, referee):
    records = table.campaign.records
    type_in(table, referee, Kiera=12, Oskar=12)
    type_in(table, referee, Oskar="")
    assert "Dice are typed for Kiera." in dashboard(table, referee)
    table.post(referee, "jump/", step="clear-dice")
    assert "Dice are typed" not in dashboard(table, referee)
    assert table.campaign.records == records


def test_a_skip_is_refused_over_a_typed_die_that_cannot_be(table, referee):
    type_in(table, referee, Kiera=13)
    with pytest.raises(Refused, match=r"typed for Kiera\. 2D rolls 2 to 12, not 13"):
        table.do(skip_ahead, table.ship(), 1, 0)


@pytest.mark.parametrize(("text", "total"), [("90+5", 95), ("00+5", 5), ("00+0", 100)])
def test_a_d100_can_be_typed_as_tens_and_units(table, referee, text, total):
    table.post(referee, "jump/", **{f"{table.person('Kiera').uid}.void.check": text})
    assert last_total(table, "Kiera", "void") == total


@pytest.mark.parametrize("text", ["9+5", "10+10", "45+5"])
def test_two_numbers_that_are_not_tens_and_units_are_refused(table, referee, text):
    page = table.post(referee, "jump/", **{f"{table.person('Kiera').uid}.void.check": text})
    assert f"d100 cannot show {text}." in words(page)
    assert not Check.objects.exists()


# Someone who is added to the last check.


def test_a_latecomer_gets_the_modifiers_that_were_theirs_and_not_the_crews(owner):
    table = Table.start(owner, void_sickness=False).with_crew(Kiera=7, Oskar=9, Fay=6)
    table.modify(Kiera=2, Oskar=2, Fay=3, everyone=-1)
    table.do(crew.set_exemption, [table.person("Fay")], "away")
    table.enter()
    table.do(crew.set_exemption, [table.person("Fay")], "")
    table.with_crew(Newcomer=8)
    for name in ("Fay", "Newcomer"):
        table.do(correct, table.recorded(name), Correction(typed={"jump": {"check": 8}}))
    results = [(each.easier, each.outcome) for each in Check.objects.order_by("id")[2:]]
    assert results == [(2, "success"), (-1, "failure")]
    assert table.state.setup.modifiers == []


def test_what_was_typed_before_the_database_went_back_is_not_used(table, referee):
    """A backup can be restored under a running server, which keeps its caches."""
    with transaction.atomic():
        table.post(referee, "jump/typed/", destination="Efate")
        assert 'value="Efate"' in referee.get(table.url).text
        transaction.set_rollback(True)
    table.post(referee, "jump/typed/", destination="Alell")
    table.post(referee, "jump/", step="arrive")
    assert table.ship().port == "Alell"
