"""Reading text that has no column headings: lists and stat blocks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns import limits
from campaigns.roster import markup, stats, vocabulary
from campaigns.roster.columns import find_columns
from campaigns.roster.details import kind_of, recruit, refuse_total
from campaigns.roster.entries import RosterEntry, split_into_entries
from campaigns.roster.lines import RosterLine, read_line
from campaigns.roster.reading import Outcome, Source, Unreadable, excerpt

# Taking lines apart is slow, and a novel chosen by mistake should be refused at once.
MOST_TEXT = 500 * limits.ABOARD
_NO_STAT = (
    "No stat was found on this line. If it is a person, write the name, a comma and the stat, as "
    "in “Oskar, 9”."
)


def read_people(
    written: Iterable[tuple[str, str]], source: Source, kind: str | None = None
) -> Iterator[Outcome]:
    """Each line comes with its place in the file. Blank lines matter, as they part people."""
    written = list(written)
    if sum(len(text) for _, text in written) > MOST_TEXT:
        raise Unreadable(
            "This is too much text for a list of people. Keep only their names and stats, or, "
            "if it is a table, add a first row of headings, such as Name, Stat."
        )
    lines = _lines(written)
    # Under "Name  Age", a bare number is no stat.
    heads_no_stat = bool(lines) and _heads_no_stat(lines[0], source)
    for result in split_into_entries(lines, kind):
        if isinstance(result, RosterLine):
            yield _unread(result, source)
        elif heads_no_stat and result.lines[0].has_bare_number:
            yield _unread(result.lines[0], source)
        else:
            yield _read_entry(result, source)


def _lines(written: list[tuple[str, str]]) -> list[RosterLine]:
    lines: list[RosterLine] = []
    paragraph = 0
    for place, text in written:
        if markup.is_blank(text):
            # The rule under a table's headings parts nothing.
            if "|" not in text:
                paragraph += 1
            continue
        line = read_line(place, text, paragraph)
        paired = lines and markup.pair_with_labels(lines[-1].text, line.text)
        if paired:
            lines[-1] = read_line(place, paired, paragraph)
        else:
            lines.append(line)
    return lines


def _heads_no_stat(line: RosterLine, source: Source) -> bool:
    columns = find_columns(line.text.split(), source.stat_label)
    return columns is not None and not columns.stats and not line.says_name and not line.figures


def _unread(line: RosterLine, source: Source) -> Outcome:
    draft = {**line.details, "name": excerpt(line.name or line.text)}
    return source.problem(line.place, line.text, _NO_STAT, draft)


def _read_entry(entry: RosterEntry, source: Source) -> Outcome:
    first = entry.lines[0]
    details = _details(entry)
    try:
        stat = stats.choose(entry.figures, source.stat_label)
        details["stat"] = str(stat)
        for doubt in (*(line.doubt for line in entry.lines if line.figures), entry.doubt):
            if doubt:
                raise Unreadable(doubt)
        if first.name.count('"') % 2:
            raise Unreadable("The name has half a pair of quotation marks. Put it on one line.")
        person = recruit(stat, details, first.warning)
        refuse_total(person, has_kind="kind" in first.details)
    except Unreadable as reason:
        return source.problem(first.place, first.text, reason, details)
    if "exempt" in details:
        return replace(person, extras={"exempt": details["exempt"]})
    return person


def _details(entry: RosterEntry) -> dict[str, str]:
    """Where two lines give the same detail, the earlier wins."""
    details: dict[str, str] = {}
    has_stat = False
    for line in entry.lines:
        details = _details_of(line, line is entry.lines[0], has_stat) | details
        has_stat = has_stat or bool(line.figures)
    return entry.group | details | {"name": entry.lines[0].name}


def _details_of(line: RosterLine, is_first: bool, after_stat: bool) -> dict[str, str]:
    if is_first or (line.figures and not line.has_bare_number):
        return line.details
    if not after_stat and vocabulary.is_station(line.text):
        return {"station": line.text}
    # A line of skills or weapons has DMs, dice and job titles of its own.
    if line.name and not kind_of(line.name):
        return {}
    return {key: text for key, text in line.details.items() if key != "plain_dm"}
