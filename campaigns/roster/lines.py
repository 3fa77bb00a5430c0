"""Taking one line of text apart, and saying what sort of line it is."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from campaigns.roster import groups, markup, names, stats, vocabulary
from campaigns.roster.figures import DETAILS, Found, find_figures

# A person's figures come first. Whatever lies past this is their background.
_LONGEST_LINE = 600
_NAME_LABEL = re.compile(r"(?i)(?:(?:character|char|full|N?PC) )?name ?[:=\t]\s*|character: ")
_ROLE_FIELD = re.compile(r"(?i)\b(?:kind|type|station|position|role|job) ?:\s*([^,;\t:]*)")
_LABEL = re.compile(r"\b([A-Za-z]+) ?:")
_NUMBER = r"[a-fA-HJ-NP-Z]|[-+−]?\d[\d.,]*(?:[eE]\+?\d+)?|\d+ ?\([-+−–]\d\)|\d+ ?\(0\)"
_NUMBER_CELL = re.compile(rf'(?:[\t;]|,(?!\d{{3}}\b)) ?"?({_NUMBER})"? ?(?=[\t;,]|$)')
_LOOSE_NUMBER = re.compile(r"([^,;\t]*[^\d\s:=(–—-])(?: ?[:=] ?| [-–—] | \(| )(\d{1,3}|[A-F])\)?")
_SKILL_LEVEL = re.compile(r"[a-z)][-–]\d{1,2}\b")
# GURPS prices a trait in brackets. A whole character costs more.
_TRAIT_COST = re.compile(r"\[-?[1-4]?\d\]")


class Sort(Enum):
    PERSON = auto()  # A name and a stat.
    STATS = auto()  # A stat, whose name is on another line.
    NAME = auto()  # Perhaps a name, with no stat.
    CAREER = auto()  # "Retired Scout", which is a name only for want of a better one.
    GROUP = auto()  # "Passengers:"
    TITLE = auto()
    DETAIL = auto()  # Skills, equipment, other figures or background.
    UNKNOWN = auto()


@dataclass(eq=False)
class RosterLine:
    place: str
    text: str
    paragraph: int
    sort: Sort = Sort.UNKNOWN
    name: str = ""
    figures: list[stats.Figure] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    warning: str = ""
    is_heading: bool = False
    is_bulleted: bool = False
    says_name: bool = False  # It starts with "Name:".
    is_loose: bool = False  # "Oskar 9", which looks just like the skill "Fencing 9".
    has_only_digits: bool = False  # Its UPP has no label, and may be a serial number.
    opens_notes: bool = False  # "Skills:", with the skills on the lines below.

    @property
    def has_bare_number(self) -> bool:
        return any(figure.label == stats.UNLABELLED for figure in self.figures)


SEVERAL = (
    "There are several numbers here, and nothing says which is the stat. Keep to one person a "
    "line, and label the stat, as in “END 9”."
)
COMMENT = "This looks like a comment. If it is a person, start with the name."
ANOTHER_STAT = "A later stat on this line was left out. If it is somebody else's, add them."


def read_line(place: str, written: str, paragraph: int) -> RosterLine:
    written = written[:_LONGEST_LINE]
    text = markup.plain(written)
    line = RosterLine(place, text, paragraph)
    line.is_heading = markup.HEADING.match(written) is not None
    line.is_bulleted = markup.BULLET.match(written) is not None
    name_label = _NAME_LABEL.match(text)
    if name_label:
        line.says_name = True
        text = text[name_label.end() :]
    text = _without_notes(text, line)
    found = _before_prose(find_figures(text), text, line)
    lead = _take_figures(text, found, line)
    phrases = _take_name(lead, line)
    _take_roles(text, lead, found, phrases, line)
    line.sort = _sort(line, text, lead, phrases)
    if line.has_bare_number and written.lstrip().startswith(("# ", "//")):
        line.doubt = COMMENT
    return line


def _without_notes(text: str, line: RosterLine) -> str:
    if text.rstrip(":").casefold() in vocabulary.NOTE_LABELS:
        line.opens_notes = True
        return ""
    for label in _LABEL.finditer(text):
        if label[1].casefold() in vocabulary.NOTE_LABELS:
            return text[: label.start()]
    return text


def _before_prose(found: list[Found], text: str, line: RosterLine) -> list[Found]:
    """Once the stat is given, figures amid prose or equipment are not the person's."""
    has_stat = False
    for index, figure in enumerate(found):
        if has_stat:
            between = text[found[index - 1].end : figure.start]
            is_equipment = not vocabulary.EQUIPMENT.isdisjoint(vocabulary.words_of(between))
            if is_equipment or vocabulary.is_prose(between):
                if any(later.is_stat and not later.only_digits for later in found[index:]):
                    line.warning = ANOTHER_STAT
                return found[:index]
        has_stat = has_stat or figure.is_stat
    return found


