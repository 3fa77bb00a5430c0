"""Reading rows of cells under their headings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from campaigns.roster import stats
from campaigns.roster.cells import Row
from campaigns.roster.columns import PAIR, Columns, find_columns, is_figure
from campaigns.roster.details import is_unstated, kind_of, recruit, refuse_total
from campaigns.roster.extras import EXTRAS, read_extras
from campaigns.roster.reading import Outcome, Recruit, Source, Unreadable, excerpt
from campaigns.text.spreadsheet import unguard

ABOVE_HEADINGS = "This stands above the column headings. If it is a person, move it below them."


def read_table(rows: Iterable[Row], source: Source) -> Iterator[Outcome]:
    """Headings hold until the next row of headings, so a sheet may have several tables."""
    columns: Columns | None = None
    for row in rows:
        try:
            yield _read_row(row.cells, columns, source.stat_label)
        except Unreadable as reason:
            headed = find_columns(row.cells, source.stat_label)
            if columns and headed and not _starts_a_table(row, headed, columns):
                headed = None
            columns = headed or columns
            if fault := (headed.fault if headed else reason):
                yield source.problem(row.place, row.text, fault)


def _starts_a_table(row: Row, headed: Columns, before: Columns) -> bool:
    if "name" not in headed.details:
        # A person called Con, with no stat, does not start a new table.
        return False
    # Taking a person for headings would read everyone below them without their secrets.
    has_secrets = not EXTRAS.keys().isdisjoint(before.details)
    return not (has_secrets and any(map(is_figure, row.cells)))


def _read_row(cells: list[str], columns: Columns | None, stat_label: str | None) -> Recruit:
    if columns is None:
        raise Unreadable(ABOVE_HEADINGS)
    if columns.fault:
        raise Unreadable(columns.fault)
    if any(cells[columns.width :]):
        raise Unreadable(
            "This row has more cells than there are headings. Add the missing heading, or put "
            "quotation marks around a name that has a comma in it."
        )
    cells = [unguard(cell) for cell in cells] + [""] * (columns.width - len(cells))
    stat = _stat(cells, columns, stat_label)
    details = _details(cells, columns)
    person = refuse_total(recruit(stat, details))
    return replace(person, extras=read_extras(details))


def _stat(cells: list[str], columns: Columns, stat_label: str | None) -> int:
    figures = [_figure(label, cells[index]) for index, label in columns.stats.items()]
    # Settled before looking at the cells: an empty END must not fall back on a Stamina column.
    labels = stats.contenders((figure.label for figure in figures), stat_label)
    filled = [each for each in figures if each.label in labels and not is_unstated(each.text)]
    if not filled:
        heading = " or ".join(sorted(labels))
        raise Unreadable(f"There is nothing under {heading}. If this is a person, fill it in.")
    return stats.choose(filled, stat_label)


def _figure(label: str, cell: str) -> stats.Figure:
    if label == PAIR:
        return stats.Figure("STA", cell.split("/", 1)[-1])
    return stats.Figure(label, cell)


def _details(cells: list[str], columns: Columns) -> dict[str, str]:
    details = {detail: _one_of(cells, indexes) for detail, indexes in columns.details.items()}
    if details["name"] and details.get("surname"):
        details["name"] += " " + details["surname"]
    if not details.get("kind"):
        details["kind"] = kind_of(details.get("maybe_kind", "")) or ""
    return details


def _one_of(cells: list[str], indexes: list[int]) -> str:
    first, *others = list(dict.fromkeys(cells[index] for index in indexes if cells[index])) or [""]
    if others:
        raise Unreadable(
            f"“{excerpt(first)}” and “{excerpt(others[0])}” stand under the same heading. "
            "Rename one of the two columns."
        )
    return first
