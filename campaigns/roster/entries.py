"""Splitting the lines of a list or a stat block into one entry for each person.

Each line either joins the entry above it or starts one. A line with no stat starts one if it could
be somebody, and a stat with no name goes to the entry above if that lacks one.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from campaigns.roster import markup, names, roles
from campaigns.roster.groups import Groups, group_of, is_plural
from campaigns.roster.lines import RosterLine, either
from campaigns.roster.reading import Heading

# Skill levels and deck numbers are seldom higher than this, and stats seldom as low.
_HIGHEST_SKILL = 4
_COUNTED = re.compile("(?i)cabin|cargo|day|deck|episode|fuel|jump|page|session|week")
_PASSENGERS = re.compile(r"(?i)(\d{1,4}) (?:\w+ )?passengers?:?")
_DOUBTFUL_NAME = "This may not be a name. Keep only the name and the stat."
_MAYBE_A_SKILL = "This may be a skill, an item or a title. If it is a person, label the stat."


@dataclass
class Entry:
    """One person's lines. The first gives their name."""

    lines: list[RosterLine]
    group: Mapping[str, str]
    doubt: str = ""
    labels: set[str] = field(default_factory=set)  # Of the stats that they have so far.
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
        # How many lines of each paragraph have both a name and a stat, as in a list.
        self.listed = Counter(line.paragraph for line in lines if line.name and line.figures)
        self.results: list[Entry | Heading] = []
        # Since the last heading: the last entry, and the last that is sure to be a person.
        self.last: Entry | None = None
        self.person: Entry | None = None
        self.rival: RosterLine | None = None  # A name since that person, which got no stat.

    def split(self) -> list[Entry | Heading]:
        for line, below in zip(self.lines, [*self.lines[1:], None], strict=False):
            runs_on = below is not None and below.paragraph == line.paragraph
            if group := _heading(line, self.last, runs_on):
                count = _PASSENGERS.fullmatch(line.text)
                self.results.append(Heading(tuple(line.written), (), int(count[1]) if count else 0))
                self.groups.enter(line.written[0].text, group)
                self.last = self.person = self.rival = None
            else:
                self.groups.pass_over(line.written[0].text)
                self._add(line)
        _spread_secrets(self.results)
        return self.results

    def _add(self, line: RosterLine) -> None:
        entry = self.last
        if entry is None or not _is_part_of(entry, line):
            entry = self._start(line)
        entry.lines.append(line)
        entry.labels.update(figure.label for figure in line.figures)
        if line.figures and entry is not self.person:
            entry.doubt = entry.doubt or self._doubt_of_name(entry)
            if entry.is_block or not entry.doubt:
                self.person = entry
            self.rival = None

    def _start(self, line: RosterLine) -> Entry:
        if self.last and not self.last.labels and self.last.lines[0].could_be_name:
            self.rival = self.last.lines[0]
        self.last = Entry([], self.groups.current, self._doubt_of(line))
        self.results.append(self.last)
        return self.last

    def _doubt_of_name(self, entry: Entry) -> str:
        """Why the stat may not be theirs: the name is odd, or another above it lacks a stat."""
        first = entry.lines[0]
        is_nested = re.match(r"\s\s+[-*]", first.written[0].text)
        is_sentence = re.search(r"(?: [a-z]+){3}", first.name)
        if entry.is_block and (is_nested or is_sentence or not first.could_be_name):
            return _DOUBTFUL_NAME
        if self.rival is None or first.says_name:
            return ""
        is_alone = self.listed[first.paragraph] == 1 and not first.has_bare_number
        if entry.is_block or (is_alone and self.rival.paragraph == first.paragraph):
            return either(self.rival.name)
        return ""

    def _doubt_of(self, line: RosterLine) -> str:
        if line.says_name or not (line.name and line.figures):
            return ""
        # Somebody in a hurry types no capitals, but neither does a program that writes "key: 9".
        is_a_key = line.text.startswith(f"{line.name}:")
        is_hasty = line.name.count(" ") < 2 and not (line.left_out or is_a_key)
        is_secret = roles.SECRET_WORD.search(line.name) and "hidden" not in line.details
        if is_secret or not names.looks_like_name(line.name.title() if is_hasty else line.name):
            return _DOUBTFUL_NAME
        is_an_age = line.has_bare_number and markup.ITALIC.fullmatch(line.written[0].text)
        if is_an_age or _COUNTED.fullmatch(line.name) or self._is_amid_details(line):
            return _MAYBE_A_SKILL
        return ""

    def _is_amid_details(self, line: RosterLine) -> bool:
        """Whether a name and a number stand where a skill or an item could."""
        block = self.person if self.person and self.person.is_block else None
        if line.is_loose:
            number = line.figures[0].text
            is_low = number == "F" or (number.isdigit() and int(number) <= _HIGHEST_SKILL)
            # In GURPS and Star Frontiers, a skill is as high as a stat.
            has_high_skills = self.person and self.person.labels & {"HT", "STA"}
            is_odd = not self.all_loose and (is_low or has_high_skills or line.name.count(" ") > 2)
            is_amid_doubts = self.last is not self.person and self.last and self.last.touches(line)
            return bool(block or is_odd or is_amid_doubts or line.text.endswith("]"))
        if block is None or line.has_sure_upp:
            return False
        is_inside = block.touches(line) and (line.has_bare_number or not block.lines[0].figures)
        return is_inside or (line.has_bare_number and block.lines[-1].opens_notes)


