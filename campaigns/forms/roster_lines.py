"""The pasted lines that a preview shows beside its rows.

Each row carries its own lines and the headings above it, so they outlast every edit.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.roster.reading import Heading, Written
from campaigns.text_input import one_line

PERSON, PART, HEADING, COUNT, REMARK = "person", "part", "heading", "count", "remark"
_LONGEST = 300


class Line(NamedTuple):
    role: str
    text: str


def of_person(written: Sequence[Written]) -> list[Line]:
    return [
        Line(PART if index else PERSON, _shown(each.text)) for index, each in enumerate(written)
    ]


def of_heading(heading: Heading) -> list[Line]:
    role = COUNT if heading.passengers else HEADING
    lines = [Line(role, _shown(each.text)) for each in heading.written]
    if heading.warning:
        lines.append(Line(REMARK, heading.warning))
    return lines


def _shown(text: str) -> str:
    shown = "\t".join(map(one_line, text[:_LONGEST].split("\t")))
    return shown + "…" if len(text) > _LONGEST else shown


def pack(lines: Iterable[Line]) -> str:
    return "\n".join(f"{role} {text}" for role, text in lines)


def unpack(packed: str) -> tuple[list[Line], str, list[Line]]:
    """The lines above a row's own, its own, and those below."""
    lines = [Line(*line.partition(" ")[::2]) for line in packed.split("\n") if line]
    for index, line in enumerate(lines):
        if line.role == PERSON:
            return lines[:index], line.text, lines[index + 1 :]
    return lines, "", []
