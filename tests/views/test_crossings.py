"""Every action in every situation, through HTTP and after a reload.

The actions are the referee's POST routes, and the situations are in tests/support/situations.py.
A new one of either joins by itself. A form that needs something typed gets a row in TYPED.
"""

from contextlib import contextmanager
from typing import NamedTuple

import pytest
from django.db import transaction

from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Check, Event, Jump
from campaigns.screens.party.card import player_cards
from campaigns.screens.party.request_progress import Progress
from campaigns.state import rolls, visibility
from campaigns.state.roll_requests import players_dice
from tests.support import board, routes
from tests.support.forms import OpenForm
from tests.support.phones import dice_of
from tests.support.replay import replay
from tests.support.situations import PLAYERS_DIE, SITUATIONS, small_game

pytestmark = pytest.mark.slow

PUBLIC = {"note": "Heard by all", "note_public": "on"}
# What is typed or pressed at a route, for each of its uses. `who` is the route's character,
# `ship` is the one in view, and `game` is the one that it needs, if not "in port".
TYPED = {
    "jump": [
        {"step": "execute", **PUBLIC},
        {"step": "arrive"},
        {"step": "arrive", "destination": "Uakye"},
        {"step": "adjust", "game": "in jump"},
        {"step": "exit", "game": "in jump"},
        {"step": "ask-execute"},
    ],
    "keep_typed": [{"destination": "Uakye"}],
    "change_jump": [
        {"destination": "Alell"},
        {"seconds": "200h", "destination": "Deep space", "easier_by": 2, "game": "in jump"},
    ],
    "modifiers": [{"jump_way": "harder", "jump_by": 2, "public": "on"}],
    "personal_modifiers": [{"who": "Oskar", "void_by": 10}],
    "hide_ship": [{"ship": 2}],
    "show_ship": [{"ship": 2}],
    "close_jump": [{"game": "in jump"}],
    "clock": [{"by": "1 d"}, {"by": "recovery"}, {"by": "exit", "game": "in jump"}],
    "choose_dice": [{"query": "&dice=phones"}, {"query": "&dice=app"}],
    "discard_dice": [{"who": "Oskar"}],
    "plan_route": [{"ports": "Rhylanor"}],
    "skip_ahead": [{"jumps": 2}],
    "retire_veterans": [{"game": "after a skip"}],
    "change_crew": [{"whole_page": "on", "change": "low-berth"}],
    "attendance": [{"here": []}],
    "add_character": [{"name": "Vex", "stat": 8}],
    "generate_passengers": [{"count": 2}],
    "import_roster": [{"text": "Dolo, 11"}],
    "edit_character": [{"who": "Oskar", "stat": 4}],
    "exempt": [{"who": "Oskar", "exempt": "robot"}],
    "move_character": [{"who": "Oskar", "to": "ashore"}],
    "adjust_score": [{"score": 40, **PUBLIC}],
    "impose": [{"who": "Oskar", "level": 3}],
    "treat": [{"level": 1}],
    "change_result": [{"who": "Oskar", "jump_check": 12}],
    "show_character": [{"who": "Wren"}],
    "unmask": [{"who": "Drax"}],
    "edit_note": [PUBLIC],
    "add_log_note": [{"text": "Heard by all", "public": "on"}],
    "edit_log_note": [{"public": "on"}],
    "rules": [{"void_floor": 9}, {"roughness": "rare"}],
    "add_ship": [{"name": "Heron"}],
    "edit_ship": [{"next_jump": 13}],
    "change_link": [{"change": "hide-time"}],
}
# The only actions that may do each of these things.
REACH_PHONES_UNDER_A_HOLD = {
    *("reveal", "undo", "change_link"),
    *("show_character", "unmask", "hide_ship", "show_ship"),
}
DISCARD_DICE = {"discard_dice", "cancel_request"}
CHANGE_SQUADRONS = {"join_squadron", "part_squadron", "undo"}
CHANGE_ROUTES = {"plan_route", "drop_ports", "undo"}
CLOSE_THE_CAMPAIGN = {"put_in_bin"}

IN_THE_SHORT_RUN = {"a_request_under_a_hold"}


