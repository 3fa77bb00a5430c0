"""The full record as rows of a spreadsheet: one for each entry, and one for each result."""

from collections.abc import Iterable, Iterator

from campaigns.choices import Track
from campaigns.event_kinds import TITLES, EventKind
from campaigns.history import event_entries
from campaigns.history.entry import RECOVERY, Entry, Section
from campaigns.history.outcomes import Outcome
from campaigns.log.formatter import LogFormatter
from campaigns.log.markdown import labelled_note
from campaigns.log.result_line import line
from campaigns.state import rolls
from campaigns.state.visibility import Visibility
from campaigns.wording import roll_text
from campaigns.wording.roll_text import Attempt

Cell = str | int | None

COLUMNS = [
    *("Date", "Ship", "Jump", "Event", "Name", "Result", "Against", "Dice", "Modifiers"),
    *("Verdict", "Bout dice", "Seconds", "Ends", "Void score", "Details"),
]
# Programs read the Event column, so it keeps these words whatever the screens say.
EVENT_WORDS: dict[str, str] = {
    TITLES[EventKind.RULES]: "Rules changed",
    TITLES[EventKind.ROSTER]: "Crew",
    TITLES[EventKind.ENTRY]: "entry",
    TITLES[EventKind.ADJUSTMENT]: "adjustment",
    TITLES[EventKind.EXIT]: "exit",
    TITLES[EventKind.TRANSIT]: "through the Void",
    TITLES[EventKind.CLOSE]: "exit without checks",
    TITLES[EventKind.REPLOT]: "changed",
    TITLES[EventKind.WARNING]: "misjump told",
    TITLES[EventKind.SKIP]: "Skipped ahead",
    TITLES[EventKind.CORRECTION]: "Result changed",
    TITLES[EventKind.SCORE]: "Void score",
}


def rows(visibility: Visibility, sections: Iterable[Section]) -> Iterator[list[Cell]]:
    """The header and then the data. Read the sections with `every_roll=True`."""
    columns = list(COLUMNS)
    if visibility.sees_sessions:
        columns.append("Session")
    yield list(columns)
    formatter = LogFormatter(visibility, every_roll=True)
    for section in sections:
        for entry in section.entries:
            for cells in _of_entry(formatter, entry):
                yield [cells.get(column) for column in columns]


def _of_entry(formatter: LogFormatter, entry: Entry) -> Iterator[dict[str, Cell]]:
    paragraph = formatter.without_lines(entry)
    shared: dict[str, Cell] = {
        "Date": paragraph.date,
        "Ship": entry.ship,
        "Jump": entry.jump,
        "Event": _event_cell(formatter, entry),
        "Session": entry.session,
    }
    details = [*paragraph.sentences, labelled_note(paragraph)]
    if entry.leg and (entry.is_check or not entry.lines):
        times = event_entries.times(formatter.visibility, entry.leg)
        course = ", ".join(filter(None, (entry.leg.route, times)))
        details.insert(0, f"{course}.")
    yield shared | {"Details": " ".join(filter(None, details))}
    if entry.kind != RECOVERY:
        for outcome in formatter.in_order(entry.outcomes):
            yield shared | _of_outcome(formatter.visibility, entry, outcome)


def _event_cell(formatter: LogFormatter, entry: Entry) -> str:
    if entry.leg:
        return f"{formatter.jump_name(entry)} {EVENT_WORDS.get(entry.title, '')}".strip()
    words = EVENT_WORDS.get(entry.title, entry.title)
    if entry.corrected_step:
        return f"{words}, jump {entry.jump} {EVENT_WORDS[entry.corrected_step]}"
    return words


def _of_outcome(visibility: Visibility, entry: Entry, outcome: Outcome) -> dict[str, Cell]:
    rules = visibility.state.rules
    shown = line(visibility, outcome)
    check = outcome.check
    cells: dict[str, Cell] = {"Name": shown.name, "Result": "Passed", "Bout dice": shown.bout_dice}
    if outcome.cured:
        cells["Result"] = "Cured"
    elif outcome.level and outcome.track == Track.JUMP:
        cells["Result"] = f"{outcome.level} {shown.label}"
    elif outcome.level:
        cells["Result"] = shown.label
    if outcome.level and outcome.seconds is not None:
        start = entry.time
        if check:
            start = check.time
        cells["Seconds"] = outcome.seconds
        cells["Ends"] = rules.date(start + outcome.seconds)
    if check is None:
        return cells
    dice = rolls.used(check.dice)
    why = roll_text.why(rules, check)
    throwers = roll_text.who_threw(check, outcome.friend)
    cells["Against"] = roll_text.target(rules, Attempt.of(check))
    cells["Dice"] = rolls.describe(dice["check"])
    cells["Modifiers"] = roll_text.modifiers(rules, Attempt.of(check))
    cells["Verdict"] = "overruled"
    if not check.ruled:
        cells["Verdict"] = roll_text.verdict(check.outcome, check.margin)
    cells["Details"] = " ".join(filter(None, (why, throwers, roll_text.flag(check))))
    if check.track == Track.VOID:
        cells["Void score"] = f"{check.target} → {check.score_after}"
    return cells
