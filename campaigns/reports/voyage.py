"""One jump, with a lane for each person aboard."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import F
from django.utils.safestring import SafeString

from campaigns.charts import time as charts
from campaigns.models import CharacterRevision, Check, Event
from campaigns.reports import bars, paging, results
from campaigns.reports.changes import listed
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import (
    BoutSpan,
    CampaignState,
    CharacterState,
    JumpState,
    ShipState,
    check_records,
    spans,
)
from campaigns.state.ships import load_jumps
from rules import jump
from rules.calendars import HOUR, MINUTE

ZOOMS = {"": "Whole jump", "day": "First 24 hours", "hour": "First hour"}
ZOOM_SECONDS = {"day": 24 * HOUR, "hour": HOUR}
NO_SEARCH = paging.Search()


class Lane(NamedTuple):
    who: VisibleCharacter
    chart: SafeString
    words: str


class Lengths(NamedTuple):
    """One check's bouts on the logarithmic axis."""

    title: str
    lanes: list[Lane]
    more: int


class Voyage(NamedTuple):
    ship: str
    ship_uid: str
    number: int
    route: str
    entered: str
    left: str
    earlier: int | None
    later: int | None
    axis: SafeString
    lanes: list[Lane]
    paging: paging.Paging
    roll_call: list[tuple[str, str]]
    lengths: list[Lengths]
    lengths_axis: SafeString


def voyage(
    visibility: Visibility,
    ship: ShipState,
    number: int,
    search: paging.Search = NO_SEARCH,
    zoom: str = "",
    at: int | None = None,
    *,
    lengths: bool = True,
) -> Voyage | None:
    state = visibility.state
    entries = Event.objects.filter(ship_id=ship.id, id__lte=state.head).order_by(
        "jump_number", "id"
    )
    earlier = entries.filter(jump_number__lt=number).last()
    later = entries.filter(jump_number__gt=number).first()
    found = load_jumps(state.head, {ship.id: (number, number)})
    if not found:
        return None
    [(entry, leg)] = found.items()
    leg, last = visibility.leg(leg), later.pk - 1 if later else state.head
    rests = _aboard(state, leg, entry, last)
    everyone = state.spans_since(leg.start, leg.end if later else None)

    def theirs(person: CharacterState, visible: VisibleCharacter) -> list[BoutSpan]:
        seen = visibility.spans(visible, everyone.get(person.id, []), leg.start)
        return [span for span in during(leg, seen) if span.occasion <= last]

    aboard = [state.people[who] for who in sorted(rests)]
    shown, pages = paging.page_of(visibility, aboard, search, theirs)
    drawn = {
        p.id: bars.bars(visibility, p, visible, theirs(p, visible), leg.start)
        for p, visible in shown
    }
    window = window_for(visibility, leg, drawn.values())
    if zoom in ZOOM_SECONDS:
        window = window._replace(until=leg.start + ZOOM_SECONDS[zoom])
    roll_call = []
    if at is not None:
        window = window._replace(cursor=leg.start + at)
        all_seen = visibility.characters(aboard)
        crew = [
            (visible, theirs(p, visible), rests[p.id] * visible.details) for p, visible in all_seen
        ]
        roll_call = _roll_call(visibility, crew, leg.start + at)
    return Voyage(
        ship=ship.name,
        ship_uid=ship.uid,
        number=number,
        route=leg.route,
        entered=state.rules.date(leg.start),
        left="" if leg.under_way else state.rules.date(leg.end),
        earlier=earlier.jump_number if earlier else None,
        later=later.jump_number if later else None,
        axis=charts.lane_axis(window),
        lanes=[
            _lane(window, visible, rests[p.id] * visible.details + drawn[p.id])
            for p, visible in shown
        ],
        paging=pages,
        roll_call=roll_call,
        lengths=_lengths(visibility, leg) if lengths else [],
        lengths_axis=charts.duration_axis(),
    )


def during(leg: JumpState, theirs: Iterable[BoutSpan]) -> list[BoutSpan]:
    """The spans that touch a jump, its exit checks included."""
    return [
        span
        for span in theirs
        if span.start <= leg.end and (span.end > leg.start or span.start == leg.start)
    ]


