"""Dice that are either handed in as totals or rolled."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

PURPOSES = frozenset({"check", "severity", "duration", "unit", "first", "length", "stat"})
SYSTEM_RANDOM = random.SystemRandom()


class RulesError(ValueError):
    """Something the rules do not allow. The message is fit to show a referee."""


class Roll(NamedTuple):
    total: int
    faces: tuple[int, ...] = ()  # Empty for a typed total: we never invent dice.


class Throw(NamedTuple):
    dice: int
    sides: int = 6

    def __str__(self) -> str:
        if self.sides == 6:
            return f"{self.dice}D"
        if self == D100:
            return "d100"
        return f"{self.dice}d{self.sides}"

    @property
    def highest(self) -> int:
        return self.dice * self.sides

    def accept(self, total: int) -> int:
        """Return the total if these dice can show it. On d100, 00 is 100."""
        if total == 0 and self == D100:
            return 100
        if type(total) is not int or not self.dice <= total <= self.highest:
            raise RulesError(f"{self} rolls {self.dice} to {self.highest}, not {total}.")
        return total

    def has_faces(self, faces: Sequence[int]) -> bool:
        return len(faces) == self.dice and all(1 <= face <= self.sides for face in faces)

    def read(self, numbers: Sequence[int]) -> int:
        """The total of what was typed: one total, each die's face, or a d100's tens and units."""
        if len(numbers) > 1 and not (self.has_faces(numbers) or self._is_tens_and_units(numbers)):
            advice = " Type the total, or tens and units such as 90+5." if self == D100 else ""
            raise RulesError(f"{self} cannot show {'+'.join(map(str, numbers))}.{advice}")
        return self.accept(sum(numbers))

    def _is_tens_and_units(self, numbers: Sequence[int]) -> bool:
        if self != D100 or len(numbers) != 2:
            return False
        tens, units = numbers
        return tens in range(0, 100, 10) and units in range(10)


D100 = Throw(1, 100)


class Dice:
    """A source of rolls: it returns any total passed in for a purpose, and rolls the rest."""

    def __init__(self, rng: random.Random | None = None, **handed: int | Roll) -> None:
        self.rng = rng or SYSTEM_RANDOM
        self.handed: dict[str, Roll] = {}
        for purpose, roll in handed.items():
            if purpose not in PURPOSES:
                raise RulesError(f"No roll is called {purpose}.")
            if isinstance(roll, Roll):
                self.handed[purpose] = roll
            else:
                self.handed[purpose] = Roll(roll)

    def roll(self, purpose: str, throw: Throw) -> Roll:
        handed = self.handed.get(purpose)
        if handed is not None:
            return Roll(throw.accept(handed.total), handed.faces)
        faces: tuple[int, ...] = ()
        for _ in range(throw.dice):
            faces += (self.rng.randrange(throw.sides) + 1,)
        return Roll(sum(faces), faces)


class CheckDice:
    """The dice of one check. It remembers those that were used."""

    def __init__(self, dice: Dice | None, throws: Mapping[str, Throw]) -> None:
        self.dice = dice or Dice()
        self.throws = throws
        self.rolls: dict[str, Roll] = {}
        # An impossible total is a typing mistake, even if the check turns out not to need it.
        for purpose, handed in self.dice.handed.items():
            if purpose in throws:
                throws[purpose].accept(handed.total)

    def roll(self, purpose: str) -> int:
        roll = self.dice.roll(purpose, self.throws[purpose])
        self.rolls[purpose] = roll
        return roll.total


@cache
def chances(throw: Throw) -> Mapping[int, float]:
    """The probability of each total."""
    ways = Counter({0: 1})  # How many ways the dice so far can make each total.
    for _ in range(throw.dice):
        with_next_die: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, throw.sides + 1):
                with_next_die[total + face] += count
        ways = with_next_die
    all_ways = throw.sides**throw.dice
    return {total: count / all_ways for total, count in ways.items()}
