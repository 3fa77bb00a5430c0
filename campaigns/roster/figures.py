"""Finding the figures in a line: a stat under its label, a UPP, a DM, an age."""

import re
from typing import NamedTuple

from campaigns.roster import stats

OTHER = "other"
DETAILS = ("dice_count", "dm", "plain_dm", "void_score")

_GAP = r"(?:[ ]?[:=\t|][ \t]?|[ ][-–—][ ]|[ ])"
# All of 9.5 or 7/9, so that it is refused whole and not read in part. 8+ is a target to roll.
_VALUE = r"(?>[-−]?\d+(?:[./]\d+|,\d\b)*\w*|(?-i:[A-Z])(?![\w'’.]\w|\w))(?!\+)"
_LABEL = "|".join(stats.LABELS)
_OTHER = "|".join(map(re.escape, stats.OTHER_FIGURES))
_FIGURE = re.compile(
    rf"""(?<![\w/])(?:
        (?:STR|Strength)[ ]?/[ ]?(?:STA|Stamina){_GAP}?(?:\d+[ ]?/[ ]?)?(?P<STA>{_VALUE})
      | (?P<label>{_LABEL})\.?(?:[ ]?\((?:{_LABEL})\))?
        (?:{_GAP}|-(?=\d)|(?<!\d)(?=\d{{1,3}}\b))(?P<stat>{_VALUE})
      | (?:personal|jump)[ ]DM{_GAP}?(?P<dm>[-+−–]?\d+)
      | DM{_GAP}?(?P<plain_dm>[-+−–]?\d+)
      | (?:Void(?:[ ]score)?|(?<![a-z][ ])score){_GAP}(?P<void_score>{_VALUE})
      | (?:(?<=[(\t,;])|(?<=[\d,;][ ])|(?=\dD[ ]C3))(?P<dice_count>\d)(?-i:D|[dD]6)(?![\w+-])
      | (?P<other>
            (?:{_OTHER})(?:[ ]?/[ ]?(?:{_OTHER}))?\.?(?:[ ]?\((?:{_OTHER})\))?
            (?:{_GAP}|-)(?:[-+]?\d+(?:[,./]\d+)*|(?-i:[A-F]))\b
          | Will{_GAP}\d+(?=.*\b(?:Per|FP|HP|Speed|Move)\b)  # By itself, it is somebody's name.
          | [KM]?Cr\.?{_GAP}?\d+(?:[,.]\d+)*
          | \d+(?:,\d{{3}}){{0,3}}[ -](?:terms?|credits|Cr|points?|pts|CP|years?(?:[ -]old)?)\b
        )
      | U[PC]P{_GAP}(?P<halves>[0-9A-Z]{{3}}-[0-9A-Z]{{3}})(?!\w)
      | (?P<announced>U[PC]P{_GAP}?[\[(]?)?(?<!\#)(?P<UPP>[0-9A-Z]{{6}})(?:-[0-9A-Z]{{1,3}})?(?!\w)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


class FigureInLine(NamedTuple):
    """The label is a stat's, one of DETAILS, or OTHER."""

    label: str
    text: str
    start: int
    end: int
    # Six digits with no label may be a UPP, a serial number or a sum of money.
    only_digits: bool = False

    @property
    def is_stat(self) -> bool:
        return self.label != OTHER and self.label not in DETAILS


def find_figures(line: str) -> list[FigureInLine]:
    figures = [figure for match in _FIGURE.finditer(line) if (figure := _figure(match))]
    if any(figure.label == stats.UPP and not figure.only_digits for figure in figures):
        return [figure for figure in figures if not figure.only_digits]
    return figures


def _figure(match: re.Match[str]) -> FigureInLine | None:
    group = str(match.lastgroup)
    text = match[group]
    if group == "stat":
        return FigureInLine(str(stats.canonical(match["label"])), text, *match.span())
    if group == "halves":
        return FigureInLine(stats.UPP, text.replace("-", ""), *match.span())
    if group != stats.UPP:
        return FigureInLine(group, text, *match.span())
    if not _is_upp(match):
        return None
    is_marked = match["announced"] or match.string[: match.start()].endswith("[")
    return FigureInLine(group, text, *match.span(), text.isdigit() and not is_marked)


def _is_upp(match: re.Match[str]) -> bool:
    """Names (Deedee), serial numbers (TK4210) and words (DECADE) also have six characters."""
    text = match[stats.UPP]
    if not stats.is_upp(text):
        return False
    if match["announced"]:
        return True
    if text.isalpha():
        before = match.string[: match.start()].rstrip(" ")
        return text.isupper() and before.endswith(("[", "(", ",", ";", "\t"))
    past_hex = sum(digit > "F" for digit in text.upper())
    return past_hex <= 1 and text in (text.upper(), text.lower())
