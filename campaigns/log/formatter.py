"""Log entries as text: a line for each named character, and counts for passengers and big crews."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from campaigns.event_kinds import EventKind
from campaigns.history import event_entries
from campaigns.history.entry import NOTE, RECOVERY, SYMPTOMS, Entry, LinkToJumps, Section
from campaigns.history.outcomes import Outcome
from campaigns.log.result_line import ResultLine, line
from campaigns.log.summariser import Crowds, Summariser
from campaigns.state.visibility import Visibility
from rules.calendars import HOUR

# Results of these kinds are written as sentences rather than as a table.
ABOUT_ONE_PERSON = (EventKind.CORRECTION, EventKind.OVERRIDE, EventKind.IMPOSE, EventKind.TREAT)
CHANGES_OF_COURSE = (EventKind.REPLOT, EventKind.WARNING)
# Entries of these kinds need no title, because their sentences say what happened.
UNTITLED = (NOTE, RECOVERY, EventKind.ROSTER, EventKind.SCORE, EventKind.MODIFIER)
MOST_LINES_AT_ONCE = 200


@dataclass
class Paragraph:
    """An Entry of the log, ready for a template."""

    date: str
    title: str
    is_step: bool = False  # A step of a jump, which has a heading of its own.
    lines: list[ResultLine] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    links: list[LinkToJumps] = field(default_factory=list)
    note: str = ""
    hour: str = ""  # Such as "Hour 10", for a note that was written in jump.
    is_skip: bool = False
    # The rest is for the referee alone.
    private: bool = False
    event: int | None = None
    note_id: int | None = None
    session: str = ""
    heads_session: bool = False  # It is the first of its game session, in the order shown.


class Chapter(NamedTuple):
    """A Section of the log, ready for a template."""

    title: str
    times: str
    ship_uid: str
    jump: int | None
    paragraphs: list[Paragraph]


class LogFormatter:
    def __init__(
        self, visibility: Visibility, *, every_roll: bool = False, one_person: bool = False
    ) -> None:
        self.visibility = visibility
        self.rules = visibility.state.rules
        self.every_roll = every_roll
        self.one_person = one_person
        self.summariser = Summariser(self.rules, names_everyone=every_roll or one_person)

    def chapter(self, section: Section) -> Chapter:
        entries = filter(self._is_shown, section.entries)
        paragraphs = [self.paragraph(entry, section.jump) for entry in entries]
        step = section.jump
        if step is None or step.leg is None:
            return Chapter("", "", "", None, paragraphs)
        # Ships that jump together have one heading, unless they come out in different places.
        by_destination = {step.leg.destination: step}
        for entry in section.entries:
            leg = entry.leg
            if leg and leg.leader_id == step.leg.ship_id and leg.start == step.leg.start:
                by_destination.setdefault(leg.destination, entry)
        title = "; ".join(map(self._heading, by_destination.values()))
        times = event_entries.times(self.visibility, step.leg)
        return Chapter(title, times, step.ship_uid, step.jump, paragraphs)

    def _heading(self, step: Entry) -> str:
        return " · ".join(filter(None, (self.jump_name(step), step.leg and step.leg.route)))

    def _is_shown(self, entry: Entry) -> bool:
        """Hide clock moves and recoveries by default: dates and bout lengths imply them."""
        if entry.kind in (EventKind.CLOCK, RECOVERY):
            return self.every_roll or bool(entry.note)
        return True

    def paragraph(self, entry: Entry, under: Entry | None = None) -> Paragraph:
        """`under` is an entry of the jump that heads this paragraph's chapter."""
        paragraph = self.without_lines(entry, under)
        for outcome in self.in_order(self._named(entry)):
            paragraph.lines.append(line(self.visibility, outcome, every_roll=self.every_roll))
        if entry.kind in ABOUT_ONE_PERSON and not self.every_roll:
            paragraph.sentences[:0] = [f"{each.result}." for each in paragraph.lines]
            paragraph.lines = []
        return paragraph

    def without_lines(self, entry: Entry, under: Entry | None = None) -> Paragraph:
        return Paragraph(
            date=self.rules.date(entry.time),
            title=self._title(entry, under),
            is_step=bool(entry.legs or entry.leg) and entry.kind not in CHANGES_OF_COURSE,
            sentences=self._sentences(entry),
            links=entry.links,
            note=entry.note,
            hour=_hour(entry, under) if entry.kind == NOTE else "",
            is_skip=entry.kind == EventKind.SKIP,
            private=entry.private,
            event=entry.event,
            note_id=entry.note_id,
            session=entry.session,
        )

    def in_order(self, outcomes: Iterable[Outcome]) -> list[Outcome]:
        """The party first, a person's two sicknesses together, and plain passes last."""

        def order(outcome: Outcome) -> tuple[object, ...]:
            return not _is_notable(outcome), event_entries.by_name(outcome.who), outcome.track

        return sorted(outcomes, key=order)

    def _crowds(self, entry: Entry) -> Crowds:
        if entry.is_check or entry.kind == SYMPTOMS:
            return self.summariser.crowds_at(entry.outcomes, entry.present)
        return {}

    def _named(self, entry: Entry) -> list[Outcome]:
        """The outcomes that get a line."""
        if entry.kind == RECOVERY:
            return []
        crowds = self._crowds(entry)
        named = [outcome for outcome in entry.outcomes if outcome.who.group not in crowds]
        if entry.is_check and not self.every_roll:
            return list(filter(_is_notable, named))
        return named

    def _sentences(self, entry: Entry) -> list[str]:
        if entry.kind == RECOVERY:
            return self.summariser.recoveries(entry.outcomes, past=True)
        sentences = []
        if entry.is_check:
            sentences += self._passes(entry)
        sentences += self.summariser.counts(entry.outcomes, self._crowds(entry), past=True)
        sentences += self.summariser.comings_and_goings(entry.movers, entry.remarks)
        return sentences + entry.lines

    def jump_name(self, step: Entry) -> str:
        if len(self.visibility.state.ships) > 1:
            return f"{step.ship}, jump {step.jump}"
        return f"Jump {step.jump}"

    def _title(self, entry: Entry, under: Entry | None) -> str:
        if entry.kind == RECOVERY and entry.ship and len(self.visibility.state.ships) > 1:
            return f"Aboard {entry.ship}"
        if entry.kind in UNTITLED:
            return ""
        if entry.leg is None:
            return entry.full_title
        title = entry.title
        if entry.kind == EventKind.ADJUSTMENT:
            title += f", hour {(entry.time - entry.leg.start) // HOUR}"
        if under and under.leg == entry.leg:
            return title
        return f"{self.jump_name(entry)} · {title}"

    def _passes(self, entry: Entry) -> list[str]:
        if not entry.tracks:
            return ["There was no check."]
        if not entry.present and not entry.outcomes:
            return ["Nobody checked."]
        if self.every_roll:
            return []
        with_lines = self._named(entry)
        if not with_lines and not any(outcome.level for outcome in entry.outcomes):
            if len(entry.present) > 1 and all(who.details for who in entry.present):
                return ["Everyone passed."]
            if not any(who.details for who in entry.present):
                if self.one_person:
                    return [f"{entry.present[0].name} did not fall ill."]
                return ["Nobody fell ill."]
        crowds = self._crowds(entry)
        uids_with_lines = {outcome.who.uid for outcome in with_lines}
        passed = [
            who
            for who in entry.present
            if who.details and who.uid not in uids_with_lines and who.group not in crowds
        ]
        if passed:
            return [f"{self.summariser.people(passed)} passed."]
        return []


