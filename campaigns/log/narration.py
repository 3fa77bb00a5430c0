"""Outcomes as sentences that can be read aloud: the named by name, and the crowd as a count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaigns.choices import Track
from campaigns.history.outcomes import Outcome
from campaigns.state.condition import severity_order
from campaigns.state.tally import LARGE_CREW
from campaigns.state.visibility import Group, VisibleCharacter
from campaigns.wording.lists import head_count, listed
from rules import jump
from rules.table import TableRules

MOST_NAMED = 8
MOST_REMARKS = 8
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
COMES_ROUND = ("comes round", "come round")
CURED = ("is cured of jump sickness", "are cured of jump sickness")


RECOVERS = ("recovers", "recover", "recovered")
SHAKES_OFF_THE_VOID = ("shakes off the Void", "shake off the Void", "shook off the Void")

# The groups that are counted rather than named, with how many of each faced a check.
Crowds = dict[Group, int]


@dataclass(frozen=True)
class Narrator:
    """It tells only what the outcomes hold, so it serves the players as well as the referee."""

    rules: TableRules
    names_everyone: bool = False

    def check(self, outcomes: Sequence[Outcome], present: Sequence[VisibleCharacter]) -> list[str]:
        """A crew check, worst first."""
        crowds = self.crowds_at(outcomes, present)
        named = [outcome for outcome in outcomes if outcome.who.group not in crowds]
        return self.onsets(named) + self.cures(named) + self.counts(outcomes, crowds)

    def cures(self, outcomes: Iterable[Outcome]) -> list[str]:
        cured = [outcome.who for outcome in outcomes if outcome.cured]
        return [self._sentence(cured, CURED)] if cured else []

    def passes(
        self,
        outcomes: Sequence[Outcome],
        present: Sequence[VisibleCharacter],
        tracks: Sequence[str],
    ) -> list[str]:
        """What is left to say of those whom a check did not touch."""
        if not present:
            return []
        struck = {outcome.track for outcome in outcomes if outcome.level}
        was_ill = any(each.level_before and each.track == Track.JUMP for each in outcomes)
        if not struck:
            return ["Nobody is any worse." if was_ill else "Nobody falls ill."]
        sentences = []
        if Track.JUMP in tracks and Track.JUMP not in struck:
            sentences.append("Nobody else is jump-sick." if was_ill else "Nobody is jump-sick.")
        if Track.VOID in tracks and Track.VOID not in struck:
            sentences.append("The Void harms nobody.")
        return sentences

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
        movers: Mapping[str, Sequence[VisibleCharacter]],
        remarks: Iterable[tuple[VisibleCharacter, str]],
    ) -> list[str]:
        sentences = [f"{what}: {self.people(who)}." for what, who in movers.items() if who]
        alike = defaultdict(list)
        for who, remark in remarks:
            alike[remark].append(who)
        told = list(alike)
        if not self.names_everyone:
            told = told[:MOST_REMARKS]
        sentences += [f"{self.people(alike[remark])}: {remark}." for remark in told]
        if len(told) < len(alike):
            sentences.append("The rest is in the log, under “Every roll”.")
        return sentences

    def onsets(self, outcomes: Sequence[Outcome]) -> list[str]:
        """One sentence for all those with the same new symptom, worst first."""
        return [self.plainly(group) for group in self.alike(outcomes)] + self.surprises(outcomes)

    def alike(self, outcomes: Iterable[Outcome]) -> list[list[Outcome]]:
        """Those who fell ill, grouped by what is said of them, worst first."""
        groups = defaultdict(list)
        for outcome in sorted((each for each in outcomes if each.level), key=self._worst_first):
            groups[self._verbs(outcome)].append(outcome)
        return list(groups.values())

    def plainly(self, alike: Sequence[Outcome]) -> str:
        return self._sentence([outcome.who for outcome in alike], self._verbs(alike[0]))

    def is_usual(self, outcome: Outcome) -> bool:
        """Whether it is a new symptom that lasts, and that the referee has not reworded."""
        if outcome.track == Track.VOID:
            return True
        is_new = outcome.level != outcome.level_before and not outcome.is_momentary
        words = outcome.wording or self.rules.symptom(outcome.level)
        return is_new and words == jump.LEVELS[outcome.level].symptom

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
                sentences.append(self._sentence(people, verbs[:2], count_the_crowd=True))
        return sentences

    def treatment(self, outcomes: Sequence[Outcome]) -> list[str]:
        worst = max(outcomes, key=lambda outcome: outcome.level)
        name = worst.who.name
        if not worst.level:
            return [f"{name} is treated, and it is over."]
        if worst.seconds is None:
            return [f"{name} is treated: {self._symptom(worst)}."]
        left = self.rules.calendar.format_brief(worst.seconds)
        return [f"{name} is treated: {self._symptom(worst)}, {left} left."]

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
            subject = listed([who.name for who in people], MOST_NAMED)
        singular, plural = verbs
        if len({who.uid for who in people}) == 1:
            return f"{subject} {singular}."
        return f"{subject} {plural}."

    def _verbs(self, outcome: Outcome) -> tuple[str, str]:
        if outcome.track == Track.VOID:
            return VOID_SICK
        words = outcome.wording or self.rules.symptom(outcome.level)
        if outcome.level_before and outcome.is_momentary:
            return COMES_ROUND
        if outcome.level_before == outcome.level:
            verbs = (f"is no better ({words.lower()})", f"are no better ({words.lower()})")
        elif 0 < outcome.level_before < outcome.level:
            verbs = (f"gets worse ({words.lower()})", f"get worse ({words.lower()})")
        else:
            verbs = VERBS.get(words, (f"falls ill ({words})", f"fall ill ({words})"))
        if not outcome.is_momentary:
            return verbs
        return f"{verbs[0]}, but only for a moment", f"{verbs[1]}, but only for a moment"

    def surprises(self, outcomes: Iterable[Outcome]) -> list[str]:
        """Failing can shorten a bout. That looks like a fault, so it is explained."""
        brief = self.rules.calendar.format_brief
        sentences = []
        for outcome in outcomes:
            if not (outcome.level and outcome.check) or outcome.seconds is None:
                continue
            if outcome.seconds < outcome.check.left_before:
                when = f"in {brief(outcome.seconds)}" if outcome.seconds else "at once"
                sentences.append(
                    f"A failure rolls a new length, so {outcome.who.name} will be well {when} "
                    f"instead of in {brief(outcome.check.left_before)}."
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

    def _worst_first(self, outcome: Outcome) -> tuple[object, ...]:
        severity = severity_order(self.rules, outcome.track, outcome.level)
        return outcome.is_momentary, severity, _party_first(outcome.who)

    def _symptom(self, outcome: Outcome) -> str:
        if outcome.track == Track.VOID:
            return f"Void sickness at −{outcome.level}%"
        return outcome.wording or self.rules.symptom(outcome.level).lower()


def _count(group: Group, size: int) -> str:
    return head_count(size, *CROWD_NOUNS[group])


def _party_first(who: VisibleCharacter) -> bool:
    return not who.is_pc