def _spread_secrets(results: list[Entry | Heading]) -> None:
    """A secret word between two people may mean the one above, or all those below."""
    person = None
    means_those_below = False
    for entry, below in zip_longest(results, results[1:]):
        if isinstance(entry, Heading):
            person = None
            means_those_below = False
            continue
        entry.is_near_a_secret = means_those_below
        if entry.labels and not entry.doubt:
            person = entry
            loose = [
                line
                for line in entry.lines[1:]
                if not (line.figures or line.leads_to_a_stat or line.is_field)
            ]
            if isinstance(below, Entry) and entry.touches(below.lines[0]):
                means_those_below |= any(map(_has_a_stray_secret, loose))
        elif any(map(_has_a_stray_secret, entry.lines)):
            means_those_below = True
            if person:
                person.is_near_a_secret = True


def _has_a_stray_secret(line: RosterLine) -> bool:
    """Whether it has a secret word, and does not say whom that means, as "Lio, hidden" does."""
    is_named = line.could_be_somebody and not roles.SECRET_WORD.search(line.name)
    says_whom = is_named and line.phrases and not line.is_field
    return bool(roles.SECRET_WORD.search(line.written[0].text)) and not says_whom


def _heading(line: RosterLine, above: Entry | None, runs_on: bool) -> dict[str, str]:
    """The group that this line heads, if any. Right under a person, it needs heading marks."""
    if line.says_name or (line.figures and not is_plural(line.text)):
        return {}
    group = group_of(line.text)
    if not group or line.is_heading or line.text.endswith((":", "=")):
        return group
    touches = above and above.touches(line)
    if is_plural(line.text):
        is_in_block = above and touches and (above.is_block or not above.labels)
        return {} if is_in_block and line.text.casefold() == "crew" else group
    is_title = roles.role_in(line.text) or re.search(r"(?i)^crew |\w(?:s|crew)$", line.text)
    return group if is_title and not touches and (runs_on or not above) else {}


def _is_part_of(entry: Entry, line: RosterLine) -> bool:
    if line.figures and line.name:
        return line.is_career and entry.touches(line) and not entry.labels
    if not entry.labels:
        return line.leads_to_a_stat and not line.could_be_somebody
    if line.figures:  # It may be the same person's stat, under another label.
        is_new = entry.labels.isdisjoint(figure.label for figure in line.figures)
        return is_new and entry.touches(line) and not entry.lines[0].has_bare_number
    if line.name and line.leads_to_a_stat:
        return False  # It may be an odd name for the stat below.
    if not line.name:
        # In a list, "Oskar Pilot-2, Recon-1" is as likely as "Gun Combat-2, Recon-1".
        return entry.is_block or not re.match(r"\S+ [^:]+[-–]\d", line.text)
    if entry.is_block:
        return entry.touches(line) and not line.could_be_somebody
    # In a list of one person a line, even "Steward" may be somebody whose stat is missing.
    return entry.touches(line) and bool(roles.secret_in(line.text) or line.is_career)
