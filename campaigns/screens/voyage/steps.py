"""The moments of a jump at which the board changes, as far as the viewer knows of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.event_kinds import TITLES, EventKind
from campaigns.screens.voyage.lanes import moment_words
from campaigns.state import BoutSpan
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.state.voyages import VoyageState


class Ill(NamedTuple):
    visible: VisibleCharacter
    bouts: list[BoutSpan]


class Step(NamedTuple):
    at: str  # As the URL has it.
    what: str
    is_chosen: bool


class Steps(NamedTuple):
    previous: Step | None
    next: Step | None
    checks: list[Step]  # With the present, while the voyage lasts.


def steps(
    visibility: Visibility, voyage: VoyageState, ill: Iterable[Ill], chosen: int, latest: int
) -> Steps:
    """Where the control leads from the chosen moment. No step is later than `latest`."""
    checks = _checks(visibility, voyage, latest)
    names = _changes(voyage, ill) | checks

    def step(moment: int) -> Step:
        return Step(_at(voyage, moment), names[moment], moment == chosen)

    earlier = [moment for moment in names if voyage.leg.start <= moment < chosen]
    later = [moment for moment in names if chosen < moment <= latest]
    found = Steps(None, None, [step(moment) for moment in sorted(checks)])
    if earlier:
        found = found._replace(previous=step(max(earlier)))
    if later:
        found = found._replace(next=step(min(later)))
    return found


def _at(voyage: VoyageState, moment: int) -> str:
    """A moment as it could be typed, to the second."""
    seconds = moment - voyage.leg.start
    return voyage.state.rules.calendar.format_duration(seconds, in_days=False).replace(" ", "")


def _checks(visibility: Visibility, voyage: VoyageState, latest: int) -> dict[int, str]:
    names = {voyage.leg.start: TITLES[EventKind.ENTRY]}
    for event in voyage.events:
        if event.kind == EventKind.ADJUSTMENT:
            names[event.time] = f"{event.title}, {moment_words(voyage, event.time)}"
        elif event.spec.starts_jump or event.spec.moves_clock:
            names[event.time] = event.title
    if visibility.state.clock <= latest:
        names.setdefault(visibility.state.clock, "Now")
    return names


def _changes(voyage: VoyageState, ill: Iterable[Ill]) -> dict[int, str]:
    """Each moment at which a bout begins or ends, with who it happens to."""
    recovering = defaultdict(set)
    changing = defaultdict(set)
    for visible, bouts in ill:
        for span in bouts:
            changing[span.start].add(visible)
            if _is_well(voyage, bouts, span.end):
                recovering[span.end].add(visible)
            else:
                changing[span.end].add(visible)
    names = {}
    for moment, people in changing.items():
        names[moment] = _sentence(list(people), "’s symptoms change", " people’s symptoms change")
    for moment, people in recovering.items():
        names[moment] = _sentence(list(people), " recovers", " people recover")
    return names


def _is_well(voyage: VoyageState, bouts: Iterable[BoutSpan], moment: int) -> bool:
    if voyage.next_entry and voyage.next_entry.time <= moment:
        return False  # The next jump may have made them ill, and its bouts are not here.
    return not any(span.start <= moment < span.end for span in bouts)


def _sentence(people: Sequence[VisibleCharacter], of_one: str, of_many: str) -> str:
    if len(people) == 1:
        return people[0].name + of_one
    return f"{len(people)}{of_many}"
