"""The answer to a skip ahead: what it cost each person, worst first, and how they are now."""

import math
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from campaigns.history.skip import BeforeAndAfter, Crowd, Skip
from campaigns.log.result_line import ResultLine, line
from campaigns.state.condition import VERY_LOW_SCORE, Condition, condition
from campaigns.state.visibility import Visibility
from campaigns.text_input import alphabetical

MOST_AT_FIRST = 20  # Of a larger crowd, the worst off are listed, and one click lists the rest.


class SkipRow(NamedTuple):
    change: BeforeAndAfter
    worst: ResultLine | None
    now: Condition
    is_archived: bool

    @property
    def is_very_low(self) -> bool:
        return _is_very_low(self.change)


class CrowdRows(NamedTuple):
    title: str
    size: int
    summary: str
    rows: list[SkipRow]


class SkipTable(NamedTuple):
    summary: str
    why_it_stopped: list[str]
    rows: list[SkipRow]
    crowds: list[CrowdRows]
    worn_out: int  # How many could be retired for a Void score under `mark`.
    mark: int = VERY_LOW_SCORE
    most_at_first: int = MOST_AT_FIRST


def before_and_after(visibility: Visibility, event_id: int, *, every_name: bool) -> SkipTable:
    skip = Skip(visibility, event_id)
    named, crowds = skip.table()
    party = _worst_first(visibility, [each for each in named if each.who.is_pc])
    cast = _worst_first(visibility, [each for each in named if not each.who.is_pc])
    listed = []
    for crowd in crowds:
        shown = _worst_first(visibility, crowd.members)
        if not every_name:
            shown = shown[:MOST_AT_FIRST]
        rows = _rows(visibility, skip.with_bouts(shown))
        listed.append(CrowdRows(crowd.title, len(crowd.members), _summary(visibility, crowd), rows))
    rows = _rows(visibility, party + cast)
    return SkipTable(skip.summary, skip.why_it_stopped, rows, listed, len(skip.worn_out))


def _worst_first(visibility: Visibility, changes: list[BeforeAndAfter]) -> list[BeforeAndAfter]:
    def order(change: BeforeAndAfter) -> tuple[float, int, str]:
        score = change.after if visibility.state.rules.void_sickness else None
        return score or math.inf, -change.bouts, alphabetical(change.who.name)

    return sorted(changes, key=order)


def _rows(visibility: Visibility, changes: list[BeforeAndAfter]) -> list[SkipRow]:
    people = visibility.state.people.with_ids([change.person.id for change in changes])
    rows = []
    for change, person in zip(changes, people, strict=True):
        worst = line(visibility, change.worst) if change.worst else None
        now = condition(visibility, person, change.who)
        rows.append(SkipRow(change, worst, now, person.archived))
    return rows


def _summary(visibility: Visibility, crowd: Crowd) -> str:
    """Reports the lowest scores, which an average would hide."""
    parts = []
    scores = [each.after for each in crowd.members if each.after]
    if scores and visibility.state.rules.void_sickness:
        if very_low := sum(map(_is_very_low, crowd.members)):
            parts.append(f"{very_low:,} under {VERY_LOW_SCORE}")
        parts.append(f"lowest score {min(scores)}")
    parts.append(f"{crowd.bouts:,} bout{pluralize(crowd.bouts)}")
    return " · ".join(parts)


def _is_very_low(change: BeforeAndAfter) -> bool:
    return change.after is not None and change.after < VERY_LOW_SCORE
