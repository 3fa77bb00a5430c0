"""Counting people by whether they can act."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from campaigns.state import CharacterState, condition
from campaigns.state.characters import OFF_DUTY
from campaigns.state.visibility import Group, Visibility, VisibleCharacter

T = TypeVar("T")

LARGE_CREW = 6  # More ordinary crew than this are shown as a count, as passengers are.
GROUP_TITLES = {
    Group.PARTY: "Player characters",
    Group.CAST: "Crew and cast",
    Group.CREW: "Crew",
    Group.PASSENGERS: "Passengers",
}
NOT_CHECKING = "not checking"
WELL = (len(condition.WORST_FIRST), False, 0)  # Sorts after every symptom.
RESTING = (len(condition.WORST_FIRST) + 1, False, 0)


class Ranked(NamedTuple):
    """As much of a person's condition as counting and sorting need. It is cheap in a crowd."""

    person: CharacterState
    visible: VisibleCharacter
    fitness: str
    resting: str  # Why they do not check, if they are counted by that.
    is_ill: bool
    order: tuple[int, bool, int]  # A sort key that puts the worst first.

    @property
    def sits_out(self) -> bool:
        """Away or in a low berth. Someone immune, such as a robot, is still at their post."""
        return self.resting.casefold() in OFF_DUTY


class Count(NamedTuple):
    number: int
    words: str
    tone: str


class Tally(NamedTuple):
    by_fitness: list[Count]
    resting: list[Count]

    @property
    def summary(self) -> str:
        counts = self.by_fitness + self.resting
        if len(counts) == 1 and counts[0].number > 1:
            return f"all {counts[0].words}"
        return ", ".join(f"{count.number:,} {count.words}" for count in counts)


def ranked(visibility: Visibility, people: Iterable[CharacterState]) -> list[Ranked]:
    """Those of the people whom the viewer can see, in the viewer's usual order."""
    rules = visibility.state.rules
    rows = []
    for person, visible in visibility.characters(people):
        running = condition.running_spans(visibility, person, visible)
        exempt = visibility.exempt(person)
        fitness = condition.fitness_with(rules, running)
        if condition.is_resting(exempt, is_ill=bool(running)):
            rows.append(Ranked(person, visible, fitness, exempt, bool(running), RESTING))
        elif running:
            order = min(condition.severity_order(rules, span.track, span.level) for span in running)
            rows.append(Ranked(person, visible, fitness, "", True, order))
        else:
            rows.append(Ranked(person, visible, fitness, "", False, WELL))
    return rows


def grouped(people: list[Ranked]) -> dict[Group, list[Ranked]]:
    return grouped_by(people, lambda each: each.visible.group)


def grouped_by(people: Iterable[T], group_of: Callable[[T], Group]) -> dict[Group, list[T]]:
    """The groups that have anyone in them, in order. A small crew is listed with the cast."""
    members = defaultdict(list)
    for each in people:
        members[group_of(each)].append(each)
    if len(members[Group.CREW]) <= LARGE_CREW:
        members[Group.CAST] = members.pop(Group.CREW) + members[Group.CAST]
    return {key: members[key] for key in GROUP_TITLES if members[key]}


def tally(people: Iterable[Ranked]) -> Tally:
    fitness: Counter[str] = Counter()
    resting: Counter[str] = Counter()
    for each in people:
        reason = each.resting.casefold()
        if not reason:
            fitness[each.fitness] += 1
        elif reason in OFF_DUTY:
            resting[reason] += 1
        else:
            resting[NOT_CHECKING] += 1
    return Tally(
        by_fitness=[
            Count(fitness[key], condition.FITNESS_WORDS[key].lower(), condition.tone_of(key, False))
            for key in condition.WORST_FIRST
            if fitness[key]
        ],
        resting=[
            Count(resting[key], condition.resting_words(key, resting[key]), "resting")
            for key in (*OFF_DUTY, NOT_CHECKING)
            if resting[key]
        ],
    )
