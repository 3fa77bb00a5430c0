"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from campaigns.log.formatter import Chapter, Paragraph, with_sessions_marked
from campaigns.log.stopped import WhereWeStopped, in_words

ZERO_WIDTH_SPACE = "\u200b"


def blocks(title: str, chapters: Iterable[Chapter], stopped: WhereWeStopped) -> Iterator[str]:
    """Paragraphs, to be written with a blank line between them."""
    yield f"# {plain(title)}"
    for chapter in with_sessions_marked(chapters):
        if chapter.title:
            yield f"## {plain(chapter.title)}"
            yield plain(chapter.times)
        for paragraph in chapter.paragraphs:
            if paragraph.heads_session:
                yield f"*Game session: {plain(paragraph.session)}*"
            yield from _paragraph(paragraph)
    yield f"## Where we stopped: {stopped.date}"
    for group in stopped.groups:
        yield f"**{plain(group.name)}** {plain(group.place)}".strip()
        items = []
        for person in group.named:
            words = f"{person.who.name}: {in_words(person)}."
            if person.score:
                words += f" Void score {person.score}."
            items.append(words)
        if items or group.counts:
            yield bullets(items + group.counts)


def _paragraph(paragraph: Paragraph) -> Iterator[str]:
    heading = " · ".join(filter(None, (paragraph.date, paragraph.title)))
    yield f"**{plain(heading)}**"
    if paragraph.lines:
        yield bullets(line.with_all_dice for line in paragraph.lines)
    if paragraph.sentences:
        yield plain(" ".join(paragraph.sentences))
    if paragraph.note:
        yield f"> {plain(labelled_note(paragraph))}"


def labelled_note(paragraph: Paragraph) -> str:
    if paragraph.private:
        return f"Private note: {paragraph.note}"
    if paragraph.note:
        return f"Note: {paragraph.note}"
    return ""


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {plain(item)}" for item in items)


def plain(text: str) -> str:
    """Escape whatever Markdown would act on, anywhere in a line or at its start."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(?:(\d+)([.)])(?= |$)|()([-+]))", r"\1\3\\\2\4", escaped)


def defused(markdown: str) -> str:
    """Chat programs find mentions and links even in escaped text, so each is broken invisibly."""
    markdown = re.sub(r"\\[@#<]", rf"\g<0>{ZERO_WIDTH_SPACE}", markdown)
    return re.sub(r":(?=//)|(?<=\w)\.(?=[^\W\d])", rf"\g<0>{ZERO_WIDTH_SPACE}", markdown)
