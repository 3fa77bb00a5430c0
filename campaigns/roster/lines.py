"""Taking one line of text apart, without regard to its neighbours."""

import re
from dataclasses import dataclass, field

from campaigns.roster import markup, names, roles, stats
from campaigns.roster.figures import DETAILS, FigureInLine, find_figures
from campaigns.roster.reading import Written, excerpt

# A person's figures come first. Whatever lies past this is their background.
_LONGEST_LINE = 600
_NOTES = "skills?|equipment|gear|weapons?|armou?r|(?:dis)?advantages|background|description|notes?"
_FIELDS = (
    "attributes|characteristics|stats?|value|traits|species|race|gender|sex|age|career|rank|"
    "homeworld|player|kind|type|station|position|role|job"
)
_NAME_LABEL = re.compile(r"(?i)(?:(?:character|char|full|N?PC) )?name ?[:=\t]\s*|character: ")
_NOTES_LABEL = re.compile(rf"(?i)\b(?:{_NOTES}) ?:|^(?:{_NOTES})$")
_PRIVATE = re.compile(r"(?i)\b(?:secrets?|(?:GM|referee|private) notes?) ?:\s*(.+)")
_FIELD_LABEL = re.compile(rf"(?i)\b(?:{_FIELDS}) ?:|^(?:(?:{_FIELDS}|{_NOTES})\b\W*)+$")
_ROLE_LABEL = re.compile(r"(?i)\b(?:kind|type|station|position|role|job) ?:")
_NUMBER = r"[a-fA-HJ-NP-Z]|[-+−]?\d[\d.,]*(?:[eE]\+?\d+)?|\d+ ?\([-+−–]\d\)|\d+ ?\(0\)"
_NUMBER_CELL = re.compile(rf"(?:[\t;]|,(?!\d{{3}}\b)) ?({_NUMBER}) ?(?=[\t;,]|$)")
_LOOSE = re.compile(r"([^,;\t]*[^\d\s:=(\[–—-])(?: ?[:=] ?| [-–—] | [(\[]| )(\d{1,3}|[A-F])[)\]]?")
_SKILL = r"[^\W\d][^\d,;\t]*(?:[-–]\d\d?| [0-4])"
_SKILLS = re.compile(rf"{_SKILL}(?:[,;] ?{_SKILL})+\b|[^\W\d]+[-–][0-4]$")
_PROSE = re.compile(r"\b[a-z]+ [a-z]+\b")

SEVERAL = (
    "There are several numbers here, and nothing says which is the stat. Keep to one person a "
    "line and label the stat, as in “END 9”, or add a row of headings."
)


@dataclass(eq=False)
class RosterLine:
    written: list[Written]
    text: str
    paragraph: int
    name: str = ""
    rivals: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # All but the name, figures and notes.
    figures: list[stats.Figure] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    doubt: str = ""
    is_heading: bool = False
    says_name: bool = False  # It starts with "Name:".
    describes: bool = False  # "Retired Scout", or anything in italics.
    is_loose: bool = False  # "Oskar 9", which looks just like the skill "Fencing 9".
    has_sure_upp: bool = False  # Six digits with no label may be a serial number.
    leads_to_a_stat: bool = False  # It is a stat with no name, or lies between one and its name.
    opens_notes: bool = False  # "Equipment:", with the items on the lines below.

    @property
    def has_bare_number(self) -> bool:
        return bool(self.figures) and self.figures[0].label == stats.UNLABELLED

    @property
    def is_career(self) -> bool:
        """Such as "Merchant Captain 68A975, 7 terms"."""
        has_terms = re.search(r"(?i)\d terms?\b", self.text) is not None
        return has_terms and (self.describes or not self.figures)

    @property
    def is_field(self) -> bool:
        return re.search(r"\w: \S", self.text) is not None

    @property
    def could_be_name(self) -> bool:
        if self.says_name:
            return bool(self.name)
        is_label = self.is_field and (self.rivals or self.text.startswith(f"{self.name}: "))
        # "Tall, quiet and scarred." only starts like a name.
        is_sentence = self.text.endswith(".") and " " not in self.name
        is_other = self.describes or is_label or is_sentence or roles.role_in(self.name)
        return not is_other and names.looks_like_name(self.name)

    @property
    def could_be_somebody(self) -> bool:
        """Of a line with no stat: whether it may be a person whose stat is missing or mistyped."""
        if not self.name or self.describes or roles.role_in(self.text):
            return False
        opening = names.opening_words(self.text)
        is_prose = re.match(r"\S+ [a-z]+\b", self.text) and " " not in opening
        is_mistyped = re.match(r"(?:\S+ ){1,4}(?=[A-Fa-f]*\d)\w{4,7}\b", self.name)
        return self.says_name or bool(is_mistyped or (opening and not is_prose))

    @property
    def left_out(self) -> list[str]:
        """The phrases that nothing was taken from, but for a sex or a skill such as Pilot-2."""
        unread = [each for each in self.phrases if each not in self.details.values()]
        return [
            each
            for each in unread
            if len(each) > 1
            and not re.search(r"\w[-–]\d", each)
            and not roles.role_in(each).keys() & self.details.keys()
        ]


