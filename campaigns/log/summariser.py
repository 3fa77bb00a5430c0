"""Outcomes as plain sentences. Passengers and a large crew are counted, and the rest named."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaigns.choices import Track
from campaigns.history.entry import Move
from campaigns.history.outcomes import Outcome
from campaigns.state.tally import LARGE_CREW
from campaigns.state.visibility import Group, VisibleCharacter
from campaigns.wording.lists import head_count, listed
from rules import jump
from rules.table import TableRules

MOST_NAMED = 8
MOST_REMARKS = 8
CROWD_NOUNS = {Group.CREW: ("crew member", "crew"), Group.PASSENGERS: ("passenger", "passengers")}
RECOVERS = ("recovers", "recover", "recovered")
SHAKES_OFF_THE_VOID = ("shakes off the Void", "shake off the Void", "shook off the Void")

# The groups that are counted rather than named, with how many of each faced a check.
Crowds = dict[Group, int]


@dataclass(frozen=True)
class Summariser:
    """Writes sentences from outcomes alone, so it is safe for players and referee alike."""

    rules: TableRules
    names_everyone: bool = False

    def crowds_at(self, outcomes: Iterable[Outcome], present: Iterable[VisibleCharacter]) -> Crowds:
        return self._crowds([*present, *(outcome.who for outcome in outcomes)])

    def counts(
        self, outcomes: Sequence[Outcome], crowds: Crowds, *, past: bool = False
    ) -> list[str]:
        """How many of each crowd fell ill."""
        sentences = []
        for group, size in crowds.items():
            sick = [each for each in outcomes if each.level and each.who.group == group]
            if sick:
                sentences.append(self._crowd_falls_ill(group, size, sick, past))
        return sentences

    def comings_and_goings(
        self,
        movers: Mapping[Move, Sequence[VisibleCharacter]],
        remarks: Iterable[tuple[VisibleCharacter, str]],
    ) -> list[str]:
        sentences = [f"{move.words}: {self.people(who)}." for move, who in movers.items() if who]
        alike = defaultdict(list)
        for who, remark in remarks:
            alike[remark].append(who)
        shown = list(alike)
        if not self.names_everyone:
            shown = shown[:MOST_REMARKS]
        sentences += [f"{self.people(alike[remark])}: {remark}." for remark in shown]
        if len(shown) < len(alike):
            sentences.append("The rest is in the log, under “Every roll”.")
        return sentences

    def recoveries(self, outcomes: Sequence[Outcome], *, past: bool = False) -> list[str]:
        sentences = []
        for track in Track.values:
            people = [outcome.who for outcome in outcomes if outcome.track == track]
            if not people:
                continue
            verbs = RECOVERS
            if track == Track.VOID and self.rules.jump_sickness:
                verbs = SHAKES_OFF_THE_VOID
            if past:
                sentences.append(f"{self.people(people)} {verbs[2]}.")
            else:
                sentences.append(
                    f"{self.people(people)} {verbs[len({who.uid for who in people}) > 1]}."
                )
        return sentences

    def people(self, people: Sequence[VisibleCharacter]) -> str:
        """Such as "Kiera, Oskar and 3 passengers"."""
        crowds = self._crowds(people)
        named = sorted((who for who in people if who.group not in crowds), key=_party_first)
        words = list({who.uid: who.name for who in named}.values())
        if len(words) > MOST_NAMED + 1 and not self.names_everyone:
            words = [*words[:MOST_NAMED], f"{len(words) - MOST_NAMED:,} others"]
        words += [_count(group, size) for group, size in crowds.items()]
        return listed(words)

    def _crowds(self, people: Iterable[VisibleCharacter]) -> Crowds:
        if self.names_everyone:
            return {}
        sizes = Counter({who.uid: who.group for who in people}.values())
        crowds = {}
        if sizes[Group.CREW] > LARGE_CREW:
            crowds[Group.CREW] = sizes[Group.CREW]
        if sizes[Group.PASSENGERS]:
            crowds[Group.PASSENGERS] = sizes[Group.PASSENGERS]
        return crowds

    def surprises(self, outcomes: Iterable[Outcome]) -> list[str]:
        """Explain each failure that shortened a bout, which would otherwise look like a bug."""
        brief = self.rules.calendar.format_brief
        sentences = []
        for outcome in outcomes:
            if not (outcome.level and outcome.check) or outcome.seconds is None:
                continue
            if outcome.seconds < outcome.check.left_before:
                # Its whole length, because this is still read after the clock has moved.
                length = f"{brief(outcome.seconds)} long" if outcome.seconds else "over at once"
                sentences.append(
                    f"{outcome.who.name} failed while still ill, so a new bout replaces the "
                    f"{brief(outcome.check.left_before)} that were left. It is {length}."
                )
        return sentences

    def _crowd_falls_ill(self, group: Group, size: int, sick: Sequence[Outcome], past: bool) -> str:
        ill = len({outcome.who.uid for outcome in sick})
        out = len({outcome.who.uid for outcome in sick if self._puts_out_of_action(outcome)})
        subject = f"{ill:,} of {_count(group, size)}"
        if size == ill:
            subject = _count(group, size)
        if past:
            words = f"{subject} fell ill"
        elif ill == 1:
            words = f"{subject} falls ill"
        else:
            words = f"{subject} fall ill"
        if not out:
            return f"{words}."
        if ill > 1:
            return f"{words}, {out:,} of them out of action."
        if past:
            return f"{words}, and was out of action."
        return f"{words}, and is out of action."

    def _puts_out_of_action(self, outcome: Outcome) -> bool:
        if outcome.track != Track.JUMP or outcome.is_momentary:
            return False
        return self.rules.fitness_at(outcome.level) == jump.OUT


def _count(group: Group, size: int) -> str:
    return head_count(size, *CROWD_NOUNS[group])


def _party_first(who: VisibleCharacter) -> bool:
    return not who.is_pc
