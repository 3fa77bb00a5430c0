"""Turning a parsed roster into the initial inputs of its preview form."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from campaigns import limits, roster
from campaigns.forms import roster_lines as lines
from campaigns.forms.roster_secrets import as_secrets
from campaigns.roster.roles import NOT_CHECKING
from campaigns.state import CampaignState

# A novel chosen by mistake must not fill the page.
MOST_UNREAD_ROWS = 100
MOST_PROBLEMS = 20
# Django limits how many inputs a request may have, which leaves each row twelve.
MOST_ROWS = limits.ABOARD + MOST_UNREAD_ROWS

Inputs = dict[str, str]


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
    rows: list[tuple[roster.Recruit | roster.Problem, list[lines.Line]]] = []
    above: list[lines.Line] = []
    listed: list[str] = []
    left_out = 0
    for outcome in reading.outcomes:
        if isinstance(outcome, roster.Heading):
            above += lines.of_heading(outcome)
        elif isinstance(outcome, roster.Recruit) or id(outcome) in with_rows:
            rows.append((outcome, above + lines.of_person(outcome.written)))
            above = []
        elif not outcome.draft and len(listed) < MOST_PROBLEMS:
            listed.append(str(outcome))
        else:
            left_out += 1
    if rows:
        rows[-1][1].extend(above)
    if left_out:
        listed.append(f"{left_out:,} more could not be read, and are not shown.")
    return [_inputs(outcome, own, usual_kind) for outcome, own in rows], listed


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
    outcome: roster.Recruit | roster.Problem, own: list[lines.Line], usual_kind: str
) -> Inputs:
    """A row's inputs, as a browser would send them back."""
    cells = dict(outcome.draft)
    inputs = {name: cells.pop(name, "") for name in ("name", "stat", "station")}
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
        cells["flag"] = outcome.warning
    else:
        cells["flag"] = outcome.reason
    inputs |= {name: cells.get(name, "") for name in ("dice_count", "dm", "void_score")}
    inputs["extras"] = as_carried(cells | {"lines": lines.pack(own)})
    return inputs


def as_carried(cells: Mapping[str, str]) -> str:
    """Whatever a row has no field for shares one hidden input."""
    return json.dumps({name: cell for name, cell in cells.items() if cell}, ensure_ascii=False)
