"""Reading what people type or paste: one printable line, or a whole number."""

import re

# Terminal colours, controls, halves of a character, and invisible marks that reorder or pad text.
_UNPRINTABLE = re.compile(
    r"\x1b\[[\d;]*m|"
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]00?)?")


def one_line(text: str) -> str:
    """One printable line, with single spaces."""
    spaced = " ".join(text.split())
    return " ".join(_UNPRINTABLE.sub("", spaced).split())


def whole_number(text: str) -> int | None:
    """Also 9.0 and 9,00, as a spreadsheet formats them, and a typographer's minus."""
    found = _WHOLE_NUMBER.fullmatch(re.sub("[−–]", "-", text.strip()))
    if found is None:
        return None
    return int(found[1])
