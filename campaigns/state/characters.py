"""One character, as of an event."""

from typing import NamedTuple

from django.db import models
from django.db.models import F

from campaigns.choices import Kind
from campaigns.models import Character, CharacterRevision
from rules.table import TableRules

# Reasons for not checking that anyone aboard could see for themselves.
LOW_BERTH = "low berth"
AWAY = "away"
OFF_DUTY = (LOW_BERTH, AWAY)


class CharacterState(NamedTuple):
    """A Character, with their latest CharacterRevision and their Void score, but no notes."""

    id: int
    added: int  # The event that added them.
    uid: str
    name: str
    kind: str
    station: str
    plot: str
    hidden: bool
    public_name: str
    public_role: str
    details_shown: bool
    starred: bool
    ship_id: int | None
    archived: bool
    disembarked: bool
    stat: int
    dice_count: int | None
    dm: int | None
    factor: int | None
    exempt: str
    jumps_before: int
    score: int | None = None
    void_checks: int = 0  # How many Void checks they have made.

    @property
    def is_pc(self) -> bool:
        return self.kind == Kind.PC

    @property
    def may_roll_by_phone(self) -> bool:
        return self.is_pc and not self.hidden

    @property
    def is_former_passenger(self) -> bool:
        """A passenger ashore whose dice are not shown. It depends on nothing secret."""
        return self.kind == Kind.PASSENGER and not self.ship_id and not self.details_shown

    @property
    def in_low_berth(self) -> bool:
        return self.exempt.casefold() == LOW_BERTH

    @property
    def check_numbers(self) -> tuple[int | None, ...]:
        """What their checks are judged by, besides a personal DM and any modifiers."""
        return self.stat, self.dice_count, self.factor, self.score

    def moved(self, ship_id: int | None, *, archived: bool = False) -> "CharacterState":
        return self._replace(ship_id=ship_id, archived=archived, disembarked=False)

    def void_factor(self, rules: TableRules) -> int:
        return self.factor or rules.edition.void_factor(self.dice_count)

    def starts_high(self, rules: TableRules) -> bool:
        return self.is_pc and rules.pcs_start_high

    def lacks_dm(self, rules: TableRules) -> bool:
        return rules.uses_dms and self.dm is None

    def dm_under(self, rules: TableRules) -> int:
        if rules.personal_dms:
            return self.dm or 0
        return 0


def _columns(model: type[models.Model], without: tuple[str, ...]) -> tuple[str, ...]:
    fields = model._meta.concrete_fields
    return tuple(field.attname for field in fields if field.attname not in without)


# Character's own fields, which undo never changes. Notes are long, so they are read apart.
IDENTITY = _columns(
    Character, without=("id", "campaign_id", "event_id", "uid", "notes", "ashore_since_id")
)
# The fields that change in play, by a new revision.
REVISED = _columns(
    CharacterRevision, without=("id", "event_id", "character_id", "change", "detail")
)
# The REVISED fields that the referee edits, leaving out the character's location.
EDITABLE = tuple(name for name in REVISED if name not in ("ship_id", "archived", "disembarked"))


def read_characters(
    characters: models.QuerySet[Character], as_of: int
) -> dict[int, CharacterState]:
    """By id, oldest first, and without their Void scores."""
    # There is no join: with stale statistics, PostgreSQL can take many minutes over a crowd's.
    latest = CharacterRevision.objects.latest_value("id", per="character", as_of=as_of)
    identity_by_revision = {}
    for row in characters.values("id", "uid", *IDENTITY, added=F("event_id"), revision=latest):
        identity_by_revision[row.pop("revision")] = row
    people = []
    for row in CharacterRevision.objects.filter(id__in=identity_by_revision).values("id", *REVISED):
        identity = identity_by_revision[row.pop("id")]
        people.append(CharacterState(**identity, **row))
    return {person.id: person for person in sorted(people)}
