"""The columns that only the referee's roster has: secrets, and what a new campaign needs.

A cell that can't be read refuses its whole row, so a secret never falls back to public.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from campaigns import limits
from campaigns.roster.details import is_unstated, letters, number_between, short_text
from campaigns.roster.reading import Extra, Unreadable, excerpt

# It heads an empty column, because a title above the headings would upset sorting and other tools.
SECRETS_WARNING = "Holds secrets: not for players"
# Without one of these columns, players would see somebody whom the roster kept from them.
CONCEALING = ("hidden", "public_name", "public_role")
PLOT_ROLES = ("patron", "antagonist")
YES = ("yes", "y", "true", "1", "x")
NO = ("no", "n", "false", "0")


def _yes_or_no(what: str, text: str) -> bool:
    if text.casefold() in YES:
        return True
    if text.casefold() in NO or is_unstated(text):
        return False
    raise Unreadable(f"“{excerpt(text)}” stands under {what}. Write yes or no, or leave it empty.")


def _line(what: str, text: str) -> str:
    line = short_text(what, text)
    if text and not line:
        raise Unreadable(f"The {what} has only invisible characters. Type it again.")
    return line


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


_factor = partial(number_between, lowest=1, highest=100)
_jumps = partial(number_between, lowest=0, highest=limits.JUMP_NUMBER)


class Column(NamedTuple):
    heading: str
    read: Callable[[str, str], Extra]
    tag: str  # The preview's tag for a row that has a value here.
    secret: bool = True


# Each key is a field of Newcomer, and all but the notes of CharacterState too.
EXTRAS = {
    "exempt": Column("Does not check", _reason, "does not check: {}", secret=False),
    "hidden": Column("Hidden", _yes_or_no, "hidden"),
    "public_name": Column("Public name", _line, "known as {}"),
    "public_role": Column("Public role", _line, "public role: {}"),
    "plot": Column("Plot role", _plot, "{}"),
    "details_shown": Column("Details opened", _yes_or_no, "players see their details"),
    "factor": Column("Void factor", _factor, "Void factor {}", secret=False),
    "jumps_before": Column("Jumps behind them", _jumps, "jumps: {}", secret=False),
    "starred": Column("Starred", _yes_or_no, "starred"),
    # Last, so that a stray quotation mark or comma in the notes can't shift another secret.
    "notes": Column("Private notes", _notes, "private notes"),
}


def read_extras(cells: Mapping[str, str]) -> dict[str, Extra]:
    """The value of each of these columns that is among the cells."""
    return {
        name: column.read(column.heading, cells[name].strip())
        for name, column in EXTRAS.items()
        if name in cells
    }


def as_cell(value: Extra) -> str:
    if value is True:
        return "yes"
    if value is False or value is None:
        return ""
    return str(value)
