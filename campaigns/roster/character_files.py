"""Reading the JSON that Foundry VTT and GURPS Character Sheet save."""

import json
from collections.abc import Iterator
from pathlib import PurePath

from campaigns.roster.details import recruit
from campaigns.roster.reading import Outcome, Recruit, Source, Unreadable
from campaigns.roster.stats import parse_stat

# Exports often lack their game system's id, so the first path that leads to a value decides.
FOUNDRY_PATHS = (
    "characteristics.endurance.value",  # twodsix
    "characteristics.END.value",  # Mongoose
    "attributes.HT.importedValue",  # GURPS, whose .value can be a stale 10
    "attributes.HT.import",
    "attributes.HT.value",
    "abilities.sta.value",  # Star Frontiers
)
_NOT_PEOPLE = ("ship", "spacecraft", "starship", "vehicle", "space-object", "world")


def read_json(text: str, source: Source) -> Iterator[Outcome]:
    document = _parse(text)
    entries = enumerate(document, 1) if isinstance(document, list) else [(0, document)]
    for number, entry in entries:
        try:
            yield _character(entry, source)
        except Unreadable as reason:
            yield source.problem(f"entry {number}" if number else "", _name(entry), reason)


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        near = f" near line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(
            f"This character file is damaged or cut short{near}. Export it again."
        ) from error


def _character(entry: object, source: Source) -> Recruit:
    stat = _sheet_health(entry)
    if stat is None:
        stat = _actor_stat(entry)
    if stat is None or _at(entry, "type") in _NOT_PEOPLE:
        raise Unreadable(
            "No character's stat is in here; ships and items have none. Use a GURPS Character "
            "Sheet file, or a Foundry export of a Traveller, GURPS or Star Frontiers character."
        )
    name = _name(entry) or PurePath(source.file_name).stem
    return recruit(parse_stat(str(stat)), {"name": name})


def _actor_stat(actor: object) -> object:
    system = _at(actor, "system") or _at(actor, "data")
    found = [stat for path in FOUNDRY_PATHS if (stat := _at(system, path)) not in (None, "")]
    # An HT that was never imported is left at 0.
    return next((stat for stat in found if stat), found[0] if found else None)


def _sheet_health(sheet: object) -> object:
    attributes = _at(sheet, "attributes")
    for attribute in attributes if isinstance(attributes, list) else ():
        if _at(attribute, "attr_id") == "ht":
            # Not 10 + adj: traits change HT too.
            return _at(attribute, "calc.value")
    return None


def _name(entry: object) -> str:
    name = _at(entry, "profile.name") or _at(entry, "name")
    return name.strip() if isinstance(name, str) else ""


def _at(value: object, path: str) -> object:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
