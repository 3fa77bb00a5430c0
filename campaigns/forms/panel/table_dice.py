"""The fields on the board's rows, for dice that were thrown at the table.

A full ship has thousands, nearly all blank, so only those that were filled in are read, and only
those on screen are built, rather than a form field for each.
"""

from collections import defaultdict
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.state import CharacterState, ShipState, judging, spans
from campaigns.state.judging import Given, Verdict, throws
from campaigns.state.roll_requests import PlayersDice
from campaigns.state.rolls import signed
from campaigns.state.typed import Typed, read_total
from campaigns.wording import roll_text
from campaigns.wording.roll_text import DICE_NAMES, Attempt
from rules import RulesError
from rules.dice import Roll


class DiceField(NamedTuple):
    name: str
    purpose: str
    prompt: str
    label: str
    dice: str
    value: str
    error: str
    by_player: Roll | None  # The roll from the player's phone, shown instead of the field.


class CheckFields(NamedTuple):
    """One person's fields for one sickness."""

    track: str
    inputs: list[DiceField]
    verdict: str
    tone: str


class TableDice:
    """A field's name is `uid.track.purpose`."""

    def __init__(self, typed: Typed, players: PlayersDice, ship: ShipState) -> None:
        self.players = players
        self.state = players.state
        self.rules = self.state.rules
        self.ship = ship
        self.tracks = self.rules.tracks("adjustment" if ship.under_way else "entry")
        self.people = {person.uid: person for person in self.state.checking_in_squadron(ship)}
        self.values: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.totals: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
        # Everyone with typed dice, on any ship.
        self.waiting = self.state.people.with_ids(sorted(typed.by_character))
        for person in self.waiting:
            if person.uid in self.people:
                for name, text in typed.for_character(person.id).items():
                    self._read(person, name, text)

    @property
    def titles(self) -> list[str]:
        return [str(Track(track).label) for track in self.tracks]

    @property
    def typed_for(self) -> set[str]:
        return {name.split(".")[0] for name in self.values}

    def fields_for(self, uid: str) -> list[CheckFields]:
        if uid not in self.people:
            return []
        return [self._check_fields(self.people[uid], track) for track in self.tracks]

    def _read(self, person: CharacterState, name: str, text: str) -> None:
        track, _, purpose = name.partition(".")
        if track not in self.tracks or purpose not in throws(self.rules, person, track):
            return
        self.values[f"{person.uid}.{name}"] = text
        if theirs := self._players_dice(person, track).get(purpose):
            problem = f"Their player rolled {theirs.total}. Clear this, or discard their dice."
            self.errors[f"{person.uid}.{name}"] = problem
            return
        try:
            total = read_total(throws(self.rules, person, track)[purpose], text)
            self.totals[person.id, track][purpose] = total
        except RulesError as error:
            self.errors[f"{person.uid}.{name}"] = str(error)

    def _players_dice(self, person: CharacterState, track: str) -> dict[str, Roll]:
        roller = self.players.rolled.get(person.id)
        if roller and self.ship.comes_next(roller.step) and not roller.problem(roller.step):
            return roller.dice(track)
        return {}

    def _check_fields(self, person: CharacterState, track: str) -> CheckFields:
        players_dice = self._players_dice(person, track)
        given: Given = {**players_dice, **self.totals.get((person.id, track), {})}
        verdict = self._judge(person, track, given)
        needs = verdict.needs if verdict else ()
        inputs: list[DiceField] = []
        for purpose, throw in throws(self.rules, person, track).items():
            name = f"{person.uid}.{track}.{purpose}"
            # A field with something in it stays, needed or not, so that nothing typed is hidden.
            if purpose in ("check", "first", *needs) or name in self.values:
                label, prompt = DICE_NAMES[track][purpose]
                if (track, purpose) == (Track.JUMP, "severity") and self.state.bout(person):
                    prompt = "severity (exit only)"  # A check now would raise their level instead.
                if purpose == "check" and not inputs:
                    prompt = ""  # The column's heading says it.
                value = self.values.get(name, "")
                error = self.errors.get(name, "")
                by_player = None if value else players_dice.get(purpose)
                inputs.append(
                    DiceField(name, purpose, prompt, label, str(throw), value, error, by_player)
                )
        if verdict is None:
            return CheckFields(track, inputs, self._target(person, track, given), "resting")
        words = roll_text.verdict(verdict.outcome, verdict.margin)
        roller = self.players.rolled.get(person.id)
        if roller and roller.roll and roller.roll.by_a_friend and track == self.tracks[0]:
            friend = self.state.people.get(roller.roll.friend_id or 0)
            words += f", {roll_text.by_friend('rolled', friend.name if friend else '')}"
        return CheckFields(track, inputs, words, "out" if verdict.failed else "fit")

    def _easier(self, person: CharacterState, track: str) -> int:
        request = self.players.request_for(self.ship)
        phase = request.step if request else self.state.next_phase(person)
        return self.state.easier(person, track, phase)

    def _judge(self, person: CharacterState, track: str, given: Given) -> Verdict | None:
        if track == Track.JUMP and person.lacks_dm(self.rules):
            return None
        # In jump, the roll may be for now or for the exit, by when a bout may be over.
        leg = self.ship.under_way
        moment = leg.end if leg else self.state.clock
        bout = spans.worst(self.state.spans_of(person), Track.JUMP, moment)
        easier = self._easier(person, track)
        return judging.judge(self.rules, person, track, given, easier, bout=bout, moment=moment)

    def _target(self, person: CharacterState, track: str, given: Given) -> str:
        easier = self._easier(person, track)
        if track == Track.JUMP and person.lacks_dm(self.rules):
            words = "judged once their personal DM is rolled"
        elif track == Track.JUMP:
            words = f"{person.stat} or less"
            attempt = Attempt(track, person.stat, person.dm_under(self.rules), easier)
            if shift := roll_text.shift(self.rules, attempt):
                words += f", {signed(shift)} on the roll"
        elif score := judging.void_score(self.rules, person, given):
            words = f"{judging.void_target(score, easier)} or less"
        elif "check" in given:
            words = "judged after the first-jump roll"
        else:
            words = "untested"
        may_roll = (each.person.id for each in self.players.asked if not each.is_too_late)
        if person.id in may_roll and track == self.tracks[0]:
            words += ": waiting for their phone…"
        return words
