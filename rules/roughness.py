"""How rough jump is: three settings of our house rules, and what each means for a crew."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules import odds
from rules.editions import Edition
from rules.table import TableRules

TYPICAL_STATS = (9, 8, 6, 7, 9, 7, 5)  # On two dice.
TYPICAL_PARTY = 4  # How many of those are player characters.


class Roughness(NamedTuple):
    name: str
    rolled_critical: bool
    jump_ease: int
    void_ease: int

    def applied_to(self, rules: TableRules) -> TableRules:
        return replace(
            rules,
            rolled_critical=self.rolled_critical,
            jump_ease=self.jump_ease,
            void_ease=self.void_ease,
        )

    def describes(self, rules: TableRules) -> bool:
        """Whether the rules match this preset, ignoring any sickness that is turned off."""
        on_jump = (rules.rolled_critical, rules.jump_ease) == (self.rolled_critical, self.jump_ease)
        on_void = rules.void_ease == self.void_ease
        return (on_jump or not rules.jump_sickness) and (on_void or not rules.void_sickness)


ROUGHNESS = {
    "written": Roughness("As written", rolled_critical=False, jump_ease=0, void_ease=0),
    "occasional": Roughness("Occasional", rolled_critical=True, jump_ease=2, void_ease=10),
    "rare": Roughness("Rare", rolled_critical=True, jump_ease=4, void_ease=20),
}


class Spacer(NamedTuple):
    """As much of a character as the odds need."""

    stat: int
    factor: int
    starts_high: bool
    dice_count: int | None = None
    dm: int = 0
    score: int | None = None


def typical_crew(rules: TableRules) -> list[Spacer]:
    factor = rules.edition.void_factor()
    return [
        Spacer(_in_edition(rules.edition, stat), factor, rules.pcs_start_high and n < TYPICAL_PARTY)
        for n, stat in enumerate(TYPICAL_STATS)
    ]


def bouts_a_jump(rules: TableRules, crew: Iterable[Spacer], track: str) -> float:
    """How many of their checks fail, on average, from entry to exit."""
    checks = sum(track in rules.tracks(phase) for phase in ("entry", "exit"))
    return checks * sum(_chance(rules, spacer, track) for spacer in crew)


def _chance(rules: TableRules, spacer: Spacer, track: str) -> float:
    ease = rules.ease(track)
    if track == "jump":
        dm = spacer.dm - ease
        return odds.jump_check(
            edition=rules.game, stat=spacer.stat, dice_count=spacer.dice_count, dm=dm
        ).sick
    if spacer.score is not None:
        return odds.void_check(spacer.score + ease)
    return odds.untested_void_check(
        stat=spacer.stat, factor=spacer.factor, sure_pass=spacer.starts_high, bonus=ease
    )


def _in_edition(edition: Edition, stat: int) -> int:
    if edition.die == 100:
        return 15 + 5 * stat
    return stat + edition.offset + 3 * (edition.dice_count - 2)
