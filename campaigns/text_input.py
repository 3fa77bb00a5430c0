"""Reading what people type or paste: one printable line, or a whole number."""

import re
import unicodedata

from anyascii import anyascii

_TERMINAL_COLOUR = r"\x1b\[[\d;]*m"
_CONTROL = r"[\x00-\x1f\x7f-\x9f]"
# Halves of a character, and marks that reorder or pad text.
_INVISIBLE = r"[\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_UNPRINTABLE = re.compile(f"{_TERMINAL_COLOUR}|{_CONTROL}|{_INVISIBLE}")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")


def one_line(text: str) -> str:
    """One printable line, with single spaces."""
    if text.isprintable():
        return _single_spaced(text)
    # Tabs and line ends become spaces first, or they would be dropped as controls.
    return _single_spaced(_UNPRINTABLE.sub("", _single_spaced(text)))


def has_control_characters(text: str) -> bool:
    """Tabs and line ends don't count, as they are read as spaces."""
    return re.search(_CONTROL, _single_spaced(text)) is not None


def whole_number(text: str) -> int | None:
    """Also 9.0 and 9,00, as a spreadsheet formats them, and a typographer's minus."""
    found = _WHOLE_NUMBER.fullmatch(re.sub("[−–]", "-", text.strip()))
    if found is None:
        return None
    return int(found[1])


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def name_key(name: str) -> str:
    """A name as it is compared with another."""
    return unicodedata.normalize("NFC", one_line(name)).casefold()


def alphabetical(name: str) -> str:
    """A key for sorting and searching, which puts Ørjan with the Os and finds O’Hara by o'hara."""
    return anyascii(name).casefold()
