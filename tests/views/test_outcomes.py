"""What each POST route does to the stored game. No test here reads a page's wording."""

from unittest.mock import Mock

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.actions import campaigns, clock, crew, jumps, outside_log, undo_redo
from campaigns.actions import routes as planning
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Campaign, Character, Event
from campaigns.server import second_listener, tunnel
from campaigns.state import state_of
from campaigns.state.roll_requests import players_dice
from rules.calendars import HOUR, MINUTE
from tests.support import routes
from tests.support.exports import export_campaign
from tests.support.forms import OpenForm
from tests.support.phones import Phone, ask_phones
from tests.support.tables import PASSING, Table, bout
from tests.support.writes import recorded_writers

pytestmark = pytest.mark.both_databases
outcome_of = pytest.mark.outcome_of

WEEK = 168 * HOUR
# A restore copies a log that is already written, so it is no action.
MAY_WRITE = ("campaigns.actions.", "campaigns.campaign_file.restore")


class RouteUnderTest:
    """Posts to one route, and fails if that writes from anywhere but an action."""

    def __init__(self, name, table, client):
        self.name = name
        self.table = table
        self.client = client
        self.posted = False
        self.writers = set()

    def url(self, *args, query=None):
        if self.name.startswith("referee:"):
            args = [self.table.campaign.pk, *args]
        return reverse(self.name, args=args, query=query)

    def press(self, *args, query=None, status=302, **data):
        """Post this data alone, as a button does."""
        self.table.campaign.refresh_from_db()
        data = {"version": self.table.campaign.version, **data}
        with recorded_writers() as writers:
            response = self.client.post(self.url(*args, query=query), data)
        self._check(response, status, writers)
        return response

    def submit(self, *args, query=None, **changes):
        """Open the route's form, change these boxes, and send it."""
        with recorded_writers() as writers:
            form = OpenForm(self.client, self.url(*args, query=query)).send(**changes)
        self._check(form.page, 302, writers)

    def _check(self, response, status, writers):
        assert response.status_code == status
        assert [module for module in writers if not module.startswith(MAY_WRITE)] == []
        self.posted = True
        self.writers |= writers
        if Campaign.objects.filter(pk=self.table.campaign.pk).exists():
            self.table.campaign.refresh_from_db()


@pytest.fixture
def route(request, table, referee):
    [name] = request.node.get_closest_marker("outcome_of").args
    under_test = RouteUnderTest(name, table, referee)
    yield under_test
    assert under_test.posted, f"The test never posted to {name}."


@pytest.fixture
def kiera(table):
    return table.person("Kiera").uid


@pytest.fixture
def entry(table):
    """The id of a jump's entry, at which Kiera fell sick at level 2 for five hours."""
    table.enter(Kiera=bout(2, 5))
    return table.campaign.head


def dice_boxes(table, **on_jump):
    """The panel's boxes for these people's Jump sickness dice, and a pass for everyone else."""
    boxes = {}
    for person in table.state.people.values():
        for purpose, total in on_jump.get(person.name, PASSING["jump"]).items():
            boxes[f"{person.uid}.jump.{purpose}"] = total
    return boxes


def names_at(table, place="aboard", ship=0):
    if place == "aboard":
        return [person.name for person in table.state.aboard(table.ship(ship))]
    on_no_ship = [person for person in table.state.people.values() if not person.ship_id]
    return [person.name for person in on_no_ship if person.archived == (place == "archived")]


def test_every_post_route_has_a_test_of_its_outcome(table, referee, entry):
    tested = set()
    for test in globals().values():
        for mark in getattr(test, "pytestmark", []):
            if mark.name == "outcome_of":
                tested.add(mark.args[0])

    ask_phones(table, "exit")
    take_post = set()
    for each in routes.every_route():
        routes.make_reachable(each.pattern, table)
        if "POST" in routes.methods(referee, routes.filled(each.pattern, table)):
            take_post.add(each.name)
    take_post -= {"health", "referee:stream", "player:stream"}  # These only read.
    assert tested == take_post


