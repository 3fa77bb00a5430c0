"""The rows behind a stretch of the log. Each table is read once, and only if it is needed."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, partial
from typing import TypeVar

from campaigns.history.selection import Selection
from campaigns.models import (
    Bout,
    Check,
    Event,
    Jump,
    LogRow,
    ScoreChange,
    ShipRevision,
    SquadronRevision,
)
from campaigns.models.querysets import LogQuerySet
from campaigns.state import CampaignState, CheckRecord, JumpState, check_records
from campaigns.state.revisions import Revision, revisions_at
from campaigns.state.setup import Setup
from campaigns.state.ships import load_jumps
from campaigns.state.stamps import Part

LogRowT = TypeVar("LogRowT", bound=LogRow)


class Rows:
    def __init__(
        self, state: CampaignState, selection: Selection, events: list[Event], every_roll: bool
    ) -> None:
        self.state = state
        self.selection = selection
        self.events = events
        self.every_roll = every_roll

    @cached_property
    def setup_at_start(self) -> Setup:
        """A Setup that has who was aboard which ship when the stretch began."""
        crew_changed = any(event.spec.describer == "roster" for event in self.events)
        if crew_changed or self.selection.last < self.state.head:
            return self.state.setup_at(self.selection.first - 1)
        return self.state.setup

    @cached_property
    def checks(self) -> Mapping[int, list[CheckRecord]]:
        """Checks and their corrections, by occasion. Plain passes may need `every_roll`."""
        aboard = [each for each in self.events if self.selection.ship_id in (None, each.ship_id)]
        occasions = {event.pk for event in aboard if event.spec.phase}
        occasions |= {event.corrects for event in self.events if event.corrects}
        if self.selection.last < self.state.head or self.selection.person_id or self.every_roll:
            rows = self._checks_at(occasions)
        else:  # The dashboard and the phones read the latest checks again after every action.
            key = ("notable checks", frozenset(occasions))
            rows = self.state.cached(key, partial(self._checks_at, occasions), Part.CHECKS)
        by_occasion = defaultdict(list)
        for check in rows:
            if check.event_id <= self.state.head:
                by_occasion[check.occasion].append(check)
        return by_occasion

    def _checks_at(self, occasions: set[int]) -> list[CheckRecord]:
        checks = Check.objects.filter(occasion__in=occasions)
        if self.selection.person_id:
            since = min(occasions, default=0)
            checks = checks.made_since([self.selection.person_id], since, self._last_correction())
        elif not self.every_roll:
            checks = checks.more_than_a_pass()
        return check_records(checks)

    def _last_correction(self) -> int:
        """The last event that can hold a check of this stretch, so that queries stop there."""
        last = self.selection.last
        corrections = self.state.events().filter(id__gt=last, corrects__lte=last)
        return corrections.values_list("id", flat=True).last() or last

    def leg(self, event: Event) -> JumpState:
        """The jump that an event is a step of, as it now stands."""
        latest = self.state.ships[event.ship_id or 0].last
        if latest and latest.number == event.jump_number:
            return latest
        return self._legs[event.ship_id, event.jump_number]

    @cached_property
    def _legs(self) -> Mapping[tuple[int | None, int | None], JumpState]:
        numbers = defaultdict(list)
        for event in self.events:
            if event.ship_id and event.jump_number:
                numbers[event.ship_id].append(event.jump_number)
        ranges = {ship_id: (min(made), max(made)) for ship_id, made in numbers.items()}
        legs = load_jumps(self.state.head, ranges).values()
        return {(leg.ship_id, leg.number): leg for leg in legs}

    @cached_property
    def jumps(self) -> Mapping[int, list[Jump]]:
        return self._by_event(Jump.objects.all())

    @cached_property
    def revisions(self) -> Mapping[int, list[Revision]]:
        events = [event.pk for event in self.events if self._may_revise(event)]
        by_event = defaultdict(list)
        for row in self.state.hidden_ships.revisions(revisions_at(events)):
            by_event[row.event_id].append(row)
        return by_event

    def _may_revise(self, event: Event) -> bool:
        if event.spec.phase:  # Personal DMs that were missing are rolled at a check.
            return self.state.setup.rules_at(event.pk).uses_dms
        return event.spec.describer in ("roster", "personal")

    @property
    def people_revised(self) -> set[int]:
        return {row.character_id for rows in self.revisions.values() for row in rows}

    @cached_property
    def rulings(self) -> Mapping[int, list[Bout]]:
        causes = (Bout.Cause.IMPOSED, Bout.Cause.TREATED)
        return self._by_event(Bout.objects.filter(cause__in=causes))

    @cached_property
    def scores(self) -> Mapping[int, list[ScoreChange]]:
        return self._by_event(ScoreChange.objects.exclude(reason=ScoreChange.Reason.FAILURE))

    @cached_property
    def ships(self) -> Mapping[int, list[ShipRevision]]:
        return self._by_event(ShipRevision.objects.all())

    @cached_property
    def squadrons(self) -> Mapping[int, list[SquadronRevision]]:
        return self._by_event(SquadronRevision.objects.all())

    def _by_event(self, rows: LogQuerySet[LogRowT]) -> Mapping[int, list[LogRowT]]:
        selection = self.selection
        grouped = defaultdict(list)
        for row in rows.between(selection.campaign_id, selection.first, selection.last):
            grouped[row.event_id].append(row)
        return grouped
