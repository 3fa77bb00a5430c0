"""A page of jumps at a glance: a column for each, and a row for each kind of check."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.event_kinds import TITLES
from campaigns.screens.character.entries import TimelineEntry
from campaigns.screens.character.timeline import ENTRY, EXIT, MID_JUMP, TimelineSection
from rules.table import TableRules


class GridCell(NamedTuple):
    entries: list[TimelineEntry]  # Bouts and cures.
    passed: bool
    to_come: bool


class GridRow(NamedTuple):
    name: str
    cells: list[GridCell]


def grid(rules: TableRules, jumps: list[TimelineSection]) -> list[GridRow]:
    """A row is left out if the rules have no such check, and nothing happened there."""
    rows = []
    cells = [_cell(_of(section.during, Track.VOID)) for section in jumps]
    if rules.void_sickness or _any_entries(cells):
        rows.append(GridRow("Void", cells))
    for phase in (ENTRY, MID_JUMP, EXIT):
        is_usual = phase != MID_JUMP and Track.JUMP in rules.tracks(phase)
        cells = []
        for section in jumps:
            found = [entry for entry in _of(section.during, Track.JUMP) if entry.phase == phase]
            to_come = phase == EXIT and section.jump is not None and section.jump.under_way
            cells.append(_cell(found, to_come=to_come))
        if is_usual or _any_entries(cells) or any(cell.passed for cell in cells):
            rows.append(GridRow(_title(phase, cells), cells))
    cells = [_cell(section.after) for section in jumps]
    if _any_entries(cells):
        rows.append(GridRow("Afterwards", cells))
    return rows


def _title(phase: str, cells: list[GridCell]) -> str:
    """A treatment or a ruling in mid-jump is no check."""
    was_rolled = any(entry.roll for cell in cells for entry in cell.entries)
    if phase == MID_JUMP and not (was_rolled or any(cell.passed for cell in cells)):
        return "In mid-jump"
    return TITLES[phase]


def _of(entries: list[TimelineEntry], track: str) -> list[TimelineEntry]:
    return [entry for entry in entries if entry.track == track]


def _cell(entries: list[TimelineEntry], *, to_come: bool = False) -> GridCell:
    shown = [entry for entry in entries if entry.symptom or entry.cured]
    return GridCell(shown, any(entry.passed for entry in entries), to_come)


def _any_entries(cells: list[GridCell]) -> bool:
    return any(cell.entries for cell in cells)
