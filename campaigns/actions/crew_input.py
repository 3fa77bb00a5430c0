"""The input to a squadron's check: dice that the referee typed, and dice that players rolled."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns import limits
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.models import Check, Event, TypedValue
from campaigns.state import CharacterState, ShipState, judging
from campaigns.state.roll_requests import players_dice
from campaigns.state.rollers import Roller
from campaigns.state.typed import Typed, read_total
from rules import RulesError
from rules.dice import Roll


@dataclass(frozen=True)
class TableInput:
    """Dice and a note passed in by code, in place of the referee typing them in the jump panel."""

    # By a character's id and a track, and then by purpose.
    typed: Mapping[tuple[int, str], Mapping[str, int | Roll]] = field(default_factory=dict)
    note: Note = NO_NOTE


BLANK = TableInput()


def typed_line(boxes: Mapping[str, str], name: str, longest: int) -> str:
    """The text of a jump panel box. Skip ahead reads it without a form, so check its length."""
    text = boxes.get(name, "")
    if len(text) > longest:
        raise Refused(f"Shorten the {name} in the jump panel to at most {longest} characters.")
    return text


class CrewInput:
    """The dice and note for one crew check. Raises Refused if a player's roll can't be used."""

    def __init__(
        self, context: ActionContext, leader: ShipState, phase: str, table_input: TableInput
    ) -> None:
        self._context = context
        self._rules = context.state.rules
        dice = players_dice(context.campaign)
        checking = {person.id: person for person in dice.state.checking_in_squadron(leader)}
        self._request = dice.unanswered_for(leader)
        self._asked = {roller.person.id for roller in dice.asked if roller.step == phase}
        self._rollers = {key: each for key, each in dice.rolled.items() if key in checking}

        typed = Typed(context.campaign)
        self.note = table_input.note
        if not self.note.text:
            boxes = typed.for_ship(leader.id)
            self.note = Note(typed_line(boxes, "note", limits.NOTE), "note_public" in boxes)
        self._typed: defaultdict[tuple[int, str], dict[str, int | Roll]] = defaultdict(dict)
        ships = dice.state.squadron(leader)
        self._used = [row for ship in ships for row in typed.by_ship[ship.id].values()]
        for person_id in typed.by_character.keys() & checking.keys():
            for row in typed.by_character[person_id].values():
                self._take(checking[person_id], row, phase)
        for key, totals in table_input.typed.items():
            self._typed[key].update(totals)

        for roller in self._rollers.values():
            if problem := roller.problem(phase) or self._typed_over(roller):
                raise Refused(f"{problem} Nothing was rolled. To go on, discard their dice.")

    def dice(self, person: CharacterState, track: str) -> Mapping[str, int | Roll]:
        typed = self._typed.get((person.id, track), {})
        if person.id in self._rollers:
            return {**self._rollers[person.id].dice(track), **typed}
        return typed

    def credit(self, check: Check) -> None:
        """Note on a check who threw its dice."""
        roller = self._rollers.get(check.character_id)
        if roller and roller.roll:
            check.by_player = " ".join(roller.dice(check.track))
            check.by_a_friend = roller.roll.by_a_friend and bool(check.by_player)
            check.friend_id = roller.roll.friend_id
        elif check.character_id in self._asked:
            typed = self._typed.get((check.character_id, check.track), {})
            check.missed_roll = "check" not in typed

    def use_up(self, event: Event) -> None:
        self._context.end([each.roll for each in self._rollers.values() if each.roll], event)
        self._context.end(self._used, event)
        if self._request:
            self._context.end([self._request], event)

    def _take(self, person: CharacterState, row: TypedValue, phase: str) -> None:
        """Use a typed die, unless its sickness is not checked in this phase. Then it is kept."""
        track, _, purpose = row.name.partition(".")
        if track not in self._rules.tracks(phase):
            return
        self._used.append(row)
        if throw := judging.throws(self._rules, person, track).get(purpose):
            try:
                self._typed[person.id, track][purpose] = read_total(throw, row.text)
            except RulesError as error:
                raise Refused(f"Put right the dice typed for {person.name}. {error}") from error

    def _typed_over(self, roller: Roller) -> str:
        for (person_id, track), typed in self._typed.items():
            if person_id == roller.person.id and typed.keys() & roller.dice(track).keys():
                return f"You typed a roll that {roller.person.name}’s player has made."
        return ""