def _take_figures(text: str, found: list[Found], line: RosterLine) -> str:
    """Note the line's stats and numbers, and return the words ahead of them."""
    labelled = [figure for figure in found if figure.is_stat]
    numbers = [cell for cell in _NUMBER_CELL.finditer(text) if not _is_within(cell, found)]
    starts = [figure.start for figure in found] + [cell.start() for cell in numbers]
    lead = text[: min(starts, default=len(text))]
    for label in DETAILS:
        values = [figure.text for figure in found if figure.label == label]
        # A sheet that gives several DMs has one for each characteristic.
        if len(values) == 1:
            line.details[label] = values[0]
    if labelled:
        line.figures = [stats.Figure(figure.label, figure.text) for figure in labelled]
        line.has_only_digits = labelled[0].only_digits
        if _has_rivals(text, labelled, numbers):
            line.doubt = SEVERAL
    elif numbers:
        line.figures = [stats.Figure(stats.UNLABELLED, numbers[0][1])]
        if len(numbers) > 1:
            line.doubt = SEVERAL
    elif not (found or line.says_name or line.is_heading):
        loose = _LOOSE_NUMBER.fullmatch(text)
        if loose:
            line.figures = [stats.Figure(stats.UNLABELLED, loose[2])]
            line.is_loose = True
            return loose[1]
    return lead


def _is_within(cell: re.Match[str], found: list[Found]) -> bool:
    return any(figure.start <= cell.start(1) < figure.end for figure in found)


def _has_rivals(text: str, labelled: list[Found], numbers: list[re.Match[str]]) -> bool:
    """Whether another number on the line has as good a claim to be a stat."""
    first = labelled[0]
    if len({figure.label for figure in labelled}) < len(labelled):
        return True
    if first.only_digits:
        ends_name = re.search(r"\w $", text[: first.start]) is not None
        if ends_name and (len(labelled) > 1 or any(cell.start() == first.end for cell in numbers)):
            return True  # "Unit 734521, 9"
        if any(cell.start() < first.start for cell in numbers):
            return True
    for cell in numbers:
        before = re.split(r"[\t,;]", text[first.end : cell.start()])[-1].strip()
        if names.looks_like_name(before) and _may_be_person(before):
            return True  # "Kiera 787A76, Oskar, 9"
    return False


def _may_be_person(text: str) -> bool:
    if re.search(r"\d", text) or names.roles_among([text]):
        return False
    return not (vocabulary.is_career(text) or vocabulary.is_skill_or_equipment(text))


def _take_name(lead: str, line: RosterLine) -> list[str]:
    """Note the name, and return the phrases beside it."""
    role = _ROLE_FIELD.search(lead)
    if role:
        lead = lead[: role.start()]
    for label in _LABEL.finditer(lead):
        if label[1].casefold() in vocabulary.FACT_LABELS:
            lead = lead[: label.start()]
            break
    name, phrases = names.split_name(lead.rstrip(" -–—"))
    if not line.has_bare_number:
        name = names.without_clutter(name)
    words = vocabulary.words_of(name)
    is_label = bool(words) and set(words) <= vocabulary.FACT_LABELS
    is_cost = not line.has_bare_number and not any(map(str.isalpha, name))
    if not (is_label or is_cost):
        line.name = name
    return phrases


