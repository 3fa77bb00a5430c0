"""Everyone in a campaign, as of an event.

Former passengers pile up by the thousand, and few pages show any. So they are read only when asked
for, and `Character.ashore_since` lets the query for everyone else pass over them.
"""

from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView

from django.db import connection
from django.db.models import Func, QuerySet
from django.utils.functional import cached_property

from campaigns.models import Character, Track, prepared
from campaigns.models.prepared import Row
from campaigns.state.characters import IDENTITY, REVISED, CharacterState

# Those who boarded together are usually wanted together, and their ids are close.
NEIGHBOURS = 30

# Three index look-ups a person. In SQL, because the ORM takes longer to build this than to run it.
# There is no join: with stale statistics, PostgreSQL can take many minutes over one for a crowd.
_LATEST = "character_id = c.id AND event_id <= %(head)s ORDER BY event_id DESC, id DESC LIMIT 1"
_CHARACTERS = f"""
    SELECT (SELECT id FROM campaigns_characterrevision WHERE {_LATEST}),
        id, event_id, uid, {", ".join(f'"{name}"' for name in IDENTITY)},
        (SELECT score FROM campaigns_scorechange WHERE {_LATEST}),
        (SELECT career FROM campaigns_check WHERE track = '{Track.VOID}' AND {_LATEST})
    FROM campaigns_character c
"""
_REVISIONS = f"""
    SELECT id, {", ".join(f'"{name}"' for name in REVISED)} FROM campaigns_characterrevision
"""
_EVERYONE = f"{_CHARACTERS} WHERE campaign_id = %(campaign)s AND event_id <= %(head)s"
_NEARBY = f"{_EVERYONE} AND id BETWEEN %(lowest)s AND %(highest)s"
_PERHAPS_CURRENT = f"""
    {_EVERYONE} AND ashore_since_id IS NULL UNION ALL {_EVERYONE} AND ashore_since_id > %(head)s
"""


class People(Mapping[int, CharacterState]):
    """By id. Going through them all reads them all, so an everyday page uses `current`."""

    def __init__(
        self, campaign_id: int, head: int, corrected_scores: Mapping[int, int | None] | None = None
    ) -> None:
        self._campaign_id = campaign_id
        self._head = head
        self._corrected_scores = corrected_scores or {}
        self._asked_for: dict[int, CharacterState] = {}

    @cached_property
    def current(self) -> dict[int, CharacterState]:
        """Everyone but the former passengers."""
        found = self._read(_PERHAPS_CURRENT).values()
        return {person.id: person for person in found if not person.is_former_passenger}

    @cached_property
    def _everyone(self) -> dict[int, CharacterState]:
        return self._read(_EVERYONE)

    def with_uid(self, uid: str) -> CharacterState | None:
        for person in self.current.values():
            if person.uid == uid:
                return person
        if not uid.isalnum():  # It is blank, or text that PostgreSQL might refuse.
            return None
        character = prepared.first(Character, campaign_id=self._campaign_id, uid=uid)
        return self.get(character.pk) if character else None

    def public_names(self) -> set[str]:
        """Every name that the players know."""
        return {public_name or name for _, name, public_name, hidden in self.names() if not hidden}

    def names(self) -> list[tuple[int, str, str, bool]]:
        """Everyone's id, name and public name, and whether they are hidden."""
        return _names(self._campaign_id, self._head)

    def read_together(self, person_ids: Set[int]) -> None:
        """For a reader who knows whom it will ask for."""
        unread = person_ids - self.current.keys() - self._asked_for.keys()
        if unread:
            self._asked_for.update(self._read(f"{_CHARACTERS} WHERE {_id_among(unread)}"))

    def __getitem__(self, person_id: int) -> CharacterState:
        if person_id in self.current:
            return self.current[person_id]
        if person_id not in self._asked_for:
            nearby = {"lowest": person_id - NEIGHBOURS, "highest": person_id + NEIGHBOURS}
            self._asked_for.update(self._read(_NEARBY, **nearby))
        return self._asked_for[person_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._everyone)

    def values(self) -> ValuesView[CharacterState]:
        return self._everyone.values()

    def __len__(self) -> int:
        return int(_count(self._campaign_id, self._head)[0][0])

    def __bool__(self) -> bool:
        return bool(self.current) or len(self) > 0

    def _read(self, query: str, **values: int) -> dict[int, CharacterState]:
        values |= {"campaign": self._campaign_id, "head": self._head}
        with connection.cursor() as cursor:
            cursor.execute(query, values)
            # Someone with no revision yet has not been added.
            characters = {row[0]: row[1:] for row in cursor.fetchall() if row[0]}
            if not characters:
                return {}
            cursor.execute(f"{_REVISIONS} WHERE {_id_among(characters)}")
            found = [_person(characters[row[0]], row[1:]) for row in cursor.fetchall()]
        people = {person.id: person for person in sorted(found)}
        for person_id in people.keys() & self._corrected_scores.keys():
            people[person_id] = people[person_id]._replace(score=self._corrected_scores[person_id])
        return people


def _id_among(ids: Iterable[int]) -> str:
    return f"id IN ({', '.join(f'{each:d}' for each in ids)})"


def _person(character: Row, revision: Row) -> CharacterState:
    """The columns are in the order of its fields."""
    *identity, score, career = character
    return CharacterState._make((*identity, *revision, score, career or 0))


def _characters(campaign_id: int, head: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=campaign_id, event_id__lte=head)


@prepared.tuples
def _names(campaign_id: int, head: int) -> QuerySet[Character, tuple[int, str, str, bool]]:
    return _characters(campaign_id, head).values_list("id", "name", "public_name", "hidden")


@prepared.tuples
def _count(campaign_id: int, head: int) -> QuerySet[Character, tuple[int]]:
    return _characters(campaign_id, head).values_list(Func("id", function="COUNT"))