class Use(NamedTuple):
    """One way of using a route."""

    name: str
    pattern: str
    typed: dict


@pytest.fixture(scope="module")
def takes_post():
    """By a route's name. It is filled in once, because asking a route costs a request."""
    return {}


@pytest.fixture
def uses(table, referee, game, takes_post):
    """Those of the referee's POST routes that need this game."""
    found = []
    for route in routes.every_route():
        name = route.name.removeprefix("referee:")
        if not route.name.startswith("referee:") or name == "stream":
            continue
        for typed in map(dict, TYPED.get(name, [{}])):
            if typed.pop("game", "in port") != game:
                continue
            if name not in takes_post:
                url = routes.filled(route.pattern, table)
                takes_post[name] = "POST" in routes.methods(referee, url)
            if takes_post[name]:
                found.append(Use(name, route.pattern, typed))
    return found


class Game(NamedTuple):
    """All that undo must put back."""

    people: dict
    clock: int
    ships: dict
    routes: dict
    dice: dict
    modifiers: list


class Moment(NamedTuple):
    game: Game
    head: int
    redo_head: int
    held: bool
    on_phones: tuple
    sessions: list


def game_of(table):
    state = table.state
    campaign = table.campaign
    ships = state.ships.values()
    rolled = players_dice(campaign).rolled
    return Game(
        *replay(campaign),
        ships=state.ships,
        routes={ship.id: [port.name for port in state.ports_ahead(ship)] for ship in ships},
        dice={who: dice_of(roller) for who, roller in rolled.items()},
        modifiers=state.setup.modifiers,
    )


def moment(table, client):
    game = game_of(table)
    campaign = table.campaign
    on_phones = ()
    if campaign.held:
        cards = player_cards(visibility.for_players(campaign), Progress("", {}, ""))
        on_phones = (cards, client.get(table.link + "log/markdown/").text)
    sessions = list(campaign.sessions.order_by("id").values_list("name", flat=True))
    return Moment(game, campaign.head, campaign.redo_head, campaign.held, on_phones, sessions)


def take(use, table, referee):
    """Load the page that has the action, and send it. Returns whether it was done."""
    typed = dict(use.typed)
    person = table.person(typed.pop("who", "Kiera"))
    in_view = f"?ship={table.ship(min(typed.pop('ship', 0), len(table.state.ships) - 1)).uid}"
    url = routes.filled(use.pattern, table, person) + in_view + typed.pop("query", "")
    page = referee.get(url)
    if page.status_code != 200:  # A button, which sends the panel along.
        page = referee.get(table.url + in_view)
    answer = OpenForm(referee, url, page).send(**typed)
    if answer.status == 200 and "Done. Passed over" in answer.page.text:
        table.campaign.refresh_from_db()
        return True
    if answer.status == 200:  # A preview.
        answer = answer.send()
    assert answer.status in (204, 302, 404, 409, 422)
    table.campaign.refresh_from_db()
    return answer.status in (204, 302)


def assert_the_hold_is_kept(name, before, after):
    if before.held and name != "reveal":
        assert after.held
    if before.held and name not in REACH_PHONES_UNDER_A_HOLD:
        assert after.on_phones == before.on_phones


def assert_the_players_die_is_used(name, before, after, new_events):
    for who, dice in before.game.dice.items():
        checks = Check.objects.filter(character=who, track="jump", occasion__in=new_events)
        if check := checks.order_by("id").first():
            assert rolls.used(check.dice)["check"].total == PLAYERS_DIE
            assert who not in after.game.dice
        elif name in DISCARD_DICE:
            assert new_events.filter(kind__in=(Event.Kind.DISCARD, Event.Kind.CANCEL)).exists()
        elif name != "undo":  # That takes them with their request, and Redo brings them back.
            assert after.game.dice[who] == dice


def assert_squadrons_are_as_one(name, before, table):
    for ships in table.state.squadrons():
        assert len(set(map(_position, ships))) == 1
    if name not in CHANGE_SQUADRONS:
        for ship in before.game.ships.values():
            assert table.state.ships[ship.id].leader_id == ship.leader_id


def _position(ship):
    return ship.under_way and (ship.port, ship.under_way.end)