def _take_roles(
    text: str, lead: str, found: list[Found], beside: list[str], line: RosterLine
) -> None:
    rest = text[len(lead) :]
    for figure in reversed(found):
        rest = f"{rest[: figure.start - len(lead)]}\t{rest[figure.end - len(lead) :]}"
    phrases = beside + names.phrases_of(_NUMBER_CELL.sub("", rest))
    phrases += [value.strip() for value in _ROLE_FIELD.findall(text)]
    line.details |= names.roles_among(phrases)
    # In a plain list, any one title in a cell of its own is a station.
    spare = [phrase for phrase in phrases if not names.roles_among([phrase])]
    cells = [cell.strip() for cell in re.split(r"[\t,;]", text)]
    stat_has_cell = any(figure.text in cells for figure in line.figures)
    if stat_has_cell and len(spare) == 1 and spare[0] in cells and _may_be_station(spare[0]):
        line.details.setdefault("station", spare[0])


def _may_be_station(text: str) -> bool:
    if len(text) < 3 or len(text.split()) > 2 or re.search(r"[\d:]", text):
        return False
    return names.looks_like_name(text) and not vocabulary.is_skill_or_equipment(text)


def _sort(line: RosterLine, text: str, lead: str, phrases: list[str]) -> Sort:
    if line.says_name and line.name and line.figures:
        return Sort.PERSON
    if line.says_name and line.name:
        return Sort.NAME
    if line.has_bare_number:
        return _sort_of_bare_number(line)
    if line.figures:
        return _sort_of_labelled_stat(line)
    if groups.group_kind(text):
        return Sort.GROUP
    if not line.name or _lists_skills(text) or vocabulary.is_skill_or_equipment(line.name):
        return Sort.DETAIL
    if groups.is_title(line.name) or _is_counted(line.name):
        return Sort.TITLE
    if vocabulary.is_career(line.name):
        return Sort.CAREER
    if _is_name_line(line, lead, phrases):
        return Sort.NAME
    if len(text.split()) > 4 and vocabulary.is_prose(text):
        return Sort.DETAIL
    return Sort.UNKNOWN


def _sort_of_labelled_stat(line: RosterLine) -> Sort:
    if not line.name:
        return Sort.STATS
    if line.name.casefold() in vocabulary.STAT_QUALIFIERS:
        return Sort.DETAIL
    return Sort.PERSON


def _sort_of_bare_number(line: RosterLine) -> Sort:
    if _is_counted(line.name) and line.is_loose:
        return Sort.TITLE
    if groups.group_kind(line.name) and line.name.endswith("s"):
        return Sort.GROUP  # "Passengers (3)"
    if not line.name or (line.is_loose and vocabulary.is_skill_or_equipment(line.name)):
        return Sort.DETAIL
    return Sort.PERSON


def _is_counted(name: str) -> bool:
    words = vocabulary.words_of(name)
    return len(words) == 1 and words[0] in vocabulary.COUNTED


def _lists_skills(text: str) -> bool:
    if _SKILL_LEVEL.search(text) or _TRAIT_COST.search(text):
        return True
    levels = re.findall(r"\b([A-Za-z]++)\)? \d{1,2}\b", text)
    return any(skill.casefold() in vocabulary.SKILLS for skill in levels)


def _is_name_line(line: RosterLine, lead: str, phrases: list[str]) -> bool:
    if not names.looks_like_name(line.name):
        return False
    if all(vocabulary.is_career(each) or names.roles_among([each]) for each in phrases):
        return True
    # "Wenna Tarrow, late of the Scouts" is a name. "Later, she left." and "Eyes: grey" are not.
    if line.is_heading or lead.startswith(f"{line.name} ("):
        return True
    return " " in line.name and ":" not in lead and not lead.endswith(".")
