"""The one stat that a check needs: its labels, how it is written, and which of several wins."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from campaigns import limits
from campaigns.roster.reading import Unreadable, excerpt
from campaigns.text_input import one_line, whole_number

LABELS = {
    "end": "END",
    "endurance": "END",
    "c3": "C3",
    "vigor": "C3",
    "vigour": "C3",
    "con": "CON",
    "constitution": "CON",
    "ht": "HT",
    "health": "HT",
    "sta": "STA",
    "stamina": "STA",
}
UPP = "UPP"
UNLABELLED = "Stat"
# What else a character sheet gives a number for.
OTHER_FIGURES = (
    *("str", "dex", "int", "edu", "soc", "psi", "wis", "cha", "agl", "st", "dx", "iq", "hp"),
    *("strength", "dexterity", "intelligence", "education", "c1", "c2", "c4", "c5", "c6"),
    *("rs", "log", "per", "ldr", "im", "ps", "intuition", "logic", "personality", "leadership"),
    *("fp", "speed", "move", "social", "agility", "charisma", "wisdom", "perception", "tl"),
    *("basic speed", "basic move", "reaction speed", "social standing", "intellect"),
    *("age", "terms", "credits", "cash", "money", "savings", "pension", "salary", "points"),
)

_EXTENDED_HEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
# Traveller's editions each have their own name for the third characteristic.
_THIRD_DIGIT = ("END", "C3", "CON", UPP)
_UPP = re.compile(r"(?:UPP[:= ]*)?[\[(]?([0-9A-HJ-NP-Z]{6})(?:-[0-9A-Z]{1,3})?[\])]?")
_SUM_OF_MONEY = re.compile(r"[KM]?CR\d+|\d+CR|(?=\d{0,2}0)\d+000")
_MANGLED_UPP = re.compile(r"\d[.,]?\d*E\+\d+|\d{5}|\d{7,}|\d{3}[., ]\d{3}")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?E\+0?[0-2]")
# Mongoose sheets follow a characteristic with its DM: 9 (+1).
_WITH_ITS_DM = re.compile(r"(?<=\w) ?\([-+−–]?\d\)$")


class Figure(NamedTuple):
    label: str
    text: str


@lru_cache(maxsize=256)  # A long roster has the same few stats over and over.
def parse_stat(text: str) -> int:
    """A number, one extended-hex digit, or the third digit of a UPP."""
    written = _WITH_ITS_DM.sub("", one_line(text)).upper()
    if (stat := _third_digit(written)) is not None:
        return stat
    if len(written) == 1 and written in _EXTENDED_HEX:
        return _EXTENDED_HEX.index(written)
    if _SCIENTIFIC.fullmatch(written):
        written = f"{float(written.replace(',', '.')):g}"
    number = whole_number(written)
    if number is not None and 0 <= number <= limits.STAT:
        return number
    raise _not_a_stat(text)


def is_upp(text: str) -> bool:
    return _third_digit(text.upper()) is not None


def contenders(labels: Iterable[str], wanted: str | None) -> set[str]:
    """The labels that stand for the campaign's stat, or all of them if none does."""
    present = set(labels)
    wanted = canonical(wanted)
    family = _THIRD_DIGIT if wanted in _THIRD_DIGIT else (wanted,)
    return present.intersection(family) or present


def choose(figures: Sequence[Figure], wanted: str | None) -> int:
    labels = contenders((figure.label for figure in figures), wanted)
    exact = [figure for figure in figures if figure.label == canonical(wanted)]
    rivals = exact or [figure for figure in figures if figure.label in labels]
    stats = {_stat_of(figure) for figure in rivals}
    if len(stats) > 1:
        listed = " and ".join(f"{label} {excerpt(text)}" for label, text in rivals[:3])
        raise Unreadable(f"{listed} give different stats. Keep only the one that the game uses.")
    return stats.pop()


def characteristic_dm(stat: int) -> int:
    """The DM that Mongoose Traveller prints beside a characteristic."""
    if stat == 0:
        return -3
    return min(stat // 3 - 2, 3)


def canonical(label: str | None) -> str | None:
    return LABELS.get(label.casefold(), label) if label else None


def _stat_of(figure: Figure) -> int:
    stat = parse_stat(figure.text)
    if figure.label == UPP and not is_upp(figure.text):
        raise Unreadable(f"“{excerpt(figure.text)}” is not a UPP. Write all six digits: 787A76.")
    return stat


def _third_digit(written: str) -> int | None:
    match = _UPP.fullmatch(re.sub(r"(?<=^\d{6})[.,]00?$", "", written))
    if not match or _SUM_OF_MONEY.fullmatch(match[1]):
        return None
    is_word = match[1].isalpha() and max(match[1]) > "F"
    return None if is_word else _EXTENDED_HEX.index(match[1][2])


def _not_a_stat(text: str) -> Unreadable:
    shown = excerpt(text)
    if _MANGLED_UPP.fullmatch(shown.upper()):
        return Unreadable(
            f"“{shown}” is not a stat. If a spreadsheet turned a UPP into this number, format "
            "the column as text and type the UPP again."
        )
    fault = f"“{shown}” is not a stat." if shown else "The stat is missing."
    return Unreadable(
        f"{fault} Write a whole number from 0 to {limits.STAT}, a letter such as A, or a UPP "
        "such as 787A76."
    )
