"""Every game action, with arguments drawn at random: the raw material of generated campaigns."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    hidden_ships,
    hold,
    jumps,
    misjump,
    modifiers,
    notes,
    personal_dms,
    player_rolls,
    port_call,
    roll_requests,
    routes,
    scores,
    skip_ahead,
    squadrons,
    typed,
    undo_redo,
)
from campaigns.actions.context import Note, Refused
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.actions.modifiers import Lasts, NewModifier
from campaigns.actions.perform import write_keeping_version
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.state.roll_requests import players_dice
from rules import effects
from tests.support.tables import Table

DURATIONS = (0, 6, 600, 3600, 20 * 3600, 200 * 3600)


def _ship(table, rng):
    return rng.choice(list(table.state.ships.values()))


def _person(table, rng):
    return rng.choice(list(table.state.people.values()))


def _track(table, rng):
    return rng.choice(table.state.rules.running)


def _note(rng):
    return Note(rng.choice(["", "A note", "=1+1 <b>"]), rng.random() < 0.5)


def _sheet(table, rng):
    return TableInput(note=_note(rng))


def _case(table, rng):
    checks = table.campaign.events.crew_checks().as_of(table.campaign.head)
    recent = list(checks.order_by("-id")[:2])
    if not recent:
        raise Refused
    return RecordedCheck(table.state, rng.choice(recent), _person(table, rng))


def add(table, rng):
    newcomer = Newcomer(
        f"Person {rng.randrange(1000)}",
        rng.randint(2, 11),
        rng.choice(["pc", "crew", "passenger"]),
        dice_count=rng.choice([None, 1, 3]),
        void_score=rng.choice([None, None, 40]),
        void_start=rng.choice(["", "", "tested", "failed"]),
        hidden=rng.random() < 0.15,
        jumps_before=rng.choice([None, None, 200]),
    )
    table.do(crew.add, rng.choice([_ship(table, rng)] * 4 + [None]), [newcomer])


def generate(table, rng):
    table.do(crew.generate_passengers, _ship(table, rng), 2)


def edit(table, rng):
    person = _person(table, rng)
    change = rng.choice(
        [
            {"stat": rng.randint(2, 12)},
            {"exempt": rng.choice(["", "robot", "low berth"])},
            {"dice_count": 4},
            {"jumps_before": rng.choice([0, 50])},
        ]
    )
    table.do(crew.edit, person, person._replace(**change), rng.choice(["", "", "passed"]))


def move(table, rng):
    ship = rng.choice([None, _ship(table, rng), _ship(table, rng)])
    archived = ship is None and rng.random() < 0.5
    table.do(crew.move, [_person(table, rng)], ship, archived=archived, note=_note(rng))


def roll_dms(table, rng):
    table.do(personal_dms.roll_for_everyone)


def jump(table, rng):
    """Whichever step comes next."""
    ship, sheet = _ship(table, rng), _sheet(table, rng)
    if ship.under_way:
        table.do(rng.choice([jumps.adjust, jumps.exit_jump]), ship, sheet)
    else:
        course = jumps.Course(None, "Efate", rng.choice([None, *DURATIONS]))
        table.do(
            rng.choice([jumps.execute, jumps.execute, jumps.execute_and_arrive]),
            ship,
            course,
            sheet,
        )


def modify(table, rng):
    owner = rng.choice([_ship(table, rng), _person(table, rng)])
    easier = rng.choice([-4, -1, 2])
    public = rng.random() < 0.5
    new = NewModifier(owner, _track(table, rng), easier, rng.choice(Lasts.values), "<b>", public)
    removing = table.state.setup.modifiers[: rng.randint(0, 1)]
    table.do(modifiers.change, [new], removing)


def hide_or_show_a_ship(table, rng):
    ship = _ship(table, rng)
    table.do(hidden_ships.set_hidden, ship, not ship.hidden)


def join(table, rng):
    table.do(
        squadrons.join, _ship(table, rng), list(table.state.ships.values())[: rng.randint(1, 3)]
    )


def part(table, rng):
    table.do(squadrons.part, _ship(table, rng))


def skip(table, rng):
    table.do(skip_ahead.skip_ahead, _ship(table, rng), rng.randint(1, 4), rng.choice(DURATIONS))


def roll_by_phone(table, rng):
    """The referee asks for a ship's next check, and one of the party rolls."""
    ship = _ship(table, rng)
    step = rng.choice(["adjustment", "exit", "exit"]) if ship.under_way else "entry"
    table.do(roll_requests.set_phones_roll, True)
    table.do(roll_requests.ask, ship, step)
    dice = players_dice(table.campaign)
    if not dice.asked:
        raise Refused
    roller = rng.choice(dice.asked)
    tap = {"phone": "phone", "ask": dice.ask_id(roller), "second_tap": False, "playing": ""}
    write_keeping_version(
        table.campaign, partial(player_rolls.roll, code=table.campaign.code, **tap)
    )


def type_in_the_panel(table, rng):
    leader = table.state.squadron(_ship(table, rng))[0]
    boxes = {
        (leader, "destination"): rng.choice(["", "Alell", "Pixie"]),
        (_person(table, rng), "void.check"): rng.choice(["", "1", "99"]),
    }
    write_keeping_version(table.campaign, lambda context: typed.keep(context, leader, boxes))


def cancel_request(table, rng):
    table.do(roll_requests.cancel)