@outcome_of("referee:add_ship")
def test_the_check_on_writes_sees_who_writes(route):
    route.submit(name="Little Tern")
    assert route.writers == {
        f"campaigns.actions.{name}" for name in ("campaigns", "context", "perform")
    }


# Jumps and the clock.


@outcome_of("referee:keep_typed")
def test_typing_is_kept_for_the_check(route, table, kiera):
    route.press(status=204, destination="Efate", **{f"{kiera}.jump.check": 12})
    table.do(jumps.execute, table.ship())
    assert (table.ship().port, table.sickness("Kiera")) == ("Efate", (6, 100 * HOUR))


@outcome_of("referee:jump")
def test_execute_begins_a_jump_with_the_typed_dice(route, table):
    dice = dice_boxes(table, Kiera=bout(2, 5))
    route.press(step="execute", origin="Roup", destination="Efate", seconds="100h", **dice)
    jump = table.ship().under_way
    assert (jump.number, jump.origin, jump.destination, jump.end) == (
        1,
        "Roup",
        "Efate",
        100 * HOUR,
    )
    assert table.state.clock == 0
    assert table.sickness("Kiera") == (2, 5 * HOUR)
    assert table.sickness("Oskar") is None
    assert not table.campaign.held


@outcome_of("referee:hold")
def test_the_hold_keeps_the_players_where_they_are(route, table):
    before = table.campaign.head
    route.press()
    table.enter()
    assert table.campaign.players_head == before


@outcome_of("referee:jump")
def test_execute_moves_only_the_ship_in_view(route, table):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    route.press(query={"ship": table.ship(0).uid}, step="execute")
    assert table.ship(0).under_way
    assert table.ship(1).last is None


@outcome_of("referee:jump")
def test_arrive_plays_a_whole_jump(route, table):
    route.press(step="arrive")
    assert table.ship().last.number == 1
    assert table.ship().under_way is None
    assert table.state.clock == WEEK
    assert table.state.last_event.kind == Event.Kind.EXIT


@outcome_of("referee:jump")
def test_adjust_checks_the_crew_and_stays_in_jump(route, table, entry):
    route.press(step="adjust", **dice_boxes(table, Oskar=bout(1, 3, check=10)))
    assert table.state.last_event.kind == Event.Kind.ADJUSTMENT
    assert table.sickness("Oskar") == (1, 3 * HOUR)
    assert table.ship().under_way
    assert table.state.clock == 0


@outcome_of("referee:jump")
def test_exit_checks_the_crew_at_the_exit_time(route, table, entry):
    route.press(step="exit", **dice_boxes(table, Oskar=bout(1, 3, check=10)))
    assert table.sickness("Oskar") == (1, 3 * HOUR)
    assert table.ship().under_way is None
    assert table.state.clock == WEEK


@outcome_of("referee:change_jump")
def test_changing_a_jump(route, table, entry):
    route.submit(seconds="200h", origin="Mora", destination="Deep space")
    jump = table.ship().under_way
    assert (jump.origin, jump.destination, jump.end) == ("Mora", "Deep space", 200 * HOUR)


@outcome_of("referee:close_jump")
@pytest.mark.parametrize(
    ("choice", "end"),
    [({"when": "due"}, WEEK), ({"when": "now"}, HOUR), ({}, WEEK)],
    ids=["due", "now", "default"],
)
def test_closing_a_jump(route, table, entry, choice, end):
    table.do(clock.advance, HOUR)
    route.submit(**choice)
    assert table.ship().under_way is None
    assert table.ship().last.end == end
    assert table.state.clock == end
    assert table.state.last_event.kind == Event.Kind.CLOSE


