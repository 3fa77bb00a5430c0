"""The sheet of boxes for physical dice and modifiers.

It can hold 24,000 boxes, nearly all blank, so it reads only those that were filled in, and writes
its own markup, rather than building and rendering a form field for each.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns import limits
from campaigns.forms.fields import dice_total, unsigned_number
from campaigns.models import Track
from campaigns.state import CampaignState, CharacterState, ShipState
from rules import jump, void
from rules.dice import D100, Throw
from rules.table import TableRules

LABELS = {
    "jump": {"check": "Check", "severity": "Severity", "duration": "Duration", "unit": "Unit"},
    "void": {"check": "Check", "severity": "Penalty", "duration": "Hours", "first": "First jump"},
}
MODIFIERS = {"easier": "Easier by", "harder": "Harder by"}
MOST_MODIFIER = {"jump": limits.DM, "void": limits.VOID_MODIFIER}
EVERYONE = "all"
SHOWN = 40


class DiceRow(NamedTuple):
    name: str
    detail: str
    cells: SafeString


def throws(
    rules: TableRules, person: CharacterState, track: str, *, first: bool
) -> Mapping[str, Throw]:
    if track == Track.JUMP:
        return jump.throws(rules.game, person.dice_count)
    untested = person.score is None and not person.starts_high(rules)
    return {**void.throws(rules.effect), **({"first": D100} if first or untested else {})}


class DiceSheet:
    """Box names are `who.track.purpose`, where `who` is a character's uid or "all"."""

    def __init__(self, data: Mapping[str, object], state: CampaignState, ship: ShipState) -> None:
        self.rules = state.rules
        self.tracks = self.rules.tracks("adjustment" if ship.under_way else "entry")
        self.people = {person.uid: person for person in state.checking(ship)}
        self.values = {
            name: text
            for name in data
            if name.count(".") == 2 and (text := str(data[name]).strip())
        }
        self.errors: dict[str, str] = {}
        self.typed: defaultdict[tuple[int, str], dict[str, int]] = defaultdict(dict)
        self.easier: defaultdict[tuple[int, str], int] = defaultdict(int)
        self.stray = False  # Something was typed for someone who is no longer in this check.
        self.show_all = False
        for name, text in self.values.items():
            try:
                self._read(text, *name.split("."))
            except ValueError as error:
                self.errors[name] = str(error)

    def _read(self, text: str, who: str, track: str, purpose: str) -> None:
        in_check = track in self.tracks and (who == EVERYONE or who in self.people)
        if not in_check or purpose not in self._purposes(self.people.get(who), track):
            self.stray = True
        elif purpose in MODIFIERS:
            most = MOST_MODIFIER[track]
            if (amount := unsigned_number(text)) > most:
                raise ValueError(f"At most {most}.")
            for person in self.people.values() if who == EVERYONE else [self.people[who]]:
                self.easier[person.id, track] += amount if purpose == "easier" else -amount
        else:
            person = self.people[who]
            throw = throws(self.rules, person, track, first=False)[purpose]
            self.typed[person.id, track][purpose] = throw.accept(dice_total(text))

    def _purposes(self, person: CharacterState | None, track: str) -> dict[str, str]:
        """A person's boxes on a track, each with the dice that it takes."""
        dice = throws(self.rules, person, track, first=False) if person else {}
        return {
            **{name: str(throw) for name, throw in dice.items()},
            **dict.fromkeys(MODIFIERS, ""),
        }

    def shown(self) -> list[CharacterState]:
        people = sorted(self.people.values(), key=lambda person: not person.is_pc)
        filled = {name.split(".")[0] for name in self.values}
        return [p for n, p in enumerate(people) if self.show_all or n < SHOWN or p.uid in filled]

    def unshown(self) -> int:
        return len(self.people) - len(self.shown())

    def columns(self) -> dict[str, dict[str, str]]:
        """Each track's column headings, by purpose."""
        found = {}
        for track in self.tracks:
            used = {
                name for person in self.people.values() for name in self._purposes(person, track)
            }
            headings = {**LABELS[track], **MODIFIERS}
            found[track] = {name: label for name, label in headings.items() if name in used}
        return found

    def rows(self) -> Iterator[DiceRow]:
        columns = self.columns()
        yield DiceRow("Everyone", "", SafeString("".join(self._cells(None, columns))))
        for person in self.shown():
            stat = f"{self.rules.edition.stat_label} {person.stat}"
            yield DiceRow(person.name, stat, SafeString("".join(self._cells(person, columns))))

    def _cells(
        self, person: CharacterState | None, columns: dict[str, dict[str, str]]
    ) -> Iterator[str]:
        who, called = (person.uid, escape(person.name)) if person else (EVERYONE, "Everyone")
        for track, headings in columns.items():
            theirs = self._purposes(person, track)
            for purpose, heading in headings.items():
                label = f"{called}: {track} {heading.lower()}"
                dice = theirs.get(purpose)
                box = "" if dice is None else self._box(f"{who}.{track}.{purpose}", label, dice)
                yield f"<td>{box}</td>"

    def _box(self, name: str, label: str, dice: str) -> str:
        box = (
            f'<input id="{name}" name="{name}" value="{escape(self.values.get(name, ""))}" '
            f'aria-label="{label}" placeholder="{dice}" inputmode="numeric"'
        )
        if name not in self.errors:
            return f"{box}>"
        return (
            f'{box} aria-invalid="true" aria-describedby="{name}.why">'
            f'<small id="{name}.why" class="error">{escape(self.errors[name])}</small>'
        )
