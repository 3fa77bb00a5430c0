"""Finding a table's columns by their headings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.roster import roles, stats
from campaigns.roster.details import CONCEALING, EXTRAS, SECRETS_WARNING, letters
from campaigns.roster.groups import group_of_title
from campaigns.text_input import whole_number

# These head the names only in the first column. Further along they are somebody's kind.
_KIND_OR_NAME = ("pc", "npc", "crew", "passenger")
# For each detail, the headings that may label it, best first.
HEADINGS = {
    "name": (
        *("charactername", "charname", "name", "fullname", "names", "pcname", "npcname"),
        *("crewname", "passengername", "firstname", "character", "crewmember", "person", "who"),
        *("traveller", *_KIND_OR_NAME),
    ),
    "surname": ("surname", "lastname", "familyname"),
    "kind": ("kind",),
    # These may hold a kind, or something else altogether, such as a species.
    "maybe_kind": ("type", "charactertype", "category", "pcnpc", "role"),
    "station": ("station", "position", "post", "role", "job", "duty"),
    "dice_count": ("dice", "dicecount", "c3dice", "numberofdice"),
    "dm": ("personaldm", "jumpdm"),
    "plain_dm": ("dm",),
    "void_score": ("voidscore", "void"),
    **{name: (letters(column.heading),) for name, column in EXTRAS.items()},
    "public_name": ("publicname", "alias", "aka", "knownas", "covername"),
    "notes": ("privatenotes", "gmnotes", "gmnote", "refereenotes", "refereesnotes"),
    # Yes, no, a word such as "patron", or the secret itself.
    "secret": ("secret", "secrets"),
}
PAIR = "STR/STA"
_STAT_HEADINGS = {
    **stats.LABELS,
    "upp": stats.UPP,
    "universalpersonalityprofile": stats.UPP,
    "strsta": PAIR,
    "strengthstamina": PAIR,
    "stat": stats.UNLABELLED,
}
# Any one of these marks a row as headings, so that not every number below is taken for a stat.
_SURE_HEADINGS = {*_STAT_HEADINGS, *stats.OTHER_FIGURES, "name", "charactername", "fullname"}
_LONGEST_HEADING = 60
_SECRET = re.compile("(hidden|stowaway|patron|antagonist|alias)")
_FLAG = re.compile(rf"(?:is)?{_SECRET.pattern}(?:from(?:the)?players)?")
_NOT_NAMES = {"", "no", "id", "number", "rank", "player", "career", "species", *stats.OTHER_FIGURES}


@dataclass(frozen=True)
class Columns:
    details: dict[str, list[int]]
    stats: dict[int, str]
    width: int
    name_is_guessed: bool
    # What the heading of the names says of everyone, as "Passenger" or "Stowaways" does.
    group: Mapping[str, str]
    # Whether this is a roster downloaded from Jumpsick, known by its “Holds secrets” heading.
    is_downloaded: bool
    # The columns whose heading has a secret word, each with what a yes means, if that is known.
    flags: Mapping[int, Mapping[str, str]]
    # The headings of the columns that nothing is taken from.
    ignored: Mapping[int, str]

    @cached_property
    def concealing(self) -> set[int]:
        named = (self.details.get(name, ()) for name in (*CONCEALING, "secret"))
        return set(self.flags).union(*named)

    @cached_property
    def missing_secrets(self) -> str:
        """What is wrong, if this is the referee's roster and has lost a column of secrets."""
        missing = [f"“{EXTRAS[name].heading}”" for name in CONCEALING if name not in self.details]
        if not (missing and self.is_downloaded):
            return ""
        return (
            f"This roster holds secrets, but has no column headed {' or '.join(missing)}. Put the "
            "heading back, or players may see what they should not."
        )

    @property
    def has_every_secret(self) -> bool:
        return self.details.keys() >= {"hidden", "plot", "public_name"}

    @property
    def fault(self) -> str | None:
        if "name" not in self.details:
            return "No column holds the names. Put the heading Name above them."
        if not self.stats:
            return "No column holds the stat. Head it END, C3, CON, HT, STA or UPP."
        return None


def find_columns(cells: Sequence[str], stat_label: str | None) -> Columns | None:
    """The columns that this row heads, or None if it isn't a row of headings."""
    headings = _headings(cells)
    known = _stat_headings(stat_label)
    if sum(map(bool, headings)) < 2 and not known.keys() & headings[1:]:
        return None
    if _SURE_HEADINGS.isdisjoint(headings) and known.keys().isdisjoint(headings):
        return None
    labels = {index: known[heading] for index, heading in enumerate(headings) if heading in known}
    details = _detail_columns(headings)
    name_is_guessed = "name" not in details
    if (name_is_guessed or not labels) and any(map(is_figure, cells)):
        return None
    if name_is_guessed:
        details |= _guess_name_column(headings, labels, details)
    title = cells[details["name"][0]] if "name" in details else ""
    group = group_of_title(re.sub(r"(?i)[ _]?name$", "", title))
    is_downloaded = any(heading.startswith("holdssecrets") for heading in headings)
    wanted = stats.contenders(labels.values(), stat_label) | {PAIR}
    read = {index for index, label in labels.items() if label in wanted}.union(*details.values())
    unread = {index: cell for index, cell in enumerate(cells) if cell and index not in read}
    flags = {index: _flag(cell) for index, cell in unread.items() if _SECRET.search(letters(cell))}
    ignored = {
        index: cell
        for index, cell in unread.items()
        if index not in flags and cell != SECRETS_WARNING
    }
    return Columns(
        details, labels, len(cells), name_is_guessed, group, is_downloaded, flags, ignored
    )


def _flag(heading: str) -> dict[str, str]:
    word = _FLAG.fullmatch(letters(heading))
    return roles.secret_in(word[1]) if word else {}


def _guess_name_column(
    headings: Sequence[str], labels: dict[int, str], details: dict[str, list[int]]
) -> dict[str, list[int]]:
    """A heading such as Marine, if it is the only unknown one ahead of the stat."""
    taken = {index for indexes in details.values() for index in indexes}
    ahead = range(min(labels, default=0))
    unknown = [index for index in ahead if index not in taken and headings[index] not in _NOT_NAMES]
    if len(unknown) == 1:
        return {"name": unknown}
    return {}


def _stat_headings(stat_label: str | None) -> dict[str, str]:
    own = _heading(stat_label or "")
    return {own: stat_label, **_STAT_HEADINGS} if own and stat_label else _STAT_HEADINGS


def _detail_columns(headings: Sequence[str]) -> dict[str, list[int]]:
    columns = {}
    for detail, spellings in HEADINGS.items():
        if best := next((spelling for spelling in spellings if spelling in headings), None):
            columns[detail] = [index for index, heading in enumerate(headings) if heading == best]
    # A sheet with several DM columns has one for each characteristic.
    if len(columns.get("plain_dm", [])) > 1:
        del columns["plain_dm"]
    return columns


def _headings(cells: Sequence[str]) -> list[str]:
    headings = [_heading(cell) for cell in cells]
    first = next(filter(None, headings), "")
    return ["?" if each in _KIND_OR_NAME and each != first else each for each in headings]


def _heading(cell: str) -> str:
    """Normalised, without any suffix: "Endurance (END)" is endurance, and "END score" is end."""
    return letters(
        re.sub(r"(?i)(?<=\w)(?: ?\(.*\)|[ _](?:score|value))$", "", cell[:_LONGEST_HEADING])
    )


def is_figure(cell: str) -> bool:
    return whole_number(cell) is not None or stats.is_upp(cell) or cell in set("ABCDEF")
