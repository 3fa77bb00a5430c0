"""Events, recoveries and onlookers' symptoms, merged into one order."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from campaigns.models import Event, GameSession
from campaigns.reports import changes
from campaigns.reports.log.entry import Entry, Outcome
from campaigns.reports.log.event_text import EventText
from campaigns.reports.log.rows import Rows
from campaigns.reports.log.selection import Selection
from campaigns.reports.results import CheckResult
from campaigns.reports.status import ailment
from campaigns.reports.visibility import Visibility
from campaigns.state import BoutSpan

LAST = float("inf")
Placed = tuple[tuple[int, float], Entry]  # Ordered by game time, then event.


def entries(
    visibility: Visibility, selection: Selection, most: int | None = None, *, with_dice: bool = True
) -> list[Entry]:
    rows = Rows(selection.within(0, visibility.state.head), visibility.state)
    if not rows.events:
        return []
    event_text = EventText(visibility, rows, most, with_dice)
    told = [(event, entry) for event in rows.events if (entry := event_text.describe(event))]
    if not visibility.sees_order_of_arrival:
        told = _arrivals_merged(told)
    for _, entry in told:
        entry.lines += [
            f"{what}: {changes.listed(who, most)}." for what, who in entry.moves.items()
        ]
    since = rows.events[0].time - rows.events[0].elapsed
    everyone = visibility.state.spans_since(since, rows.events[-1].time)
    placed: list[Placed] = [((event.time, event.pk), entry) for event, entry in told]
    placed += _recoveries(event_text, everyone, since)
    if not visibility.sees_every_cause:
        placed += _onsets(event_text, everyone, since, told)
    if visibility.sees_sessions:
        _mark_sessions(selection.campaign_id, told)
    return [entry for _, entry in sorted(placed, key=lambda each: each[0])]


def _arrivals_merged(told: list[tuple[Event, Entry]]) -> list[tuple[Event, Entry]]:
    """Those who move together are one list, so that nobody stands out as added by hand."""
    merged: list[tuple[Event, Entry]] = []
    for event, entry in told:
        last = merged[-1][1] if merged else None
        alike = last and (last.date, last.moves.keys()) == (entry.date, entry.moves.keys())
        if last and alike and entry.moves and not (last.note or entry.note):
            for what, names in entry.moves.items():
                last.moves[what] = sorted(last.moves[what] + names, key=str.casefold)
        else:
            merged.append((event, entry))
    return merged


def _recoveries(
    event_text: EventText, everyone: dict[int, list[BoutSpan]], since: int
) -> Iterator[Placed]:
    """One entry for each stretch of time that passed, placed before the event that ends it."""
    visibility, events = event_text.visibility, event_text.rows.events
    moves = [event for event in events if event.elapsed]
    times = [event.time for event in moves]

    def move(change: changes.Change) -> Event:
        return moves[bisect_left(times, change.span.end)]

    found = changes.recoveries(visibility, everyone, since, events[-1].time)
    for event, group in groupby(found, key=move):
        if well := [change for change in group if event_text.concerns(change.person, event.pk)]:
            line = changes.recovered(visibility, well, event_text.most)
            entry = Entry(
                visibility.state.rules.date(well[-1].span.end), "Recovered by now", [f"{line}."]
            )
            entry.time = well[-1].span.end
            entry.outcomes = [Outcome(each.who, each.span.track, 0, cured=True) for each in well]
            yield (event.time, event.pk - 0.5), entry


def _onsets(
    event_text: EventText,
    everyone: dict[int, list[BoutSpan]],
    since: int,
    told: list[tuple[Event, Entry]],
) -> Iterator[Placed]:
    """A symptom joins their ship's check of that second: rolled and imposed bouts look alike."""
    visibility, selection = event_text.visibility, event_text.rows.selection
    checks: defaultdict[int, list[tuple[Event, Entry]]] = defaultdict(list)
    for event, entry in reversed(told):
        if entry.is_check:
            checks[event.time].append((event, entry))
    apart: dict[int, Entry] = {}
    for person, visible, span in changes.onsets(visibility, everyone, since):
        if not selection.first <= span.occasion <= selection.last:
            continue
        if not event_text.concerns(person, span.occasion):
            continue
        ship = event_text.rows.ship_before(person.id, span.occasion)
        theirs = (
            e for at, e in checks[span.start] if at.pk <= span.occasion and at.ship_id == ship
        )
        alone = Entry(visibility.state.rules.date(span.start), "Symptoms")
        entry = next(theirs, None) or apart.setdefault(span.start, alone)
        if event_text.most and len(entry.results) >= event_text.most:
            entry.more += 1
        else:
            shown = ailment(
                visibility.state.rules, person, visible, span.track, span.level, span.wording
            )
            entry.results.append(CheckResult(visible, shown))
    yield from (((time, LAST), entry) for time, entry in apart.items())


def _mark_sessions(campaign_id: int, told: list[tuple[Event, Entry]]) -> None:
    ids = [event.pk for event, _ in told]
    for session in GameSession.objects.filter(campaign_id=campaign_id).order_by("id"):
        if (index := bisect_right(ids, session.after)) < len(ids):
            told[index][1].session = session.name
