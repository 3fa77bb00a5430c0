"""Splitting the lines of a text into people.

Each stat belongs to one person. Their name is on the same line or, failing that, among the lines
since the person before. Whatever else follows them is theirs too, if it can be recognised.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.roster import groups, names, stats, vocabulary
from campaigns.roster.lines import RosterLine, Sort

NO_NAME = "There is no name for this stat. Put the name before it, or on the line above."
DOUBTFUL_NAME = "This may not be a name. Keep only the name and the stat."
MAYBE_A_SKILL = "This may be a skill, an item or a title. If it is a person, label the stat."
# Skill levels and deck numbers are seldom higher than this, and stats seldom as low.
_HIGHEST_SKILL = 4


@dataclass
class RosterEntry:
    """One person's lines. The first gives their name."""

    lines: list[RosterLine]
    figures: list[stats.Figure]
    # What the heading above says of them.
    group: dict[str, str]
    doubt: str = ""

    def reaches(self, line: RosterLine) -> bool:
        """Whether no blank line parts this line from the entry."""
        return self.lines[-1].paragraph == line.paragraph


def split_into_entries(
    lines: Sequence[RosterLine], kind: str | None
) -> list[RosterEntry | RosterLine]:
    """Each person's entry, and each line that is nobody's."""
    _mark_numbers_inside_blocks(lines)
    splitter = _Splitter(kind, all(line.is_loose for line in lines if line.figures))
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        splitter.add(line, following is not None and following.sort == Sort.PERSON)
    splitter.settle(len(splitter.waiting))
    return splitter.results


def _mark_numbers_inside_blocks(lines: Sequence[RosterLine]) -> None:
    """Just above a stat with no name, "Guard 2" is a name and "Will: 10" is not a person."""
    stat_below = None
    for line in reversed(lines):
        if line.sort == Sort.STATS:
            stat_below = line
        elif line.sort == Sort.NAME or (line.sort == Sort.PERSON and not line.has_bare_number):
            stat_below = None
        elif line.sort == Sort.PERSON and stat_below and stat_below.paragraph == line.paragraph:
            line.sort = Sort.CAREER
            line.name = line.text
            line.figures = []


