"""What the referee has typed for checks that are still to come. Players learn nothing of it."""

from collections import defaultdict
from collections.abc import Mapping

from campaigns.models import Campaign, TypedValue
from campaigns.state import waiting
from campaigns.text_input import whole_number
from rules import RulesError
from rules.dice import Throw

SHIP_BOXES = ("origin", "destination", "seconds", "note", "note_public")


class Typed:
    """The saved boxes of the jump panel, by ship or character id and then by box name."""

    def __init__(self, campaign: Campaign) -> None:
        self.by_ship: defaultdict[int, dict[str, TypedValue]] = defaultdict(dict)
        self.by_character: defaultdict[int, dict[str, TypedValue]] = defaultdict(dict)
        for row in waiting.typed(campaign):
            if row.character_id:
                self.by_character[row.character_id][row.name] = row
            elif row.ship_id:
                self.by_ship[row.ship_id][row.name] = row

    def for_ship(self, ship_id: int) -> dict[str, str]:
        return _texts(self.by_ship.get(ship_id, {}))

    def for_character(self, character_id: int) -> dict[str, str]:
        return _texts(self.by_character.get(character_id, {}))


def _texts(rows: Mapping[str, TypedValue]) -> dict[str, str]:
    return {name: row.text for name, row in rows.items()}


def unsigned_number(text: str) -> int:
    number = whole_number(text)
    if number is None or number < 0:
        raise RulesError("Type a whole number.")
    return number


def dice_numbers(text: str) -> list[int]:
    """A total, or the faces as they lie: 4+4+4."""
    return [unsigned_number(part) for part in text.split("+")]


def read_total(throw: Throw, text: str) -> int:
    return throw.read(dice_numbers(text))
