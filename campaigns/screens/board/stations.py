"""Who can still work at each station that has someone ill. Stations are matched by title."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.choices import Kind, Track
from campaigns.state import BoutSpan, condition, spans
from campaigns.state.characters import LOW_BERTH, OFF_DUTY
from campaigns.state.tally import Ranked
from campaigns.state.visibility import KINDS, Group, Visibility
from campaigns.wording.lists import listed
from rules import jump

MOST_NAMED = 2


class Ability(NamedTuple):
    """How well someone can work. The ablest sort first."""

    rank: int
    penalty: int  # 0 if the viewer may not know it.
    words: str


FIT = Ability(0, 0, "fit")
IMPAIRED = Ability(2, 0, "impaired")
OUT = Ability(3, 0, "out")


class AbilityGroup(NamedTuple):
    """The people at a station who are equally able."""

    who: str  # Names, or a number for those who cannot act.
    effect: str
    tone: str


class Station(NamedTuple):
    title: str
    by_ability: list[AbilityGroup]
    left: str  # Time until anyone's ability changes. Blank if the viewer may not know.
    is_empty: bool  # Nobody at it can act.
    is_alarm: bool
    is_asleep: bool  # All of its people are in low berths.
    nobody: str  # "No engineer".
    hits_folded_crew: bool


def stations(
    visibility: Visibility, aboard: Iterable[Ranked], ship_name: str = ""
) -> list[Station]:
    """One ship's weakened stations, worst first. Pass `ship_name` if there are several ships."""
    posted = defaultdict(list)
    for each in aboard:
        if each.person.kind != Kind.PASSENGER and each.visible.role not in KINDS.values():
            posted[each.visible.role.casefold()].append(each)
    sortable = []
    for key, members in posted.items():
        if station := _station(visibility, members, ship_name):
            worst = min(each.order for each in members)
            sortable.append(((not station.is_alarm, not station.is_empty, worst, key), station))
    return [station for _, station in sorted(sortable)]


def _station(visibility: Visibility, members: list[Ranked], ship_name: str) -> Station | None:
    """None if everyone on duty is fit, unless the whole station is in low berths."""
    on_duty = {
        each: _ability_now(visibility, each)
        for each in members
        if each.resting.casefold() not in OFF_DUTY
    }
    hit = {each: ability for each, ability in on_duty.items() if ability != FIT}
    is_asleep = all(each.resting.casefold() == LOW_BERTH for each in members)
    if not hit and not is_asleep:
        return None
    title = min(each.visible.role for each in members)
    nobody = f"No {_in_a_sentence(title)}"
    if ship_name:
        nobody += f" on {ship_name}"
    is_empty = all(ability == OUT for ability in on_duty.values())
    seconds = _seconds_unchanged(visibility, hit)
    is_brief = 0 < seconds < condition.BRIEF
    return Station(
        title=title,
        by_ability=_by_ability(on_duty),
        left=_in_words(visibility, seconds) if seconds else "",
        is_empty=is_empty,
        # Players always get the alarm, for drama. The referee is spared it for a brief gap.
        is_alarm=is_empty and (visibility.for_players or not is_brief),
        is_asleep=is_asleep,
        nobody=nobody,
        hits_folded_crew=any(each.visible.group == Group.CREW for each in hit),
    )


def _ability_now(visibility: Visibility, member: Ranked) -> Ability:
    running = condition.running_spans(visibility, member.person, member.visible)
    return _ability(visibility, member, running)


def _ability(visibility: Visibility, member: Ranked, running: list[BoutSpan]) -> Ability:
    rules = visibility.state.rules
    if condition.fitness_with(rules, running) == jump.OUT:
        return OUT
    symptoms = [
        condition.symptom(
            rules, member.person, member.visible, span.track, span.level, span.wording
        )
        for span in running
    ]
    hindering = [each for each in symptoms if each.modifier or each.fitness == jump.IMPAIRED]
    if not hindering:
        return FIT
    if not all(each.modifier for each in hindering):
        return IMPAIRED
    penalty = -sum(each.modifier for each in hindering)
    return Ability(1, penalty, condition.penalty_words(rules, hindering))


def _by_ability(on_duty: dict[Ranked, Ability]) -> list[AbilityGroup]:
    groups = []
    for ability in sorted(set(on_duty.values())):
        names = [each.visible.name for each, theirs in on_duty.items() if theirs == ability]
        if ability == OUT:
            groups.append(AbilityGroup(f"{len(names):,}", ability.words, "out"))
        else:
            tone = "fit" if ability == FIT else "impaired"
            groups.append(AbilityGroup(listed(names, MOST_NAMED), ability.words, tone))
    return groups


def _seconds_unchanged(visibility: Visibility, hit: dict[Ranked, Ability]) -> int:
    """Seconds until anyone's ability changes. 0 if nobody is ill, or the viewer may not know."""
    if not hit or not all(each.visible.time_left for each in hit):
        return 0
    first = min(_next_change(visibility, each, ability) for each, ability in hit.items())
    return first - visibility.state.clock


def _next_change(visibility: Visibility, member: Ranked, ability: Ability) -> int:
    """When their ability next changes. A bout's end doesn't count while a worse one goes on."""
    state = visibility.state
    theirs = state.spans_of(member.person)
    *earlier, last = sorted({span.end for span in theirs if span.end > state.clock})
    for moment in earlier:
        worst = (spans.worst(theirs, track, moment) for track in Track.values)
        if _ability(visibility, member, list(filter(None, worst))) != ability:
            return moment
    return last


def _in_words(visibility: Visibility, seconds: int) -> str:
    rules = visibility.state.rules
    return condition.rounds(rules, seconds) or rules.calendar.format_brief(seconds)


def _in_a_sentence(title: str) -> str:
    """An abbreviation such as XO keeps its capitals."""
    return " ".join(word.lower() if word[1:].islower() else word for word in title.split())
