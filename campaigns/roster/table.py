"""Reading rows of cells under their headings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from campaigns.csv_output import unguard
from campaigns.roster import markup, names, roles, stats
from campaigns.roster.candidates import Candidate
from campaigns.roster.cells import Row
from campaigns.roster.columns import PAIR, Columns, find_columns, is_figure
from campaigns.roster.details import EXTRAS, NO, YES, is_unstated, kind_of
from campaigns.roster.groups import Groups, group_of
from campaigns.roster.people import read_people
from campaigns.roster.reading import Heading, Outcome, Problem, Recruit, Source, excerpt

_ABOVE_HEADINGS = "This stands above the column headings. If it is a person, move it below them."
_TOO_WIDE = (
    "This row has more cells than there are headings. Add the missing heading, or put quotation "
    "marks around a name that has a comma in it."
)


def read_table(
    rows: Iterable[Row], source: Source, group: Mapping[str, str] | None = None
) -> Iterator[Outcome]:
    """Headings hold until the next row of headings, so a sheet may have several tables."""
    columns: Columns | None = None
    groups = Groups(group or {})
    for row in rows:
        if columns:
            outcome = _candidate(row, columns, groups.current, source).outcome(source)
        else:
            outcome = as_in_a_list(row, groups.current, source, _ABOVE_HEADINGS)
        if isinstance(outcome, Recruit):
            yield replace(outcome, is_downloaded=bool(columns and columns.is_downloaded))
            continue
        headed = find_columns(row.cells, source.stat_label)
        title = markup.plain(row.text).strip(",;") if sum(map(bool, row.cells)) == 1 else ""
        if headed and (columns is None or _starts_a_table(row, headed, columns)):
            columns = headed
            if headed.fault:
                yield source.doubt(row.written, headed.fault, {})
            else:
                yield Heading(row.written, tuple(map(excerpt, headed.ignored.values())))
        elif "stat" not in outcome.draft and (said := group_of(title)):
            groups.enter(row.text, said)
            yield Heading(row.written)
        else:
            groups.pass_over(row.text)
            if title or not columns:
                groups.doubt(row.text)
            yield outcome


def as_in_a_list(row: Row, group: Mapping[str, str], source: Source, reason: str) -> Problem:
    """Read cells that have no headings as a line of a list, for the referee to confirm."""
    outcome = next(read_people([(row.place, "\t".join(row.cells))], source, group), None)
    if isinstance(outcome, Recruit | Problem):
        draft = dict(outcome.draft)
    else:
        draft = {**group, "name": excerpt(row.text)}
    if row.doubt():
        draft["hidden"] = "yes"
    return source.doubt(row.written, reason, draft)


def _starts_a_table(row: Row, headed: Columns, before: Columns) -> bool:
    # A person called Con, or one whose station is Health, does not start a new table.
    if "name" not in headed.details:
        return False
    if headed.name_is_guessed and headed.stats.keys().isdisjoint(before.stats):
        return False
    # Taking a person for headings would read everyone below them without their secrets.
    has_secrets = not EXTRAS.keys().isdisjoint(before.details)
    return not (has_secrets and any(map(is_figure, row.cells)))


def _candidate(row: Row, columns: Columns, group: Mapping[str, str], source: Source) -> Candidate:
    cells = [unguard(cell) for cell in row.cells] + [""] * (columns.width - len(row.cells))
    candidate = Candidate(row.written, {**group, **columns.group}, {"name": excerpt(row.text)})
    details = candidate.details
    if columns.fault:
        candidate.doubts.append(columns.fault)
    if any(cells[columns.width :]):
        candidate.doubts.append(_TOO_WIDE)
    _take_stat(candidate, cells, columns, source)
    for detail, indexes in columns.details.items():
        texts = list(dict.fromkeys(filter(None, (cells[index] for index in indexes))))
        details[detail] = texts[0] if texts else ""
        if len(texts) > 1:
            candidate.doubts.append(
                f"“{excerpt(texts[0])}” and “{excerpt(texts[1])}” stand under the same heading. "
                "Rename one of the two columns."
            )
    surname = details.get("surname")
    if surname and details["name"] and f" {surname}" not in details["name"]:
        details["name"] += f" {surname}"
    if not details.get("kind"):
        details["kind"] = kind_of(details.get("maybe_kind", "")) or ""
    _take_secrets(candidate, cells, columns)
    if columns.concealing and any(candidate.doubts) and candidate.figures:
        details["hidden"] = "yes"  # Their cells may have slipped out from under their headings.
    if doubt := row.doubt(columns.concealing) or columns.missing_secrets:
        candidate.hide(doubt)
    return candidate


def _take_stat(candidate: Candidate, cells: list[str], columns: Columns, source: Source) -> None:
    figures = [_figure(label, cells[index]) for index, label in columns.stats.items()]
    # Settled before looking at the cells: an empty END must not fall back on a Stamina column.
    labels = stats.contenders((figure.label for figure in figures), source.stat_label)
    candidate.figures = [
        each for each in figures if each.label in labels and not is_unstated(each.text)
    ]
    if not candidate.figures:
        heading = " or ".join(sorted(labels))
        candidate.doubts.append(f"There is nothing under {heading}. If it is a person, fill it in.")


def _figure(label: str, cell: str) -> stats.Figure:
    if label == PAIR:
        return stats.Figure("STA", cell.split("/", 1)[-1])
    return stats.Figure(label, cell)


def _take_secrets(candidate: Candidate, cells: list[str], columns: Columns) -> None:
    details = candidate.details
    secret = details.get("secret", "")
    if secret.casefold() in YES:
        details["hidden"] = "yes"
    elif not (secret.casefold() in NO or is_unstated(secret) or roles.secret_in(secret)):
        details["notes"] = "\n".join(filter(None, (details.get("notes"), secret)))
    for index, flag in columns.flags.items():
        answer = cells[index].casefold()
        if flag and answer in YES:
            candidate.add_secrets(flag)
        elif not (answer in NO or is_unstated(answer)):
            candidate.hide()
    for index, heading in columns.ignored.items():
        if cells[index].casefold() in YES and cells[index] != "1":
            candidate.remarks.append(f"“{excerpt(heading)}” says yes, but that column is ignored.")
    # The referee's roster has a column for each secret, and there "Patron" is only a station.
    if columns.has_every_secret:
        candidate.take_secrets(secret, [secret])
    elif roles.SECRET_WORD.search("\t".join(cells)):
        _take_secret_words(candidate, cells)


def _take_secret_words(candidate: Candidate, cells: list[str]) -> None:
    """Apply secret words from any cell, and remove them from the fields that players see."""
    details = candidate.details
    for cell in filter(roles.SECRET_WORD.search, cells):
        if cell in (details.get("public_name"), details.get("public_role")):
            continue
        # One that is part of a name is never understood, so it hides them.
        phrases = [] if cell in details["name"] else names.phrases_of(cell)
        candidate.take_secrets(cell, phrases)
        for column in ("station", "kind", "exempt"):
            if details.get(column) == cell:
                details[column] = roles.roles_among(phrases).get(column, "")
