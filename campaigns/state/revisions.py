"""Changes to characters, for reading. A port call can have thousands, so they are tuples."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import CharacterRevision, prepared
from campaigns.models.prepared import Row


class Revision(NamedTuple):
    """What the log needs of a CharacterRevision."""

    id: int
    event_id: int
    character_id: int
    change: str
    detail: str
    ship_id: int | None
    archived: bool
    disembarked: bool
    exempt: str


def revisions_at(events: Collection[int]) -> list[Revision]:
    """In log order, which is the order of their ids."""
    return sorted(map(Revision._make, _rows(events)))


@prepared.tuples
def _rows(events: Collection[int]) -> QuerySet[CharacterRevision, Row]:
    return CharacterRevision.objects.filter(event__in=events).values_list(*Revision._fields)
