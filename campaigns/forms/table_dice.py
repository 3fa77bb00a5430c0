"""The boxes on the board's rows, for dice that were thrown at the table.

A full ship has thousands, nearly all blank, so only those that were filled in are read, and only
those on screen are built, rather than a form field for each.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.forms import fields
from campaigns.models import Track
from campaigns.state import CampaignState, CharacterState, ShipState, spans
from campaigns.state.rolls import signed
from rules import Dice, RulesError, jump, void
from rules.dice import D100, Throw
from rules.table import TableRules

# For each roll, the word before its box, and what a screen reader calls it.
WORDS = {
    Track.JUMP: {
        "check": ("", "jump check"),
        "severity": ("severity", "jump severity"),
        "duration": ("length", "jump length"),
        "unit": ("unit", "jump length, last die"),
    },
    Track.VOID: {
        "first": ("first jump", "first-jump check"),
        "check": ("", "Void check"),
        "severity": ("penalty", "Void penalty"),
        "duration": ("hours", "Void hours"),
    },
}

Totals = Mapping[str, int]


class Box(NamedTuple):
    name: str
    purpose: str
    prompt: str
    label: str
    dice: str
    value: str
    error: str


class Verdict(NamedTuple):
    words: str
    tone: str = "resting"
    needs: frozenset[str] = frozenset()  # The further rolls to ask for.


class CheckBoxes(NamedTuple):
    """One person's boxes for one sickness."""

    track: str
    boxes: list[Box]
    verdict: str
    tone: str


def throws(rules: TableRules, person: CharacterState, track: str) -> Mapping[str, Throw]:
    """The dice that this person's check can take, by purpose."""
    if track == Track.JUMP:
        return jump.throws(rules.game, person.dice_count)
    if person.score is None and not person.starts_high(rules):
        return {"first": D100, **void.throws(rules.effect)}
    return void.throws(rules.effect)


class TableDice:
    """A box's name is `uid.track.purpose`."""

    def __init__(
        self, data: Mapping[str, object], state: CampaignState, ships: Sequence[ShipState]
    ) -> None:
        ship = ships[0]
        self.state = state
        self.rules = state.rules
        self.ship = ship
        self.tracks = self.rules.tracks("adjustment" if ship.under_way else "entry")
        self.people = {person.uid: person for each in ships for person in state.checking(each)}
        self.values: dict[str, str] = {}
        self.errors: dict[str, str] = {}
        self.typed: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
        self.easier: Mapping[tuple[int, str], int] = {}  # The panel sets it, for the verdicts.
        self.stray = False  # Something was typed for someone who is no longer in this check.
        for name in data:
            if is_box(name) and (text := str(data[name]).strip()):
                self._read(name, text)

    @property
    def titles(self) -> list[str]:
        return [str(Track(track).label) for track in self.tracks]

    @property
    def typed_for(self) -> set[str]:
        return {name.split(".")[0] for name in self.values}

    def boxes_for(self, uid: str) -> list[CheckBoxes]:
        if uid not in self.people:
            return []
        return [self._check_boxes(self.people[uid], track) for track in self.tracks]

    def _read(self, name: str, text: str) -> None:
        uid, track, purpose = name.split(".")
        person = self.people.get(uid)
        if (
            not person
            or track not in self.tracks
            or purpose not in throws(self.rules, person, track)
        ):
            self.stray = True
            return
        self.values[name] = text
        try:
            throw = throws(self.rules, person, track)[purpose]
            self.typed[person.id, track][purpose] = throw.accept(fields.dice_total(text))
        except (RulesError, ValueError) as error:
            self.errors[name] = str(error)

    def _check_boxes(self, person: CharacterState, track: str) -> CheckBoxes:
        totals = self.typed.get((person.id, track), {})
        easier = self.easier.get((person.id, track), 0)
        if track == Track.JUMP:
            verdict = self._judge_jump(person, totals, easier)
        else:
            verdict = self._judge_void(person, totals, easier)
        boxes: list[Box] = []
        for purpose, throw in throws(self.rules, person, track).items():
            name = f"{person.uid}.{track}.{purpose}"
            # A box with something in it stays, needed or not, so that nothing typed is hidden.
            if purpose in ("check", "first", *verdict.needs) or name in self.values:
                prompt, label = WORDS[Track(track)][purpose]
                if (track, purpose) == (Track.JUMP, "severity") and self.state.bout(person):
                    prompt = "severity, if at exit"  # A check now would raise their level instead.
                if purpose == "check" and boxes:
                    prompt = "check"  # It follows the first-jump box.
                value = self.values.get(name, "")
                error = self.errors.get(name, "")
                boxes.append(Box(name, purpose, prompt, label, str(throw), value, error))
        return CheckBoxes(track, boxes, verdict.words, verdict.tone)

    def _judge_jump(self, person: CharacterState, totals: Totals, easier: int) -> Verdict:
        rules = self.rules
        dm = person.dm_under(rules) - easier
        if "check" not in totals:
            words = f"{person.stat} or less"
            if shift := dm + rules.edition.offset:
                words += f", at {signed(shift)}"
            return Verdict(words)
        # In jump, the roll may be for now or for the exit, by when a bout may be over.
        leg = self.ship.under_way
        moment = leg.end if leg else self.state.clock
        bout = spans.worst(self.state.spans_of(person), Track.JUMP, moment)
        result = jump.check(
            edition=rules.game,
            stat=person.stat,
            dice_count=person.dice_count,
            dm=dm,
            current_level=bout.level if bout else 0,
            house=rules.house,
            dice=Dice(check=totals["check"]),
        )
        needs = frozenset(result.rolls)
        match result.outcome:
            case "critical_success":
                return Verdict("critical success", "fit")
            case "success":
                return Verdict("passes", "fit")
            case "failure":
                return Verdict(f"fails by {result.margin}", "out", needs)
        return Verdict("critical failure", "out", needs)

    def _judge_void(self, person: CharacterState, totals: Totals, easier: int) -> Verdict:
        score = self._score(person, totals)
        if score is None and "check" in totals:
            return Verdict("judged after the first-jump roll")
        if score is None:
            return Verdict("untested")
        if "check" not in totals:
            return Verdict(f"{min(score + easier, 99)} or less")
        dice = Dice(check=totals["check"])
        result = void.check(score=score, bonus=easier, effect=self.rules.effect, dice=dice)
        if not result.sick:
            return Verdict("passes", "fit")
        return Verdict(f"fails by {result.margin}", "out", frozenset(result.rolls))

    def _score(self, person: CharacterState, totals: Totals) -> int | None:
        """The score that they will check against, if it is known yet."""
        if person.score is not None:
            return person.score
        factor = person.void_factor(self.rules)
        if person.starts_high(self.rules):
            return void.starting_score(stat=person.stat, factor=factor, passed=True)
        if "first" not in totals:
            return None
        dice = Dice(first=totals["first"])
        return void.first_jump(stat=person.stat, factor=factor, dice=dice).score


def is_box(name: str) -> bool:
    return name.count(".") == 2
