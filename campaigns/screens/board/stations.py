"""What the sickness does to a ship: the stations that are hit. A station is just its text."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from campaigns.choices import Kind, Track
from campaigns.state import condition, spans
from campaigns.state.characters import OFF_DUTY
from campaigns.state.tally import Ranked
from campaigns.state.visibility import KINDS, Group, Visibility
from rules import jump
from rules.table import TableRules


class Station(NamedTuple):
    who: str  # "Pilot", or "1 of 2 gunners".
    effect: str
    tone: str
    left: str  # Blank if the viewer may not know.
    is_empty: bool  # Everyone at it is out of action.
    nobody: str  # "No engineer".
    hits_folded_crew: bool


class Hit(NamedTuple):
    member: Ranked
    tone: str
    modifier: int  # Of both sicknesses together. It is 0 if the viewer may not know it.
    end: int  # When that stops being so.
    lingers: bool  # A milder penalty follows.


def stations(
    visibility: Visibility, aboard: Iterable[Ranked], ship_name: str = ""
) -> list[Station]:
    """Those of one ship that are hit, worst first. Give its name if there are others."""
    manned = defaultdict(list)
    for each in aboard:
        has_station = each.person.kind != Kind.PASSENGER and each.visible.role not in KINDS.values()
        if has_station and each.resting.casefold() not in OFF_DUTY:
            manned[each.visible.role.casefold()].append(each)
    found = []
    for key, members in manned.items():
        # Those who are out of action are counted apart from those who are only impaired.
        for fitness in (jump.OUT, jump.IMPAIRED):
            if hits := [_hit(visibility, each) for each in members if each.fitness == fitness]:
                hits.sort(key=lambda hit: hit.member.order)
                station = _station(visibility, members, hits, ship_name)
                found.append(((not station.is_empty, hits[0].member.order, key), station))
    return [station for _, station in sorted(found)]


def _hit(visibility: Visibility, member: Ranked) -> Hit:
    rules = visibility.state.rules
    running = condition.running_spans(visibility, member.person, member.visible)
    worst = {}
    for span in running:
        symptom = condition.symptom(rules, member.person, member.visible, span.track, span.level)
        if symptom.fitness == member.fitness:
            worst[symptom] = span.end
    modifiers = [symptom.modifier for symptom in worst]
    modifier = sum(modifiers) if all(modifiers) else 0
    end = min(worst.values())
    void_follows = spans.active(visibility.state.spans_of(member.person), Track.VOID, end)
    lingers = end < max(worst.values()) or bool(void_follows)
    return Hit(member, next(iter(worst)).tone, modifier, end, lingers)


def _penalty(rules: TableRules, hits: list[Hit]) -> str:
    modifiers = {hit.modifier for hit in hits}
    if 0 in modifiers:
        return "impaired"
    words = condition.modifier_words(rules, min(modifiers))
    if rules.edition.die == 100:
        words += "%"
    return f"up to {words}" if len(modifiers) > 1 else words


def _station(
    visibility: Visibility, members: list[Ranked], hits: list[Hit], ship_name: str
) -> Station:
    title = min(each.visible.role for each in members)
    is_out = hits[0].member.fitness == jump.OUT
    who = title
    if len(members) > 1:
        who = f"{len(hits)} of {len(members)} {_plural(_in_a_sentence(title))}"
    nobody = f"No {_in_a_sentence(title)}"
    if ship_name:
        nobody += f" on {ship_name}"
    is_empty = is_out and len(hits) == len(members)
    # An empty station waits for the first of them to come back, and any other for the last.
    ends = [hit.end for hit in hits]
    end = min(ends) if is_empty else max(ends)
    left = ""
    if all(hit.member.visible.time_left for hit in hits):
        left = _time_until(visibility, end)
        if not is_out and any(hit.lingers for hit in hits):
            left += ", then less"
    return Station(
        who=who,
        effect="out" if is_out else _penalty(visibility.state.rules, hits),
        tone=hits[0].tone,
        left=left,
        is_empty=is_empty,
        nobody=nobody,
        hits_folded_crew=any(hit.member.visible.group == Group.CREW for hit in hits),
    )


def _time_until(visibility: Visibility, moment: int) -> str:
    state = visibility.state
    seconds = moment - state.clock
    return condition.rounds(state.rules, seconds) or state.rules.calendar.format_brief(seconds)


def _in_a_sentence(title: str) -> str:
    """An abbreviation such as XO keeps its capitals."""
    return " ".join(word.lower() if word[1:].islower() else word for word in title.split())


def _plural(title: str) -> str:
    post, of, department = title.partition(" of ")
    if of:
        return f"{_plural(post)} of {department}"
    if title.endswith("man"):
        return f"{title.removesuffix('man')}men"
    if title.endswith("deputy"):
        return f"{title.removesuffix('y')}ies"
    if title.endswith(("s", "ing", "y")):  # A department, such as sensors or gunnery.
        return f"at {title}"
    return f"{title}s"
