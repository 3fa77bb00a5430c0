"""Reading a character's cells: everything but the stat. DETAILS has a row for each."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from campaigns import limits
from campaigns.roster.reading import Unreadable, Value, excerpt
from campaigns.text_input import one_line, whole_number

# The first spelling of each kind is the one that a downloaded roster uses.
KINDS = {
    "pc": ("Player character", "PC", "player"),
    "crew": (
        *("Crew", "crew member", "crewman"),
        *("NPC", "NPC crew", "crew NPC", "non-player character"),
    ),
    "passenger": (
        *("Passenger", "pax", "pass"),
        *(f"{grade} passenger" for grade in ("NPC", "high", "middle", "mid", "low")),
        *(f"{grade} passage" for grade in ("high", "middle", "mid", "low", "basic")),
    ),
}
# It heads an empty column, because a title above the headings would upset sorting and other tools.
SECRETS_WARNING = "Holds secrets: not for players"
# Without one of these columns, players would see somebody whom the roster kept from them.
CONCEALING = ("hidden", "public_name", "public_role")
PLOT_ROLES = ("patron", "antagonist")
YES = ("yes", "y", "true", "1", "x")
NO = ("no", "n", "false", "0")


def letters(text: str) -> str:
    """A word as it is compared: no case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


_KIND_OF = {
    letters(word) + plural: kind
    for kind, words in KINDS.items()
    for word in words
    for plural in ("", "s")
}


@lru_cache(maxsize=1024)
def kind_of(text: str) -> str | None:
    return _KIND_OF.get(letters(text))


def is_unstated(text: str) -> bool:
    return text.strip().casefold() in {"", "-", "–", "—", "n/a", "na", "none", "null"}


def _line(what: str, text: str) -> str:
    line = text and unicodedata.normalize("NFC", one_line(text))
    if len(line) > limits.NAME:
        raise Unreadable(f"The {what} is longer than {limits.NAME} characters. Shorten it.")
    if text and not line:
        raise Unreadable(f"The {what} has only invisible characters. Type it again.")
    return line


def _kind(what: str, text: str) -> str | None:
    kind = kind_of(text)
    if kind is None and not is_unstated(text):
        raise Unreadable(
            f"“{excerpt(text)}” is not a kind of character. Write Player character, Crew or "
            "Passenger, or leave it empty."
        )
    return kind


def _number(lowest: int, highest: int, what: str, text: str, *, unit: str = "") -> int | None:
    if is_unstated(text):
        return None
    number = whole_number(re.sub(f"(?i){unit}$", "", text))
    if number is None or not lowest <= number <= highest:
        raise Unreadable(
            f"“{excerpt(text)}” stands under {what}. Write a whole number from {lowest} to "
            f"{highest}, or leave it empty."
        )
    return number


def _yes_or_no(what: str, text: str) -> bool:
    if text.casefold() in YES:
        return True
    if text.casefold() in NO or is_unstated(text):
        return False
    raise Unreadable(f"“{excerpt(text)}” stands under {what}. Write yes or no, or leave it empty.")


def _reason(what: str, text: str) -> str:
    if text.casefold() in NO:
        return ""
    return _line(f"reason under {what}", text)


def _plot(what: str, text: str) -> str:
    if is_unstated(text):
        return ""
    if letters(text) not in PLOT_ROLES:
        roles = " or ".join(PLOT_ROLES)
        raise Unreadable(f"“{excerpt(text)}” is not a {what}. Write {roles}, or leave it empty.")
    return letters(text)


def _notes(what: str, text: str) -> str:
    if len(text) > limits.PRIVATE_NOTES:
        raise Unreadable(
            f"The {what} are longer than {limits.PRIVATE_NOTES:,} characters. Shorten them."
        )
    return text


class Detail(NamedTuple):
    heading: str
    read: Callable[[str, str], Value]
    tag: str = "{}"  # How the preview shows a value that has no box of its own.
    is_secret: bool = False


# Each key is a field of Newcomer. These are the template's columns.
BASICS = {
    "name": Detail("Name", _line),
    "kind": Detail("Kind", _kind),
    "station": Detail("Station", _line),
    "dice_count": Detail("Dice", partial(_number, 1, limits.DICE_COUNT, unit="d6?"), "dice: {}"),
    "dm": Detail("Personal DM", partial(_number, -limits.DM, limits.DM), "personal DM {}"),
    "void_score": Detail("Void score", partial(_number, 1, 100, unit="%"), "Void score {}"),
}
# The columns that only the referee's roster has: secrets, and what a new campaign needs.
EXTRAS = {
    "exempt": Detail("Does not check", _reason, "does not check: {}"),
    "hidden": Detail("Hidden", _yes_or_no, "hidden", is_secret=True),
    "public_name": Detail("Public name", _line, "known as {}", is_secret=True),
    "public_role": Detail("Public role", _line, "public role: {}", is_secret=True),
    "plot": Detail("Plot role", _plot, is_secret=True),
    "details_shown": Detail(
        "Details opened", _yes_or_no, "players see their details", is_secret=True
    ),
    "factor": Detail("Void factor", partial(_number, 1, 100), "Void factor {}"),
    "jumps_before": Detail(
        "Jumps behind them", partial(_number, 0, limits.JUMP_NUMBER), "jumps: {}"
    ),
    "starred": Detail("Starred", _yes_or_no, "starred", is_secret=True),
    # Last, so that a stray quotation mark or comma in the notes can't shift another secret.
    "notes": Detail("Private notes", _notes, "private notes", is_secret=True),
}
DETAILS = BASICS | EXTRAS


def read_details(cells: Mapping[str, str]) -> tuple[dict[str, Value], dict[str, str]]:
    """The value of each cell that can be read, and the fault of each that cannot."""
    values = {}
    faults = {}
    for name, detail in DETAILS.items():
        try:
            if name in cells:
                values[name] = detail.read(detail.heading, cells[name].strip())
        except Unreadable as reason:
            faults[name] = str(reason)
    return {name: value for name, value in values.items() if value is not None}, faults
