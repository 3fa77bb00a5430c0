"""The answer to a skip ahead: what it cost each person, and how they are now."""

from typing import NamedTuple

from campaigns.reports import tally
from campaigns.reports.condition import Condition, condition
from campaigns.reports.log.lines import ResultLine, line
from campaigns.reports.log.skip import BeforeAndAfter, Crowd, Skip
from campaigns.reports.visibility import Visibility


class SkipRow(NamedTuple):
    change: BeforeAndAfter
    worst: ResultLine | None
    now: Condition


class SkipTable(NamedTuple):
    summary: str
    why_it_stopped: list[str]
    rows: list[SkipRow]
    crowds: list[tuple[Crowd, str]]  # Each with how it is now.


def skip_table(visibility: Visibility, event_id: int) -> SkipTable:
    skip = Skip(visibility, event_id)
    people = visibility.state.people
    named, crowds = skip.table
    table = SkipTable(skip.summary, skip.why_it_stopped, [], [])
    for each in named:
        worst = None
        if each.worst:
            worst = line(visibility, each.worst)
        now = condition(visibility, people[each.person.id], each.who)
        table.rows.append(SkipRow(each, worst, now))
    for crowd in crowds:
        members = tally.ranked(visibility, [people[each.person.id] for each in crowd.members])
        table.crowds.append((crowd, tally.tally(members).summary))
    return table
