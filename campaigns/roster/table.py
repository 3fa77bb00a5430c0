"""Reading rows of cells under their headings."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from campaigns.csv_output import unguard
from campaigns.roster import markup, names, roles, stats
from campaigns.roster.cells import Row
from campaigns.roster.columns import PAIR, Columns, find_columns, is_figure
from campaigns.roster.details import is_unstated, kind_of, recruit, refuse_total
from campaigns.roster.extras import CONCEALING, EXTRAS, NO, YES, as_cell, read_extras
from campaigns.roster.groups import Groups, group_of
from campaigns.roster.lines import UNREAD_SECRET
from campaigns.roster.people import read_people
from campaigns.roster.reading import Heading, Outcome, Problem, Recruit, Source, Unreadable, excerpt

ABOVE_HEADINGS = "This stands above the column headings. If it is a person, move it below them."


def read_table(
    rows: Iterable[Row], source: Source, group: Mapping[str, str] | None = None
) -> Iterator[Outcome]:
    """Headings hold until the next row of headings, so a sheet may have several tables."""
    columns: Columns | None = None
    groups = Groups(group or {})
    for row in rows:
        try:
            yield _read_row(row, columns, source.stat_label, groups.current)
        except Unreadable as reason:
            headed = find_columns(row.cells, source.stat_label)
            if headed and (columns is None or _starts_a_table(row, headed, columns)):
                columns = headed
                if headed.fault:
                    yield source.problem(row.place, row.text, headed.fault, None, row.written)
                else:
                    yield Heading(row.written, headed.ignored(row.cells, source.stat_label))
            elif said := _group(row):
                groups.enter(row.text, said)
                yield Heading(row.written)
            else:
                groups.pass_over(row.text)
                draft = _draft(row, columns, groups.current, source)
                if row.doubt:
                    draft["hidden"] = "yes"
                yield source.problem(row.place, row.text, reason, draft, row.written)


def _group(row: Row) -> dict[str, str]:
    if sum(map(bool, row.cells)) > 1:
        return {}
    return group_of(markup.plain(row.text).strip(",;"))


def _starts_a_table(row: Row, headed: Columns, before: Columns) -> bool:
    # A person called Con, or one whose station is Health, does not start a new table.
    if "name" not in headed.details:
        return False
    if headed.name_is_guessed and headed.stats.keys().isdisjoint(before.stats):
        return False
    # Taking a person for headings would read everyone below them without their secrets.
    has_secrets = not EXTRAS.keys().isdisjoint(before.details)
    return not (has_secrets and any(map(is_figure, row.cells)))


def _read_row(
    row: Row, columns: Columns | None, stat_label: str | None, group: Mapping[str, str]
) -> Recruit:
    if columns is None:
        raise Unreadable(ABOVE_HEADINGS)
    if columns.fault:
        raise Unreadable(columns.fault)
    if any(row.cells[columns.width :]):
        raise Unreadable(
            "This row has more cells than there are headings. Add the missing heading, or put "
            "quotation marks around a name that has a comma in it."
        )
    cells = _padded(row.cells, columns)
    stat = _stat(cells, columns, stat_label)
    details = _details(cells, columns)
    person = recruit(stat, details)
    refuse_total(person, has_kind=person.kind is not None)
    if columns.missing_secrets:
        missing = " or ".join(f"“{heading}”" for heading in columns.missing_secrets)
        raise Unreadable(
            f"This roster holds secrets, but has no column headed {missing}. Put the heading "
            "back, or players may see what they should not."
        )
    extras = read_extras(_with_group(details, group))
    if row.doubt:
        raise Unreadable(row.doubt)
    kind = person.kind or columns.kind or kind_of(group.get("kind", ""))
    warning = f"{roles.unread_secret(row.text, extras)} {person.warning}".strip()
    return replace(
        person,
        kind=kind,
        extras=extras,
        warning=warning,
        written=row.written,
        is_downloaded=columns.is_downloaded,
    )


def _with_group(details: dict[str, str], group: Mapping[str, str]) -> dict[str, str]:
    return details | {key: text for key, text in group.items() if not details.get(key)}


def _padded(cells: list[str], columns: Columns) -> list[str]:
    padding = ["" for _ in range(columns.width - len(cells))]
    return [unguard(cell) for cell in cells] + padding


def _draft(
    row: Row, columns: Columns | None, group: Mapping[str, str], source: Source
) -> dict[str, str]:
    """What can be saved of a row. If its secrets are in doubt, the person is hidden."""
    if columns is None:
        # It may be a person, written as in a list.
        found = next(read_people([(row.place, "\t".join(row.cells))], source), None)
        if isinstance(found, Recruit):
            secrets = {name: as_cell(value) for name, value in found.extras.items()}
            return {**group, **secrets, "name": found.name, "stat": str(found.stat)}
        draft = found.draft if isinstance(found, Problem) else None
        return {**group, "name": excerpt(row.text), **(draft or {})}
    cells = _padded(row.cells, columns)
    draft = {detail: cells[indexes[0]] for detail, indexes in columns.details.items()}
    draft.setdefault("name", excerpt(row.text))
    is_sound = not any(cells[columns.width :]) and not columns.missing_secrets
    try:
        details = _details(cells, columns)
        draft |= details
        read_extras(details)
    except Unreadable:
        is_sound = False
    has_secret_column = not draft.keys().isdisjoint((*CONCEALING, "secret")) or columns.flags
    may_have_secret = (
        has_secret_column or columns.missing_secrets or roles.SECRET_WORD.search(row.text)
    )
    if may_have_secret and not is_sound:
        draft["hidden"] = "yes"
    with suppress(Unreadable):
        draft["stat"] = str(_stat(cells, columns, source.stat_label))
    draft["kind"] = draft.get("kind") or columns.kind or ""
    return _with_group(draft, group)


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
    if details.get("name") and details.get("surname"):
        details["name"] += " " + details["surname"]
    for index, secret in columns.flags.items():
        if cells[index].casefold() in YES:
            _add_secret(details, secret)
    if roles.SECRET_WORD.search(details.get("name", "")) and not columns.has_every_secret:
        _take_secrets_from_name(details)
    if details.get("secret") or roles.SECRET_WORD.search("\t".join(cells)):
        _take_secrets(cells, columns, details)
    if not details.get("kind"):
        details["kind"] = kind_of(details.get("maybe_kind", "")) or ""
    return details


def _take_secrets_from_name(details: dict[str, str]) -> None:
    """As in "Mo (hidden)" and "Drax as Mr Pell". Players would read the whole cell."""
    name, beside, _ = names.split_name(details["name"])
    secrets = [roles.secret_in(phrase) for phrase in beside]
    if roles.SECRET_WORD.search(name) or not (secrets and all(secrets)):
        raise Unreadable(UNREAD_SECRET)
    details["name"] = name
    for secret in secrets:
        _add_secret(details, secret)


def _add_secret(details: dict[str, str], secret: Mapping[str, str]) -> None:
    """A column of its own wins, except that nothing undoes hiding."""
    for key, text in secret.items():
        if key == "hidden" or not details.get(key):
            details[key] = text


def _take_secrets(cells: list[str], columns: Columns, details: dict[str, str]) -> None:
    """Read the Secret column, and a word such as "patron" under any heading."""
    secret = details.get("secret", "")
    if secret.casefold() in YES:
        details["hidden"] = "yes"
    elif not (secret.casefold() in NO or is_unstated(secret) or roles.secret_in(secret)):
        details["notes"] = "\n".join(filter(None, (details.get("notes"), secret)))
    # The referee's roster has a column for each secret, and there "Patron" is only a station.
    if columns.has_every_secret:
        cells = [secret]
    for cell in filter(roles.SECRET_WORD.search, cells):
        if cell in (details.get("name"), details.get("public_name"), details.get("public_role")):
            continue
        for phrase in names.phrases_of(cell):
            if secret_of_phrase := roles.secret_in(phrase):
                _add_secret(details, secret_of_phrase)
                # Players can read a station, so the secret must not stay in it.
                for column in ("station", "kind"):
                    if details.get(column) == cell:
                        rest = roles.roles_among(names.phrases_of(cell))
                        details[column] = rest.get(column, "")


def _one_of(cells: list[str], indexes: list[int]) -> str:
    first, *others = list(dict.fromkeys(cells[index] for index in indexes if cells[index])) or [""]
    if others:
        raise Unreadable(
            f"“{excerpt(first)}” and “{excerpt(others[0])}” stand under the same heading. "
            "Rename one of the two columns."
        )
    return first