def read_line(written: list[Written], typed: str, paragraph: int) -> RosterLine:
    text = markup.plain(typed[:_LONGEST_LINE])
    line = RosterLine(written, text, paragraph, is_heading=bool(markup.HEADING.match(typed)))
    if label := _NAME_LABEL.match(text):
        line.says_name = True
        text = text[label.end() :]
    if private := _PRIVATE.search(text):
        if roles.secret_in(private[1]):
            line.phrases.append(private[1])
        else:
            line.details["notes"] = private[1]
        text = text[: private.start()]
    line.opens_notes = _NOTES_LABEL.fullmatch(text) is not None
    text = _NOTES_LABEL.split(text, maxsplit=1)[0].strip(" ,;\t")
    if _SKILLS.match(text) and not any(figure.is_stat for figure in find_figures(text)):
        return line
    lead, rest = _take_figures(text, line)
    name, beside, line.rivals = names.split_name(_FIELD_LABEL.split(lead, maxsplit=1)[0])
    if line.has_bare_number:
        line.name = name
    elif any(map(str.isalpha, name)):
        line.name = names.without_clutter(name)
    line.describes = not line.says_name and bool(
        markup.ITALIC.fullmatch(typed) or roles.is_description(name)
    )
    fields = _ROLE_LABEL.split(lead)[1:]
    after = names.phrases_of(_ROLE_LABEL.sub("\t", "\t".join([*fields, rest])))
    line.phrases += beside + after
    if not line.figures and roles.role_in(text):
        line.phrases = [text]
    line.details |= roles.roles_among(line.phrases)
    _take_station(text, after, line)
    if line.rivals and line.figures:
        line.doubt = either(line.rivals[-1]) + " If this is a table, add a row of headings."
    if line.has_bare_number and typed.lstrip().startswith(("# ", "//")):
        line.doubt = "This looks like a comment. If it is a person, start with the name."
    return line


def either(rival: str) -> str:
    return f"The name may be this or “{excerpt(rival)}”. Keep the right one."


def _take_figures(text: str, line: RosterLine) -> tuple[str, str]:
    """Note the line's numbers. Return the words ahead of them, and the words among them."""
    figures = _before_prose(find_figures(text), text, line)
    labelled = [figure for figure in figures if figure.is_stat]
    cells = [
        cell
        for cell in _NUMBER_CELL.finditer(text)
        if not any(figure.start <= cell.start(1) < figure.end for figure in figures)
    ]
    for label in DETAILS:
        values = [figure.text for figure in figures if figure.label == label]
        # A sheet that gives several DMs has one for each characteristic.
        if len(values) == 1:
            line.details[label] = values[0]
    if labelled:
        line.figures = [stats.Figure(figure.label, figure.text) for figure in labelled]
        line.has_sure_upp = labelled[0].label == stats.UPP and not labelled[0].only_digits
        if _has_rivals(text, labelled, cells):
            line.doubt = SEVERAL
    elif cells:
        line.figures = [stats.Figure(stats.UNLABELLED, cells[0][1])]
        if len(cells) > 1:
            line.doubt = SEVERAL
    elif not (figures or line.says_name or line.is_heading) and (loose := _LOOSE.fullmatch(text)):
        line.figures = [stats.Figure(stats.UNLABELLED, loose[2])]
        line.is_loose = True
        return loose[1], ""
    spans = sorted([(each.start, each.end) for each in figures] + [cell.span() for cell in cells])
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    lead, *rest = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return lead, "\t".join(rest)


def _before_prose(figures: list[FigureInLine], text: str, line: RosterLine) -> list[FigureInLine]:
    """Once the stat is given, figures amid prose are not the person's."""
    for index in range(1, len(figures)):
        has_stat = any(figure.is_stat for figure in figures[:index])
        if has_stat and _PROSE.search(text[figures[index - 1].end : figures[index].start]):
            if any(later.is_stat and not later.only_digits for later in figures[index:]):
                line.doubt = SEVERAL
            return figures[:index]
    return figures


def _has_rivals(text: str, labelled: list[FigureInLine], cells: list[re.Match[str]]) -> bool:
    """Whether another number on the line has as good a claim to be a stat."""
    first = labelled[0]
    if len({figure.label for figure in labelled}) < len(labelled):
        return True
    if first.only_digits:
        ends_name = re.search(r"\w $", text[: first.start]) is not None
        if ends_name and (len(labelled) > 1 or any(cell.start() == first.end for cell in cells)):
            return True  # "Unit 734521, 9"
        if any(cell.start() < first.start for cell in cells):
            return True
    # "Kiera 787A76, Oskar, 9"
    ahead = (re.split(r"[\t,;]", text[first.end : cell.start()])[-1].strip() for cell in cells)
    return any(
        len(each) > 1 and each == names.opening_words(each) and not roles.is_description(each)
        for each in ahead
    )


def _take_station(text: str, after: list[str], line: RosterLine) -> None:
    """After a stat in a cell of its own, any one title in another is a station."""
    unread = [phrase for phrase in line.phrases if not roles.role_in(phrase)]
    cells = {cell.strip() for cell in re.split(r"[\t,;]", text)}
    if len(unread) == 1 and line.figures and {line.figures[0].text, *unread} <= cells:
        [title] = unread
        is_title = len(title) > 2 and len(title.split()) <= 2 and title in after
        if is_title and title == names.opening_words(title) and not roles.SECRET_WORD.search(title):
            line.details.setdefault("station", title)
