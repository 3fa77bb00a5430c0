"""The games we run. A new edition is one more row of EDITIONS."""

from dataclasses import dataclass

from rules.calendars import USUAL_ROUND
from rules.dice import Dice, RulesError, Throw

MOST_DICE = 8


@dataclass(frozen=True)
class Edition:
    key: str
    name: str
    stat_label: str
    dice_count: int = 2
    offset: int = 0  # Added to the roll after criticals are read.
    own_dice: bool = False  # The dice count belongs to the character.
    seventeen_fails: bool = False
    traveller: bool = True  # Only Traveller has Jump sickness.
    die: int = 6  # The die that the game's own tasks use.
    calendar: str = "imperial"
    round_seconds: int = USUAL_ROUND
    task_modifier_scale: int = 1  # 2 in the Traveller editions whose tasks use a d20.

    def dice_for(self, dice_count: int | None) -> int:
        if dice_count is None or not self.own_dice:
            return self.dice_count
        if not 1 <= dice_count <= MOST_DICE:
            raise RulesError(f"{self.stat_label} is rolled on 1 to {MOST_DICE} dice.")
        return dice_count

    def task_throw(self, dice_count: int | None = None) -> Throw:
        if self.die == 6:
            return Throw(self.dice_for(dice_count))
        return Throw(1, self.die)

    def void_factor(self, dice_count: int | None = None) -> int:
        return 100 // self.task_throw(dice_count).highest

    def roll_stat(self, dice: Dice) -> int:
        if self.die == 100:
            return 20 + 5 * dice.roll("stat", Throw(2, 5)).total  # 30 to 70
        return dice.roll("stat", Throw(self.dice_count)).total + self.offset


EDITIONS = {
    edition.key: edition
    for edition in (
        Edition("mongoose", "Mongoose Traveller or Cepheus Engine", "END"),
        Edition("classic", "Classic Traveller", "END", round_seconds=15),
        Edition("megatraveller", "MegaTraveller", "END"),
        Edition(
            "tne",
            "Traveller: The New Era",
            "CON",
            offset=-1,
            round_seconds=5,
            task_modifier_scale=2,
        ),
        Edition("t4", "Marc Miller's Traveller (T4)", "END"),
        Edition("t5", "Traveller5", "C3", own_dice=True, round_seconds=60),
        Edition("gurps", "GURPS Traveller", "HT", 3, seventeen_fails=True, round_seconds=1),
        Edition("t20", "Traveller20", "CON", 3, seventeen_fails=True, task_modifier_scale=2),
        Edition(
            "starfrontiers", "Star Frontiers", "STA", traveller=False, die=100, calendar="galactic"
        ),
        Edition("d100", "Another d100 game", "CON", traveller=False, die=100, calendar="plain"),
        Edition("d20", "Another d20 game", "CON", 3, traveller=False, die=20, calendar="plain"),
        Edition("3d6", "Another 3d6 game", "CON", 3, traveller=False, calendar="plain"),
        Edition("2d6", "Another 2d6 game", "END", traveller=False, calendar="plain"),
    )
}


def traveller(key: str) -> Edition:
    edition = EDITIONS.get(key)
    if edition is None or not edition.traveller:
        known = ", ".join(each.key for each in EDITIONS.values() if each.traveller)
        raise RulesError(f"Jump sickness has no edition {key!r}. Choose from {known}.")
    return edition
