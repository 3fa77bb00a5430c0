"""The changes of someone's Void score, with corrections folded in so that they still add up."""

from typing import NamedTuple

from campaigns.models import ScoreChange
from campaigns.models.log import LogQuerySet

Reason = ScoreChange.Reason
STARTS = (Reason.TYPED, *ScoreChange.DERIVED)


class Change(NamedTuple):
    event_id: int
    occasion: int
    reason: str
    change: int
    score: int | None
    career: int  # How many Void checks they had made.
    dice: str


def in_force(rows: LogQuerySet[ScoreChange], head: int) -> list[Change]:
    """Oldest first, without a failure that was corrected or the row that gave it back."""
    changes = [Change._make(row) for row in rows.as_of(head).values_list(*Change._fields)]
    last_event = {change.occasion: change.event_id for change in changes}
    kept = []
    dropped = 0
    for change in changes:
        corrected = last_event[change.occasion] > change.event_id
        gives_back = change.reason == Reason.CORRECTION and change.score is not None
        if gives_back or (corrected and change.reason == Reason.FAILURE):
            dropped += change.change
        else:
            kept.append(change._replace(change=change.change + dropped))
            dropped = 0
    return kept


def since_the_start(person_id: int, head: int) -> list[Change]:
    """Their starting score and each move since. Decay has a floor, so these are few."""
    rows = ScoreChange.objects.filter(character=person_id)
    changes = in_force(rows.exclude(reason=Reason.FAILURE, change=0), head)
    starts = [index for index, change in enumerate(changes) if change.reason in STARTS]
    return changes[max(starts, default=0) :]


def score_before(person_id: int, event: int, head: int) -> int | None:
    """Their score going into an event, with later corrections of earlier checks applied."""
    rows = ScoreChange.objects.filter(character=person_id, occasion__lt=event).as_of(head)
    return rows.values_list("score", flat=True).last()