class _Splitter:
    def __init__(self, kind: str | None, all_loose: bool) -> None:
        self.group = {"kind": kind or ""}
        self.all_loose = all_loose
        self.results: list[RosterEntry | RosterLine] = []
        self.current: RosterEntry | None = None
        # The lines since the last stat. The next stat decides whose they are.
        self.waiting: list[RosterLine] = []
        self.last_name: RosterLine | None = None
        # The paragraph in which "Skills:" or the like began a list.
        self.notes_paragraph: int | None = None

    def add(self, line: RosterLine, person_follows: bool) -> None:
        self._mark_notes(line)
        if line.sort == Sort.GROUP and self._is_inside_block(line):
            line.sort = Sort.DETAIL
            line.details["kind"] = groups.group_kind(line.text) or ""
        if line.sort == Sort.GROUP:
            self.settle(len(self.waiting))
            self.group = groups.group_details(line.text)
            self.current = None
        elif line.sort == Sort.STATS:
            self._add_stats(line)
        elif line.sort == Sort.PERSON:
            self._add_person(line, person_follows)
        else:
            self._wait(line)

    def settle(self, count: int) -> None:
        """Give the first waiting lines to the person before, or else to nobody."""
        for line in self.waiting[:count]:
            if self.current and _belongs_to(self.current, line):
                self.current.lines.append(line)
            else:
                self.results.append(line)
        del self.waiting[:count]
        self.last_name = None

    def _wait(self, line: RosterLine) -> None:
        self.waiting.append(line)
        if line.sort == Sort.NAME:
            self.last_name = line
        if line.sort == Sort.TITLE and "crew" in vocabulary.words_of(line.name):
            self.group = {}  # Those below are not the passengers of the heading before.

    def _mark_notes(self, line: RosterLine) -> None:
        if line.opens_notes:
            self.notes_paragraph = line.paragraph
        elif line.paragraph == self.notes_paragraph:
            is_item = line.is_bulleted and not line.figures
            if is_item or line.is_loose:
                line.sort = Sort.DETAIL

    def _is_inside_block(self, line: RosterLine) -> bool:
        """A lone "Passenger" or "NPC" under a name is about that person, and heads no group."""
        is_plural = any(word.endswith(("s", "crew")) for word in vocabulary.words_of(line.text))
        if is_plural or line.is_heading or line.text.endswith(":") or groups.is_title(line.text):
            return False
        if self.last_name:
            return self.last_name.paragraph == line.paragraph
        return self.current is not None and self.current.reaches(line)

    def _add_person(self, line: RosterLine, person_follows: bool) -> None:
        entry = RosterEntry([line], list(line.figures), self.group, self._doubt_of(line))
        if entry.doubt:
            # It may be a remark about somebody, so it must not come between them and their stat.
            self.results.append(entry)
        elif not self._may_describe_name_above(line, person_follows):
            self.settle(len(self.waiting))
            self._start(entry)
        elif vocabulary.is_career(line.name):
            self._add_stats(line)
        else:
            self._add_stats(line, f"The name may be this or “{line.name}”. Keep one.")

    def _doubt_of(self, line: RosterLine) -> str:
        if line.says_name:
            return ""
        if names.is_doubtful(line.name, line.has_bare_number):
            return DOUBTFUL_NAME
        if self._may_be_skill(line):
            return MAYBE_A_SKILL
        return ""

    def _may_be_skill(self, line: RosterLine) -> bool:
        """Whether this may be a skill or a belonging of the person before."""
        number = line.figures[0].text
        if line.is_loose and number.isdigit() and int(number) <= _HIGHEST_SKILL:
            return not self.all_loose
        person = self.current
        if person is None or person.lines[0].has_bare_number:
            return False
        is_block = not person.lines[0].figures
        if not line.has_bare_number:
            is_under_name = self.last_name is not None and vocabulary.is_career(line.name)
            is_surely_upp = line.figures[0].label == stats.UPP and not line.has_only_digits
            return is_block and person.reaches(line) and not (is_surely_upp or is_under_name)
        # In GURPS and Star Frontiers, a skill is as high as a stat.
        has_high_skills = any(figure.label in ("HT", "STA") for figure in person.figures)
        if self.notes_paragraph is not None or (line.is_loose and (is_block or has_high_skills)):
            return True
        follows_detail = bool(self.waiting) and self.waiting[-1].sort == Sort.DETAIL
        return person.reaches(line) and (is_block or follows_detail)

    def _may_describe_name_above(self, line: RosterLine, person_follows: bool) -> bool:
        """As "Scout 68A975" does. Above a list of such lines, the name is only a title."""
        above = self.last_name
        if above is None or line.says_name or line.has_bare_number:
            return False
        if above.says_name:
            return True
        if person_follows or not (above.is_heading or above.paragraph == line.paragraph):
            return False
        if vocabulary.is_career(line.name):
            return True
        is_in_list = self.current and self.current.lines[0].figures and self.current.reaches(line)
        return " " in above.name and " " not in line.name and not is_in_list

    def _add_stats(self, line: RosterLine, doubt: str = "") -> None:
        if self.current and not self.last_name and _continues(self.current, line):
            self.settle(len(self.waiting))
            self.current.lines.append(line)
            self.current.figures += line.figures
            return
        candidates = _name_candidates(self.waiting, line)
        if not candidates:
            self.settle(len(self.waiting))
            self._start(RosterEntry([line], list(line.figures), self.group, NO_NAME))
            return
        chosen = candidates[-1]
        if len(candidates) > 1:
            doubt = f"The name may be “{candidates[-2].name}” or “{chosen.name}”. Keep one."
        elif self._is_far_from(chosen, line):
            doubt = DOUBTFUL_NAME
        self.settle(self.waiting.index(chosen))
        self._start(RosterEntry([*self.waiting, line], list(line.figures), self.group, doubt))
        self.waiting = []

    def _is_far_from(self, name: RosterLine, stat: RosterLine) -> bool:
        """Whether this name may belong to the person before, or be the title of a list."""
        if name.says_name:
            return False
        if name.paragraph == stat.paragraph:
            trails = self.current is not None and self.current.reaches(name)
            return trails and name.sort != Sort.NAME
        opening = next((line for line in self.waiting if line.paragraph == stat.paragraph), None)
        if opening and opening.sort != Sort.CAREER and opening.name == opening.text:
            return len(opening.name.split()) <= 3
        return not name.is_heading and self.current is not None and self.current.reaches(name)

    def _start(self, entry: RosterEntry) -> None:
        self.current = entry
        self.notes_paragraph = None
        self.results.append(entry)


def _name_candidates(waiting: list[RosterLine], stat: RosterLine) -> list[RosterLine]:
    """The lines with the best claim to name this stat. More than one is a doubt."""
    named = [line for line in waiting if line.sort == Sort.NAME]
    labelled = [line for line in named if line.says_name]
    if labelled:
        return labelled[-1:]
    headings = [index for index, line in enumerate(named) if line.is_heading]
    if headings:
        return named[headings[-1] :]
    if not named:
        named = [line for line in waiting if line.sort == Sort.CAREER or _is_lower_case_name(line)]
    return [line for line in named if line.paragraph == stat.paragraph] or named


def _is_lower_case_name(line: RosterLine) -> bool:
    is_plain = line.sort == Sort.UNKNOWN and line.name == line.text
    return is_plain and not names.is_doubtful(line.name)


def _continues(entry: RosterEntry, line: RosterLine) -> bool:
    """Whether a stat is the same person's, under another label."""
    if not entry.reaches(line) or entry.lines[0].has_bare_number:
        return False
    had = {figure.label for figure in entry.figures}
    if any(figure.label in had for figure in line.figures):
        return False
    return not stats.disagree([*entry.figures, *line.figures])


def _belongs_to(entry: RosterEntry, line: RosterLine) -> bool:
    # In a list of one person a line, anything else may be a person whose stat is missing.
    is_plain_list = entry.lines[0].has_bare_number
    if line.sort == Sort.DETAIL:
        return not (is_plain_list and line.figures)
    if not entry.reaches(line) or is_plain_list:
        return False
    return line.sort == Sort.CAREER or (line.sort == Sort.UNKNOWN and len(entry.lines) > 1)
