"""The changes of someone's Void score, with corrections folded in so that they still add up."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.models import Event, ScoreChange
from campaigns.state.visibility import Visibility

Reason = ScoreChange.Reason
STARTS = (Reason.TYPED, *ScoreChange.DERIVED)


class Change(NamedTuple):
    event_id: int
    occasion: int
    reason: str
    change: int
    score: int | None
    void_checks: int  # How many Void checks they had made.
    dice: str
    late: bool = False  # It belongs to an earlier check than the change before it.

    @property
    def stands_beside_check(self) -> bool:
        return self.reason == Reason.FAILURE and not self.late


# Each field is a column of ScoreChange, except the last.
_COLUMNS = Change._fields[:-1]


def since(people: Collection[int], event: int, head: int) -> dict[int, list[Change]]:
    """Their changes from an event on, by the person's id."""
    rows = ScoreChange.objects.filter(character__in=people, event_id__gte=event).as_of(head)
    by_person = defaultdict(list)
    for person_id, *columns in rows.values_list("character_id", *_COLUMNS):
        by_person[person_id].append(Change(*columns))
    return {person_id: _in_force(changes) for person_id, changes in by_person.items()}


def _in_force(changes: list[Change]) -> list[Change]:
    """Oldest first, without a failure that was corrected or the row that gave it back."""
    last_event = {change.occasion: change.event_id for change in changes}
    kept = []
    dropped: Counter[int] = Counter()  # By occasion.
    for change in changes:
        corrected = last_event[change.occasion] > change.event_id
        gives_back = change.reason == Reason.CORRECTION and change.score is not None
        if gives_back or (corrected and change.reason == Reason.FAILURE):
            dropped[change.occasion] += change.change
        else:
            net = change.change + dropped.pop(change.occasion, 0)
            kept.append(change._replace(change=net))
    return _in_order(kept)


def _in_order(changes: list[Change]) -> list[Change]:
    """Mark as `late` a change that was written after those of a later event, keeping its place."""
    ordered: list[Change] = []
    for change in changes:
        if ordered and change.occasion < ordered[-1].occasion:
            ordered.append(change._replace(occasion=ordered[-1].occasion, late=True))
        else:
            ordered.append(change)
    return ordered


def since_the_start(person_id: int, head: int) -> list[Change]:
    """Their starting score and each move since. Decay has a floor, so these are few."""
    rows = _theirs(person_id, head).exclude(reason=Reason.FAILURE, change=0)
    changes = _in_force([Change(*row) for row in rows.values_list(*_COLUMNS)])
    starts = [index for index, change in enumerate(changes) if change.reason in STARTS]
    return changes[max(starts, default=0) :]


def failures_at_the_floor(person_id: int, start: Change, head: int) -> int:
    """How many uncorrected failures since `start` cost nothing, the score being at its floor."""
    theirs = _theirs(person_id, head).filter(event_id__gte=start.event_id)
    later = theirs.filter(occasion=OuterRef("occasion"), event_id__gt=OuterRef("event_id"))
    # Few checks were corrected, and only those need the search for a later row, which is slow.
    corrected = theirs.filter(event_id__gt=F("occasion")).values("occasion")
    stands = ~Q(occasion__in=corrected) | ~Exists(later)
    return theirs.filter(stands, reason=Reason.FAILURE, change=0).count()


def starting_scores(people: Collection[int], head: int) -> dict[int, int]:
    """Each person's starting score, by id. If it was set more than once, the last one counts."""
    starts = ScoreChange.objects.filter(character__in=people, reason__in=STARTS).as_of(head)
    return {who: score for who, score in starts.values_list("character_id", "score") if score}


def reasons_for(visibility: Visibility, changes: list[Change]) -> list[tuple[str, int]]:
    """For each change, its event's note (blank if the viewer may not read it) and time."""
    events = Event.objects.in_bulk([change.occasion for change in changes])
    return [
        (visibility.note(events[each.occasion]), events[each.occasion].time) for each in changes
    ]


def _theirs(person_id: int, head: int) -> QuerySet[ScoreChange]:
    return ScoreChange.objects.filter(character=person_id).as_of(head)
