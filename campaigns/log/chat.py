"""A recap, short enough to paste into a chat. Give it the players' visibility."""

from collections import deque
from collections.abc import Iterable

from campaigns.event_kinds import EventKind
from campaigns.history.entry import RECOVERY
from campaigns.history.reader import sections
from campaigns.history.selection import Selection
from campaigns.log import markdown
from campaigns.log.formatter import Chapter, LogFormatter, Paragraph
from campaigns.log.markdown import bullets, plain
from campaigns.log.recap import Recap
from campaigns.log.stopped import WhereWeStopped, in_words, where_we_stopped
from campaigns.state.visibility import Visibility

LONGEST = 2000
MOST_CHAPTERS = 20  # More than could ever fit.
CUT_SHORT = "\n…the rest is in the log."
# Not needed: a bout's length implies its recovery, and checks are shown already corrected.
LEFT_OUT = (RECOVERY, EventKind.BEGIN, EventKind.CORRECTION, EventKind.OVERRIDE)
EARLIER_JUMPS = "Earlier jumps are in the log."


def recap(visibility: Visibility, selection: Selection, campaign_name: str) -> str:
    """The summary, where we stopped, and as many of the latest jumps as there is room for."""
    formatter = LogFormatter(visibility, one_person=bool(selection.person_id))
    gathered = Recap(visibility.state.rules)
    chapters: deque[str] = deque(maxlen=MOST_CHAPTERS)
    for section in sections(visibility, selection):
        gathered.add(section)
        entries = [entry for entry in section.entries if entry.kind not in LEFT_OUT]
        chapters.append(_chapter(formatter.chapter(section._replace(entries=entries))))
    opening = f"**{plain(campaign_name)}**\n{plain(gathered.summary)}"
    closing = _stopped(where_we_stopped(visibility, selection))
    text = joined([opening, *chapters, closing])
    while chapters and _length(text) > LONGEST:
        chapters.popleft()
        text = joined([opening, EARLIER_JUMPS, *chapters, closing])
    return fitted(text)


def _chapter(chapter: Chapter) -> str:
    parts = []
    if chapter.title:
        parts.append(f"**{plain(chapter.title)}**")
    for paragraph in chapter.paragraphs:
        if paragraph.title or paragraph.note or paragraph.sentences:
            heading = ""
            if paragraph.title:
                heading = f"*{plain(paragraph.title)}.*"
            parts.append(_paragraph(paragraph, heading))
    return "\n\n".join(parts)


def _paragraph(paragraph: Paragraph, heading: str) -> str:
    sentences = plain(" ".join(paragraph.sentences))
    parts = [f"{heading} {sentences}".strip(), bullets(line.result for line in paragraph.lines)]
    if paragraph.note:
        parts.append(f"> {plain(paragraph.note)}")
    return "\n".join(filter(None, parts))


def _stopped(stopped: WhereWeStopped) -> str:
    parts = [f"**Where we stopped** ({stopped.date})"]
    for group in stopped.groups:
        place = plain(", ".join(filter(None, (group.name, group.place))))
        unwell = [person for person in group.named if person.symptoms]
        items = [f"{person.who.name}: {in_words(person)}" for person in unwell]
        parts.append(f"{place}\n{bullets(items + group.counts)}".strip())
    return "\n\n".join(parts)


def joined(blocks: Iterable[str]) -> str:
    return markdown.defused("\n\n".join(filter(None, blocks)))


def room_beside(text: str) -> int:
    return LONGEST - _length(text) - len("\n\n")


def fitted(text: str, longest: int = LONGEST) -> str:
    """Cut between lines, so that no markup is left open."""
    if _length(text) <= longest:
        return text
    kept = []
    room = longest - _length(CUT_SHORT)
    for line in text.split("\n"):
        room -= _length(line) + 1
        if room < 0:
            break
        kept.append(line)
    return "\n".join(kept) + CUT_SHORT if kept else ""


def _length(text: str) -> int:
    """The length in UTF-16 units, as a browser counts it: an emoji is two."""
    return len(text.encode("utf-16-le", errors="replace")) // 2
