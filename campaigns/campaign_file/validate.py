"""Whether a well-formed file holds a log that play could have produced.

Playing on from a file that passes must give another file that passes. So times and counts are
limited by the events before them, never by a fixed number that the next action could go past.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from campaigns import limits
from campaigns.campaign_file import schema
from campaigns.campaign_file.schema import BadFile, Tables
from campaigns.choices import Kind, Track
from campaigns.event_kinds import SPECS
from campaigns.models import Check, Event
from campaigns.server import traffic
from campaigns.state import rolls
from campaigns.state.modifiers import MOST_EACH, MOST_IN_ALL
from campaigns.state.setup import read_rules
from rules import jump, void
from rules.calendars import LONGEST_DURATION
from rules.dice import D100
from rules.table import TableRules


def check(file: schema.File, tables: Tables) -> None:
    _markers(file, tables["events"])
    _references(tables)
    _sessions(tables)
    _notes(tables)
    _ports(tables)
    _events(tables)
    _beginnings(tables)
    _game(tables)
    _jumps(tables)
    _squadrons(tables)
    _people(tables)
    _hidden_ships(tables)
    _modifiers(tables)
    _waiting(tables)
    _checks(tables)
    _bouts(tables)
    _ledgers(tables)


def _each(tables: Tables, table: str, sound: Callable[[int, Any], object], fault: str) -> None:
    """Refuse the file at the first row of a table that is not sound."""
    for place, row in enumerate(tables[table], 1):
        traffic.give_way()
        try:
            passed = sound(place, row)
        except (ValueError, LookupError):
            passed = False
        if not passed:
            raise schema.inconsistent(table, place, fault)


def _event(tables: Tables, place: int) -> Any:
    return tables["events"][place - 1]


def _markers(file: schema.File, events: list[Any]) -> None:
    if not 1 <= file.head <= len(events):
        raise BadFile("The file is inconsistent: it stops at an event that it does not hold.")
    if file.head < len(events) and events[file.head].joined:
        raise BadFile("The file is inconsistent: it stops in the middle of an action.")
    if file.hold is not None and not 2 <= file.hold <= file.head + 1:
        raise BadFile("The file is inconsistent: its hold is not at an event that can be held.")


def _references(tables: Tables) -> None:
    """References must point at rows that existed by then, and rows must be in event order."""
    made_at = {
        "events": list(range(1, len(tables["events"]) + 1)),
        "ships": [ship.event_id for ship in tables["ships"]],
        "characters": [character.event_id for character in tables["characters"]],
    }
    for table in tables:
        if table not in schema.OUTSIDE_LOG:
            _references_in(tables, table, made_at)


def _references_in(tables: Tables, table: str, made_at: dict[str, list[int]]) -> None:
    links = {}
    for column in schema.columns(table):
        target = schema.reference(table, column)
        if target and column != "ended_by_id":  # It refers to a later event.
            links[column] = made_at[target]

    def sound(place: int, row: Any) -> bool:
        if table == "events":
            now = place
        else:
            now = row.event_id
            in_order = table not in schema.ADDED_LATER
            if in_order and place > 1 and tables[table][place - 2].event_id > now:
                return False
        for column, made in links.items():
            target = getattr(row, column)
            if target is not None and (target < 1 or made[target - 1] > now):
                return False
        return True

    _each(tables, table, sound, "refers to something that is not there")


def _notes(tables: Tables) -> None:
    def sound(_: int, note: Any) -> bool:
        return bool(1 <= note.after <= len(tables["events"]))

    def has_session(_: int, note: Any) -> bool:
        return bool(1 <= note.session_id <= len(tables["sessions"]))

    _each(tables, "notes", sound, "follows an event that is not there")
    _each(tables, "notes", has_session, "belongs to a game session that is not there")


def _ports(tables: Tables) -> None:
    def sound(_: int, port: Any) -> bool:
        for event in (port.taken_by_id, port.copied_by_id):
            if event is not None and not 1 <= event <= len(tables["events"]):
                return False
        return bool(1 <= port.ship_id <= len(tables["ships"]))

    _each(tables, "ports", sound, "refers to something that is not there")


def _sessions(tables: Tables) -> None:
    sessions = tables["sessions"]
    if not sessions or sessions[0].after != 0:
        raise BadFile("The file is inconsistent: the campaign begins with no game session.")

    def sound(place: int, session: Any) -> object:
        return place == 1 or sessions[place - 2].after <= session.after <= len(tables["events"])

    _each(tables, "sessions", sound, "is out of order, or follows an event that is not there")


def _events(tables: Tables) -> None:
    # For each table that a kind of event must write to, the events that did.
    owners = {}
    for spec in SPECS.values():
        if spec.owns and spec.owns not in owners:
            owners[spec.owns] = {row.event_id for row in tables[spec.owns]}

    def follows(place: int, event: Any) -> object:
        if event.elapsed and not SPECS[event.kind].moves_clock:
            return False
        if place == 1:
            return event.kind == Event.Kind.BEGIN and event.time == 0 and not event.joined
        before = _event(tables, place - 1)
        return event.kind != Event.Kind.BEGIN and event.time == before.time + event.elapsed

    def has_details(place: int, event: Any) -> object:
        spec = SPECS[event.kind]
        if spec.owns and place not in owners[spec.owns]:
            return False
        opens_action = event.kind in (Event.Kind.PORT, Event.Kind.SKIP)
        if opens_action != (event.asked is not None):
            return False
        if opens_action and (event.joined or not event.ship_id):
            return False
        if event.medic_id and event.kind != Event.Kind.TREAT:
            return False
        if spec.of_person and not event.character_id:
            return False
        if spec.corrects:
            if not event.corrects:
                return False
            corrected = _event(tables, event.corrects)
            return (
                SPECS[corrected.kind].phase
                and corrected.ship_id == event.ship_id
                and corrected.jump_number == event.jump_number
            )
        if event.corrects:
            return False
        if spec.of_jump:
            return event.ship_id and event.jump_number
        return event.jump_number is None

    _each(tables, "events", follows, "does not follow from the one before")
    _each(tables, "events", has_details, "lacks its details, or has another kind's")


def _beginnings(tables: Tables) -> None:
    if not tables["ships"] or tables["ships"][0].event_id != 1:
        raise BadFile("The file is inconsistent: the campaign begins with no ship.")
    ships = {(row.ship_id, row.event_id) for row in tables["ship_revisions"]}
    people = {(row.character_id, row.event_id) for row in tables["character_revisions"]}
    _each(tables, "ships", lambda place, row: (place, row.event_id) in ships, "has no details")
    _each(
        tables, "characters", lambda place, row: (place, row.event_id) in people, "has no details"
    )


def _game(tables: Tables) -> None:
    def sound(place: int, row: Any) -> bool:
        if place == 1 or not tables["jumps"] or row.event_id < tables["jumps"][0].event_id:
            return True
        before = tables["rules"][place - 2]
        return read_rules(row.values).game == read_rules(before.values).game

    _each(tables, "rules", sound, "changes the game after a jump")


def _jumps(tables: Tables) -> None:
    """Follow each ship through the events, as the actions would have moved it."""
    written: dict[int, Any] = {}

    def belongs_to_its_event(_: int, row: Any) -> object:
        event = _event(tables, row.event_id)
        if row.event_id in written:
            return False
        written[row.event_id] = row
        return (
            SPECS[event.kind].owns == "jumps"
            and event.ship_id == row.ship_id
            and event.jump_number == row.number
            # Each jump after the highest number that can be typed takes an event.
            and 1 <= row.number <= limits.JUMP_NUMBER + row.event_id
            and 0 <= row.end - row.start <= LONGEST_DURATION
        )

    latest: dict[int, Any] = {}
    exits_due: dict[int, int] = {}

    def follows(place: int, event: Any) -> object:
        if event.elapsed and event.time > min(exits_due.values(), default=event.time):
            return False
        last = latest.get(event.ship_id)
        if event.kind == Event.Kind.ADJUSTMENT:
            return bool(last and last.under_way and last.number == event.jump_number)
        row = written.get(place)
        if row is None:
            return True
        latest[row.ship_id] = row
        exits_due.pop(row.ship_id, None)
        if row.under_way:
            exits_due[row.ship_id] = row.end
        start = event.time - event.elapsed
        if row.leader_id not in (None, row.ship_id) and event.kind == Event.Kind.TRANSIT:
            # The clock moved once, with the leader.
            start = latest[row.leader_id].start
        return _jump_follows(event, row, last, start)

    _each(tables, "jumps", belongs_to_its_event, "has impossible times or numbers")
    _each(tables, "events", follows, "does not fit the jumps that the ships were making")


def _jump_follows(event: Any, row: Any, last: Any, start: int) -> object:
    """`last` is the ship's row before this one, or None. A new jump must begin at `start`."""
    if row.under_way and row.end < event.time:
        return False
    if SPECS[event.kind].starts_jump:
        if last and (last.under_way or last.number >= row.number):
            return False
        if row.start != start:
            return False
        if event.kind == Event.Kind.ENTRY:
            return row.under_way
    elif not last or last.number != row.number or last.start != row.start:
        return False
    elif event.kind == Event.Kind.REPLOT:
        return row.under_way == last.under_way and (row.under_way or row.end == last.end)
    elif not last.under_way:
        return False
    return not row.under_way and row.end == event.time


