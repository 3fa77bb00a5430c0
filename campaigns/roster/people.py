"""Reading text that has no column headings: lists and stat blocks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaigns import limits
from campaigns.roster import markup, names, roles
from campaigns.roster.candidates import Candidate
from campaigns.roster.entries import Entry, Splitter
from campaigns.roster.lines import RosterLine, read_line
from campaigns.roster.reading import Heading, Outcome, Source, Unreadable, Written, excerpt

# Taking lines apart is slow, and a novel chosen by mistake should be refused at once.
MOST_TEXT = 500 * limits.ABOARD


def read_people(
    written: Iterable[tuple[str, str]], source: Source, group: Mapping[str, str] | None = None
) -> Iterator[Outcome]:
    """Each line comes with its place in the file. Blank lines matter: they separate people."""
    written = list(written)
    if sum(len(text) for _, text in written) > MOST_TEXT:
        raise Unreadable(
            "This is too much text for a list of people. Keep only their names and stats, or, "
            "if it is a table, add a first row of headings, such as Name, Stat."
        )
    lines = _lines(written)
    _mark_what_leads_to_a_stat(lines)
    for entry in Splitter(lines, group or {}).split():
        yield entry if isinstance(entry, Heading) else _candidate(entry).outcome(source)


def _lines(written: list[tuple[str, str]]) -> list[RosterLine]:
    lines: list[RosterLine] = []
    paragraph = 0
    for place, text in written:
        if markup.is_blank(text):
            # The rule under a table's headings does not start a paragraph.
            paragraph += "|" not in text
            continue
        line = read_line([Written(place, text)], text, paragraph)
        if lines and (paired := markup.pair_with_labels(lines[-1].text, line.text)):
            lines[-1] = read_line(lines[-1].written + line.written, paired, paragraph)
        else:
            lines.append(line)
    return lines


def _mark_what_leads_to_a_stat(lines: Sequence[RosterLine]) -> None:
    """Above a stat that has no name, the numbers in "Guard 2" or "Scout, 41" are no stats."""
    stat_below = None
    for line in reversed(lines):
        is_above = stat_below and stat_below.paragraph == line.paragraph and line.is_loose
        if line.has_bare_number and (not line.name or is_above or (stat_below and line.describes)):
            if is_above and line.name and not line.describes:
                line.name = "" if line.is_field else line.text
            line.figures = []
        elif line.figures:
            stat_below = line if line.is_career or not line.name else None
        elif line.could_be_name:
            stat_below = None
        line.leads_to_a_stat = stat_below is not None


def _candidate(entry: Entry) -> Candidate:
    first = entry.lines[0]
    written = tuple(each for line in entry.lines for each in line.written)
    candidate = Candidate(written, entry.group, _details(entry.lines))
    for line in entry.lines:
        candidate.figures += line.figures
        if line.figures:
            candidate.doubts.append(line.doubt)
        candidate.take_secrets(" ".join(text for _, text in line.written), line.phrases)
    candidate.take_secrets(first.name, [])
    candidate.doubts.append(entry.doubt)
    if first.rivals and not first.figures:
        candidate.doubts.append(f"The name may be this or “{excerpt(first.rivals[-1])}”.")
    if entry.is_near_a_secret:
        candidate.hide()
    if not candidate.figures and (first.rivals or not names.looks_like_name(first.name)):
        guess = names.opening_words(first.name if first.says_name else first.text)
        candidate.details["name"] = guess or excerpt(first.text)
    if first.figures and first.left_out:
        candidate.remarks.append(f"Left out: “{excerpt(', '.join(first.left_out))}”.")
    return candidate


def _details(lines: Sequence[RosterLine]) -> dict[str, str]:
    """Where two lines give the same detail, the earlier wins."""
    details: dict[str, str] = {}
    for line in reversed(lines):
        if line is lines[0] or line.figures:
            details |= line.details
        # Skills and equipment have DMs, dice, job titles and tickets of their own.
        elif not line.name or (roles.role_in(line.text) and "passage" not in line.text.casefold()):
            details |= {key: text for key, text in line.details.items() if key != "plain_dm"}
    if notes := [line.details["notes"] for line in lines if "notes" in line.details]:
        details["notes"] = "\n".join(notes)
    return details | {"name": lines[0].name}
