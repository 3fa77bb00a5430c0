"""“Read aloud”: the latest news, for the referee to say. Give it the players' visibility."""

from collections import Counter
from typing import NamedTuple

from campaigns.event_kinds import EventKind
from campaigns.history.entry import RECOVERY, Entry
from campaigns.history.news import News
from campaigns.log.items import MOST_ITEMS, newest_first, of_people, title, told_together, when
from campaigns.log.narration import Narrator
from campaigns.log.telling import tell
from campaigns.state.condition import running_spans
from campaigns.state.visibility import Visibility


class Told(NamedTuple):
    time: int
    when: str
    title: str
    sentences: list[str]
    note: str = ""
    opening: str = ""  # What the moment is like. It comes before the sentences.
    key: str = ""  # It stays the same while the item does, so that only a new one fades in.


def read_aloud(players: Visibility, news: News) -> list[Told]:
    """Newest first."""
    state = players.state
    if news.ships[0].hidden:
        return []
    narrator = Narrator(state.rules)
    items = []
    skip = news.skip(players)
    for group in told_together(newest_first(players, news)):
        entry = group[0]
        note = " ".join(dict.fromkeys(each.note for each in group if each.note))
        told = Told(entry.time, when(state, entry.time), title(news, entry), [], note)
        if entry.is_check:
            opening, sentences = tell(state.rules, group, entry.ship)
            told = told._replace(opening=opening, sentences=sentences or ["There is no check."])
        else:
            told = told._replace(sentences=of_people(narrator, entry) + _the_rest(entry))
        if entry.kind == RECOVERY:
            told.sentences.extend(_not_yet_well(players, narrator, entry))
        if told.sentences or told.note:
            items.append(told)
    if skip:
        end = skip.last.time
        later = [told for told in items if told.time > end]
        items.insert(len(later), Told(end, when(state, end), skip.first.title, [skip.summary]))
    return _with_keys(items)[:MOST_ITEMS]


def _not_yet_well(players: Visibility, narrator: Narrator, entry: Entry) -> list[str]:
    """Someone who had both sicknesses may be over only one."""
    ill = [each.who for each in entry.outcomes if running_spans(players, each.person, each.who)]
    return [f"Still ill with the other sickness: {narrator.people(ill)}."] if ill else []


def _the_rest(entry: Entry) -> list[str]:
    """What an entry has to say besides its outcomes."""
    if entry.kind == EventKind.CLOSE:
        return ["There is no check."]
    if entry.kind == EventKind.SHIP:
        return [f"{entry.title}:", *entry.lines]
    if entry.kind in (EventKind.RULES, EventKind.MODIFIER, EventKind.TREAT, EventKind.WARNING):
        return entry.lines
    return []


def _with_keys(items: list[Told]) -> list[Told]:
    """By time and place, because an event's id would betray the secret events before it."""
    seen: Counter[int] = Counter()
    keyed = []
    for told in reversed(items):
        seen[told.time] += 1
        keyed.append(told._replace(key=f"{told.time}-{seen[told.time]}"))
    return keyed[::-1]