@outcome_of("referee:clock")
@pytest.mark.parametrize(
    ("data", "seconds"),
    [
        ({"duration": "2h 30m"}, 150 * MINUTE),
        ({"by": "1 round"}, 6),
        ({"by": "10 min", "duration": "2h"}, 10 * MINUTE),
        ({"by": "recovery"}, 5 * HOUR),
        ({"by": "exit"}, WEEK),
    ],
    ids=["typed", "round", "button", "recovery", "exit"],
)
def test_moving_the_clock(route, table, entry, data, seconds):
    route.press(**data)
    assert table.state.clock == seconds
    assert table.ship().under_way


@outcome_of("referee:undo")
def test_undo(route, table, entry):
    route.press()
    assert table.ship().last is None
    assert names_at(table) == ["Kiera", "Oskar"]


@outcome_of("referee:redo")
def test_redo(route, table, entry):
    table.do(undo_redo.undo)
    route.press()
    assert table.campaign.head == entry
    assert table.sickness("Kiera") == (2, 5 * HOUR)


@outcome_of("referee:reveal")
def test_reveal(route, table):
    table.hold()
    table.enter()
    held = table.campaign.head
    assert table.campaign.players_head < held
    route.press()
    assert table.campaign.players_head == held


# The crew.


@outcome_of("referee:roll_dms")
def test_rolling_personal_dms(route, owner):
    route.table = table = Table.start(owner, personal_dms=True)
    table.add(Newcomer("Kiera", 7), Newcomer("Oskar", 9, dm=15))
    assert table.person("Kiera").dm is None
    route.press()
    assert table.person("Kiera").dm is not None
    assert table.person("Oskar").dm == 15


@outcome_of("referee:add_character")
def test_adding_a_character(route, table):
    route.submit(name="Vex", stat="8", kind="crew", station="Cook", hidden="on", notes="A spy")
    vex = table.person("Vex")
    assert (vex.stat, vex.kind, vex.station) == (8, "crew", "Cook")
    assert vex.hidden
    assert Character.objects.get(name="Vex").notes == "A spy"
    assert names_at(table) == ["Kiera", "Oskar", "Vex"]


@outcome_of("referee:add_character")
def test_bringing_a_namesake_aboard_instead(route, table, kiera):
    table.do(crew.move, [table.person("Kiera")], None)
    route.submit(name="Kiera", **{"return": ""})
    assert names_at(table) == ["Kiera", "Oskar"]
    assert table.person("Kiera").uid == kiera


@outcome_of("referee:generate_passengers")
def test_generating_passengers(route, table):
    route.submit(count="3")
    kinds = [person.kind for person in table.state.aboard(table.ship())]
    assert kinds == ["pc", "pc", "passenger", "passenger", "passenger"]


@outcome_of("referee:change_crew")
@pytest.mark.parametrize(("change", "place"), [("move", "ashore"), ("archive", "archived")])
def test_moving_several(route, table, kiera, change, place):
    table.with_crew("passenger", Pell=6)
    route.press(who=[kiera, table.person("Pell").uid], change=change, to="ashore")
    assert names_at(table, place) == ["Kiera", "Pell"]
    route.press(who=[kiera], change="move", to=table.ship().uid)
    assert names_at(table) == ["Kiera", "Oskar"]


@outcome_of("referee:change_crew")
def test_several_stop_checking_and_start_again(route, table, kiera):
    route.press(whole_page="on", change="low-berth")
    assert [person.exempt for person in table.state.people.values()] == ["low berth"] * 2
    route.press(who=[kiera], change="wake")
    assert [person.exempt for person in table.state.people.values()] == ["", "low berth"]


@outcome_of("referee:attendance")
def test_one_checklist_changes_who_is_away_and_nothing_else(route, table, kiera):
    def reasons():
        return [person.exempt for person in table.state.people.values()]

    table.add(Newcomer("Unit", 7, exempt="robot"), Newcomer("Lem", 7, exempt="low berth"))
    route.press(here=[kiera])
    assert reasons() == ["", "away", "robot", "low berth"]
    route.press(here=[table.person("Oskar").uid])
    assert reasons() == ["away", "", "robot", "low berth"]
    table.do(undo_redo.undo)
    assert reasons() == ["", "away", "robot", "low berth"]


