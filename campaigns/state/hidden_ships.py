"""Taking hidden ships out of the campaign that players get.

Whoever boards one is seen to go ashore, and is then out of sight until they board a visible ship.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import BigIntegerField, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import In
from django.utils.functional import cached_property

from campaigns.models import CharacterRevision, Event
from campaigns.models.querysets import BoutQuerySet
from campaigns.state.characters import CharacterState
from campaigns.state.revisions import Revision


class Sighting(NamedTuple):
    """What the players know of a character after one revision."""

    row: Revision
    last_seen: Revision | None
    is_out_of_sight: bool


@dataclass(frozen=True, eq=False)  # It is part of cache keys, by its identity.
class HiddenShips:
    ids: frozenset[int]
    as_of: int

    def hides(self, event: Event) -> bool:
        if event.ship_id in self.ids:
            return True
        person_id = event.character_id or 0
        return all(self._is_out_of_sight(person_id, at) for at in (event.pk - 1, event.pk))

    def person(self, person: CharacterState, as_of: int) -> CharacterState:
        sighting = self._sighting(person.id, as_of)
        if sighting is None:
            return person
        # Their dice and their score would reveal the hidden jumps.
        person = person._replace(details_shown=False)
        seen = sighting.last_seen
        if seen is None:
            return person._replace(ship_id=None, hidden=True)
        return person._replace(
            ship_id=seen.ship_id,
            archived=seen.archived,
            disembarked=seen.disembarked,
            exempt=seen.exempt,
        )

    def revisions(self, rows: Iterable[Revision]) -> Iterator[Revision]:
        for row in rows:
            sighting = self._sighting(row.character_id, row.event_id)
            if sighting is None:
                yield row
            elif sighting.last_seen and sighting.last_seen.id == row.id:
                yield sighting.last_seen

    def bouts(self, rows: BoutQuerySet) -> BoutQuerySet:
        """Leave out bouts that began aboard a hidden ship, or at one of its events."""
        if not self.ids:
            return rows
        by_then = CharacterRevision.objects.filter(
            character=OuterRef("character"), event_id__lte=OuterRef("occasion")
        )
        ship_then = Subquery(by_then.order_by("-event_id", "-id").values("ship_id")[:1])
        rows = rows.exclude(
            In(Coalesce(ship_then, 0, output_field=BigIntegerField()), list(self.ids))
        )
        return rows.exclude(occasion__in=Event.objects.filter(ship_id__in=self.ids).values("id"))

    def _is_out_of_sight(self, person_id: int, as_of: int) -> bool:
        sighting = self._sighting(person_id, as_of)
        return sighting is not None and sighting.is_out_of_sight

    def _sighting(self, person_id: int, as_of: int) -> Sighting | None:
        newest_first = reversed(self._sightings.get(person_id, []))
        return next((each for each in newest_first if each.row.event_id <= as_of), None)

    @cached_property
    def _sightings(self) -> dict[int, list[Sighting]]:
        """The sightings of everyone who has ever been aboard a hidden ship, by id."""
        revisions = CharacterRevision.objects.as_of(self.as_of)
        travellers = revisions.filter(ship__in=self.ids).values("character_id")
        rows = revisions.filter(character__in=travellers).values_list(*Revision._fields)
        by_person: defaultdict[int, list[Sighting]] = defaultdict(list)
        for row in map(Revision._make, rows if self.ids else []):
            theirs = by_person[row.character_id]
            theirs.append(self._next_sighting(theirs[-1] if theirs else None, row))
        return by_person

    def _next_sighting(self, before: Sighting | None, row: Revision) -> Sighting:
        last_seen = before.last_seen if before else None
        if row.ship_id in self.ids:
            if last_seen and last_seen.ship_id:
                last_seen = row._replace(ship_id=None, exempt=last_seen.exempt)
            return Sighting(row, last_seen, is_out_of_sight=True)
        if before and before.is_out_of_sight and not row.ship_id:
            return Sighting(row, last_seen, is_out_of_sight=True)
        return Sighting(row, row, is_out_of_sight=False)


NO_HIDDEN_SHIPS = HiddenShips(frozenset(), 0)
