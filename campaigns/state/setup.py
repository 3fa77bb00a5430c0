"""The rules, ships, characters, modifiers and notes as of an event: no jumps, bouts or scores."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial, wraps
from typing import TypeVar

import msgspec
from django.utils.functional import cached_property

from campaigns.models import (
    Character,
    CharacterRevision,
    GameSession,
    LogNote,
    Modifier,
    RulesRevision,
)
from campaigns.models.querysets import CharacterQuerySet
from campaigns.state.characters import CharacterState, read_characters
from campaigns.state.hidden_ships import NO_HIDDEN_SHIPS, HiddenShips
from campaigns.state.ships import ShipState, read_ships
from campaigns.state.stamps import Part, Stamps, shared
from rules.table import TableRules

T = TypeVar("T")


def cached_until_written(*parts: Part) -> Callable[[Callable[["Setup"], T]], "cached_property[T]"]:
    """A cached property that other Setups share, for as long as these parts are the same."""

    def decorate(read: Callable[["Setup"], T]) -> "cached_property[T]":
        @wraps(read)
        def read_once(setup: "Setup") -> T:
            key = (read, setup.hidden_ships)
            return shared(setup.stamps, setup.as_of, key, partial(read, setup), *parts)

        return cached_property(read_once)

    return decorate


@dataclass(frozen=True)
class Setup:
    """Each part is read when first asked for, and never changes afterwards."""

    campaign_id: int
    as_of: int
    hidden_ships: HiddenShips  # Ships left out of the players' copy.
    stamps: Stamps

    @cached_until_written(Part.SHIPS, Part.PEOPLE)
    def ships_to_hide(self) -> HiddenShips:
        ids = frozenset(ship.id for ship in self.ships.values() if ship.hidden)
        return HiddenShips(ids, self.as_of) if ids else NO_HIDDEN_SHIPS

    @cached_until_written(Part.RULES)
    def rules_adopted(self) -> dict[int, str]:
        """Each stored set of rules, oldest first, by the event that adopted it."""
        revisions = RulesRevision.objects.filter(campaign_id=self.campaign_id).as_of(self.as_of)
        return dict(revisions.values_list("event_id", "values"))

    def rules_at(self, event: int) -> TableRules:
        adopted_at = next(each for each in reversed(self.rules_adopted) if each <= event)
        return read_rules(self.rules_adopted[adopted_at])

    @cached_until_written(Part.SHIPS)
    def ships(self) -> dict[int, ShipState]:
        """The ships by id, without their jumps."""
        ships = read_ships(self.campaign_id, self.as_of)
        return {ship.id: ship for ship in ships if ship.id not in self.hidden_ships.ids}

    @cached_until_written(Part.MODIFIERS)
    def modifiers(self) -> list[Modifier]:
        return list(Modifier.objects.filter(campaign_id=self.campaign_id).in_force(self.as_of))

    def read(self, characters: CharacterQuerySet) -> dict[int, CharacterState]:
        people = read_characters(characters, self.as_of)
        if not self.hidden_ships.ids:
            return people
        return {each.id: self.hidden_ships.person(each, self.as_of) for each in people.values()}

    @property
    def everyone(self) -> CharacterQuerySet:
        return Character.objects.as_of(self.campaign_id, self.as_of)

    @cached_until_written(Part.PEOPLE)
    def head_count(self) -> int:
        return self.everyone.count()

    @cached_until_written(Part.PEOPLE)
    def characters(self) -> dict[int, CharacterState]:
        """Everyone, without their Void scores. There may be thousands."""
        return self.read(self.everyone)

    @cached_until_written(Part.PEOPLE)
    def names(self) -> list[tuple[int, str, str]]:
        """Everyone's id, name and public name."""
        return list(self.everyone.values_list("id", "name", "public_name"))

    @cached_until_written(Part.PEOPLE)
    def current_characters(self) -> dict[int, CharacterState]:
        """Everyone but the former passengers, without their Void scores."""
        people = self.read(self.everyone.without_former_passengers(self.as_of))
        return {each.id: each for each in people.values() if not each.is_former_passenger}

    @cached_until_written(Part.PEOPLE)
    def not_disembarked(self) -> dict[int, CharacterState]:
        """Everyone but those who left at a port call, without their Void scores."""
        left = CharacterRevision.objects.latest_value(
            "disembarked", per="character", as_of=self.as_of
        )
        return self.read(self.everyone.alias(left=left).filter(left=False))

    @cached_until_written(Part.NOTES)
    def sessions(self) -> list[GameSession]:
        """Every game session, whatever `as_of` is: undo affects neither these nor notes."""
        return list(GameSession.objects.filter(campaign_id=self.campaign_id).order_by("id"))

    @cached_until_written(Part.NOTES)
    def notes(self) -> list[LogNote]:
        """Every standalone note, in log order."""
        return list(LogNote.objects.filter(campaign_id=self.campaign_id).order_by("after", "id"))


@lru_cache(maxsize=64)
def read_rules(stored: str) -> TableRules:
    return msgspec.json.decode(stored, type=TableRules)


def store_rules(rules: TableRules) -> str:
    return msgspec.json.encode(rules).decode()
