"""A character's Void score: its history, its forecast and the ledger that explains it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.db.models import F
from django.utils.safestring import SafeString

from campaigns.charts import score as charts
from campaigns.models import Event, ScoreChange
from campaigns.reports.visibility import Visibility
from campaigns.state import CampaignState, CharacterState, ShipState, rolls
from campaigns.state.rolls import signed
from rules import odds, void

AHEAD, FARTHEST = 60, 1000
CHARTED, LEDGER_PAGE, SPARKLINE_JUMPS = 40, 15, 12
MILESTONES = (50, 25, 10)
MARKS = {"failure": "failed", "adjustment": "treated"}
REASONS = dict(ScoreChange.Reason.choices)


class Change(NamedTuple):
    event_id: int
    occasion: int
    reason: str
    change: int
    score: int | None
    career: int


class Line(NamedTuple):
    jump: str
    what: str
    note: str
    change: str
    score: int | None


class Decay(NamedTuple):
    chart: SafeString
    forecast: str
    outlook: list[tuple[int, charts.Outlook]]
    brought_forward: int | None
    ledger: list[Line]


def decay(
    visibility: Visibility, person: CharacterState, *, whole: bool, back: int | None = 0
) -> Decay | None:
    """`whole` charts the whole career; `back` counts ledger pages, and None gives them all."""
    if person.score is None:
        return None
    newest_first = (
        ScoreChange.objects.filter(character=person.id).as_of(visibility.state.head).reverse()
    )
    rows = newest_first.values_list(*Change._fields)
    history = [Change._make(row) for row in (rows if whole else rows[:CHARTED])][::-1]
    ahead, sentence = forecast(person.score, visibility.state.rules.decay)
    noted = newest_first.annotate(note=F("event__note"), public=F("event__note_public"))
    if back is not None:
        noted = noted[back * LEDGER_PAGE : (back + 1) * LEDGER_PAGE]
    page = list(noted)[::-1]
    corrected = {row.occasion: row.event_id for row in page}
    corrected |= {row.occasion: row.event_id for row in history}
    opening = (page[0].score or 0) - page[0].change if page else 0
    return Decay(
        chart=charts.history(_points(person, history), person.jumps_before + person.career, ahead),
        forecast=sentence,
        outlook=[(jumps, ahead[jumps]) for jumps in (10, 25, 50)],
        brought_forward=opening or None,
        ledger=[
            _line(person, row, visibility.note(row.note, row.public), corrected[row.occasion])
            for row in page
        ],
    )


@lru_cache(maxsize=512)
def forecast(score: int, rule: void.Decay) -> tuple[list[charts.Outlook], str]:
    spreads = odds.void_forecast(score=score, jumps=AHEAD, decay=rule)
    ahead = [charts.Outlook(*odds.percentiles(spread, 0.1, 0.5, 0.9)) for spread in spreads]
    if rule.after_failure(score) == score:
        return ahead, f"It stays at {score}: under these rules it decays no further."
    under = next((mark for mark in MILESTONES if rule.floor < mark <= score), rule.floor + 1)
    where = f"under {under}" if under in MILESTONES else f"down to {rule.floor}"
    for jumps, spread in enumerate(islice(odds.void_futures(score, rule), FARTHEST)):
        if sum(chance for each, chance in spread.items() if each < under) > 0.5:
            return ahead, f"Probably {where} in {jumps} jump{'s' * (jumps != 1)}."
    return ahead, f"Probably not {where} for {FARTHEST:,} jumps or more."


def sparklines(
    state: CampaignState, ship: ShipState, people: Sequence[CharacterState]
) -> dict[int, SafeString]:
    """Each scored person's last few jumps, from one query."""
    scored = [person for person in people if person.score is not None]
    recent: defaultdict[int, list[Change]] = defaultdict(list)
    if ship.last and scored:
        jumps = Event.objects.filter(
            ship_id=ship.id, jump_number__gt=ship.last.number - SPARKLINE_JUMPS
        )
        rows = ScoreChange.objects.filter(
            character__in=[person.id for person in scored],
            event_id__gte=jumps.order_by("jump_number", "id").values("id")[:1],
        )
        for _, who, *row in sorted(rows.values_list("id", "character_id", *Change._fields)):
            if row[0] <= state.head:
                recent[who].append(Change._make(row))
    return {person.id: _sparkline(person, recent[person.id]) for person in scored}


def _sparkline(person: CharacterState, changes: list[Change]) -> SafeString:
    now, points = person.jumps_before + person.career, _points(person, changes)
    start = now - min(person.career, SPARKLINE_JUMPS)
    before = (changes[0].score or 0) - changes[0].change if changes else 0
    if points[0].jump > start:
        points.insert(0, charts.Point(start, before or points[0].score))
    return charts.sparkline(points, now)


def _points(person: CharacterState, changes: Iterable[Change]) -> list[charts.Point]:
    """The score's path, leaving out what corrections superseded."""
    changes = list(changes)
    corrected = {change.occasion: change.event_id for change in changes}
    points = [
        charts.Point(
            person.jumps_before + change.career,
            change.score,
            MARKS.get(change.reason, ""),
            f"{REASONS[change.reason]}: {change.score}",
        )
        for change in changes
        if change.score and corrected[change.occasion] == change.event_id
    ]
    return points or [charts.Point(person.jumps_before + person.career, person.score or 0)]


def _line(person: CharacterState, row: ScoreChange, note: str, corrected_by: int) -> Line:
    what = REASONS[row.reason]
    if row.reason in ScoreChange.DERIVED and row.change != row.score:
        what = "Corrected: the starting score, worked out again"
    elif first := rolls.used(row.dice).get("first"):
        what += f", {rolls.describe(first)}"
    if row.reason == "failure" and corrected_by > row.event_id:
        what += " (corrected since)"
    jump, at_a_check = person.jumps_before + row.career, row.occasion != row.event_id
    when = str(jump) if row.reason == "failure" else f"{'before ' * (not at_a_check)}{jump + 1}"
    return Line(when, what, note, signed(row.change), row.score)
