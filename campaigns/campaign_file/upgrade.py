"""Bringing a campaign file of an older version up to date, one version at a time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from campaigns.campaign_file import schema
from campaigns.campaign_file.schema import BadFile
from campaigns.choices import Track
from campaigns.migrations import _reasons, _squadrons
from campaigns.state import rolls
from campaigns.state.setup import read_rules

Step = Callable[[schema.File], None]


@dataclass(frozen=True)
class AddColumn:
    table: str
    column: str
    default: object

    def __call__(self, file: schema.File) -> None:
        rows = schema.read_rows(file, self.table)
        longer = [(*msgspec.structs.astuple(row), self.default) for row in rows]
        file.tables[self.table].columns.append(self.column)
        _replace_rows(file, self.table, longer)


@dataclass(frozen=True)
class DropColumn:
    table: str
    column: str

    def __call__(self, file: schema.File) -> None:
        rows = schema.read_rows(file, self.table)
        columns = file.tables[self.table].columns
        columns.remove(self.column)
        _replace_rows(file, self.table, [[getattr(row, name) for name in columns] for row in rows])


@dataclass(frozen=True)
class AddTable:
    table: str

    def __call__(self, file: schema.File) -> None:
        columns = sorted(columns_in(file.version, self.table))
        file.tables[self.table] = schema.Table(columns, msgspec.Raw(b"[]"))


def upgrade(file: schema.File) -> None:
    while file.version < schema.VERSION:
        file.version += 1
        for step in STEPS[file.version]:
            step(file)


def tables_in(version: int) -> list[str]:
    """The tables that this version of the file had."""
    added = {step.table for step in _steps_after(version) if isinstance(step, AddTable)}
    return [table for table in schema.TABLES if table not in added]


def columns_in(version: int, table: str) -> set[str]:
    """The columns that a table had in this version of the file."""
    columns = set(schema.columns(table))
    for step in reversed(list(_steps_after(version))):
        if isinstance(step, AddColumn) and step.table == table:
            columns.remove(step.column)
        elif isinstance(step, DropColumn) and step.table == table:
            columns.add(step.column)
    return columns


def _steps_after(version: int) -> Iterator[Step]:
    for newer in range(version + 1, schema.VERSION + 1):
        yield from STEPS[newer]


def count_dice(file: schema.File) -> None:
    """Work out how many dice each Jump sickness check threw, as migration 0002 does."""
    try:
        # The game cannot change after a jump, so every check was made in the latest one.
        edition = read_rules(schema.read_rows(file, "rules")[-1].values).edition
    except (ValueError, IndexError, RecursionError) as error:
        raise BadFile("The file is damaged: its last rules are not a set of rules.") from error

    revisions = defaultdict(list)
    for revision in schema.read_rows(file, "character_revisions"):
        revisions[revision.character_id].append(revision)

    checks = schema.read_rows(file, "checks")
    first_events: dict[tuple[int, int], int] = {}
    for place, check in enumerate(checks, 1):
        if check.track != Track.JUMP:
            continue
        # A correction keeps the dice of the first row for its occasion.
        first_event = first_events.setdefault((check.character_id, check.occasion), check.event_id)
        try:
            check.dice_count = len(rolls.used(check.dice)["check"].faces)
            if not check.dice_count:
                own_dice = _dice_count_as_of(revisions[check.character_id], first_event)
                check.dice_count = edition.dice_for(own_dice)
        except (ValueError, KeyError) as error:
            raise schema.inconsistent("checks", place, "has dice that cannot be") from error
    _replace_rows(file, "checks", checks)


def _dice_count_as_of(revisions: list[Any], event: int) -> Any:
    in_force = bisect_right(revisions, event, key=lambda revision: revision.event_id)
    if not in_force:
        return None
    return revisions[in_force - 1].dice_count


def find_sessions(file: schema.File) -> None:
    """Give each note its game session, as migration 0006 does."""
    starts = [session.after for session in schema.read_rows(file, "sessions")]
    notes = schema.read_rows(file, "notes")
    for note in notes:
        if note.opens_session:
            note.session_id = bisect_right(starts, note.after)
        else:
            note.session_id = bisect_left(starts, note.after)
    _replace_rows(file, "notes", notes)


def hold_notes(file: schema.File) -> None:
    """A hold used to begin at a check, and to cover the notes after it."""
    if file.hold is None or file.hold > len(schema.read_rows(file, "events")):
        return
    notes = schema.read_rows(file, "notes")
    for note in notes:
        note.held = note.public and note.after >= file.hold
    _replace_rows(file, "notes", notes)
    file.hold = min(file.hold, file.head + 1)


def form_squadrons(file: schema.File) -> None:
    jumps = schema.read_rows(file, "jumps")
    ports = schema.read_rows(file, "ports")
    for port in _squadrons.taken_too_soon(ports, jumps, file.head):
        port.taken_by_id = None
    _replace_rows(file, "ports", ports)
    events = enumerate(schema.read_rows(file, "events"), 1)
    action_of = _squadrons.actions([(place, event.joined) for place, event in events])
    if not all(row.event_id in action_of for row in jumps):
        return  # The file is inconsistent, and validating it says where.
    with_a_route = _squadrons.ships_with_a_route(ports, file.head)
    file.tables["squadrons"].columns = ["event_id", "ship_id", "leader_id"]
    revisions = _squadrons.implied_revisions(jumps, action_of, with_a_route)
    _replace_rows(file, "squadrons", list(revisions))


def mark_friends(file: schema.File) -> None:
    checks = schema.read_rows(file, "checks")
    for check in checks:
        check.by_a_friend = check.shared_phone is not None
    _replace_rows(file, "checks", checks)


def give_reasons(file: schema.File) -> None:
    kinds = dict(enumerate((event.kind for event in schema.read_rows(file, "events")), 1))
    revisions = schema.read_rows(file, "character_revisions")
    for revision in revisions:
        _reasons.give_reason(revision, kinds.get(revision.event_id, ""))
    _replace_rows(file, "character_revisions", revisions)


def find_planned_ports(file: schema.File) -> None:
    """An arrival used to take whichever port of the route had its name."""
    names = {port.name.casefold(): port.name for port in schema.read_rows(file, "ports")}
    jumps = schema.read_rows(file, "jumps")
    for jump in jumps:
        jump.planned_port = names.get(jump.destination.casefold(), "")
    _replace_rows(file, "jumps", jumps)


def _replace_rows(file: schema.File, table: str, rows: list[Any]) -> None:
    file.tables[table].rows = msgspec.Raw(msgspec.json.encode(rows))


# For each version, the steps that make it from the one before.
STEPS: dict[int, list[Step]] = {
    2: [
        AddColumn("checks", "dice_count", None),
        count_dice,
        AddColumn("characters", "starred", False),
        AddTable("notes"),
        AddColumn("events", "asked", None),
        AddColumn("jumps", "leader_id", None),
        AddColumn("character_revisions", "disembarked", False),
        AddTable("ports"),
        AddColumn("checks", "by_player", ""),
    ],
    3: [
        AddColumn("notes", "session_id", 0),
        find_sessions,
        DropColumn("notes", "opens_session"),
        AddColumn("checks", "stat", None),
        AddColumn("checks", "shared_phone", None),
        AddColumn("checks", "missed_roll", False),
        AddColumn("events", "note_held", False),
        AddColumn("notes", "held", False),
        hold_notes,
        AddColumn("ports", "copied_by_id", None),
        AddColumn("ships", "hidden", False),
        AddColumn("jumps", "announced", None),
        AddColumn("events", "medic_id", None),
        AddTable("modifiers"),
        AddTable("squadrons"),
        form_squadrons,
    ],
    4: [
        AddColumn("checks", "by_a_friend", False),
        AddColumn("checks", "friend_id", None),
        mark_friends,
        DropColumn("checks", "shared_phone"),
        give_reasons,
        AddColumn("jumps", "planned_port", ""),
        find_planned_ports,
        AddTable("places"),
        AddTable("requests"),
        AddTable("player_rolls"),
        AddTable("typed"),
    ],
}