@outcome_of("referee:import_roster")
def test_a_roster_is_added_only_after_its_preview(route, table):
    page = route.press(text="Name,END\nRusk,5\nDolo,11", status=200)
    assert names_at(table) == ["Kiera", "Oskar"]
    route.press(**OpenForm(route.client, route.url(), page).values)
    assert names_at(table) == ["Kiera", "Oskar", "Rusk", "Dolo"]
    assert table.person("Dolo").stat == 11


# One character.


@outcome_of("referee:edit_character")
def test_editing_a_character(route, table, kiera):
    route.submit(kiera, name="Kiera Vance", stat="10", public_name="The pilot")
    edited = table.person("Kiera Vance")
    assert (edited.uid, edited.stat, edited.public_name) == (kiera, 10, "The pilot")


@outcome_of("referee:exempt")
def test_stopping_and_resuming_checks(route, table, kiera):
    route.submit(kiera, exempt="robot")
    assert table.person("Kiera").exempt == "robot"
    route.submit(kiera)
    assert table.person("Kiera").exempt == ""
    route.submit(kiera, own_words="in stasis")
    assert table.person("Kiera").exempt == "in stasis"


@outcome_of("referee:move_character")
@pytest.mark.parametrize("place", ["ashore", "archived"])
def test_moving_a_character_off_the_ship(route, table, kiera, place):
    route.submit(kiera, to=place)
    assert names_at(table, place) == ["Kiera"]
    assert names_at(table) == ["Oskar"]


@outcome_of("referee:move_character")
def test_moving_a_character_to_another_ship(route, table, kiera):
    table.do(campaigns.add_ship, "Little Tern")
    route.submit(kiera, to=table.ship(1).uid)
    assert names_at(table, ship=1) == ["Kiera"]


@outcome_of("referee:adjust_score")
@pytest.mark.parametrize(("typed", "score"), [("62", 62), ("+5", 45), ("-3", 37)])
def test_adjusting_a_score(route, table, typed, score):
    table.add(Newcomer("Rusk", 7, void_score=40))
    route.submit(table.person("Rusk").uid, score=typed, note="Clinic")
    assert table.person("Rusk").score == score
    assert table.state.last_event.note == "Clinic"


@outcome_of("referee:impose")
@pytest.mark.parametrize(("track", "other"), [("jump", "void"), ("void", "jump")])
def test_imposing(route, table, kiera, track, other):
    route.submit(kiera, track, level="4", seconds="3h", wording="Hives")
    assert table.sickness("Kiera", track) == (4, 3 * HOUR)
    assert table.state.bout(table.person("Kiera"), track).wording == "Hives"
    assert table.sickness("Kiera", other) is None


@outcome_of("referee:treat")
@pytest.mark.parametrize(
    ("changes", "sickness"),
    [
        ({"level": "1"}, (1, 5 * HOUR)),
        ({"seconds": "30m"}, (2, 30 * MINUTE)),
        ({"level": "0"}, None),
        ({"remedy": "end"}, None),
    ],
    ids=["ease", "shorten", "well", "end"],
)
def test_treating(route, table, kiera, entry, changes, sickness):
    route.submit(kiera, "jump", **changes)
    assert table.sickness("Kiera") == sickness


@outcome_of("referee:change_result")
@pytest.mark.parametrize(
    ("changes", "stat"), [({"stat": "10"}, 10), ({"jump_check": "4"}, 7)], ids=["stat", "dice"]
)
def test_correcting_a_check(route, table, kiera, entry, changes, stat):
    route.submit(kiera, entry, **changes)
    assert table.sickness("Kiera") is None
    assert table.person("Kiera").stat == stat


@outcome_of("referee:change_result")
def test_taking_someone_out_of_a_check(route, table, kiera, entry):
    route.submit(kiera, entry, remove="")
    assert table.sickness("Kiera") is None
    assert not table.recorded("Kiera").checks


