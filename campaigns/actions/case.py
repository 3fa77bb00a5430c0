"""What is on record of one person in one check, as a correction needs it."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Bout, Campaign, Check, Event, ScoreChange, Track
from campaigns.state import Person, rolls, state_of
from rules import jump
from rules.dice import Roll
from rules.table import TableRules


@dataclass(frozen=True)
class Case:
    """One person's part in one crew check, and what can still be changed in it."""

    campaign: Campaign
    event: Event
    person: Person

    @cached_property
    def rules(self) -> TableRules:
        return state_of(self.campaign, self.event.pk).rules

    @cached_property
    def _since(self) -> list[Check]:
        checks = Check.objects.as_of(self.campaign.head).filter(character=self.person.id)
        # The track and the event add nothing, except that the index can then skip their past.
        recent = checks.filter(track__in=Track.values, event_id__gte=self.event.pk)
        return list(recent.filter(occasion__gte=self.event.pk))

    @cached_property
    def versions(self) -> dict[str, Check]:
        """Each track's latest row, even one that took them out of the check."""
        return {check.track: check for check in self._since if check.occasion == self.event.pk}

    @cached_property
    def checks(self) -> dict[str, Check]:
        return {track: row for track, row in self.versions.items() if row.outcome != "removed"}

    @cached_property
    def bouts(self) -> list[Bout]:
        bouts = Bout.objects.filter(character=self.person.id, horizon__gte=self.event.time)
        return [bout for bout in bouts if bout.event_id <= self.campaign.head]

    @cached_property
    def open_tracks(self) -> list[str]:
        """The tracks that no later event has touched."""
        pk = self.event.pk
        touched = {bout.track for bout in self.bouts if bout.occasion > pk}
        for later in (check for check in self._since if check.occasion > pk):
            # A pass touches nothing, unless it used the score or might have cured the bout.
            in_reach = later.time < self.event.time + jump.LONGEST
            if later.track == "void" or (later.outcome == "critical_success" and in_reach):
                touched.add(later.track)
        ledger = ScoreChange.objects.as_of(self.campaign.head).filter(character=self.person.id)
        if "void" in self.checks and ledger.filter(event_id__gt=pk, occasion__gt=pk).exists():
            touched.add("void")
        tracks = self.rules.tracks(Event.PHASES[self.event.kind])
        return [track for track in tracks if track not in touched]

    @cached_property
    def person_then(self) -> Person:
        """The person, with the stat, DM and dice count that the check used."""
        rows = [row for row in self._since if row.occasion == self.event.pk]
        if not rows:
            return self.person
        if (old := self.versions.get("jump")) is None:
            then = state_of(self.campaign, rows[-1].event_id).people[self.person.id]
            return self.person._replace(stat=then.stat)
        first = next(row for row in rows if row.track == "jump")
        then = state_of(self.campaign, first.event_id).people[self.person.id]
        return self.person._replace(stat=old.target, dm=old.dm, dice_count=then.dice_count)

    def easier(self, track: str) -> int:
        """Their modifier; for someone new to the check, the one that most of the crew had."""
        if track in self.versions:
            return self.versions[track].easier
        others = Check.objects.filter(event=self.event, track=track)
        modifiers = list(others.values_list("easier", flat=True))
        usual = max(set(modifiers), key=modifiers.count, default=0)
        return usual if modifiers.count(usual) > max(len(modifiers) / 2, 1) else 0

    def kept_dice(self, track: str) -> dict[str, Roll]:
        return rolls.kept(self.versions[track].dice) if track in self.versions else {}
