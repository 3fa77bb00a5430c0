"""How someone's Void score has fallen over their whole career, and how it will go on."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from campaigns.choices import Track
from campaigns.history import ledger
from campaigns.state import CharacterState
from campaigns.state.rolls import signed
from campaigns.state.visibility import Visibility
from rules import odds, void

PACE_JUMPS = 10
FORECAST_JUMPS = 25
FARTHEST = 1000
MILESTONES = (50, 25, 10)


class Outlook(NamedTuple):
    """The 10th, 50th and 90th percentiles of a future score."""

    low: int
    median: int
    high: int


class Forecast(NamedTuple):
    ahead: list[Outlook]  # After 0, 1, 2... more jumps.
    heading: str
    milestone: str


class ScoreHistory(NamedTuple):
    changes: list[ledger.Change]
    jumps: int
    unseen: int  # How many of the jumps came before the log began, and were rolled all at once.
    trend: str
    account: str  # The sum that leads from the starting score to today's.
    forecast: Forecast


def decay(visibility: Visibility, person: CharacterState, score: int) -> ScoreHistory:
    state = visibility.state
    changes = ledger.since_the_start(person.id, state.head)
    start = changes[0].score or score
    unseen = 0
    if any(change.reason == ledger.Reason.AGED for change in changes):
        unseen = person.jumps_before
    jumps = unseen + person.void_checks
    costless = ledger.failures_at_the_floor(person.id, changes[0], state.head)
    return ScoreHistory(
        changes=changes,
        jumps=jumps,
        unseen=unseen,
        trend=_trend(start, score, jumps),
        account=_account(start, changes[1:], costless, score),
        forecast=forecast(score, state.rules.decay, visibility.lasting_easier(person, Track.VOID)),
    )


@lru_cache(maxsize=512)
def forecast(score: int, rule: void.Decay, bonus: int = 0) -> Forecast:
    spreads = odds.void_forecast(score=score, jumps=FORECAST_JUMPS, decay=rule, bonus=bonus)
    ahead = [Outlook(*odds.percentiles(spread, 0.1, 0.5, 0.9)) for spread in spreads]
    if rule.after_failure(score) == score:
        milestone = f"It stays at {score}: under these rules it decays no further."
        return Forecast(ahead, "not falling", milestone)
    soon = ahead[PACE_JUMPS].median
    heading = f"↘ about {soon} in {PACE_JUMPS} jumps" if soon < score else "hardly falling"
    return Forecast(ahead, heading, _milestone(score, rule, bonus))


def _milestone(score: int, rule: void.Decay, bonus: int) -> str:
    under = rule.floor + 1
    where = f"down to {rule.floor}"
    for mark in MILESTONES:
        if rule.floor < mark <= score:
            under = mark
            where = f"under {mark}"
            break
    for jumps, spread in enumerate(islice(odds.void_futures(score, rule, bonus), FARTHEST)):
        if sum(chance for each, chance in spread.items() if each < under) > 0.5:
            return f"Probably {where} in {jumps} jump{pluralize(jumps)}."
    return f"Probably not {where} for {FARTHEST:,} jumps or more."


def _trend(start: int, score: int, jumps: int) -> str:
    span = "since the start"
    if jumps:
        span = f"in {jumps:,} jump{pluralize(jumps)}"
    if score < start:
        return f"Down {start - score} {span}"
    if score > start:
        return f"Up {score - start} {span}"
    return f"Unchanged {span}"


def _account(start: int, changes: list[ledger.Change], costless: int, score: int) -> str:
    parts = [f"Started at {start}"]
    for change in changes:
        if change.reason == ledger.Reason.AGED:
            parts.append(f"{signed(change.change)} for earlier jumps")
    names = {ledger.Reason.FAILURE: "failed check", ledger.Reason.ADJUSTMENT: "adjustment"}
    for reason, name in names.items():
        amounts = [change.change for change in changes if change.reason == reason]
        if reason == ledger.Reason.FAILURE:
            amounts += [0] * costless
        if amounts:
            count = len(amounts)
            parts.append(f"{signed(sum(amounts))} for {count} {name}{pluralize(count)}")
    if len(parts) == 1:
        return f"It started at {start}, and has not moved."
    return f"{', '.join(parts)}: {score} today."