@outcome_of("referee:change_result")
@pytest.mark.parametrize(
    ("changes", "sickness"),
    [
        ({"jump_decision": "4", "jump_length": "2h"}, (4, 2 * HOUR)),
        ({"jump_decision": "none"}, None),
    ],
    ids=["sick", "no effect"],
)
def test_overriding_a_result(route, table, kiera, entry, changes, sickness):
    route.submit(kiera, entry, **changes)
    assert table.sickness("Kiera") == sickness


@outcome_of("referee:show_character")
def test_showing_a_hidden_character_to_players(route, table):
    table.add(Newcomer("Wren", 7, hidden=True), Newcomer("Vex", 7, hidden=True))
    route.press(table.person("Wren").uid)
    assert not table.person("Wren").hidden
    assert table.person("Vex").hidden


@outcome_of("referee:star")
def test_starring(route, table, kiera):
    route.press(kiera)
    assert [person.starred for person in table.state.people.values()] == [True, False]


@outcome_of("referee:unstar")
def test_removing_a_star(route, table):
    table.add(Newcomer("Bard", 7, "passenger", starred=True))
    route.press(table.person("Bard").uid)
    assert not table.person("Bard").starred


@outcome_of("referee:unmask")
def test_unmasking(route, table):
    table.add(Newcomer("Drax", 8, public_name="Mr Pell", public_role="Wine merchant"))
    route.press(table.person("Drax").uid)
    assert table.person("Drax").public_name == ""
    assert table.person("Drax").public_role == ""


# The log.


@outcome_of("referee:start_session")
def test_starting_a_game_session(route, table):
    route.press(name="The heist")
    _first, second = table.campaign.sessions.order_by("id")
    assert (second.name, second.after) == ("The heist", table.campaign.head)


@outcome_of("referee:rename_session")
def test_renaming_a_game_session(route, table):
    route.submit(table.campaign.sessions.get().pk, name="The heist")
    assert table.campaign.sessions.get().name == "The heist"


@outcome_of("referee:edit_note")
@pytest.mark.parametrize(("tick", "public"), [("on", True), (None, False)])
def test_editing_a_note(route, entry, tick, public):
    route.submit(entry, note="Unrefined fuel", note_public=tick)
    event = Event.objects.get(pk=entry)
    assert (event.note, event.note_public) == ("Unrefined fuel", public)


# The campaign.


@outcome_of("referee:rules")
def test_changing_the_rules(route, table):
    route.submit(sicknesses="jump", checks_at="exit", personal_dms="on", jump_seconds="100h")
    rules = table.state.rules
    assert (rules.checks_at, rules.jump_seconds) == ("exit", 100 * HOUR)
    assert rules.personal_dms
    assert not rules.void_sickness


@outcome_of("referee:rename_campaign")
def test_renaming_a_campaign(route, table):
    route.submit(name="The Short Hop")
    assert table.campaign.name == "The Short Hop"


@outcome_of("referee:add_ship")
def test_adding_a_ship(route, table):
    route.submit(name="Little Tern", next_jump="181")
    ships = [(ship.name, ship.next_number) for ship in table.state.ships.values()]
    assert ships == [("Far Horizon", 1), ("Little Tern", 181)]


@outcome_of("referee:edit_ship")
def test_editing_the_ship_in_view(route, table):
    table.do(campaigns.add_ship, "Little Tern")
    route.submit(query={"ship": table.ship(1).uid}, name="Great Auk", next_jump="13")
    ships = [(ship.name, ship.next_number) for ship in table.state.ships.values()]
    assert ships == [("Far Horizon", 1), ("Great Auk", 13)]


@outcome_of("referee:replace_link")
def test_replacing_the_link_asks_first(route, table, client):
    old = table.link
    form = OpenForm(route.client, route.url())
    assert (form.status, client.get(old).status_code) == (200, 200)
    route.submit()
    assert client.get(old).status_code == 404
    assert client.get(table.link).status_code == 200


