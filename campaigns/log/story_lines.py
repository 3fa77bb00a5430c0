"""Outcomes as lines to read aloud. A bout that matters gets one, and brief ones share one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.text import capfirst

from campaigns.choices import Track
from campaigns.history.outcomes import Outcome
from campaigns.log.summariser import CROWD_NOUNS, Summariser
from campaigns.state.condition import BRIEF, severity_order
from campaigns.state.visibility import Group, VisibleCharacter
from campaigns.wording import spoken
from campaigns.wording.lines import LINES, LineChooser
from campaigns.wording.lists import listed
from rules import jump
from rules.table import TableRules

MOST_LINES = 5  # For one check. Milder bouts beyond these share a line for each symptom.
MOST_NAMED = 8
UNCONSCIOUS = max(jump.LEVELS)
HEAVIEST = UNCONSCIOUS + 1
# Each kind of symptom, by its key in lines.toml: as a verb, and as what a treatment leaves.
VOID = "void"
REWORDED = "reworded"
VERBS = {
    "1": "[has a headache|have headaches]",
    "2": "[is|are] dizzy",
    "3": "[goes|go] blank",
    "4": "[is|are] sick",
    "5": "[has a seizure|have seizures]",
    "6": "[faints|faint]",
    VOID: "[is|are] Void-sick",
    REWORDED: "[has|have] {what}",
}
LEFT_WITH = {
    "1": "a headache",
    "3": "a minor seizure",
    "5": "a major seizure",
    "6": "no sign of waking",
    VOID: "Void sickness",
}
TURNS = LINES["turns"]


class StoryLine(NamedTuple):
    parts: list[str]  # Every second one is a name.
    style: str = ""  # A CSS class: "opening", "aside" or "note".
    is_over: bool = False  # The line is about a sickness that has ended.
    weight: int = 0  # Where there is no room for them all, the lightest lines are left out.

    def __str__(self) -> str:
        return "".join(self.parts)


class SpokenSymptom(NamedTuple):
    kind: str  # A key of VERBS.
    name: str


class StoryWriter:
    """Writes lines from outcomes alone, so the players' outcomes cannot leak a secret."""

    def __init__(self, rules: TableRules, chooser: LineChooser) -> None:
        self.rules = rules
        self.chooser = chooser

    def opening(self, phase: str) -> list[StoryLine]:
        if own := self.rules.jump_feels:
            return [StoryLine([own], "opening")] if phase == "entry" else []
        if phase == "adjustment":
            return []
        kind = "leaving"
        if phase == "entry":
            kind = "entering" if self.rules.edition.traveller else "void"
        return [StoryLine([self.chooser.choose(LINES["openings"][kind])], "opening", weight=-1)]

    def check(
        self, outcomes: Sequence[Outcome], present: Sequence[VisibleCharacter]
    ) -> list[StoryLine]:
        if lines := self.onsets(outcomes, present):
            return lines
        if not present:
            return []
        was_ill = any(each.level_before for each in outcomes)
        return [
            StoryLine([self.chooser.choose(TURNS["no_worse" if was_ill else "quiet"])], "aside")
        ]

    def onsets(
        self, outcomes: Sequence[Outcome], present: Sequence[VisibleCharacter] = ()
    ) -> list[StoryLine]:
        """Worst first: by level, and then by any length that the viewer may know."""
        crowds = Summariser(self.rules).crowds_at(outcomes, present)
        named = [each for each in outcomes if each.who.group not in crowds]
        turns = defaultdict(list)
        lasting = []
        brief = []
        for outcome in sorted(named, key=self._worst_first):
            if turn := _turn_for_the_better(outcome):
                turns[turn].append(outcome.who)
            elif outcome.level and is_brief(outcome):
                brief.append(outcome)
            elif outcome.level:
                lasting.append(outcome)
        lines = [self._bout(alike) for alike in self._sharing_lines(lasting)]
        lines += [self.of_people(turn, people) for turn, people in turns.items()]
        asides = [self._briefly(brief)] if brief else []
        asides += filter(None, (self._crowd(outcomes, *crowd) for crowd in crowds.items()))
        if asides:
            lines.append(StoryLine([" ".join(asides)], "aside", is_over=True))
        return lines

    def of_people(self, turn: str, people: Sequence[VisibleCharacter]) -> StoryLine:
        return sentence(self.chooser.choose(TURNS[turn]), people)

    def treatment(self, outcome: Outcome) -> StoryLine:
        if not outcome.level:
            return sentence("{who} is treated, and it is over.", [outcome.who])
        template = "{who} is treated, and will soon be over it."
        if not is_brief(outcome):
            template = "{who} is treated, and is left with {what}{long}."
        symptom = self._symptom(outcome)
        what = LEFT_WITH.get(symptom.kind, symptom.name)
        line = sentence(template, [outcome.who], what=what, long=self._long(outcome))
        return line._replace(is_over=_is_over([outcome]))

    def _sharing_lines(self, lasting: list[Outcome]) -> list[list[Outcome]]:
        """Group bouts into lines: one each at first (Void ones by length), then by symptom."""
        lines: dict[tuple[str, str], list[Outcome]] = defaultdict(list)
        for index, outcome in enumerate(lasting):
            if index < MOST_LINES and outcome.track == Track.JUMP:
                lines[str(index), ""].append(outcome)
            elif index < MOST_LINES:
                lines[Track.VOID, self._long(outcome)].append(outcome)
            else:
                lines[self._symptom(outcome)].append(outcome)
        return list(lines.values())

    def _bout(self, alike: list[Outcome]) -> StoryLine:
        first = alike[0]
        symptom = self._symptom(first)
        if first.level == first.level_before and len(alike) == 1:
            template = self.chooser.choose(TURNS["no_better"])
        elif len(alike) > 1 and symptom.kind not in (VOID, REWORDED):
            template = f"{{who}} {VERBS[symptom.kind]}{{long}}."
        else:
            template = self.chooser.choose(LINES["symptoms"][symptom.kind])
        lengths = {self._long(each) for each in alike}
        long = lengths.pop() if len(lengths) == 1 else ""
        line = sentence(template, [each.who for each in alike], what=symptom.name, long=long)
        weight = first.level if first.track == Track.JUMP else 1
        return line._replace(is_over=_is_over(alike), weight=weight)

    def _briefly(self, brief: list[Outcome]) -> str:
        by_symptom = defaultdict(list)
        for outcome in brief:
            by_symptom[self._symptom(outcome)].append(outcome.who)
        clauses = [
            str(sentence("{who} " + VERBS[symptom.kind], people, what=symptom.name))
            for symptom, people in by_symptom.items()
        ]
        return self.chooser.choose(TURNS["brief"]).replace("{what}", listed(clauses))

    def _crowd(self, outcomes: Iterable[Outcome], group: Group, size: int) -> str:
        ill = len({each.who.uid for each in outcomes if each.level and each.who.group == group})
        if not ill:
            return ""
        what = _head_count(group, ill)
        if ill < size:
            what = f"{spoken.number(ill)} of the {CROWD_NOUNS[group][1]}"
        template = _agreeing(self.chooser.choose(TURNS["crowd"]), ill)
        return template.replace("{what}", str(capfirst(what)))

    def _long(self, outcome: Outcome) -> str:
        seconds = _length(outcome)
        return f" for {spoken.length(self.rules.calendar, seconds)}" if seconds else ""

    def _symptom(self, outcome: Outcome) -> SpokenSymptom:
        if outcome.track == Track.VOID:
            return SpokenSymptom(VOID, "")
        name = outcome.wording or self.rules.symptom(outcome.level)
        is_usual = name == jump.LEVELS[outcome.level].symptom
        return SpokenSymptom(str(outcome.level) if is_usual else REWORDED, name.lower())

    def _worst_first(self, outcome: Outcome) -> tuple[object, ...]:
        severity = severity_order(self.rules, outcome.track, outcome.level or 1)
        return severity, -(outcome.seconds or 0), not outcome.who.is_pc, outcome.who.name


