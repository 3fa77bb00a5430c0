"""Splitting the lines of a text into people.

Each stat belongs to one person. Their name is on the same line or, failing that, among the lines
since the person before. Whatever else follows them is theirs too, if it can be recognised.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from campaigns.roster import groups, names, stats, vocabulary
from campaigns.roster.lines import Line, Sort

NO_NAME = "There is no name for this stat. Put the name before it, or on the line above."
DOUBTFUL_NAME = "This may not be a name. Keep only the name and the stat."
MAYBE_A_SKILL = "This may be a skill, an item or a title. If it is a person, label the stat."
# Skill levels and deck numbers are seldom higher than this, and stats seldom as low.
_HIGHEST_SKILL = 4


@dataclass
class Entry:
    """One person's lines. The first gives their name."""

    lines: list[Line]
    kind: str | None
    doubt: str = ""
    figures: list[stats.Figure] = field(default_factory=list)


def split_into_entries(lines: Sequence[Line], kind: str | None) -> Iterator[Entry | Line]:
    """Each person's entry, and each line that is nobody's."""
    splitter = _Splitter(kind)
    splitter.all_loose = all(line.is_loose for line in lines if line.figures)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        splitter.add(line, following)
    splitter.settle(len(splitter.waiting))
    yield from splitter.results


class _Splitter:
    def __init__(self, kind: str | None) -> None:
        self.kind = kind
        self.all_loose = False
        self.results: list[Entry | Line] = []
        self.current: Entry | None = None
        # The lines since the last stat. The next stat decides whose they are.
        self.waiting: list[Line] = []
        # The paragraph in which "Skills:" or the like began a list.
        self.notes_paragraph: int | None = None

    def add(self, line: Line, following: Line | None) -> None:
        self._mark_notes(line)
        if line.sort == Sort.GROUP and not self._describes_name_above(line):
            self.settle(len(self.waiting))
            self.kind = groups.group_kind(line.name)
            self.current = None
        elif line.sort == Sort.STATS or self._is_career_under_name(line, following):
            self._add_stats(line)
        elif line.sort == Sort.PERSON:
            self._add_person(line)
        else:
            self.waiting.append(line)

    def settle(self, count: int) -> None:
        """Give the first waiting lines to the person before, or else to nobody."""
        for line in self.waiting[:count]:
            if self.current and _belongs_to(self.current, line):
                self.current.lines.append(line)
            else:
                self.results.append(line)
        del self.waiting[:count]

    def _mark_notes(self, line: Line) -> None:
        if line.opens_notes:
            self.notes_paragraph = line.paragraph
        elif line.paragraph == self.notes_paragraph:
            is_item = line.is_bulleted and line.sort not in (Sort.PERSON, Sort.STATS)
            if is_item or line.is_loose:
                line.sort = Sort.DETAIL

    def _describes_name_above(self, line: Line) -> bool:
        """A lone "Passenger" or "NPC" in the midst of a stat block is about that person."""
        is_singular = not line.name.casefold().endswith(("s", "crew", "pax"))
        if (
            not is_singular
            or line.is_heading
            or line.text.endswith(":")
            or groups.is_title(line.text)
        ):
            return False
        above = self.waiting or (self.current.lines if self.current else [])
        if not above or above[-1].paragraph != line.paragraph:
            return False
        line.sort = Sort.DETAIL
        line.details["kind"] = groups.group_kind(line.name) or ""
        return True

    def _is_career_under_name(self, line: Line, following: Line | None) -> bool:
        """As in "Scout 68A975". In a list of such lines, the one above is only a title."""
        if line.sort != Sort.PERSON or line.has_bare_number or line.says_name:
            return False
        if not vocabulary.is_career(line.name) or (following and following.sort == Sort.PERSON):
            return False
        return any(
            each.sort == Sort.NAME and (each.paragraph == line.paragraph or _is_marked(each))
            for each in self.waiting
        )

    def _add_person(self, line: Line) -> None:
        entry = Entry([line], self.kind, figures=list(line.figures))
        if not line.says_name and _is_doubtful_name(line.name):
            # It may be a sentence about somebody, so it must not come between them and their stat.
            entry.doubt = DOUBTFUL_NAME
            self.results.append(entry)
            return
        if any(each.says_name and each.paragraph == line.paragraph for each in self.waiting[-5:]):
            if not (line.says_name or line.has_bare_number):
                self._add_stats(line, DOUBTFUL_NAME)
                return
        if line.has_bare_number and self._may_be_skill(line):
            entry.doubt = MAYBE_A_SKILL
            self.results.append(entry)
            return
        self.settle(len(self.waiting))
        self._start(entry)

    def _may_be_skill(self, line: Line) -> bool:
        if self.all_loose:
            return False
        number = line.figures[0].text
        if line.is_loose and number.isdigit() and int(number) <= _HIGHEST_SKILL:
            return True
        above = self.waiting[-1:]
        if above and above[0].paragraph == line.paragraph and above[0].sort == Sort.DETAIL:
            return not (self.current and self.current.lines[0].has_bare_number)
        if self.current is None or self.current.lines[-1].paragraph != line.paragraph:
            return False
        # In GURPS and Star Frontiers, a skill is as high as a stat.
        has_high_skills = any(figure.label in ("HT", "STA") for figure in self.current.figures)
        return len(self.current.lines) > 1 or (line.is_loose and has_high_skills)

    def _add_stats(self, line: Line, doubt: str = "") -> None:
        candidates = _name_candidates(self.waiting, line)
        has_name = any(each.sort == Sort.NAME for each in candidates)
        if self.current and not has_name and _continues(self.current, line):
            self.settle(len(self.waiting))
            self.current.lines.append(line)
            self.current.figures += line.figures
            return
        if not candidates:
            self.settle(len(self.waiting))
            self._start(Entry([line], self.kind, NO_NAME, list(line.figures)))
            return
        chosen = candidates[-1]
        if len(candidates) > 1:
            doubt = f"The name may be “{candidates[-2].name}” or “{chosen.name}”. Keep one."
        elif self._trails_person_before(chosen, line):
            doubt = DOUBTFUL_NAME
        self.settle(next(index for index, each in enumerate(self.waiting) if each is chosen))
        self._start(Entry([*self.waiting, line], self.kind, doubt, list(line.figures)))
        self.waiting = []

    def _trails_person_before(self, name: Line, stat: Line) -> bool:
        if self.current is None or _is_marked(name):
            return False
        if name.paragraph != self.current.lines[-1].paragraph:
            return False
        return name.paragraph != stat.paragraph or name.sort != Sort.NAME

    def _start(self, entry: Entry) -> None:
        self.current = entry
        self.notes_paragraph = None
        self.results.append(entry)