@outcome_of("referee:change_link")
def test_turning_the_link_off_and_on(route, table):
    code = table.campaign.code
    route.press(change="off")
    assert not table.campaign.link_on
    route.press(change="on")
    assert table.campaign.link_on
    assert table.campaign.code == code


@outcome_of("referee:change_link")
def test_hiding_and_showing_the_time_left(route, table):
    route.press(change="hide-time")
    assert not table.campaign.show_time_left
    route.press(change="show-time")
    assert table.campaign.show_time_left


@outcome_of("referee:put_in_bin")
def test_putting_a_campaign_in_the_bin(route, table):
    route.press()
    assert table.campaign.in_bin


# Outside any campaign.


@outcome_of("unbin")
def test_taking_a_campaign_out_of_the_bin(route, table):
    table.do(outside_log.edit_campaign, in_bin=True)
    route.press(table.campaign.pk)
    assert not table.campaign.in_bin


@outcome_of("destroy")
def test_deleting_a_campaign_needs_its_name(route, table, owner):
    other = Table.start(owner)
    table.do(outside_log.edit_campaign, in_bin=True)
    route.press(table.campaign.pk, name="Another name", status=422)
    assert Campaign.objects.count() == 2
    route.submit(table.campaign.pk, name=table.campaign.name)
    assert list(Campaign.objects.all()) == [other.campaign]


@outcome_of("home")
@pytest.mark.parametrize(
    ("choice", "running"), [("both", ["jump", "void"]), ("jump", ["jump"]), ("void", ["void"])]
)
def test_starting_a_campaign(route, owner, choice, running):
    route.submit(name="The Rift", ship="Heron", game="t5", sicknesses=choice)
    state = state_of(Campaign.objects.get(owner=owner, name="The Rift"))
    assert [ship.name for ship in state.ships.values()] == ["Heron"]
    assert state.rules.game == "t5"
    assert list(state.rules.running) == running


@outcome_of("demo")
def test_loading_the_demo(route, table, owner):
    route.press()
    added = Campaign.objects.filter(owner=owner).exclude(pk=table.campaign.pk)
    games = sorted(state_of(campaign).rules.game for campaign in added)
    assert games == ["mongoose", "starfrontiers", "t5"]


@outcome_of("restore")
def test_restoring_a_campaign_file_makes_a_copy(route, table, owner, entry):
    route.press(file=SimpleUploadedFile("saved.json", export_campaign(table.campaign)))
    copy = Campaign.objects.filter(owner=owner).exclude(pk=table.campaign.pk).get()
    assert Table(copy, seed=1).sickness("Kiera") == (2, 5 * HOUR)
    assert copy.code != table.campaign.code


@outcome_of("signin")
def test_signing_in_with_a_password(route, owner, client, settings):
    settings.PUBLIC_URL = "https://jumpsick.example"
    settings.AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # For speed.
    owner.set_password("correct horse")
    owner.save()
    route.client = client
    route.press(username="referee", password="wrong", status=200)
    assert get_user(client).is_anonymous
    route.press(username="referee", password="correct horse")
    assert get_user(client) == owner


@outcome_of("signout")
def test_signing_out(route, referee):
    route.press()
    assert get_user(referee).is_anonymous


@outcome_of("referee:invite_remote")
def test_inviting_remote_players_needs_the_link_and_stores_nothing(route, table, monkeypatch):
    monkeypatch.setattr(second_listener, "address", ("127.0.0.1", 0))
    monkeypatch.setattr(tunnel, "current", None)
    table.do(outside_log.edit_campaign, link_on=False)
    route.press()
    assert tunnel.current is None
    table.do(outside_log.edit_campaign, link_on=True)
    route.press()
    assert (tunnel.current.campaign_id, tunnel.current.state) == (table.campaign.pk, "missing")
    assert route.writers == set()


