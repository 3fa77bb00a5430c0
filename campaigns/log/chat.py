"""A check or a recap, short enough to paste into a chat. Give these the players' visibility."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from campaigns.event_kinds import EventKind
from campaigns.history.entry import RECOVERY
from campaigns.history.reader import entries, sections
from campaigns.history.selection import Selection
from campaigns.log import markdown
from campaigns.log.markdown import bullets, plain
from campaigns.log.recap import Recap
from campaigns.log.stopped import Stopped, in_words, where_we_stopped
from campaigns.log.story import Chapter, Passage, Story
from campaigns.state.joined import first_of_action
from campaigns.state.visibility import Visibility

LONGEST = 2000
MOST_CHAPTERS = 20  # More than could ever fit.
CUT_SHORT = "\n…the rest is in the log."
# The lengths tell of recoveries, and each check is told as it was corrected.
LEFT_OUT = (RECOVERY, EventKind.BEGIN, EventKind.CORRECTION, EventKind.OVERRIDE)
EARLIER_JUMPS = "Earlier jumps are in the log."


def last_check(visibility: Visibility, selection: Selection) -> str:
    """Of one ship, it includes those that made the check with it."""
    state = visibility.state
    ships = list(state.ships.values())
    if selection.ship_id:
        ships = state.in_company(state.ships[selection.ship_id])
    checks = (
        selection.visible_events().crew_checks().filter(ship_id__in=[each.id for each in ships])
    )
    made = filter(state.tracks_at, checks.reverse().iterator(chunk_size=4))
    last = next(made, None)
    if last is None:
        return "No check has been rolled yet."
    # One click can make an entry and an exit, for several ships. A skip's earlier jumps are left.
    began = first_of_action(last)
    first = last
    jump_of_ship = {last.ship_id: last.jump_number}
    for event in made:
        number = jump_of_ship.setdefault(event.ship_id, event.jump_number)
        if event.pk < began.pk or event.jump_number != number:
            break
        first = event
    selection = replace(selection, folds_skips=False, ship_id=None)
    story = Story(visibility)
    blocks = []
    for entry in entries(visibility, selection.within(first.pk, selection.last)):
        if entry.tracks and any(entry.ship_uid == each.uid for each in ships):
            passage = story.passage(entry)
            blocks.append(_passage(passage, f"**{plain(passage.title)}** ({passage.date})."))
    return _fitted(_joined(blocks))


def recap(visibility: Visibility, selection: Selection, campaign_name: str) -> str:
    """The summary, where we stopped, and as many of the latest jumps as there is room for."""
    story = Story(visibility, one_person=bool(selection.person_id))
    gathered = Recap(visibility.state.rules)
    chapters: deque[str] = deque(maxlen=MOST_CHAPTERS)
    for section in sections(visibility, selection):
        gathered.add(section)
        told = [entry for entry in section.entries if entry.kind not in LEFT_OUT]
        chapters.append(_chapter(story.chapter(section._replace(entries=told))))
    opening = f"**{plain(campaign_name)}**\n{plain(gathered.summary)}"
    closing = _stopped(where_we_stopped(visibility, selection))
    text = _joined([opening, *chapters, closing])
    while chapters and _length(text) > LONGEST:
        chapters.popleft()
        text = _joined([opening, EARLIER_JUMPS, *chapters, closing])
    return _fitted(text)


def _chapter(chapter: Chapter) -> str:
    parts = []
    if chapter.title:
        parts.append(f"**{plain(chapter.title)}**")
    for passage in chapter.passages:
        if passage.title or passage.note or passage.sentences:
            heading = ""
            if passage.title:
                heading = f"*{plain(passage.title)}.*"
            parts.append(_passage(passage, heading))
    return "\n\n".join(parts)


def _passage(passage: Passage, heading: str) -> str:
    sentences = plain(" ".join(passage.sentences))
    parts = [f"{heading} {sentences}".strip(), bullets(line.result for line in passage.lines)]
    if passage.note:
        parts.append(f"> {plain(passage.note)}")
    return "\n".join(filter(None, parts))


def _stopped(stopped: Stopped) -> str:
    parts = [f"**Where we stopped** ({stopped.date})"]
    for company in stopped.companies:
        place = plain(", ".join(filter(None, (company.name, company.place))))
        unwell = [found for found in company.named if found.symptoms]
        items = [f"{found.who.name}: {in_words(found)}" for found in unwell]
        parts.append(f"{place}\n{bullets(items + company.counts)}".strip())
    return "\n\n".join(parts)


def _joined(blocks: Iterable[str]) -> str:
    return markdown.defused("\n\n".join(filter(None, blocks)))


def _fitted(text: str) -> str:
    """Cut between lines, so that no markup is left open."""
    if _length(text) <= LONGEST:
        return text
    kept = []
    room = LONGEST - _length(CUT_SHORT)
    for line in text.split("\n"):
        room -= _length(line) + 1
        if room < 0:
            break
        kept.append(line)
    return "\n".join(kept) + CUT_SHORT


def _length(text: str) -> int:
    """As a browser counts it, with an emoji as two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2
