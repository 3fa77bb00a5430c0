"""Turning a parsed roster into the initial inputs of its preview form."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from django.core.files.uploadedfile import UploadedFile

from campaigns import limits, roster
from campaigns.forms.roster_secrets import as_secrets
from campaigns.roster.roles import NOT_CHECKING
from campaigns.state import CampaignState
from campaigns.text_input import one_line

# A novel chosen by mistake must not fill the page.
MOST_UNREAD_ROWS = 100
MOST_PROBLEMS = 20
# Django limits how many inputs a request may have, which leaves each row twelve.
MOST_ROWS = limits.ABOARD + MOST_UNREAD_ROWS

LONGEST_LINE = 300

Inputs = dict[str, str]
# JSON can spell a null, which PostgreSQL cannot store.
StorableText = Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]*\Z")]


class PastedLine(NamedTuple):
    """A pasted line that has no row of its own."""

    role: Literal["part", "heading", "count", "remark"]
    text: str


class HiddenValues(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a row has no box for. It shares one hidden input, so it outlasts every edit."""

    cells: dict[str, StorableText] = {}
    flag: str = ""  # Why the reader was unsure of this row.
    pasted: str = ""
    above: list[PastedLine] = []
    below: list[PastedLine] = []
    seen: str = ""  # A checksum of its boxes, as they were last shown.
    is_damaged: bool = False  # It came back unreadable, so a secret may have been lost.

    def as_input(self) -> str:
        return msgspec.json.encode(self).decode()


def read(text: str, files: Sequence["UploadedFile[bytes]"], state: CampaignState) -> roster.Reading:
    stat_label = state.rules.edition.stat_label
    readings = []
    if text.strip():
        names = {name for _, name, _ in state.setup.names}
        readings.append(roster.read_text(text, stat_label, names))
    for file in files:
        # One byte past the limit is enough for the reader to refuse a file.
        data = file.read(limits.ROSTER_FILE + 1)
        readings.append(roster.read_file(file.name or "file", data, stat_label))
    together = roster.Reading([outcome for reading in readings for outcome in reading.outcomes])
    if (people := len(together.recruits)) > limits.ABOARD:
        reason = f"That is {people:,} people, and a ship holds {limits.ABOARD:,}."
        return roster.Reading([roster.Problem("All together", "", reason)])
    return together


def first_rows(reading: roster.Reading, usual_kind: str) -> tuple[list[Inputs], list[str]]:
    """A row for each person or doubtful line, and messages for the problems that get no row."""
    with_rows = _room_for(reading)
    rows = []
    above: list[PastedLine] = []
    listed: list[str] = []
    left_out = 0
    for outcome in reading.outcomes:
        if isinstance(outcome, roster.Heading):
            role: Literal["count", "heading"] = "count" if outcome.passengers else "heading"
            above += [PastedLine(role, _shown(text)) for _, text in outcome.written]
            above += [PastedLine("remark", outcome.warning)] if outcome.warning else []
        elif isinstance(outcome, roster.Recruit) or id(outcome) in with_rows:
            pasted, *parts = (_shown(text) for _, text in outcome.written)
            below = [PastedLine("part", text) for text in parts]
            rows.append((outcome, HiddenValues(pasted=pasted, above=above, below=below)))
            above = []
        elif not outcome.draft and len(listed) < MOST_PROBLEMS:
            listed.append(str(outcome))
        else:
            left_out += 1
    if rows:
        rows[-1][1].below += above
    if left_out:
        listed.append(f"{left_out:,} more could not be read, and are not shown.")
    return [_inputs(outcome, carried, usual_kind) for outcome, carried in rows], listed


def _shown(text: str) -> str:
    shown = "\t".join(map(one_line, text[:LONGEST_LINE].split("\t")))
    return shown + "…" if len(text) > LONGEST_LINE else shown


def _room_for(reading: roster.Reading) -> set[int]:
    """The ids of the problems that get an editable row, within the limit on rows."""
    # Those with a stat are the likeliest to be people, so they are the last to be left out.
    likely = [each for each in reading.problems if "stat" in each.draft]
    others = [each for each in reading.problems if each.draft and "stat" not in each.draft]
    with_rows = likely + others[:MOST_UNREAD_ROWS]
    return set(map(id, with_rows[: MOST_ROWS - len(reading.recruits)]))


def posted_rows(data: Mapping[str, Any]) -> dict[int, Inputs]:
    rows: dict[int, Inputs] = {}
    for key in data:
        match = re.fullmatch(r"(\w+)-([0-9]{1,4})", key)
        if match and int(match[2]) < MOST_ROWS:
            rows.setdefault(int(match[2]), {})[match[1]] = data[key]
    return {number: rows[number] for number in sorted(rows) if "name" in rows[number]}


def _inputs(
    outcome: roster.Recruit | roster.Problem, carried: HiddenValues, usual_kind: str
) -> Inputs:
    """A row's inputs, as a browser would send them back."""
    cells = carried.cells = dict(outcome.draft)
    inputs = {name: cells.get(name, "") for name in ("dice_count", "dm", "void_score")}
    inputs |= {name: cells.pop(name, "") for name in ("name", "stat", "station")}
    inputs["kind"] = cells.pop("kind", "") or str(usual_kind)
    if "exempt" in cells:
        inputs["exempt"] = cells.pop("exempt")
    elif inputs["station"].casefold() in NOT_CHECKING:
        inputs |= {"station": "", "exempt": inputs["station"]}
    inputs["secrets"] = as_secrets(
        cells.pop("hidden", ""), cells.pop("plot", ""), cells.pop("public_name", "")
    )
    if isinstance(outcome, roster.Recruit):
        inputs["keep"] = "on"
        carried.flag = outcome.warning
    else:
        carried.flag = outcome.reason
    return inputs | {"extras": carried.as_input()}
