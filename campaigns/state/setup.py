"""What jumps and the clock cannot change: the rules, the ships, the characters and the notes.

Most actions are jumps and moves of the clock, so one Setup serves a long run of states.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec
from django.utils.functional import cached_property

from campaigns.models import (
    Bout,
    Character,
    CharacterRevision,
    Check,
    Event,
    GameSession,
    Jump,
    LogNote,
    Modifier,
    PlannedPort,
    PlayerRoll,
    RollRequest,
    RulesRevision,
    ScoreChange,
    TypedValue,
)
from campaigns.models.querysets import CharacterQuerySet
from campaigns.state.characters import CharacterState, read_characters
from campaigns.state.hidden_ships import NO_HIDDEN_SHIPS, HiddenShips
from campaigns.state.ships import ShipState, read_ships
from rules.table import TableRules

# The tables that a Setup never reads. A write to any other table makes a cached Setup stale.
TABLES_OUTSIDE_SETUP = frozenset(
    model._meta.db_table
    for model in (
        Event,
        Jump,
        Check,
        Bout,
        ScoreChange,
        PlannedPort,
        RollRequest,
        PlayerRoll,
        TypedValue,
    )
)


@dataclass(frozen=True)
class Setup:
    """Each part is read when first asked for, and never changes afterwards."""

    campaign_id: int
    as_of: int
    hidden_ships: HiddenShips = NO_HIDDEN_SHIPS  # Ships left out of the players' copy.

    @cached_property
    def without_hidden_ships(self) -> "Setup":
        ids = frozenset(ship.id for ship in self.ships.values() if ship.hidden)
        if not ids:
            return self
        return replace(self, hidden_ships=HiddenShips(ids, self.as_of))

    @cached_property
    def rules_revision(self) -> RulesRevision:
        revisions = RulesRevision.objects.filter(campaign_id=self.campaign_id)
        return revisions.as_of(self.as_of).reverse()[0]

    @cached_property
    def rules(self) -> TableRules:
        return read_rules(self.rules_revision.values)

    @cached_property
    def ships(self) -> dict[int, ShipState]:
        """The ships by id, without their jumps."""
        ships = read_ships(self.campaign_id, self.as_of)
        return {ship.id: ship for ship in ships if ship.id not in self.hidden_ships.ids}

    @cached_property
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

    @cached_property
    def head_count(self) -> int:
        return self.everyone.count()

    @cached_property
    def characters(self) -> dict[int, CharacterState]:
        """Everyone, without their Void scores. There may be thousands."""
        return self.read(self.everyone)

    @cached_property
    def names(self) -> list[tuple[int, str, str]]:
        """Everyone's id, name and public name."""
        return list(self.everyone.values_list("id", "name", "public_name"))

    @cached_property
    def current_characters(self) -> dict[int, CharacterState]:
        """Everyone but the former passengers, without their Void scores."""
        people = self.read(self.everyone.without_former_passengers(self.as_of))
        return {each.id: each for each in people.values() if not each.is_former_passenger}

    @cached_property
    def not_disembarked(self) -> dict[int, CharacterState]:
        """Everyone but those who left at a port call, without their Void scores."""
        left = CharacterRevision.objects.latest_value(
            "disembarked", per="character", as_of=self.as_of
        )
        return self.read(self.everyone.alias(left=left).filter(left=False))

    @cached_property
    def sessions(self) -> list[GameSession]:
        """Every game session, whatever `as_of` is: undo affects neither these nor notes."""
        return list(GameSession.objects.filter(campaign_id=self.campaign_id).order_by("id"))

    @cached_property
    def notes(self) -> list[LogNote]:
        """Every standalone note, in log order."""
        return list(LogNote.objects.filter(campaign_id=self.campaign_id).order_by("after", "id"))


@lru_cache(maxsize=64)
def read_rules(stored: str) -> TableRules:
    return msgspec.json.decode(stored, type=TableRules)


def store_rules(rules: TableRules) -> str:
    return msgspec.json.encode(rules).decode()
