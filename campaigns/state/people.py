"""Everyone in a campaign, as of an event.

Former passengers pile up by the thousand, and few pages show any. So they are read only when asked
for, and `Character.ashore_since` lets the query for everyone else pass over them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, ValuesView

from django.utils.functional import cached_property

from campaigns.choices import Track
from campaigns.models import Check, ScoreChange
from campaigns.models.querysets import CharacterQuerySet
from campaigns.state.characters import CharacterState
from campaigns.state.setup import Setup
from campaigns.text_input import name_key

# Those who boarded together are usually wanted together, and their ids are close.
NEIGHBOURS = 30


class People(Mapping[int, CharacterState]):
    """Characters by id. Iterating loads every former passenger, so prefer `current`."""

    def __init__(
        self, setup: Setup, as_of: int, corrected_scores: Mapping[int, int | None] | None = None
    ) -> None:
        self._setup = setup
        self._as_of = as_of
        self._corrected_scores = corrected_scores or {}
        self._looked_up: dict[int, CharacterState] = {}

    @cached_property
    def current(self) -> dict[int, CharacterState]:
        """Everyone but the former passengers."""
        characters = self._setup.everyone.without_former_passengers(self._setup.as_of)
        return self._with_scores(self._setup.current_characters, characters)

    @cached_property
    def _everyone(self) -> dict[int, CharacterState]:
        return self._with_scores(self._setup.characters, self._setup.everyone)

    def with_uid(self, uid: str) -> CharacterState | None:
        return next(iter(self.with_uids({uid})), None)

    def with_uids(self, uids: Set[str]) -> list[CharacterState]:
        """The characters with these uids, oldest first. Unknown uids are ignored."""
        people = [person for person in self.current.values() if person.uid in uids]
        # Real uids are alphanumeric. PostgreSQL might reject other text.
        unread = set(filter(str.isalnum, uids)) - {person.uid for person in people}
        if unread:
            people += self._read(self._setup.everyone.filter(uid__in=unread)).values()
        return sorted(people)

    def with_ids(self, person_ids: Sequence[int]) -> list[CharacterState]:
        """The characters with these ids, in the same order."""
        self.read_together(set(person_ids))
        return [self[person_id] for person_id in person_ids]

    def public_names(self) -> set[str]:
        """Every name that the players know."""
        names = self._setup.everyone.filter(hidden=False).values_list("name", "public_name")
        return {public_name or name for name, public_name in names}

    def called(self, names: Iterable[str]) -> list[CharacterState]:
        """Those with any of these as a true or public name, oldest first."""
        wanted = set(map(name_key, names)) - {""}
        if not wanted:
            return []
        ids = [
            person_id
            for person_id, name, public_name in self._setup.names
            if name_key(name) in wanted or (public_name and name_key(public_name) in wanted)
        ]
        return self.with_ids(sorted(ids))

    def read_together(self, person_ids: Set[int]) -> None:
        """Load these people in one go, so that looking each up later needs no query."""
        unread = person_ids - self.current.keys() - self._looked_up.keys()
        if unread:
            self._looked_up.update(self._read(self._setup.everyone.filter(id__in=unread)))

    def __getitem__(self, person_id: int) -> CharacterState:
        if person_id in self.current:
            return self.current[person_id]
        if person_id not in self._looked_up:
            nearby = (person_id - NEIGHBOURS, person_id + NEIGHBOURS)
            self._looked_up.update(self._read(self._setup.everyone.filter(id__range=nearby)))
        return self._looked_up[person_id]

    def __iter__(self) -> Iterator[int]:
        return iter(self._everyone)

    def values(self) -> ValuesView[CharacterState]:
        return self._everyone.values()

    def __len__(self) -> int:
        return self._setup.head_count

    def __bool__(self) -> bool:
        return bool(self.current) or len(self) > 0

    def _read(self, characters: CharacterQuerySet) -> dict[int, CharacterState]:
        return self._with_scores(self._setup.read(characters), characters)

    def _with_scores(
        self, people: dict[int, CharacterState], characters: CharacterQuerySet
    ) -> dict[int, CharacterState]:
        """`characters` selects these people, and perhaps others."""
        on_void = Check.objects.filter(track=Track.VOID)
        rows = characters.values_list(
            "id",
            ScoreChange.objects.latest_value("score", per="character", as_of=self._as_of),
            on_void.latest_value("void_checks", per="character", as_of=self._as_of),
        )
        scored = dict(people)
        for person_id, score, count in rows:
            if person_id in people:
                score = self._corrected_scores.get(person_id, score)
                scored[person_id] = people[person_id]._replace(score=score, void_checks=count or 0)
        return scored
