"""The news as items, newest first, with what Read aloud and For your eyes both say of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

from campaigns.choices import Track
from campaigns.event_kinds import EventKind
from campaigns.history.entry import RECOVERY, SYMPTOMS, Entry
from campaigns.history.news import News
from campaigns.history.outcomes import Outcome
from campaigns.log.narration import Narrator
from campaigns.log.story import UNTITLED
from campaigns.state import CampaignState
from campaigns.state.visibility import Visibility
from campaigns.wording.lists import listed

MOST_ITEMS = 8


def newest_first(visibility: Visibility, news: News) -> list[Entry]:
    found = _with_recent_recoveries(news.entries(visibility), visibility.state.clock)
    return list(_newest_first(found))


def title(news: News, entry: Entry) -> str:
    if len(news.ships) > 1 and entry.ship and not entry.is_check:
        return " · ".join(filter(None, (entry.ship, _title(entry))))
    return _title(entry)


def _with_recent_recoveries(entries: list[Entry], now: int) -> list[Entry]:
    """Only those that the referee has just stepped to. The board shows the rest as fit."""
    checked_now = any(entry.is_check and entry.time == now for entry in entries)
    return [
        entry
        for entry in entries
        if entry.kind != RECOVERY or (entry.time == now and not checked_now)
    ]


def _newest_first(entries: list[Entry]) -> Iterator[Entry]:
    """A squadron's checks stay in order, the leader's first."""
    for group in told_together(reversed(entries)):
        yield from reversed(group)


def told_together(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each entry by itself, except that a squadron's ships make one check."""
    group: list[Entry] = []
    for entry in entries:
        if group and not _is_same_check(group, entry):
            yield group
            group = []
        group.append(entry)
    if group:
        yield group


def _is_same_check(group: list[Entry], entry: Entry) -> bool:
    alike = attrgetter("kind", "time", "is_check")
    is_another_ship = all(each.ship_uid != entry.ship_uid for each in group)
    return entry.is_check and is_another_ship and alike(entry) == alike(group[0])


def _title(entry: Entry) -> str:
    if entry.kind in (*UNTITLED, SYMPTOMS, EventKind.TREAT, EventKind.SHIP, EventKind.CLOCK):
        return ""
    if entry.leg is None:
        return entry.full_title
    title = f"Jump {entry.jump} · {entry.title}"
    if entry.kind in (EventKind.EXIT, EventKind.CLOSE, EventKind.TRANSIT) and entry.leg.destination:
        title += f", at {entry.leg.destination}"
    return title


def when(state: CampaignState, time: int) -> str:
    """The time of day, with the date unless it is today's."""
    rules = state.rules
    day = rules.calendar.day
    if (rules.start + time) // day == (rules.start + state.clock) // day:
        return rules.calendar.time_of_day(rules.start + time)
    return rules.date(time)


def of_people(narrator: Narrator, entry: Entry) -> list[str]:
    """What became of an entry's people."""
    return _outcomes(narrator, entry) + narrator.comings_and_goings(entry.movers, entry.remarks)


def _outcomes(narrator: Narrator, entry: Entry) -> list[str]:
    outcomes = entry.outcomes
    if not outcomes:
        return []
    if entry.kind == RECOVERY:
        return narrator.recoveries(outcomes)
    tellers: dict[str, Callable[[Sequence[Outcome]], list[str]]] = {
        EventKind.TREAT: narrator.treatment,
        EventKind.IMPOSE: narrator.onsets,
    }
    if entry.kind in tellers:
        return tellers[entry.kind](outcomes)
    if entry.is_check or entry.kind == SYMPTOMS:
        return narrator.check(outcomes, entry.present)
    name = outcomes[0].who.name
    changed = [outcome for outcome in outcomes if not outcome.stands]
    if not changed:
        return [f"{name}’s result stands."]
    if any(outcome.cured for outcome in changed):
        return [f"{name} is cured after all."]
    passed = listed([str(Track(outcome.track).label) for outcome in changed])
    return narrator.onsets(changed) or [f"{name} escapes {passed} at that check."]
