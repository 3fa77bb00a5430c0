"""The models' named queries.

Some leave their rows unordered on purpose. Asked to sort, a database may prefer the index of ids,
and read the whole history.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Self, TypeVar

from django.db import models
from django.db.models import F, OuterRef, Q, Subquery

from campaigns.event_kinds import CREW_CHECKS, JUMP_STARTS, EventKind

if TYPE_CHECKING:
    from campaigns.models import (  # noqa: F401
        Bout,
        Campaign,
        Character,
        Check,
        Event,
        Modifier,
        PlannedPort,
    )

RowT = TypeVar("RowT", bound=models.Model)
IS_A_CORRECTION = Q(event_id__gt=F("occasion"))
# The Bout rows that can shorten or withdraw an earlier bout.
OVERRULES = ~Q(cause="check") | IS_A_CORRECTION


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def owned_by(self, user_id: int) -> Self:
        """Leaves out campaigns that are being restored or deleted, whose head is 0."""
        return self.filter(owner_id=user_id, head__gt=0)

    def shared_by(self, code: str) -> Self:
        return self.filter(code=code, link_on=True, in_bin=False)


class CharacterQuerySet(models.QuerySet["Character"]):
    def as_of(self, campaign_id: int, event: int) -> Self:
        return self.filter(campaign_id=campaign_id, event_id__lte=event)

    def without_former_passengers(self, event: int) -> Self:
        """An optimisation only: a few remain, as after an undo. See ashore.py."""
        return self.filter(Q(ashore_since=None) | Q(ashore_since__gt=event))


class PlannedPortQuerySet(models.QuerySet["PlannedPort"]):
    def ahead(self, event: int) -> Self:
        is_there = Q(copied_by=None) | Q(copied_by__lte=event)
        return self.filter(is_there, Q(taken_by=None) | Q(taken_by__gt=event)).order_by("id")


class EventQuerySet(models.QuerySet["Event"]):
    def as_of(self, event: int) -> Self:
        return self.filter(id__lte=event).order_by("id")

    def between(self, first: int, last: int) -> Self:
        return self.filter(id__range=(first, last)).order_by("id")

    def of_jump(self, ship_id: int | None, number: int | None) -> Self:
        return self.filter(ship_id=ship_id, jump_number=number)

    def crew_checks(self) -> Self:
        return self.filter(kind__in=CREW_CHECKS)

    def jump_starts(self) -> Self:
        return self.filter(kind__in=JUMP_STARTS)

    def action_starts(self) -> Self:
        return self.filter(joined=False)

    def port_calls(self, ship_id: int) -> Self:
        # With no jump number, the index of a ship's events passes over all of its jumps.
        return self.of_jump(ship_id, None).filter(kind=EventKind.PORT)


class LogQuerySet(models.QuerySet[RowT]):
    def as_of(self, event: int) -> Self:
        return self.filter(event_id__lte=event).order_by("event_id", "id")

    def between(self, campaign_id: int, first: int, last: int) -> Self:
        return self.as_of(last).filter(event_id__gte=first, event__campaign_id=campaign_id)

    def latest_value(self, column: str, *, per: str, as_of: int) -> Subquery:
        """For each row of an outer query, a column of the latest row whose `per` points to it."""
        rows = self.filter(event_id__lte=as_of, **{per: OuterRef("pk")})
        return Subquery(rows.order_by("-event_id", "-id").values(column)[:1])


class EndingQuerySet(LogQuerySet[RowT]):
    """For rows that last until the event in their `ended_by`."""

    def in_force(self, event: int) -> Self:
        return self.as_of(event).filter(Q(ended_by=None) | Q(ended_by__gt=event))


class ModifierQuerySet(EndingQuerySet["Modifier"]):
    def changed_at(self, event: int) -> Self:
        """The modifiers that this event added or ended."""
        return self.filter(Q(event=event) | Q(ended_by=event)).order_by("id")


class CheckQuerySet(LogQuerySet["Check"]):
    def made_since(self, people: Collection[int], event: int, head: int) -> Self:
        """Some people's checks from an event on, with their corrections."""
        # The track and event filters are redundant, but let the index skip older rows.
        return self.filter(
            character__in=people,
            track__in=("jump", "void"),
            event_id__gte=event,
            event_id__lte=head,
            occasion__gte=event,
        )

    def more_than_a_pass(self) -> Self:
        """Drop plain passes, except those of corrected people: the log shows what was replaced."""
        notable = Q(level__gt=0) | Q(level_before__gt=0)
        rolled_for = Q(by_a_friend=True) | Q(missed_roll=True)
        corrected = Q(character__in=self.filter(IS_A_CORRECTION).values("character"))
        return self.filter(notable | rolled_for | corrected)


class BoutQuerySet(LogQuerySet["Bout"]):
    def reaching(self, moment: int) -> Self:
        """The rows that can matter at a moment or after it."""
        return self.filter(horizon__gte=moment)

    def longest_of_each_level(self) -> "models.QuerySet[Bout, Any]":
        """Tuples of (track, level, seconds), for the longest row at each level."""
        levels = self.filter(level__gt=0).values_list("track", "level")
        return levels.annotate(seconds=models.Max(F("end") - F("start")))

    def deciding_level(self, level: int, min_seconds: int) -> Self:
        """Rows of a level and a minimum length, with any that could shorten or withdraw them."""
        return self.filter(Q(level=level, end__gte=F("start") + min_seconds) | OVERRULES)

    def deciding_treated(self) -> Self:
        """Rows of the bouts that were treated, with any that could shorten or withdraw them."""
        return self.filter(Q(origin__in=self.filter(cause="treated").values("origin")) | OVERRULES)

    def not_wholly_within(self, start: int, end: int) -> Self:
        """Without the rows that can matter only between two moments."""
        return self.exclude(start__gt=start, horizon__lt=end)
