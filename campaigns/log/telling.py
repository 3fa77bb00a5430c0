"""A check as it is read aloud: a line for the moment, and then who is ill, in 70 words at most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.event_kinds import SPECS
from campaigns.history.entry import Entry
from campaigns.history.outcomes import Outcome
from campaigns.log.narration import Narrator
from campaigns.wording import lines
from rules.table import TableRules

MOST_WORDS = 70
MOST_IN_ONE_BREATH = 4  # Names. More than this are told plainly.


class Telling(NamedTuple):
    opening: str
    sentences: list[str]

    @property
    def words(self) -> int:
        return len(" ".join([self.opening, *self.sentences]).split())


def tell(rules: TableRules, checks: Sequence[Entry], ship_name: str) -> Telling:
    """`checks` are those that a squadron's ships made together. One ship makes one."""
    ways = Teller(rules, checks, ship_name).ways()
    return next(each for each in ways if each.words <= MOST_WORDS)


class Teller:
    def __init__(self, rules: TableRules, checks: Sequence[Entry], ship_name: str) -> None:
        self.rules = rules
        self.narrator = Narrator(rules)
        self.check = checks[0]
        self.ship_name = ship_name
        self.outcomes = [outcome for check in checks for outcome in check.outcomes]
        self.present = [who for check in checks for who in check.present]
        self.crowds = self.narrator.crowds_at(self.outcomes, self.present)
        self.named = [each for each in self.outcomes if each.who.group not in self.crowds]
        self.groups = self.narrator.alike(self.named)

    def ways(self) -> Iterator[Telling]:
        """From the fullest to the tersest. The mildest symptoms give way first."""
        openings = self._openings()
        first = " ".join(openings[:1])
        vivid = [self._vividly(group) for group in self.groups]
        plain = [self.narrator.plainly(group) for group in self.groups]
        cures = self.narrator.cures(self.named)
        counts = self.narrator.counts(self.outcomes, self.crowds)
        passes = self.narrator.passes(self.outcomes, self.present, self.check.tracks)
        yield Telling(" ".join(openings), vivid + cures + counts + passes)
        for cut in reversed(range(len(self.groups) + 1)):
            yield Telling(first, vivid[:cut] + plain[cut:] + cures + counts + passes)
        for cut in reversed(range(1, len(self.groups))):
            others = [outcome for group in self.groups[cut:] for outcome in group]
            told = {outcome.who.uid for group in self.groups[:cut] for outcome in group}
            rest = _head_count([each for each in others if each.who.uid not in told], "more")
            yield Telling(first, plain[:cut] + rest + counts)
        yield Telling(first, _head_count(self.outcomes, "aboard") + passes)

    def _openings(self) -> list[str]:
        phase = SPECS[self.check.kind].phase
        if own := self.rules.jump_feels:
            return [own] if phase == "entry" else []
        kinds = []
        if phase == "entry" and self.rules.edition.traveller:
            kinds.append("entering")
        if Track.VOID in self.check.tracks:
            kinds.append("void")
        if phase == "exit":
            kinds.append("leaving")
        return [lines.opening(kind, self.ship_name, self.check.jump or 0) for kind in kinds]

    def _vividly(self, group: Sequence[Outcome]) -> str:
        first = group[0]
        if len(group) > MOST_IN_ONE_BREATH or not self.narrator.is_usual(first):
            return self.narrator.plainly(group)
        names = [outcome.who.name for outcome in group]
        return lines.symptom(first.track, first.level, names, self.check.kind, self.check.jump or 0)


def _head_count(outcomes: Sequence[Outcome], noun: str) -> list[str]:
    ill = len({outcome.who.uid for outcome in outcomes if outcome.level})
    if not ill:
        return []
    return [f"{ill:,} {noun} {'falls' if ill == 1 else 'fall'} ill."]