def _squadrons(tables: Tables) -> None:
    """After each action, every leader is in its own squadron, and its ships jump as one."""
    rows_at = defaultdict(list)
    for table in ("squadrons", "jumps"):
        for row in tables[table]:
            rows_at[row.event_id].append((table, row))
    leaders: dict[int, int | None] = {}
    exits: dict[int, int | None] = {}
    events = tables["events"]

    def sound(place: int, _: Any) -> bool:
        for table, row in rows_at[place]:
            if table == "squadrons":
                leaders[row.ship_id] = row.leader_id
            else:
                exits[row.ship_id] = row.end if row.under_way else None
        if place < len(events) and events[place].joined:
            return True  # The ships of one action move one at a time.
        return all(
            leaders.get(leader) == leader and exits.get(ship) == exits.get(leader)
            for ship, leader in leaders.items()
            if leader
        )

    _each(tables, "events", sound, "leaves a squadron without its leader, or scattered")


def _people(tables: Tables) -> None:
    def sound(_: int, row: Any) -> object:
        if [bool(row.ship_id), row.archived, row.disembarked].count(True) > 1:
            return False
        # A newcomer's count can follow the ship's jump number, which grows past the form's limit.
        return 0 <= row.jumps_before <= limits.JUMP_NUMBER + row.event_id

    ship_of: dict[int, int | None] = {}
    aboard: Counter[int | None] = Counter()

    def has_room(_: int, row: Any) -> bool:
        aboard[ship_of.get(row.character_id)] -= 1
        aboard[row.ship_id] += 1
        ship_of[row.character_id] = row.ship_id
        return row.ship_id is None or aboard[row.ship_id] <= limits.ABOARD

    _each(tables, "character_revisions", sound, "has an impossible place or count of jumps")
    _each(tables, "character_revisions", has_room, f"puts over {limits.ABOARD:,} on one ship")


