"""One person's stored check, with what a correction needs to know about it."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from campaigns.choices import Track
from campaigns.models import Bout, Check, Event, Modifier, ScoreChange
from campaigns.state import CampaignState, CharacterState, modifiers, rolls
from campaigns.state.checks import CheckRecord, check_records, versions
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


@dataclass(frozen=True)
class RecordedCheck:
    """One person's part in one crew check, and what can still be changed in it."""

    state: CampaignState
    event: Event
    person: CharacterState

    def refreshed(self, state: CampaignState) -> "RecordedCheck":
        """The same check, read again if the log has changed."""
        if state.head == self.state.head:
            return self
        return RecordedCheck(state, self.event, state.people[self.person.id])

    @cached_property
    def rules(self) -> TableRules:
        return self.state.setup.rules_at(self.event.pk)

    @cached_property
    def _latest_rows(self) -> list[CheckRecord]:
        """This check and their later ones, each as it was last corrected."""
        rows = Check.objects.made_since([self.person.id], self.event.pk, self.state.head)
        return [corrections[-1] for corrections in versions(check_records(rows))]

    @cached_property
    def versions(self) -> dict[str, CheckRecord]:
        """Each track's latest row, even one that took them out of the check."""
        return {row.track: row for row in self._latest_rows if row.occasion == self.event.pk}

    @cached_property
    def checks(self) -> dict[str, CheckRecord]:
        return {
            track: row
            for track, row in self.versions.items()
            if row.outcome != Check.Outcome.REMOVED
        }

    @cached_property
    def bouts(self) -> list[Bout]:
        """Their bout rows that could matter at or after this check, oldest first."""
        bouts = Bout.objects.filter(character=self.person.id).reaching(self.event.time)
        in_force = (bout for bout in bouts if bout.event_id <= self.state.head)
        return sorted(in_force, key=attrgetter("id"))

    @cached_property
    def open_tracks(self) -> list[str]:
        """The tracks that can still be corrected, because no later event depends on them."""
        return self._untouched_tracks(ignoring=set())

    @cached_property
    def whole_jump(self) -> list["RecordedCheck"]:
        """This check and their others in the same jump, oldest first."""
        theirs = []
        of_jump = Event.objects.of_jump(self.event.ship_id, self.event.jump_number)
        for event in of_jump.crew_checks().as_of(self.state.head):
            if event == self.event:
                theirs.append(self)
            elif (other := RecordedCheck(self.state, event, self.person)).checks:
                theirs.append(other)
        return theirs

    @cached_property
    def correctable_tracks(self) -> dict[int, list[str]]:
        """For each check of the jump, by event, the tracks on which a wrong stat can be corrected.

        The jump's own later checks are no obstacle, because they are judged again too.
        """
        own_checks = {recorded.event.pk for recorded in self.whole_jump}
        closed: set[str] = set()
        correctable = {}
        for recorded in reversed(self.whole_jump):
            untouched = recorded._untouched_tracks(ignoring=own_checks)
            closed |= recorded.checks.keys() - untouched
            correctable[recorded.event.pk] = [track for track in untouched if track not in closed]
        return correctable

    @cached_property
    def person_then(self) -> CharacterState:
        """The person, with the stat, DM and dice count that the check was last judged with."""
        then = self.person
        on_jump = self.versions.get(Track.JUMP)
        on_void = self.versions.get(Track.VOID)
        if on_jump:
            then = then._replace(stat=on_jump.target, dm=on_jump.dm, dice_count=on_jump.dice_count)
        # Once a bout has been treated, a corrected stat reaches only the Void check.
        if on_void and (on_jump is None or on_void.event_id > on_jump.event_id):
            judged = self.state.as_of(on_void.event_id).people[self.person.id]
            then = then._replace(stat=judged.stat, dice_count=judged.dice_count)
            if on_void.stat is not None:
                then = then._replace(stat=on_void.stat)
        return then

    def easier(self, track: str) -> int:
        """Their total modifier. If they are new to the check, the one that applied at the time."""
        if track in self.versions:
            return self.versions[track].easier
        return modifiers.easier(self.rules, self.modifiers_then, track, self.event.spec.phase)

    @cached_property
    def modifiers_then(self) -> list[Modifier]:
        in_force = self.state.as_of(self.event.pk - 1).setup.modifiers
        return modifiers.of_person(in_force, self.person.moved(self.event.ship_id))

    def kept_dice(self, track: str) -> dict[str, Roll]:
        if track not in self.versions:
            return {}
        return rolls.with_spares(self.versions[track].dice)

    def _untouched_tracks(self, ignoring: Set[int]) -> list[str]:
        def is_later(row: Bout | CheckRecord) -> bool:
            return row.occasion > self.event.pk and row.occasion not in ignoring

        touched = set()
        latest_bouts = {(bout.occasion, bout.track): bout for bout in self.bouts}
        for bout in filter(is_later, latest_bouts.values()):
            if bout.cause != Bout.Cause.WITHDRAWN:
                touched.add(bout.track)
        for check in filter(is_later, self._latest_rows):
            if self._depends_on_this(check):
                touched.add(check.track)
        if Track.VOID in self.checks and self._score_changed_since():
            touched.add(Track.VOID)
        tracks = self.rules.tracks(self.event.spec.phase)
        return [track for track in tracks if track not in touched]

    def _depends_on_this(self, later: CheckRecord) -> bool:
        """Even without a bout, a check matters if it used the score or might have been a cure."""
        if later.outcome == Check.Outcome.REMOVED:
            return False
        if later.track == Track.VOID:
            return True
        within_longest_bout = later.time < self.event.time + jump.LONGEST
        return later.outcome == Check.Outcome.CRITICAL_SUCCESS and within_longest_bout

    def _score_changed_since(self) -> bool:
        theirs = ScoreChange.objects.filter(character=self.person.id).as_of(self.state.head)
        return theirs.filter(event_id__gt=self.event.pk, occasion__gt=self.event.pk).exists()
