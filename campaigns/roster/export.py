"""Writing a roster as a CSV that reads back in."""

from collections.abc import Iterable

from campaigns.roster.details import KINDS
from campaigns.roster.reading import Recruit
from campaigns.spreadsheet import to_csv


def roster_csv(recruits: Iterable[Recruit], stat_label: str) -> bytes:
    headings = ("Name", stat_label, "Kind", "Station", "Dice", "Personal DM", "Void score")
    return to_csv([headings, *map(_row, recruits)])


def template_csv(stat_label: str) -> bytes:
    """Two examples to type over."""
    scale = {"STA": 5}.get(stat_label, 1)
    examples = [Recruit("Kiera", 10 * scale, "pc", "Pilot"), Recruit("Oskar", 9 * scale, "crew")]
    return roster_csv(examples, stat_label)


def _row(who: Recruit) -> tuple[str | int | None, ...]:
    kind = KINDS[who.kind][0] if who.kind else None
    return (who.name, who.stat, kind, who.station, who.dice_count, who.dm, who.void_score)