def _hidden_ships(tables: Tables) -> None:
    hidden = {place for place, ship in enumerate(tables["ships"], 1) if ship.hidden}
    if 1 in hidden:
        raise BadFile("The file is inconsistent: the campaign begins with a hidden ship.")

    def is_no_pc(_: int, row: Any) -> bool:
        kind = tables["characters"][row.character_id - 1].kind
        return row.ship_id not in hidden or bool(kind != Kind.PC)

    def is_like_its_leader(_: int, row: Any) -> bool:
        return not row.leader_id or (row.ship_id in hidden) == (row.leader_id in hidden)

    _each(tables, "character_revisions", is_no_pc, "puts a player character on a hidden ship")
    for table in ("squadrons", "jumps"):
        _each(tables, table, is_like_its_leader, "mixes hidden ships with others")


def _modifiers(tables: Tables) -> None:
    def sound(_: int, row: Any) -> bool:
        if bool(row.ship_id) == bool(row.character_id):
            return False
        return _ends_later(tables, row) and bool(0 < abs(row.easier) <= MOST_EACH[row.track])

    _each(tables, "modifiers", sound, "has an owner, an amount or an end that cannot be")


def _ends_later(tables: Tables, row: Any) -> bool:
    return row.ended_by_id is None or bool(row.event_id < row.ended_by_id <= len(tables["events"]))


