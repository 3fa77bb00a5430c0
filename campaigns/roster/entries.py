"""Splitting the lines of a list or a stat block into one entry for each person.

A stat belongs to the name on its line, or else to the one above it. A line with no stat is part of
the person in the same paragraph, unless it could be somebody else.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.roster import names, roles
from campaigns.roster.candidates import SECRET_ABOVE
from campaigns.roster.groups import Groups, group_of, is_plural
from campaigns.roster.lines import RosterLine, either
from campaigns.roster.reading import Heading

# Skill levels and deck numbers are seldom higher than this, and stats seldom as low.
_HIGHEST_SKILL = 4
_COUNTED = re.compile("(?i)cabin|cargo|day|deck|episode|fuel|jump|page|session|week")
_PASSENGERS = re.compile(r"(?i)(\d{1,4}) (?:\w+ )?passengers?:?")
_NO_STAT = "No stat was found on this line. If it is a person, give them one."
_NO_NAME = "There is no name for this stat. Put the name before it, or on the line above."
_DOUBTFUL_NAME = "This may not be a name. Keep only the name and the stat."
_MAYBE_A_SKILL = "This may be a skill, an item or a title. If it is a person, label the stat."


@dataclass
class Entry:
    """One person's lines. The first gives their name."""

    lines: list[RosterLine]
    group: Mapping[str, str]
    doubt: str = ""
    # Whether a secret word stands close by, on a line that is not theirs.
    is_near_a_secret: bool = False

    @property
    def is_block(self) -> bool:
        return len(self.lines) > 1

    def touches(self, line: RosterLine) -> bool:
        return self.lines[-1].paragraph == line.paragraph


class Splitter:
    def __init__(self, lines: Sequence[RosterLine], group: Mapping[str, str]) -> None:
        self.lines = lines
        self.groups = Groups(group)
        self.all_loose = all(line.is_loose for line in lines if line.figures)
        self.results: list[Entry | Heading] = []
        # The last person with a name and a stat, until a heading ends them.
        self.person: Entry | None = None
        # The lines since the last stat. The next stat decides whose they are.
        self.waiting: list[RosterLine] = []
        # The paragraph that the last line with no stat was in.
        self.odd_paragraph = -1

    def split(self) -> list[Entry | Heading]:
        for line, below in zip(self.lines, [*self.lines[1:], None], strict=False):
            if below and below.paragraph != line.paragraph:
                below = None
            if group := self._heading(line, below):
                self._settle(len(self.waiting))
                count = _PASSENGERS.fullmatch(line.text)
                self.results.append(Heading(tuple(line.written), (), int(count[1]) if count else 0))
                self.groups.enter(line.written[0].text, group)
                self.person = None
            elif not line.figures:
                self.groups.pass_over(line.written[0].text)
                self.waiting.append(line)
                self.odd_paragraph = line.paragraph
            elif not line.name:
                self._add_stat(line)
            else:
                self._add_named_stat(line, below)
        self._settle(len(self.waiting))
        return self.results

    def _heading(self, line: RosterLine, below: RosterLine | None) -> dict[str, str]:
        """The group that this line heads, if any. Right under a person, it needs heading marks."""
        if line.says_name or (line.figures and not is_plural(line.text)):
            return {}
        group = group_of(line.text)
        if not group or line.is_heading or line.text.endswith((":", "=")):
            return group
        above = self.waiting[-1] if self.waiting else self.person and self.person.lines[-1]
        touches = above and above.paragraph == line.paragraph
        if is_plural(line.text):
            is_in_block = self.waiting or (self.person and self.person.is_block)
            return {} if touches and is_in_block and line.text.casefold() == "crew" else group
        is_title = roles.role_in(line.text) or re.search(r"(?i)^crew |\w(?:s|crew)$", line.text)
        return group if is_title and not touches and (below or not above) else {}

    def _settle(self, count: int, below: RosterLine | None = None) -> None:
        """Give the first waiting lines to the person above, or else a row of their own."""
        for line, after in zip(self.waiting[:count], [*self.waiting[1:], below], strict=False):
            above = self.results[-1] if self.results else None
            if isinstance(above, Entry) and _is_part_of(above, line):
                above.lines.append(line)
            else:
                self.results.append(Entry([line], self.groups.current, _NO_STAT))
            self._spread_secret(line, after)
        del self.waiting[:count]

    def _spread_secret(self, line: RosterLine, below: RosterLine | None) -> None:
        """A secret word between two people may mean the one above, or all those below."""
        if not roles.SECRET_WORD.search(line.written[0].text):
            return
        is_theirs = self.person is self.results[-1]
        is_field = re.search(r"\w: \S", line.text)
        is_named = line.could_be_somebody and not roles.SECRET_WORD.search(line.name)
        if is_named and line.phrases and not is_field:
            return  # "Lio 56574, hidden" says whom it means.
        if self.person and not is_theirs:
            self.person.is_near_a_secret = True
        if not is_theirs or (below and below.paragraph == line.paragraph and not is_field):
            self.groups.enter("", self.groups.current | SECRET_ABOVE)

    def _start(self, lines: list[RosterLine], doubt: str) -> Entry:
        entry = Entry(lines, self.groups.current, doubt)
        self.results.append(entry)
        return entry

    def _add_named_stat(self, line: RosterLine, below: RosterLine | None) -> None:
        named = [each for each in self.waiting if each.could_be_name]
        is_under_a_name = named and named[-1].paragraph == line.paragraph and not line.says_name
        heads_a_list = below and below.name and below.figures
        person = self.person
        is_in_a_list = person and not person.is_block and person.touches(line)
        is_in_a_list = is_in_a_list and named[-1:] == self.waiting[:1]
        doubt = ""
        if is_under_a_name and not heads_a_list:
            if line.describes and not (is_in_a_list or line.has_bare_number):
                self._add_stat(line)  # "Merchant Captain 68A975"
                return
            if line.describes or not (is_in_a_list or line.has_bare_number):
                doubt = either(named[-1].name)
        self._settle(len(self.waiting), line)
        if may_be_nobody := self._doubt_of(line):
            self._start([line], may_be_nobody)
            self._spread_secret(line, below)
        else:
            self.person = self._start([line], doubt)

    def _doubt_of(self, line: RosterLine) -> str:
        if line.says_name:
            return ""
        # Somebody in a hurry types no capitals, but neither does a program that writes "key: 9".
        is_hasty = len(line.name.split()) <= 2 and not line.text.startswith(f"{line.name}:")
        is_secret = roles.SECRET_WORD.search(line.name) and "hidden" not in line.details
        if is_secret or not names.looks_like_name(line.name.title() if is_hasty else line.name):
            return _DOUBTFUL_NAME
        if _COUNTED.fullmatch(line.name):
            return _MAYBE_A_SKILL
        return _MAYBE_A_SKILL if not line.has_sure_upp and self._is_amid_details(line) else ""

    def _is_amid_details(self, line: RosterLine) -> bool:
        """Whether a name and a number stand where a skill or an item could."""
        person = self.person
        if line.is_loose:
            number = line.figures[0].text
            is_low = number == "F" or (number.isdigit() and int(number) <= _HIGHEST_SKILL)
            # In GURPS and Star Frontiers, a skill is as high as a stat.
            has_high_skills = person and re.search(r"\b(?:HT|STA)\b", person.lines[0].text)
            return bool(
                line.text.endswith("]")
                or line.paragraph == self.odd_paragraph
                or (not self.all_loose and (is_low or has_high_skills or line.name.count(" ") > 2))
                or (person and person.is_block)
            )
        if person is None or not person.is_block:
            return False
        is_inside = person.touches(line) and (line.has_bare_number or not person.lines[0].figures)
        return is_inside or (line.has_bare_number and person.lines[-1].opens_notes)

    def _add_stat(self, line: RosterLine) -> None:
        """Give a stat that has no name on its line to the name above it."""
        person = self.person
        # A line that touches the person before, and not this stat, is not its name.
        free = [
            each
            for each in self.waiting
            if each.says_name
            or each.is_heading
            or each.paragraph == line.paragraph
            or not (person and person.touches(each))
        ]
        named = [each for each in free if each.says_name and each.name]
        named = named or [each for each in free if each.could_be_name]
        if not named and person is not None and _continues(person, line):
            self._settle(len(self.waiting))
            if self.results[-1] is person:
                person.lines.append(line)
                return
            free = []
        name, doubt = _name_among(named, free, line)
        self._settle(self.waiting.index(name) if name else len(self.waiting), line)
        self.person = self._start([*self.waiting, line], doubt)
        self.waiting = []