@outcome_of("referee:stop_remote")
def test_stopping_the_tunnel(route, table, monkeypatch):
    running = tunnel.Tunnel(table.campaign.pk)
    monkeypatch.setattr(tunnel, "current", running)
    route.press()
    assert (tunnel.current, running.is_running) == (None, False)


@outcome_of("show_device_code")
def test_a_code_signs_in_another_device(route, owner, client, monkeypatch):
    monkeypatch.setattr("campaigns.server.addresses.on_network", lambda: ["192.168.1.7"])
    link = route.press(status=200).context["link"]
    client.get(link.removeprefix("http://192.168.1.7"))
    assert get_user(client) == owner


@outcome_of("withdraw_device_code")
def test_a_withdrawn_code_signs_nobody_in(route, owner, referee, client, monkeypatch):
    monkeypatch.setattr("campaigns.server.addresses.on_network", lambda: ["192.168.1.7"])
    link = referee.post(reverse("show_device_code")).context["link"]
    route.press()
    client.get(link.removeprefix("http://192.168.1.7"))
    assert get_user(client).is_anonymous
    assert get_user(referee) == owner


@outcome_of("quit")
def test_quitting_stops_the_server_and_writes_nothing(route, monkeypatch):
    stop = Mock(return_value=True)
    monkeypatch.setattr("campaigns.server.running.stop", stop)
    route.press(status=200)
    assert (stop.call_count, route.writers) == (1, set())


@outcome_of("referee:add_log_note")
def test_adding_a_note_leaves_redo_alone_and_outlasts_undo(route, table):
    for _ in range(2):
        table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    route.submit(text="The hijack begins")
    table.do(undo_redo.redo)
    assert table.state.clock == 2 * HOUR
    for _ in range(2):
        table.do(undo_redo.undo)
    place = table.campaign.head
    table.do(clock.advance, MINUTE)
    note = table.campaign.notes.get()
    assert (note.text, note.public, note.after) == ("The hijack begins", False, place)


@outcome_of("referee:edit_log_note")
def test_editing_and_deleting_a_note(route, table):
    route.submit(table.note().pk, text="Drax did it", public="on")
    note = table.campaign.notes.get()
    assert (note.text, note.public) == ("Drax did it", True)
    route.submit(note.pk, text="", delete="")
    assert not table.campaign.notes.exists()


@outcome_of("referee:plan_route")
def test_planning_the_route(route, table):
    route.submit(start="Regina", ports="1. Efate, Alell → Uakye\r\n- St. George")
    ahead = table.state.ports_ahead(table.ship())
    assert [port.name for port in ahead] == ["Efate", "Alell", "Uakye", "St. George"]


@outcome_of("referee:port_call")
def test_a_port_call(route, table):
    table.with_crew("passenger", Ansa=7)
    route.submit(awake=2, asleep=1)
    assert table.person("Ansa").disembarked
    assert table.state.clock == WEEK
    berths = [person.exempt for person in table.state.aboard(table.ship())]
    assert berths == ["", "", "", "", "low berth"]


@outcome_of("referee:skip_ahead")
def test_skipping_ahead(route, table):
    route.submit(jumps=3, days=7)
    assert table.ship().last.number == 3
    assert table.state.clock == 5 * WEEK


@outcome_of("referee:retire")
def test_retiring_someone(route, table):
    route.submit(table.person("Kiera").uid)
    assert table.person("Kiera").archived
    assert [person.name for person in table.state.aboard(table.ship())] == ["Oskar"]


@outcome_of("referee:retire_veterans")
def test_retiring_those_whom_a_skip_left_under_25(route, table):
    table.add(*(Newcomer(name, 7, "crew", void_score=20) for name in ("Ansa", "Bel")))
    table.do(skip_ahead, table.ship(), 1, 0)
    route.submit(
        table.campaign.events.get(kind=Event.Kind.SKIP).pk,
        who=[table.person(name).uid for name in ("Ansa", "Bel")],
    )
    assert [table.person(name).archived for name in ("Ansa", "Bel")] == [True, True]
    assert [person.name for person in table.state.aboard(table.ship())] == ["Kiera", "Oskar"]