def sentence(template: str, people: Sequence[VisibleCharacter], **words: str) -> StoryLine:
    """Fill in a template, with the people as {who}. Passengers are counted, not named."""
    everyone = list(dict.fromkeys(people))
    names = [who.name for who in everyone if who.group != Group.PASSENGERS]
    counts = []
    if len(names) > MOST_NAMED + 1:
        counts.append(f"{spoken.number(len(names) - MOST_NAMED)} others")
        names = names[:MOST_NAMED]
    if passengers := sum(who.group == Group.PASSENGERS for who in everyone):
        counts.append(_head_count(Group.PASSENGERS, passengers))
    # Names may hold any characters, so use placeholders until the rest is formatted.
    subject = listed(["\0"] * len(names) + counts)
    text = _agreeing(template, len(everyone)).format(who=subject, **words)
    between = str(capfirst(text)).split("\0")
    return StoryLine([part for pair in zip(between, [*names, ""], strict=True) for part in pair])


def _agreeing(template: str, count: int) -> str:
    return re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if count == 1 else r"\2", template)


def _head_count(group: Group, count: int) -> str:
    return f"{spoken.number(count)} {CROWD_NOUNS[group][count != 1]}"


def _length(outcome: Outcome) -> int | None:
    """The rolled length or, if that is hidden, the actual length once the bout is over."""
    if outcome.seconds is None and outcome.bout:
        return outcome.bout.seconds
    return outcome.seconds


def is_brief(outcome: Outcome) -> bool:
    seconds = _length(outcome)
    return seconds is not None and seconds < BRIEF


def _is_over(outcomes: Iterable[Outcome]) -> bool:
    return all(each.bout and each.bout.is_over for each in outcomes)


def _turn_for_the_better(outcome: Outcome) -> str:
    """The TURNS key for an improvement, or "". Even a failure can cut a long bout short."""
    if outcome.cured or (outcome.level and outcome.level_before and outcome.is_momentary):
        return "comes_round" if outcome.level_before == UNCONSCIOUS else "cured"
    if outcome.level and outcome.level_before and is_brief(outcome):
        return "nearly_over"
    return ""