def window_for(
    visibility: Visibility, leg: JumpState, lanes: Iterable[Sequence[charts.Bar]]
) -> charts.Window:
    ends = (min(bar.end, leg.end + jump.LONGEST) for lane in lanes for bar in lane)
    until = max(leg.start + MINUTE, leg.end, *ends)
    band = charts.Band(leg.start, leg.end, 0)
    return charts.Window(
        leg.start, until, visibility.state.clock, [band], visibility.state.rules.calendar.day
    )


def _lane(window: charts.Window, visible: VisibleCharacter, drawn: list[charts.Bar]) -> Lane:
    drawn = [bar for bar in drawn if bar.start <= window.until]
    words = "; ".join(
        f"{bar.title} from hour {max(bar.start - window.since, 0) / HOUR:.4g}" for bar in drawn
    )
    return Lane(visible, charts.lane(window, drawn), words or "well throughout")


def _aboard(
    state: CampaignState, leg: JumpState, entry: int, last: int
) -> Mapping[int, list[charts.Bar]]:
    """Everyone who was aboard for some of the jump, with the times in which they did not check."""
    history: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for person in CampaignState(state.campaign_id, entry).people.values():
        if person.ship_id == leg.ship_id:
            history[person.id].append((leg.start, person.exempt))
    revisions = CharacterRevision.objects.between(state.campaign_id, entry, last)
    for row in revisions.annotate(time=F("event__time")):
        if row.ship_id == leg.ship_id and (row.time < leg.end or leg.under_way):
            history[row.character_id].append((row.time, row.exempt))
    return {who: _rests(theirs, leg.end) for who, theirs in history.items()}


def _rests(history: list[tuple[int, str]], end: int) -> list[charts.Bar]:
    turns = [each for n, each in enumerate(history) if not n or history[n - 1][1] != each[1]]
    ends = [*(time for time, _ in turns[1:]), end]
    return [
        charts.Bar("rest", 0, start, until, "no checks", "–", f"Does not check ({reason})")
        for (start, reason), until in zip(turns, ends, strict=True)
        if reason
    ]


def _roll_call(
    visibility: Visibility,
    crew: list[tuple[VisibleCharacter, list[BoutSpan], list[charts.Bar]]],
    moment: int,
) -> list[tuple[str, str]]:
    groups: dict[str, list[str]] = {
        name: [] for name in (jump.OUT, jump.IMPAIRED, jump.FIT, "not checking", "not yet known")
    }
    for visible, theirs, rests in crew:
        bout = spans.worst(theirs, "jump", moment)
        if moment > visibility.state.clock and not visible.time_left:
            group = "not yet known"
        elif bout and bout.level > 1:
            group = visibility.state.rules.fitness_at(bout.level)
        elif any(rest.start <= moment < rest.end for rest in rests):
            group = "not checking"
        else:
            group = jump.IMPAIRED if spans.worst(theirs, "void", moment) else jump.FIT
        groups[group].append(visible.name)
    return [(group, listed(names, paging.CROWD)) for group, names in groups.items() if names]


def _lengths(visibility: Visibility, leg: JumpState) -> list[Lengths]:
    events = Event.objects.filter(
        ship_id=leg.ship_id,
        jump_number=leg.number,
        kind__in=Event.PHASES,
        id__lte=visibility.state.head,
    ).in_bulk()
    checks = check_records(Check.objects.filter(occasion__in=events).as_of(visibility.state.head))
    found = []
    for pk, event in sorted(events.items()):
        result = results.findings(visibility, (c for c in checks if c.occasion == pk), paging.CROWD)
        lanes = [
            Lane(each.who, charts.duration(each.seconds, each.ailment.style, words), words)
            for each in result.results
            if each.seconds is not None and (words := f"{each.ailment.label} {each.lasts}")
        ]
        title = (
            f"{event.get_kind_display().capitalize()}, {visibility.state.rules.date(event.time)}"
        )
        found += [Lengths(title, lanes, result.more_results)] * bool(lanes)
    return found