@outcome_of("referee:choose_dice")
def test_choosing_phones_is_remembered(route, table):
    route.press(query={"dice": "phones"})
    assert table.campaign.phones_roll
    route.press(query={"dice": "app"})
    assert not table.campaign.phones_roll


@outcome_of("referee:cancel_request")
def test_cancelling_a_request(route, table):
    ask_phones(table)
    Phone(table, "Kiera").roll()
    route.press()
    dice = players_dice(table.campaign)
    assert (dice.request, dice.rolled) == (None, {})


@outcome_of("referee:discard_dice")
def test_discarding_one_players_dice(route, table, kiera):
    ask_phones(table)
    for name in ("Kiera", "Oskar"):
        Phone(table, name).roll()
    route.press(kiera)
    assert list(players_dice(table.campaign).rolled) == [table.person("Oskar").id]


@outcome_of("referee:join_squadron")
def test_joining_a_squadron(route, table):
    table.do(campaigns.add_ship, "Little Tern")
    route.submit(query={"ship": table.ship(0).uid})
    assert table.state.squadrons() == [[table.ship(0), table.ship(1)]]


@outcome_of("referee:part_squadron")
def test_parting_from_a_squadron(route, table):
    for name in ("Little Tern", "Great Auk"):
        table.do(campaigns.add_ship, name)
    table.join(0, 1, 2)
    route.submit(parting=table.ship(0).uid)
    assert table.state.squadrons() == [[table.ship(0)], [table.ship(1), table.ship(2)]]


@outcome_of("referee:modifiers")
def test_adding_and_removing_a_modifier_for_everyone(route, table):
    route.submit(jump_way="harder", jump_by=2, lasts="removed", label="Unrefined fuel")
    [added] = table.state.setup.modifiers
    assert (added.ship_id, added.easier, added.public) == (table.ship().id, -2, False)
    route.submit(**{f"remove-{added.pk}": "on"})
    assert table.state.setup.modifiers == []


@outcome_of("referee:personal_modifiers")
def test_adding_a_modifier_for_one_person(route, table, kiera):
    route.submit(kiera, void_by=15)
    easier = [table.state.easier(each, "void", "entry") for each in table.state.people.values()]
    assert easier == [15, 0]


@outcome_of("referee:hide_ship")
def test_hiding_a_ship(route, table):
    table.do(campaigns.add_ship, "Black Widow")
    route.submit(query={"ship": table.ship(1).uid})
    assert [ship.hidden for ship in table.state.ships.values()] == [False, True]


@outcome_of("referee:show_ship")
def test_showing_a_ship(route, table):
    table.do(campaigns.add_ship, "Black Widow", hidden=True)
    route.submit(query={"ship": table.ship(1).uid})
    assert not table.ship(1).hidden


@outcome_of("referee:change_crew")
def test_marking_the_cast_on_crew(route, table):
    for change in ("hide", "antagonist"):
        route.press(whole_page="on", change=change)
    assert {(each.hidden, each.plot) for each in table.state.people.values()} == {
        (True, "antagonist")
    }
    for change in ("show", "no-plot"):
        route.press(whole_page="on", change=change)
    assert {(each.hidden, each.plot) for each in table.state.people.values()} == {(False, "")}


@outcome_of("referee:drop_ports")
def test_dropping_the_ports_that_were_passed_over(route, table):
    table.do(planning.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(destination="Alell"))
    route.press()
    assert [port.name for port in table.state.ports_ahead(table.ship())] == ["Uakye"]


@outcome_of("player:roll")
def test_a_players_roll_writes_their_dice_and_no_event(route, table):
    ask_phones(table)
    phone = Phone(table, "Kiera")
    route.client = phone.client
    head = table.campaign.head
    route.press(table.campaign.code, status=200, do="roll", ask=phone.ask)
    assert phone.dice.keys() == {"jump", "void"}
    assert table.campaign.head == head
