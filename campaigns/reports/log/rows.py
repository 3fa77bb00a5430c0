"""The rows behind a stretch of the log. Each table is read once, and only if it is needed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from campaigns.models import (
    Bout,
    CharacterRevision,
    Check,
    Event,
    Jump,
    LogRow,
    RulesRevision,
    ScoreChange,
    ShipRevision,
)
from campaigns.models.log import LogQuerySet
from campaigns.reports.log.selection import Selection
from campaigns.state import CampaignState, CheckRecord, check_records

LogRowT = TypeVar("LogRowT", bound=LogRow)


class Rows:
    def __init__(self, selection: Selection, state: CampaignState) -> None:
        self.selection, self.state, self.head = selection, state, state.head
        self.events: list[Event] = list(selection.events())

    @cached_property
    def checks(self) -> Mapping[int, list[CheckRecord]]:
        """By occasion, with every correction that the viewer can know of."""
        earliest = min(event.corrects or event.pk for event in self.events)
        occasions = replace(self.selection, first=earliest).events()
        checks = Check.objects.filter(occasion__in=occasions.values("id"))
        if self.selection.person_id:
            checks = checks.filter(character=self.selection.person_id)
        by_occasion = defaultdict(list)
        for check in check_records(checks):
            if check.event_id <= self.head:
                by_occasion[check.occasion].append(check)
        return by_occasion

    @cached_property
    def jumps(self) -> Mapping[int, list[Jump]]:
        return self._by_event(Jump.objects.all())

    @cached_property
    def revisions(self) -> Mapping[int, list[CharacterRevision]]:
        return self._by_event(CharacterRevision.objects.all())

    @cached_property
    def rulings(self) -> Mapping[int, list[Bout]]:
        return self._by_event(
            Bout.objects.filter(cause__in=(Bout.Cause.IMPOSED, Bout.Cause.TREATED))
        )

    @cached_property
    def scores(self) -> Mapping[int, list[ScoreChange]]:
        return self._by_event(ScoreChange.objects.exclude(reason=ScoreChange.Reason.FAILURE))

    @cached_property
    def ships(self) -> Mapping[int, list[ShipRevision]]:
        return self._by_event(ShipRevision.objects.all())

    @cached_property
    def rules(self) -> list[RulesRevision]:
        return list(
            RulesRevision.objects.filter(campaign=self.selection.campaign_id).as_of(self.head)
        )

    def ship_before(self, person_id: int, event: int) -> int | None:
        """Where someone was just before an event."""
        moves = self._moves.get(person_id, [])
        if earlier := [row for row in moves if row.event_id < event]:
            return earlier[-1].ship_id
        unmoved = not moves and self.selection.last >= self.head
        person = (self.state if unmoved else self._at_first).people.get(person_id)
        return person.ship_id if person else None

    @cached_property
    def _at_first(self) -> CampaignState:
        return CampaignState(self.selection.campaign_id, self.selection.first - 1)

    @cached_property
    def _moves(self) -> Mapping[int, list[CharacterRevision]]:
        moves = defaultdict(list)
        for rows in self.revisions.values():
            for row in rows:
                moves[row.character_id].append(row)
        return moves

    def _by_event(self, rows: LogQuerySet[LogRowT]) -> Mapping[int, list[LogRowT]]:
        selection, grouped = self.selection, defaultdict(list)
        for row in rows.between(selection.campaign_id, selection.first, selection.last):
            grouped[row.event_id].append(row)
        return grouped
