"""Reading the JSON that Foundry VTT and GURPS Character Sheet save."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from campaigns.roster.candidates import Candidate
from campaigns.roster.cells import Row
from campaigns.roster.columns import find_columns
from campaigns.roster.details import letters
from campaigns.roster.groups import group_of_title
from campaigns.roster.reading import Heading, Outcome, Source, Unreadable, Written
from campaigns.roster.stats import UNLABELLED, Figure
from campaigns.roster.table import as_in_a_list, read_table

Keys = tuple[str | int, ...]
_DEEPEST = 3
_CHARACTER_KEYS = frozenset({"name", "profile", "system", "attributes", "upp", "end"})
# Exports often lack their game system's id, so the first path that leads to a value decides.
FOUNDRY_PATHS = (
    "characteristics.endurance.value",  # twodsix
    "characteristics.END.value",  # Mongoose
    "attributes.HT.importedValue",  # GURPS, whose .value can be a stale 10
    "attributes.HT.import",
    "attributes.HT.value",
    "abilities.sta.value",  # Star Frontiers
)
_NOT_PEOPLE = ("ship", "spacecraft", "starship", "vehicle", "space-object", "world", "package")


def read_json(text: str, source: Source) -> Iterator[Outcome]:
    ignored: set[tuple[str, ...]] = {()}
    for keys, entry in _entries(_parse(text), ()):
        for outcome in _read_entry(entry, keys, source):
            # Every record repeats its keys, which are worth showing only once.
            if not isinstance(outcome, Heading):
                yield outcome
            elif outcome.ignored_columns not in ignored:
                ignored.add(outcome.ignored_columns)
                yield outcome


def _entries(value: object, keys: Keys) -> Iterator[tuple[Keys, object]]:
    """Each character, with the keys that lead to it. They may be in lists, or keyed by id."""
    parts: Iterable[tuple[str | int, object]] = ()
    if isinstance(value, list) and not (keys and isinstance(keys[-1], int)):
        parts = enumerate(value, 1)
    elif isinstance(value, dict) and _CHARACTER_KEYS.isdisjoint(map(letters, value)):
        parts = value.items()
    if not parts or len(keys) > _DEEPEST:
        yield keys, value
        return
    for key, part in parts:
        yield from _entries(part, (*keys, key))


def _read_entry(entry: object, keys: Keys, source: Source) -> Iterable[Outcome]:
    names = [_cell_text(key) for key in keys if isinstance(key, str)]
    place = ", ".join(f"entry {key}" if isinstance(key, int) else _cell_text(key) for key in keys)
    group = {key: text for name in names for key, text in group_of_title(name).items()}
    key = names[-1] if keys and isinstance(keys[-1], str) else ""
    if not isinstance(entry, dict):
        row = Row(place, [key, *map(_cell_text, entry if isinstance(entry, list) else [entry])])
        return [as_in_a_list(row, group, source, "This may be a setting, and not a person.")]
    # A plain record, such as {"name": "Kiera", "upp": "787A76"}, is a table of one row.
    record = {_cell_text(key): _cell_text(value) for key, value in entry.items() if _is_cell(value)}
    columns = find_columns(list(record), source.stat_label)
    if columns is None or columns.fault or columns.name_is_guessed:
        return [_character(entry, key, place, group, source)]
    # A list or a section is in no column, but may have a secret word in it.
    rest = _cell_text([pair for pair in entry.items() if not _is_cell(pair[1])])
    rows = [Row(place, [*record, ""]), Row(place, [*record.values(), rest])]
    return read_table(rows, source, group)


def _is_cell(value: object) -> bool:
    return isinstance(value, str | int | float)


def _cell_text(value: object) -> str:
    # JSON can spell a null or half of a character, which can't be stored or shown.
    return str(value).encode(errors="replace").decode().replace("\0", "").strip()


def _parse(text: str) -> object:
    try:
        # Some programs write a record on each line, with nothing around them.
        joined, joints = re.subn(r"\}(\s*\n\s*)\{", r"},\1{", text)
        return json.loads(f"[{joined}]" if joints else text)
    except (ValueError, RecursionError) as error:
        near = f" near line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(
            f"This starts as JSON, but can't be read as JSON{near}. Export it again."
        ) from error


def _character(
    entry: object, key: str, place: str, group: Mapping[str, str], source: Source
) -> Outcome:
    given = _at(entry, "profile.name") or _at(entry, "name")
    name = _cell_text(given or key or PurePath(source.file_name).stem)
    if _at(entry, "type") in _NOT_PEOPLE:
        return source.problem(place, name, f"This is a {_at(entry, 'type')}, not a character.")
    kind = "NPC" if _at(entry, "type") in ("npc", "enemy") else ""
    written = (Written(place, source.where(place)),)
    candidate = Candidate(written, group, {"name": name, "kind": kind})
    stat = _sheet_health(entry)
    if stat is None:
        stat = _actor_stat(entry)
    if stat is not None:
        candidate.figures.append(Figure(UNLABELLED, _cell_text(stat)))
    elif _at(entry, "profile") and _at(entry, "version") in (1, 2):
        candidate.doubts.append(
            "An early GURPS Character Sheet saved this, without its final HT. Open it in a "
            "current version, and save it again."
        )
    else:
        candidate.doubts.append(
            "Jumpsick does not know where this file keeps a stat. If it is a person, type theirs."
        )
    candidate.take_secrets(name, [])
    return candidate.outcome(source)


def _actor_stat(actor: object) -> object:
    system = _at(actor, "system") or _at(actor, "data")
    values = [stat for path in FOUNDRY_PATHS if (stat := _at(system, path)) not in (None, "")]
    # An HT that was never imported is left at 0.
    return next((stat for stat in values if stat), values[0] if values else None)


def _sheet_health(sheet: object) -> object:
    attributes = _at(sheet, "attributes")
    for attribute in attributes if isinstance(attributes, list) else ():
        if _at(attribute, "attr_id") == "ht":
            # Not 10 + adj: traits change HT too.
            return _at(attribute, "calc.value")
    return None


def _at(value: object, path: str) -> object:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