def _waiting(tables: Tables) -> None:
    """Roll requests, players' rolls and typed values. Dice are checked fully only when used."""

    def has_dice(_: int, row: Any) -> object:
        return [*rolls.used(row.jump_dice), *rolls.used(row.void_dice)]

    def has_one_owner(_: int, row: Any) -> bool:
        return bool(row.ship_id) != bool(row.character_id)

    for table in ("requests", "player_rolls", "typed"):
        _each(tables, table, lambda _, row: _ends_later(tables, row), "ends before it begins")
    _each(tables, "player_rolls", has_dice, "has dice that cannot be")
    _each(tables, "typed", has_one_owner, "belongs to nobody")


def _checks(tables: Tables) -> None:
    rules_at = _rules_at_each_event(tables)

    def fits_its_occasion(_: int, row: Any) -> object:
        occasion = _event(tables, row.occasion)
        return (
            row.occasion == (_event(tables, row.event_id).corrects or row.event_id)
            and SPECS[occasion.kind].phase
            and occasion.time == row.time
            and row.track in rules_at[row.occasion].running
        )

    def has_possible_dice(_: int, row: Any) -> bool:
        rules = rules_at[row.occasion]
        used = rolls.used(row.dice)
        if "check" not in used or ("unit" in used and "duration" not in used):
            return False
        if row.track == Track.VOID:
            throws = {**void.throws(rules.effect), "first": D100}
            return row.dice_count is None and rolls.fit(row.dice, throws)
        if row.dice_count != rules.edition.dice_for(row.dice_count):
            return False
        return rolls.fit(row.dice, jump.throws(rules.game, row.dice_count))

    def has_possible_result(_: int, row: Any) -> object:
        failed = row.outcome in (Check.Outcome.FAILURE, Check.Outcome.CRITICAL_FAILURE)
        if failed != (row.level is not None) or failed != (row.seconds is not None):
            return False
        if row.outcome == Check.Outcome.FAILURE and not row.ruled and row.margin is None:
            return False
        if abs(row.easier) > MOST_IN_ALL[row.track]:
            return False
        if row.track == Track.JUMP:
            return not failed or row.level <= jump.WORST
        if row.career is None or row.level_before:
            return False
        return row.target >= void.LOWEST and 0 <= row.career <= row.event_id

    _each(tables, "checks", fits_its_occasion, "does not belong to its event")
    _each(tables, "checks", has_possible_dice, "has dice that cannot be")
    _each(tables, "checks", has_possible_result, "has a modifier or a result that cannot be")


def _rules_at_each_event(tables: Tables) -> dict[int, TableRules]:
    changes = {row.event_id: read_rules(row.values) for row in tables["rules"]}
    rules = changes[1]
    rules_at = {}
    for place in range(1, len(tables["events"]) + 1):
        rules = changes.get(place, rules)
        rules_at[place] = rules
    return rules_at


def _bouts(tables: Tables) -> None:
    def sound(_: int, row: Any) -> object:
        if row.track == Track.JUMP and row.level > jump.WORST:
            return False
        if row.level == 0 and row.start != row.end:
            return False
        return (
            row.start == _event(tables, row.occasion).time
            and 0 <= row.end - row.start <= LONGEST_DURATION
            and row.end <= row.horizon <= _event(tables, row.event_id).time + LONGEST_DURATION
        )

    _each(tables, "bouts", sound, "has an impossible level or times")


def _ledgers(tables: Tables) -> None:
    totals: defaultdict[int, int] = defaultdict(int)

    def adds_up(_: int, row: Any) -> object:
        totals[row.character_id] += row.change
        return totals[row.character_id] == (row.score or 0)

    def sound(_: int, row: Any) -> bool:
        return 0 <= row.career <= row.event_id and rolls.fit(row.dice, {"first": D100})

    _each(tables, "score_changes", adds_up, "does not add up")
    _each(tables, "score_changes", sound, "has dice or a count of checks that cannot be")