def assert_routes_lose_only_the_ports_reached(name, before, after, new_events):
    if name in CHANGE_ROUTES:
        return
    arrivals = Jump.objects.filter(event__in=new_events, under_way=False)
    reached = set(arrivals.values_list("destination", flat=True))
    for ship_id, ports in before.game.routes.items():
        ahead = [port for port in after.game.routes[ship_id] if port in ports]
        assert ahead == [port for port in ports if port not in reached]
    assert [jump for jump in arrivals if jump.origin and jump.origin == jump.destination] == []


def assert_no_exit_is_passed(after):
    for ship in after.game.ships.values():
        assert not ship.under_way or ship.under_way.end >= after.game.clock


def assert_sleepers_do_not_check(before, new_events):
    people = before.game.people.values()
    asleep = [person.character.pk for person in people if person.exempt]
    assert not Check.objects.filter(character__in=asleep, occasion__in=new_events).exists()


def assert_sessions_and_redo_are_kept(name, before, after, new_events):
    if name != "start_session":
        assert after.sessions == before.sessions
    if not new_events:
        assert after.redo_head == before.redo_head


def assert_the_screens_agree(table, referee, client, game):
    page = referee.get(table.url, {"ship": table.ship().uid, "open": "passengers"}).text
    in_view = {ship.id for ship in table.state.squadron(table.ship())}
    aboard = {uid: each for uid, each in game.people.items() if each.ship_id in in_view}
    board.assert_equals_replay(page, aboard, table.state.rules, game.clock)

    people, clock = replay(table.campaign, table.campaign.players_head)
    front = client.get(table.link).context["front"]
    assert front.date == table.state.rules.date(clock)
    for card in front.cards:
        condition = card.row.condition
        assert condition.fitness == people[condition.who.uid].fitness(table.state.rules, clock)


def assert_promises_are_kept(use, before, table, referee, client):
    name = use.name
    was_done = take(use, table, referee)
    if name in CLOSE_THE_CAMPAIGN:
        return
    after = moment(table, client)
    if not was_done:
        assert after == before
        return
    new_events = table.campaign.events.filter(id__gt=before.head, id__lte=after.head)
    assert_the_hold_is_kept(name, before, after)
    assert_the_players_die_is_used(name, before, after, new_events)
    assert_squadrons_are_as_one(name, before, table)
    assert_routes_lose_only_the_ports_reached(name, before, after, new_events)
    assert_no_exit_is_passed(after)
    assert_sleepers_do_not_check(before, new_events)
    assert_sessions_and_redo_are_kept(name, before, after, new_events)
    if after.game != before.game:
        assert_the_screens_agree(table, referee, client, after.game)
    if new_events:
        table.post(referee, "undo/")
        assert game_of(table) == before.game
    if name == "undo":
        table.post(referee, "redo/")
        assert game_of(table) == before.game


@contextmanager
def taken_back(table):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    table.campaign.refresh_from_db()


@pytest.fixture(params=["in port", "in jump", "after a skip"])
def game(request):
    return request.param


@pytest.fixture
def table(owner, game):
    table = small_game(owner, in_jump=game == "in jump")
    if game == "after a skip":
        table.add(Newcomer("Old Tam", 7, "crew", void_score=10))
        table.do(skip_ahead, table.ship(), 1, 0)
    return table


@pytest.mark.parametrize(
    "arrange",
    [
        pytest.param(
            each, marks=[] if each.__name__ in IN_THE_SHORT_RUN else [pytest.mark.extended]
        )
        for each in SITUATIONS
    ],
)
def test_every_action_keeps_every_promise(table, uses, referee, client, arrange, subtests):
    arrange(table)
    before = moment(table, client)
    for use in uses:
        with subtests.test(use.name, **use.typed), taken_back(table):
            assert_promises_are_kept(use, before, table, referee, client)


def test_every_action_can_be_taken_in_some_situation(table, uses, referee):
    refused = uses
    assert refused

    def is_taken(use):
        with taken_back(table):
            return take(use, table, referee)

    for arrange in SITUATIONS:
        with taken_back(table):
            arrange(table)
            refused = [use for use in refused if not is_taken(use)]
    assert refused == [], "Give each of these a row in TYPED."
