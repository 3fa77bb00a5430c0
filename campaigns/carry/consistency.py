"""Whether a well-formed file tells a story that play could have produced."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from campaigns import limits
from campaigns.carry import layout
from campaigns.carry.layout import BadFile
from campaigns.models import Event
from campaigns.state import rolls
from campaigns.state.moment import read_rules
from rules import effects, jump

Tables = dict[str, list[Any]]

# The table in which each kind of event must own a row.
OWNS = {
    **dict.fromkeys(("begin", "rules"), "rules"),
    "ship": "ship_revisions",
    **dict.fromkeys(("entry", "transit", "exit", "close", "replot"), "jumps"),
    **dict.fromkeys(("roster", "dms"), "character_revisions"),
    **dict.fromkeys(("correction", "override"), "checks"),
    **dict.fromkeys(("impose", "treat"), "bouts"),
    "score": "score_changes",
}
OF_A_JUMP = (*Event.PHASES, "close", "replot", "correction", "override")
OF_A_PERSON = ("correction", "override", "impose", "treat", "score")


def check(file: layout.File, tables: Tables) -> None:
    _sizes(tables)
    events = tables["events"]
    if not 1 <= file.head <= len(events) or not 1 < (file.hold or 2) <= max(len(events), 2):
        raise BadFile("The file is inconsistent: it stops at an event that it does not hold.")
    for step in (_references, _events, _beginnings, _jumps, _people, _checks, _bouts, _ledgers):
        step(tables)


def _each(tables: Tables, table: str, sound: Callable[[int, Any], object], fault: str) -> None:
    for place, row in enumerate(tables[table], 1):
        try:
            passed = sound(place, row)
        except (ValueError, LookupError):
            passed = False
        if not passed:
            raise BadFile(f"The file is inconsistent: row {place} of its {table} {fault}.")


def _sizes(tables: Tables) -> None:
    records = sum(len(rows) for table, rows in tables.items() if table != "sessions")
    for count, most, what in (
        (records, limits.RECORDS, "records"),
        (len(tables["characters"]), limits.CHARACTERS, "characters"),
        (len(tables["ships"]), limits.SHIPS, "ships"),
    ):
        if count > most:
            raise BadFile(f"The file holds {count:,} {what}, and the limit is {most:,}.")


def _references(tables: Tables) -> None:
    """Each points at something that had been made by then, and rows follow their events' order."""
    made = {
        "events": range(len(tables["events"]) + 1),
        **{name: [0, *(row.event_id for row in tables[name])] for name in ("ships", "characters")},
    }
    for table in tables:
        links = [(c, made[to]) for c in layout.columns(table) if (to := layout.reference(table, c))]

        def sound(place: int, row: Any, table: str = table, links: list[Any] = links) -> bool:
            if table == "sessions":
                return row.after in made["events"]
            now = place if table == "events" else row.event_id
            ordered = table == "events" or tables[table][max(place - 2, 0)].event_id <= now
            targets = ((getattr(row, column), when) for column, when in links)
            return ordered and all(
                to is None or (to > 0 and when[to] <= now) for to, when in targets
            )

        _each(tables, table, sound, "refers to something that is not there")


def _events(tables: Tables) -> None:
    events = tables["events"]
    owners = {table: {row.event_id for row in tables[table]} for table in set(OWNS.values())}

    def sound(place: int, event: Any) -> bool:
        before = events[place - 2] if place > 1 else None
        corrected = events[event.corrects - 1].kind if event.corrects else None
        return (
            (event.kind == "begin") == (before is None)
            and event.time == (before.time if before else 0) + event.elapsed
            and event.elapsed >= 0
            and (
                not event.joined
                or (before is not None and before.kind == "entry" and not before.joined)
            )
            and (event.kind not in OWNS or place in owners[OWNS[event.kind]])
            and (event.kind in OF_A_JUMP) == bool(event.ship_id and event.jump_number is not None)
            and (event.kind not in OF_A_PERSON or bool(event.character_id))
            and (corrected in Event.PHASES) == (event.kind in ("correction", "override"))
        )

    _each(tables, "events", sound, "does not follow from the one before, or lacks its details")


def _beginnings(tables: Tables) -> None:
    if not tables["ships"] or tables["ships"][0].event_id != 1:
        raise BadFile("The file is inconsistent: the campaign begins with no ship.")
    _each(tables, "rules", lambda _, row: read_rules(row.values), "is not a set of rules")
    for table, revisions, key in (
        ("ships", "ship_revisions", "ship_id"),
        ("characters", "character_revisions", "character_id"),
    ):
        born = {(getattr(row, key), row.event_id) for row in tables[revisions]}
        _each(tables, table, lambda n, row, born=born: (n, row.event_id) in born, "has no details")  # type: ignore[misc]


def _jumps(tables: Tables) -> None:
    def sound(_: int, row: Any) -> bool:
        event = tables["events"][row.event_id - 1]
        its_own = (event.ship_id, event.jump_number) == (row.ship_id, row.number)
        return bool(
            its_own and 0 <= row.start <= row.end and (row.end >= event.time or not row.under_way)
        )

    _each(tables, "jumps", sound, "has impossible times or numbers")


def _people(tables: Tables) -> None:
    def sound(_: int, row: Any) -> bool:
        return (
            _within([row.stat], 0, limits.STAT)
            and _within([row.dice_count], 1, limits.DICE_COUNT)
            and _within([row.dm], -limits.STAT, limits.STAT)
            and _within([row.factor], 1, 100)
            and row.jumps_before >= 0
        )

    _each(tables, "character_revisions", sound, "has a number out of range")


def _checks(tables: Tables) -> None:
    def sound(_: int, row: Any) -> bool:
        dice, on_jump = rolls.kept(row.dice), row.track == "jump"
        occasion = tables["events"][row.occasion - 1]
        for purpose, throw in jump.BOUT_THROWS.items():
            if on_jump and purpose in dice:
                throw.accept(dice[purpose].total)
        used = rolls.used(row.dice)
        return (
            "check" in used
            and ("unit" not in used or "duration" in used)
            and occasion.kind in Event.PHASES
            and occasion.time == row.time
            and _within([row.level], 1, jump.WORST if on_jump else effects.MOST)
            and _within([row.level_before], 0, jump.WORST)
            and _within([row.seconds, row.left_before, row.career], 0, 2**52)
            and (
                on_jump
                or (row.career is not None and _within([row.target, row.score_after], 1, 100))
            )
        )

    _each(tables, "checks", sound, "has dice or a result that cannot be")


def _bouts(tables: Tables) -> None:
    def sound(_: int, row: Any) -> bool:
        worst = jump.WORST if row.track == "jump" else effects.MOST
        on_time = row.start == tables["events"][row.occasion - 1].time
        has_length_only_if_sick = row.level or row.start == row.end
        return bool(
            on_time
            and row.start <= row.end <= row.horizon
            and 0 <= row.level <= worst
            and has_length_only_if_sick
        )

    _each(tables, "bouts", sound, "has an impossible level or times")


def _ledgers(tables: Tables) -> None:
    totals: Counter[int] = Counter()

    def sound(_: int, row: Any) -> bool:
        totals[row.character_id] += row.change
        rolls.used(row.dice)
        return bool(totals[row.character_id] == (row.score or 0) and _within([row.score], 1, 100))

    _each(tables, "score_changes", sound, "does not add up")


def _within(values: Iterable[int | None], lowest: int, highest: int) -> bool:
    return all(value is None or lowest <= value <= highest for value in values)
