"""Outcomes as sentences that can be read aloud: the named by name, and the crowd as a count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from campaigns.models import Track
from campaigns.reports.board import LARGE_CREW
from campaigns.reports.changes import listed
from campaigns.reports.condition import severity_order
from campaigns.reports.log.entry import Outcome
from campaigns.reports.visibility import Group, VisibleCharacter
from rules import jump
from rules.table import TableRules

MOST_NAMED = 8
CROWD_NOUNS = {Group.CREW: ("crew member", "crew"), Group.PASSENGERS: ("passenger", "passengers")}
# Each usual symptom as it strikes one person, and several.
VERBS = {
    "Headache": ("has a headache", "have headaches"),
    "Dizziness": ("is dizzy", "are dizzy"),
    "Minor seizure": ("has a minor seizure", "have minor seizures"),
    "Vomiting": ("is vomiting", "are vomiting"),
    "Major seizure": ("has a major seizure", "have major seizures"),
    "Unconscious": ("falls unconscious", "fall unconscious"),
}
VOID_SICK = ("is Void-sick", "are Void-sick")


@dataclass(frozen=True)
class Narrator:
    rules: TableRules
    name: Callable[[VisibleCharacter], str]

    def check(self, outcomes: Sequence[Outcome]) -> list[str]:
        """A crew check, worst first."""
        crowds = _crowds(outcome.who for outcome in outcomes)
        named = [outcome for outcome in outcomes if outcome.who.group not in crowds]
        sentences = self.onsets(named)
        cured = [outcome.who for outcome in named if outcome.cured]
        if cured:
            sentences.append(self._sentence(cured, ("is well at once", "are well at once")))
        for group, size in crowds.items():
            theirs = [outcome for outcome in outcomes if outcome.who.group == group]
            sentences += self._crowd_falls_ill(group, size, theirs)
        return sentences

    def passes(self, outcomes: Sequence[Outcome]) -> list[str]:
        """What is left to say of those whom a check did not touch."""
        sentences = []
        on_jump = [outcome for outcome in outcomes if outcome.track == Track.JUMP]
        if on_jump and not any(outcome.level for outcome in on_jump):
            if any(outcome.level_before for outcome in on_jump):
                sentences.append("Nobody is any worse.")
            else:
                sentences.append("Nobody is jump-sick.")
        on_void = [outcome for outcome in outcomes if outcome.track == Track.VOID]
        unharmed = [outcome for outcome in on_void if not outcome.level]
        if unharmed and len(unharmed) == len(on_void):
            sentences.append("The Void brings a moment’s queasiness, and harms nobody.")
        elif unharmed:
            sentences.append("For the rest, the Void is only a moment’s queasiness.")
        return sentences

    def onsets(self, outcomes: Iterable[Outcome]) -> list[str]:
        """One sentence for all those with the same new symptom, worst first."""
        sick = [outcome for outcome in outcomes if outcome.level]
        sick.sort(key=self._worst_first)
        alike = defaultdict(list)
        for outcome in sick:
            alike[self._verbs(outcome)].append(outcome.who)
        sentences = [self._sentence(people, verbs) for verbs, people in alike.items()]
        return sentences + list(self._surprises(sick))

    def recoveries(self, outcomes: Sequence[Outcome]) -> list[str]:
        sentences = []
        for track in Track.values:
            people = [outcome.who for outcome in outcomes if outcome.track == track]
            verbs = ("recovers", "recover")
            if track == Track.VOID and self.rules.jump_sickness:
                verbs = ("shakes off the Void", "shake off the Void")
            if people:
                sentences.append(self._sentence(people, verbs, count_the_crowd=True))
        return sentences

    def treatment(self, outcomes: Sequence[Outcome]) -> list[str]:
        worst = max(outcomes, key=lambda outcome: outcome.level)
        name = self.name(worst.who)
        if not worst.level:
            return [f"{name} is treated, and it is over."]
        left = self.rules.calendar.format_brief(worst.seconds)
        return [f"{name} is treated: {self._symptom(worst)}, {left} left."]

    def people(self, people: Sequence[VisibleCharacter]) -> str:
        """Such as "Kiera, Oskar and 3 passengers"."""
        crowds = _crowds(people)
        named = sorted((who for who in people if who.group not in crowds), key=_party_first)
        words = list({who.uid: self.name(who) for who in named}.values())
        if len(words) > MOST_NAMED + 1:
            words = [*words[:MOST_NAMED], f"{len(words) - MOST_NAMED:,} others"]
        words += [_count(group, size) for group, size in crowds.items()]
        return listed(words)

    def _sentence(
        self,
        people: Sequence[VisibleCharacter],
        verbs: tuple[str, str],
        *,
        count_the_crowd: bool = False,
    ) -> str:
        if count_the_crowd:
            subject = self.people(people)
        else:
            subject = listed([self.name(who) for who in people], MOST_NAMED)
        singular, plural = verbs
        if len({who.uid for who in people}) == 1:
            return f"{subject} {singular}."
        return f"{subject} {plural}."

    def _verbs(self, outcome: Outcome) -> tuple[str, str]:
        if outcome.track == Track.VOID:
            return VOID_SICK
        words = outcome.wording or self.rules.symptom(outcome.level)
        if outcome.level_before == outcome.level:
            verbs = (f"is no better ({words.lower()})", f"are no better ({words.lower()})")
        elif 0 < outcome.level_before < outcome.level:
            verbs = (f"gets worse ({words.lower()})", f"get worse ({words.lower()})")
        else:
            verbs = VERBS.get(words, (f"falls ill ({words})", f"fall ill ({words})"))
        if outcome.seconds:
            return verbs
        return f"{verbs[0]}, but only for a moment", f"{verbs[1]}, but only for a moment"

    def _surprises(self, sick: Iterable[Outcome]) -> Iterator[str]:
        """Failing can shorten a bout. That looks like a fault, so it is explained."""
        brief = self.rules.calendar.format_brief
        for outcome in sick:
            if outcome.seconds < outcome.seconds_before:
                yield (
                    f"A failure rolls a new length, so {self.name(outcome.who)} will be well in "
                    f"{brief(outcome.seconds)} instead of {brief(outcome.seconds_before)}."
                )

    def _crowd_falls_ill(self, group: Group, size: int, outcomes: Sequence[Outcome]) -> list[str]:
        ill = {outcome.who.uid for outcome in outcomes if outcome.level}
        if not ill:
            return []
        out = sum(map(self._puts_out_of_action, outcomes))
        if size == 1:
            words = f"The {CROWD_NOUNS[group][0]} falls ill"
        elif len(ill) == 1:
            words = f"1 of {_count(group, size)} falls ill"
        else:
            words = f"{len(ill):,} of {_count(group, size)} fall ill"
        if out and len(ill) == 1:
            return [f"{words}, and is out of action."]
        if out:
            return [f"{words}, {out:,} of them out of action."]
        return [f"{words}."]

    def _puts_out_of_action(self, outcome: Outcome) -> bool:
        if outcome.track != Track.JUMP or not outcome.level or not outcome.seconds:
            return False
        return self.rules.fitness_at(outcome.level) == jump.OUT

    def _worst_first(self, outcome: Outcome) -> tuple[object, ...]:
        severity = severity_order(self.rules, outcome.track, outcome.level)
        return not outcome.seconds, severity, _party_first(outcome.who)

    def _symptom(self, outcome: Outcome) -> str:
        if outcome.track == Track.VOID:
            return f"Void sickness at −{outcome.level}%"
        return outcome.wording or self.rules.symptom(outcome.level).lower()


def _crowds(people: Iterable[VisibleCharacter]) -> dict[Group, int]:
    """The groups among these people that are counted rather than named, with their sizes."""
    sizes = Counter({who.uid: who.group for who in people}.values())
    crowds = {}
    if sizes[Group.CREW] > LARGE_CREW:
        crowds[Group.CREW] = sizes[Group.CREW]
    if sizes[Group.PASSENGERS]:
        crowds[Group.PASSENGERS] = sizes[Group.PASSENGERS]
    return crowds


def _count(group: Group, size: int) -> str:
    singular, plural = CROWD_NOUNS[group]
    return f"1 {singular}" if size == 1 else f"{size:,} {plural}"


def _party_first(who: VisibleCharacter) -> bool:
    return not who.is_pc
