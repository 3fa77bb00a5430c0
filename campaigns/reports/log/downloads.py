"""The log as a spreadsheet and as Markdown."""

import re
from collections.abc import Iterator, Sequence

from campaigns.reports.log.entry import Entry
from campaigns.text.spreadsheet import to_csv

COLUMNS = (
    "Date,Ship,Jump,Event,Name,Result,Against,Dice,Modifiers,Verdict,Bout dice,Seconds,Ends,"
    "Void score,Details"
)


def as_csv(entries: Sequence[Entry]) -> bytes:
    return to_csv([COLUMNS.split(","), *(row for entry in entries for row in _rows(entry))])


def as_markdown(title: str, entries: Sequence[Entry]) -> bytes:
    blocks = [f"# {_plain(title)}", *(block for entry in entries for block in _blocks(entry))]
    return ("\n\n".join(blocks) + "\n").encode()


def _rows(entry: Entry) -> Iterator[list[str | int | None]]:
    start: list[str | int | None] = [entry.date, entry.ship, entry.jump, entry.title]
    yield [*start, *[""] * 10, " ".join([*entry.lines, _note(entry)]).strip()]
    for each in entry.results:
        yield [
            *start,
            *(each.who.name, each.ailment.label, each.target, each.dice, each.dm, each.verdict),
            *(each.bout_dice, each.seconds, each.ends, each.score),
            f"{each.why} {each.flag}".strip(),
        ]
    for passed in entry.passes:
        yield [*start, passed.who.name, "Passed", "", passed.rolls, *[""] * 7]


def _blocks(entry: Entry) -> Iterator[str]:
    if entry.session:
        yield f"## {_plain(entry.session)}"
    yield f"**{entry.date} · {_plain(entry.title)}** {_plain(' '.join(entry.lines))}".strip()
    items = [f"{each.who.name}: {each.sentence}. {each.why} {each.flag}" for each in entry.results]
    if entry.passes:
        items.append(
            "Passed: " + "; ".join(f"{each.who.name} {each.rolls}" for each in entry.passes)
        )
    if items:
        yield "\n".join(f"- {_plain(item)}" for item in items)
    if entry.note:
        yield f"> {_plain(_note(entry))}"


def _note(entry: Entry) -> str:
    return f"{'Private note' if entry.private else 'Note'}: {entry.note}" if entry.note else ""


def _plain(text: str) -> str:
    """Escape whatever Markdown would act on, anywhere in a line or at its start."""
    escaped = re.sub(r"[\\`*_\[\]<>#|~&@]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)