def with_sessions_marked(chapters: Iterable[Chapter]) -> Iterator[Chapter]:
    """The chapters as they come, with the start of each game session marked."""
    session = ""
    for chapter in chapters:
        for paragraph in chapter.paragraphs:
            paragraph.heads_session = paragraph.session not in ("", session)
            session = paragraph.session
        if chapter.paragraphs:
            yield chapter


def in_parts(chapter: Chapter) -> Iterator[Chapter]:
    """A crowd's rolls are thousands of lines, which take too much memory to render at once."""
    if sum(len(paragraph.lines) for paragraph in chapter.paragraphs) <= MOST_LINES_AT_ONCE:
        yield chapter
        return
    for paragraph in chapter.paragraphs:
        while len(paragraph.lines) > MOST_LINES_AT_ONCE:
            lines = paragraph.lines
            part = replace(
                paragraph, lines=lines[:MOST_LINES_AT_ONCE], sentences=[], note="", private=False
            )
            yield chapter._replace(paragraphs=[part])
            chapter = chapter._replace(title="")
            paragraph = replace(paragraph, lines=lines[MOST_LINES_AT_ONCE:], heads_session=False)
        yield chapter._replace(paragraphs=[paragraph])
        chapter = chapter._replace(title="")


def newest_first(chapters: list[Chapter]) -> list[Chapter]:
    turned = [
        chapter._replace(paragraphs=chapter.paragraphs[::-1]) for chapter in reversed(chapters)
    ]
    return list(with_sessions_marked(turned))


def _hour(entry: Entry, under: Entry | None) -> str:
    leg = under.leg if under else None
    if leg and leg.start <= entry.time and (leg.under_way or entry.time < leg.end):
        return f"Hour {(entry.time - leg.start) // HOUR}"
    return ""


def _is_notable(outcome: Outcome) -> bool:
    if outcome.check and outcome.check.ruled:
        return True
    return bool(outcome.level) or outcome.cured
