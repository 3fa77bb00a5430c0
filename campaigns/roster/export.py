"""Writing a roster as a CSV that reads back in."""

from collections.abc import Iterable, Iterator, Mapping

from campaigns.csv_output import Row, to_csv
from campaigns.roster.details import BASICS, EXTRAS, KINDS, SECRETS_WARNING, Detail
from campaigns.roster.reading import Value


def roster_csv(people: Iterable[Mapping[str, Value]], stat_label: str) -> bytes:
    """The referee's roster, secrets included. Each person's values are keyed as DETAILS is."""
    further = {"": SECRETS_WARNING} | _headings(EXTRAS)
    return to_csv(_rows(people, stat_label, further))


def template_csv(stat_label: str) -> bytes:
    """Two examples to type over."""
    scale = {"STA": 5}.get(stat_label, 1)
    examples: list[dict[str, Value]] = [
        {"name": "Kiera", "stat": 10 * scale, "kind": "pc", "station": "Pilot"},
        {"name": "Oskar", "stat": 9 * scale, "kind": "crew"},
    ]
    return to_csv(_rows(examples, stat_label, {}))


def _headings(details: Mapping[str, Detail]) -> dict[str, str]:
    return {name: detail.heading for name, detail in details.items()}


def _rows(
    people: Iterable[Mapping[str, Value]], stat_label: str, further: Mapping[str, str]
) -> Iterator[Row]:
    headings = {"name": "", "stat": stat_label, **_headings(BASICS), **further}
    yield list(headings.values())
    for person in people:
        yield [_cell(name, person.get(name)) for name in headings]


def _cell(name: str, value: Value) -> Value:
    if isinstance(value, bool):
        return "yes" if value else ""
    if name == "kind" and value:
        return KINDS[str(value)][0]
    return value