def _name_among(
    named: list[RosterLine], lines: list[RosterLine], stat: RosterLine
) -> tuple[RosterLine | None, str]:
    """The line that names this stat, and any doubt of it."""
    if not named:
        near = [line for line in lines if line.name and line.paragraph == stat.paragraph]
        return (near[0], _DOUBTFUL_NAME) if near else (None, _NO_NAME)
    name = named[-1]
    if name.says_name:
        return name, _DOUBTFUL_NAME if re.search(r"(?: [a-z]+){3}", name.name) else ""
    if re.match(r"\s\s+[-*]", name.written[0].text):
        return name, _DOUBTFUL_NAME  # An item of a list that is nested in something else.
    between = [line for line in lines[lines.index(name) + 1 :] if line.could_be_somebody]
    rivals = [line.name for line in named[:-1]]
    rivals += [names.opening_words(line.text) for line in between if ": " not in line.text]
    return name, either(rivals[0]) if rivals else ""


def _continues(entry: Entry, line: RosterLine) -> bool:
    """Whether a stat is the same person's, under another label."""
    had = {figure.label for each in entry.lines for figure in each.figures}
    is_new = had.isdisjoint(figure.label for figure in line.figures)
    return is_new and entry.touches(line) and not entry.lines[0].has_bare_number


def _is_part_of(entry: Entry, line: RosterLine) -> bool:
    has_stat = any(each.figures for each in entry.lines)
    if not line.name:
        # In a list, "Oskar Pilot-2, Recon-1" is as likely as "Gun Combat-2, Recon-1".
        is_listed = not entry.is_block and re.match(r"\S+ [^:]+[-–]\d", line.text)
        return (has_stat or entry.touches(line)) and not is_listed
    if not entry.touches(line):
        return False
    if entry.is_block and has_stat:
        return not line.could_be_somebody
    # In a list of one person a line, even "Steward" may be somebody whose stat is missing.
    return bool(roles.secret_in(line.text) or re.search(r"(?i)\d terms?\b", line.text))
