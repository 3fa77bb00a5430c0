"""Checks as read-only tuples. A report can need thousands, and models cost far more."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import Check


class CheckRecord(NamedTuple):
    """A row of the Check model, which says what each field means."""

    id: int
    event_id: int
    character_id: int
    occasion: int
    track: str
    time: int
    target: int
    stat: int | None
    dice_count: int | None
    dm: int
    easier: int
    level_before: int
    left_before: int
    dice: str
    by_player: str
    by_a_friend: bool
    friend_id: int | None
    missed_roll: bool
    outcome: str
    ruled: bool
    margin: int | None
    level: int | None
    seconds: int | None
    wording: str
    score_after: int | None
    void_checks: int | None


def check_records(checks: QuerySet[Check]) -> list[CheckRecord]:
    """In log order, which is the order of their ids."""
    return sorted(map(CheckRecord._make, checks.values_list(*CheckRecord._fields)))


def versions(checks: Iterable[CheckRecord]) -> Iterable[list[CheckRecord]]:
    """From rows in log order, each check with its corrections. The last of them stands."""
    by_check = defaultdict(list)
    for check in checks:
        by_check[check.occasion, check.character_id, check.track].append(check)
    return by_check.values()
