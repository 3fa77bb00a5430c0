"""One character's bouts over a range of their jumps."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.charts import time as charts
from campaigns.models import Bout, CharacterRevision, Check, Event, Jump
from campaigns.reports import bars, results
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import BoutSpan, CampaignState, CharacterState, JumpState, check_records, spans
from campaigns.state.ships import load_jumps
from rules.calendars import MINUTE

RANGES = {"jump": "This jump", "ten": "Last ten", "career": "Whole career"}
JUMPS = {"jump": 1, "ten": 10, "career": 50}  # More than fifty on one chart is a smear.
LISTED = 40


class Timeline(NamedTuple):
    chart: SafeString
    since: str
    until: str
    spells: list[bars.Spell]
    unlisted: int
    earlier: bool


def timeline(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    extent: str,
    back: int = 0,
    most: int | None = LISTED,
) -> Timeline:
    state = visibility.state
    legs, following, earlier = _legs(state, person, JUMPS[extent], back)
    last, stop = (following[0] - 1, following[1].start) if following else (state.head, None)
    since = min((leg.start for leg in legs.values()), default=state.clock)
    if not earlier and not (extent == "jump" and legs):
        since = min(since, Event.objects.get(pk=person.added).time)
    bouts = Bout.objects.filter(character=person.id)
    found = spans.resolve_until(bouts, state.head, since, stop).get(person.id, [])
    theirs = [span for span in visibility.spans(visible, found, since) if span.occasion <= last]
    drawn = bars.bars(visibility, person, visible, theirs, since)
    bands = [charts.Band(leg.start, visibility.leg(leg).end, leg.number) for leg in legs.values()]
    ends = [state.clock, *(each.end for each in bands), *(each.end for each in drawn)]
    until = max(max(ends) if stop is None else stop, since + MINUTE)
    window = charts.Window(since, until, state.clock, bands, state.rules.calendar.day)
    marks = (
        list(_marks(visibility, person, theirs, min(legs, default=state.head), window))
        * visible.details
    )
    # On paper, a bout that runs on from the chart before is listed there.
    begun = [span for span in theirs if most or not earlier or span.occasion >= min(legs)]
    spells = bars.spells(visibility, person, visible, begun, since)
    listed = spells[-most:] if most else spells
    return Timeline(
        chart=charts.severity(window, drawn, marks, state.rules.running),
        since=state.rules.date(since),
        until=state.rules.date(until),
        spells=listed,
        unlisted=len(spells) - len(listed),
        earlier=earlier,
    )


def whole_career(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> list[Timeline]:
    """Every page of it, oldest first, with nothing left unlisted."""
    pages = [timeline(visibility, person, visible, "career", most=None)]
    while pages[-1].earlier:
        pages.append(timeline(visibility, person, visible, "career", len(pages), most=None))
    return pages[::-1]


def _legs(
    state: CampaignState, person: CharacterState, size: int, back: int
) -> tuple[dict[int, JumpState], tuple[int, JumpState] | None, bool]:
    """A page of their jumps, the jump after it, and whether any come before. Keys are events."""
    skip = back * size
    found = list(islice(_jumps_made(state, person), skip + size + 1))
    skip = min(skip, max(len(found) - 1, 0))
    page = found[skip : skip + size]
    after = found[skip - 1] if skip else None
    numbers: dict[int, tuple[int, int]] = {}
    for ship, number in [*page, *filter(None, [after])]:
        lowest, highest = numbers.get(ship, (number, number))
        numbers[ship] = min(lowest, number), max(highest, number)
    legs, wanted = load_jumps(state.head, numbers), set(page)
    return (
        {event: leg for event, leg in legs.items() if (leg.ship_id, leg.number) in wanted},
        next(((e, leg) for e, leg in legs.items() if (leg.ship_id, leg.number) == after), None),
        len(found) > skip + len(page),
    )


def _jumps_made(state: CampaignState, person: CharacterState) -> Iterator[tuple[int, int]]:
    """The ship and number of each jump that they were aboard for, newest first."""
    seen = set()
    for each in _aboard_for(state, person):
        if each not in seen:
            seen.add(each)
            yield each


def _aboard_for(state: CampaignState, person: CharacterState) -> Iterator[tuple[int, int]]:
    if person.ship_id and (leg := state.ships[person.ship_id].under_way):
        yield leg.ship_id, leg.number
    revisions = CharacterRevision.objects.filter(character=person.id).as_of(state.head)
    stints = groupby(revisions.values_list("ship_id", "event_id"), key=lambda row: row[0])
    left = state.head
    for ship, boarded in reversed([next(rows) for _, rows in stints]):
        if ship:
            rows = Jump.objects.filter(ship=ship, event_id__gte=boarded, event_id__lte=left)
            steps = rows.exclude(event__kind=Event.Kind.REPLOT).order_by("-event_id")
            yield from steps.values_list("ship_id", "number").iterator(chunk_size=32)
        left = boarded


def _marks(
    visibility: Visibility,
    person: CharacterState,
    theirs: list[BoutSpan],
    first: int,
    window: charts.Window,
) -> Iterator[charts.Mark]:
    date = visibility.state.rules.date
    checks = Check.objects.filter(character=person.id, track="jump", event_id__gte=first)
    for check in results.in_force(
        check_records(checks.filter(time__lte=window.until).as_of(visibility.state.head))
    ):
        kind = "failed" if check.level else "passed"
        if check.time >= window.since:
            yield charts.Mark(check.time, kind, f"{date(check.time)}: {kind}")
    for span in theirs:
        if span.cause in ("escalation", "cure", "treated") and span.start >= window.since:
            yield charts.Mark(span.start, span.cause, f"{date(span.start)}: {span.cause}")