def switch_the_hold(table, rng):
    table.do(hold.reveal if table.campaign.held else hold.hold)


def start_session(table, rng):
    table.do(lambda context: context.start_session())


def call_at_port(table, rng):
    ship = _ship(table, rng)
    leaving = port_call.may_leave(table.state, ship)[: rng.randint(0, 3)]
    boarding = (rng.choice([None, 0, 2]), rng.choice([None, 0, 1]))
    table.do(port_call.port_call, ship, rng.choice(DURATIONS), leaving, *boarding)


def plan_route(table, rng):
    table.do(routes.plan, _ship(table, rng), ["Efate", "Alell", "Uakye"][rng.randint(0, 3) :])


def close(table, rng):
    table.do(jumps.close, _ship(table, rng), now=rng.random() < 0.5)


def replot(table, rng):
    course = jumps.Course("Mora", rng.choice(["Rhylanor", "Alell"]), rng.choice(DURATIONS))
    table.do(
        misjump.replot,
        _ship(table, rng),
        course,
        alone=rng.random() < 0.3,
        told=rng.random() < 0.3,
        easier=rng.choice([0, -2]),
    )


def wait(table, rng):
    table.do(clock.advance, rng.choice(DURATIONS))


def wait_for_something(table, rng):
    if rng.choice([True, False]):
        table.do(clock.to_next_recovery, _ship(table, rng))
    else:
        table.do(clock.to_next_exit)


def correct(table, rng):
    dice = rng.choice([{}, {"jump": {"check": 6}}, {"void": {"check": rng.choice([1, 100])}}])
    numbers = rng.choice([{}, {}, {"dm": rng.randint(-2, 2)}, {"dice_count": rng.randint(1, 3)}])
    fix = corrections.Correction(rng.choice([None, rng.randint(1, 12)]), dice, **numbers)
    table.do(corrections.correct, _case(table, rng), fix, _note(rng))


def take_out(table, rng):
    table.do(corrections.remove, _case(table, rng))


def override(table, rng):
    ruling = corrections.Ruling(_track(table, rng), rng.choice([0, 2, 6]), rng.choice(DURATIONS))
    table.do(corrections.override, _case(table, rng), ruling, _note(rng))


def impose(table, rng):
    level, seconds = rng.randint(1, 6), rng.choice([None, *DURATIONS])
    table.do(bouts.impose, _person(table, rng), _track(table, rng), level, seconds, note=_note(rng))


def treat(table, rng):
    track = _track(table, rng)
    sick = [person for person in table.state.people.values() if table.state.bout(person, track)]
    change = rng.choice(
        [{"level": rng.randint(0, 3)}, {"seconds": rng.choice(DURATIONS)}, {"wording": "Hives"}]
    )
    table.do(bouts.treat, rng.choice(sick or [_person(table, rng)]), track, **change)


def adjust_score(table, rng):
    table.do(scores.adjust, _person(table, rng), rng.randint(1, 100), _note(rng))


def change_rules(table, rng):
    rules = table.state.rules
    changes = [
        {"personal_dms": not rules.personal_dms},
        {"pcs_start_high": not rules.pcs_start_high, "round_seconds": 10},
        {"never_shorter": True, "rolled_critical": True, "jump_ease": 1, "void_ease": 5},
        {"checks_at": rng.choice(["both", "entry", "exit"])},
        {"void_model": rng.choice(list(effects.MODELS)), "void_floor": 30, "void_loss": 3},
        {
            "jump_sickness": rules.edition.traveller and not rules.jump_sickness,
            "void_sickness": True,
        },
        {"calendar_key": "galactic", "rolled_length": True},
    ]
    table.do(campaigns.change_rules, replace(rules, **rng.choice(changes)))


def add_note(table, rng):
    table.do(notes.add, Note("The hijack begins", rng.random() < 0.5))


def add_ship(table, rng):
    table.do(campaigns.add_ship, "Little Tern", rng.choice([1, 181]), hidden=rng.random() < 0.3)


def renumber(table, rng):
    ship = _ship(table, rng)
    table.do(campaigns.edit_ship, ship, ship.name, ship.next_number + 10)


ACTIONS = [
    *(add, generate, edit, move, roll_dms, close, replot, wait, wait_for_something, take_out),
    *(impose, treat, adjust_score, change_rules, add_ship, renumber),
    *(plan_route, cancel_request, part, add_ship),
    *[call_at_port, skip, join, modify] * 2,
    *[jump] * 6,
    *[correct, override] * 3,
]
# These append no event, or only sometimes.
OUTSIDE_THE_LOG = [
    add_note,
    switch_the_hold,
    start_session,
    hide_or_show_a_ship,
    type_in_the_panel,
    *[roll_by_phone] * 2,
]
GAMES = ["mongoose", "t5", "gurps", "starfrontiers"]


def attempt(move, table, seed):
    with suppress(Refused):
        move(table, random.Random(seed))


def generated(owner, seed, length=40):
    """A campaign with a bit of everything, undone events and perhaps a hold among them."""
    rng = random.Random(seed)
    table = Table.start(owner, rng.choice(GAMES), seed).with_crew(Kiera=7, Oskar=4)
    markers = [lambda t, _: t.do(undo_redo.undo), *OUTSIDE_THE_LOG]
    for _ in range(length):
        attempt(
            rng.choice([*ACTIONS, *markers] if table.state.people else [add]),
            table,
            rng.random(),
        )
    return table