def _name_candidates(waiting: list[Line], stat: Line) -> list[Line]:
    """The lines with the best claim to name this stat. More than one is a doubt."""
    named = [line for line in waiting if line.sort == Sort.NAME]
    labelled = [line for line in named if line.says_name]
    if labelled:
        return labelled[-1:]
    headings = [index for index, line in enumerate(named) if line.is_heading]
    if headings:
        return named[headings[-1] :]
    if not named:
        named = [line for line in waiting if line.sort == Sort.CAREER]
    return [line for line in named if line.paragraph == stat.paragraph] or named


def _is_marked(line: Line) -> bool:
    return line.says_name or line.is_heading


def _is_doubtful_name(name: str) -> bool:
    if vocabulary.is_prose(name) or vocabulary.is_skill_or_equipment(name):
        return True
    if set(vocabulary.words_of(name)) & vocabulary.COUNTED and len(name.split()) == 1:
        return True
    return not names.looks_like_name(name.title()) and not name.isdigit()


def _continues(entry: Entry, line: Line) -> bool:
    """Whether a stat is the same person's: one of another game, or the same one said again."""
    if entry.lines[-1].paragraph != line.paragraph and not entry.lines[0].is_heading:
        return False
    if entry.lines[0].has_bare_number:
        entry.doubt = DOUBTFUL_NAME  # "Unit 7" is a name, and 7 is not its stat.
        return True
    had = {figure.label for figure in entry.figures}
    if any(figure.label in had for figure in line.figures):
        return False
    return not stats.disagree([*entry.figures, *line.figures])


def _belongs_to(entry: Entry, line: Line) -> bool:
    if line.sort == Sort.DETAIL:
        return True
    if line.paragraph != entry.lines[-1].paragraph:
        return False
    # In a list of one person a line, anything else may be a person whose stat is missing.
    if line.sort == Sort.CAREER:
        return not entry.lines[0].has_bare_number
    return line.sort == Sort.UNKNOWN and len(entry.lines) > 1 and not line.figures
