"""Everything about a recruit but the stat: name, kind, station, dice, DM and Void score."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypedDict

from campaigns import limits
from campaigns.roster.reading import Recruit, Unreadable, excerpt
from campaigns.roster.stats import characteristic_dm
from campaigns.text_input import one_line, whole_number

# The first spelling of each kind is the one that a downloaded roster uses.
KINDS = {
    "pc": ("Player character", "PC", "player"),
    "crew": (
        "Crew",
        "NPC",
        "NPC crew",
        "crew NPC",
        "crew member",
        "crewman",
        "non-player character",
    ),
    "passenger": (
        "Passenger",
        "pax",
        "pass",
        "NPC passenger",
        "high passenger",
        "middle passenger",
        "low passenger",
        "mid passenger",
        *(f"{grade} passage" for grade in ("high", "middle", "mid", "low", "basic")),
    ),
}
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "average", "count"}
_HIGHEST_VOID_SCORE = 100


class Numbers(TypedDict):
    """The numbers that only some games and options use."""

    dice_count: int | None
    dm: int | None
    void_score: int | None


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


def recruit(stat: int, details: Mapping[str, str]) -> Recruit:
    """Check the details, which are keyed by Recruit's field names."""
    numbers = read_numbers(details)
    warning = ""
    if numbers["dm"] is None:
        plain_dm = number_between("DM", details.get("plain_dm", ""), -limits.DM, limits.DM)
        if plain_dm == characteristic_dm(stat):
            warning = (
                f"DM {plain_dm:+} is Mongoose's own for this stat, so it was left out. If it is "
                "their personal DM, call it “Personal DM”."
            )
        else:
            numbers["dm"] = plain_dm
    return Recruit(
        name=_name(details.get("name", "")),
        stat=stat,
        kind=_kind(details.get("kind", "")),
        station=short_text("station", details.get("station", "")),
        warning=warning,
        **numbers,
    )


def read_numbers(details: Mapping[str, str]) -> Numbers:
    dice = re.sub(r"(?i)(?<=\d) ?d6?$", "", details.get("dice_count", ""))
    score = details.get("void_score", "").removesuffix("%")
    return Numbers(
        dice_count=number_between("number of dice", dice, 1, limits.DICE_COUNT),
        dm=number_between("personal DM", details.get("dm", ""), -limits.DM, limits.DM),
        void_score=number_between("Void score", score, 1, _HIGHEST_VOID_SCORE),
    )


def refuse_total(person: Recruit, has_kind: bool) -> None:
    """Refuse a spreadsheet's “Total” row. `has_kind` is false for a kind from a heading."""
    if not (has_kind or person.station) and letters(person.name) in _TOTALS:
        raise Unreadable(
            "This looks like a total. If it is a person, give their kind, such as Crew."
        )


def _name(text: str) -> str:
    if name := short_text("name", text):
        return name
    raise Unreadable("There is no name. Put the name and the stat on the same line.")


def short_text(what: str, text: str) -> str:
    text = text and unicodedata.normalize("NFC", one_line(text))
    if len(text) > limits.NAME:
        raise Unreadable(f"The {what} is longer than {limits.NAME} characters. Shorten it.")
    return text


def _kind(text: str) -> str | None:
    kind = kind_of(text)
    if kind is None and not is_unstated(text):
        raise Unreadable(
            f"“{excerpt(text)}” is not a kind of character. Write Player character, Crew or "
            "Passenger, or leave it empty."
        )
    return kind


def number_between(what: str, text: str, lowest: int, highest: int) -> int | None:
    if not text or is_unstated(text):
        return None
    number = whole_number(text)
    if number is None or not lowest <= number <= highest:
        raise Unreadable(
            f"The {what} is “{excerpt(text)}”. Write a whole number from {lowest} to "
            f"{highest}, or leave it empty."
        )
    return number


def is_unstated(text: str) -> bool:
    return text.strip().casefold() in {"", "-", "–", "—", "n/a", "na", "none", "null"}
