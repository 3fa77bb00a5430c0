"""Who is where, kept up to date as the log is read in order."""

from collections import defaultdict
from collections.abc import Iterable

from campaigns.history.selection import Selection
from campaigns.state import CharacterState
from campaigns.state.revisions import Revision
from campaigns.state.visibility import Visibility, VisibleCharacter


class Whereabouts:
    """Each person's ship. It lists only people whom the viewer can see and the selection wants."""

    def __init__(
        self, visibility: Visibility, selection: Selection, people: Iterable[CharacterState]
    ) -> None:
        self.visibility = visibility
        self.selection = selection
        self._visible: dict[int, VisibleCharacter | None] = {}
        self._ship_of: dict[int, int | None] = {}
        self._awake: defaultdict[int, dict[int, VisibleCharacter]] = defaultdict(dict)
        for person in people:
            self._place(person, person.ship_id, person.exempt)

    def visible(self, person_id: int) -> VisibleCharacter | None:
        if self.selection.person_id not in (None, person_id):
            return None
        if person_id not in self._visible:
            person = self.visibility.state.people[person_id]
            self._visible[person_id] = self.visibility.character(person)
        return self._visible[person_id]

    def ship_of(self, person_id: int) -> int | None:
        return self._ship_of.get(person_id)

    def is_covered(self, person_id: int, event: int) -> bool:
        return self.selection.covers(self.ship_of(person_id), event)

    def facing_checks(self, ship_id: int) -> dict[int, VisibleCharacter]:
        """Those aboard, by id, without any whom the viewer knows to be exempt."""
        return dict(self._awake[ship_id])

    def apply(self, row: Revision) -> None:
        person = self.visibility.state.people[row.character_id]
        self._place(person, row.ship_id, row.exempt)

    def _place(self, person: CharacterState, ship_id: int | None, exempt: str) -> None:
        left = self._ship_of.get(person.id)
        if left:
            self._awake[left].pop(person.id, None)
        self._ship_of[person.id] = ship_id
        if not ship_id:
            return
        if exempt and self.visibility.exempt(person._replace(ship_id=ship_id, exempt=exempt)):
            return
        visible = self.visible(person.id)
        if visible:
            self._awake[ship_id][person.id] = visible
