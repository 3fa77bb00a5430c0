"""Exact odds, found by putting every possible total through the code that judges real dice."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from rules import jump, void
from rules.dice import Dice, RulesError, chances


class JumpOdds(NamedTuple):
    sick: float  # Of failing the check.
    levels: Mapping[int, float]  # Of being at each level straight after it; 0 is well.
    coma: float  # Of starting 100 hours at level 6.
    out_of_action: float  # Of being so straight after it.


@lru_cache(maxsize=4096)
def jump_check(
    *,
    edition: str,
    stat: int,
    dice_count: int | None = None,
    dm: int = 0,
    current_level: int = 0,
    house: jump.HouseRules = jump.BY_THE_ARTICLE,
) -> JumpOdds:
    def judged(total: int, severity: int) -> jump.JumpResult:
        # The shortest duration, so that a result of 100 hours must have been fixed by the rules.
        dice = Dice(check=total, severity=severity, duration=2, unit=1)
        return jump.check(
            edition=edition,
            stat=stat,
            dice_count=dice_count,
            dm=dm,
            current_level=current_level,
            house=house,
            dice=dice,
        )

    def outcomes() -> Iterator[tuple[jump.JumpResult, float]]:
        throws = jump.throws(edition, dice_count)
        for total, chance in chances(throws["check"]).items():
            if "severity" not in (result := judged(total, 1)).rolls:
                yield result, chance
                continue
            for severity, share in chances(throws["severity"]).items():
                yield judged(total, severity), chance * share

    sick = coma = 0.0
    levels = dict.fromkeys(range(jump.WORST + 1), 0.0)
    for result, chance in outcomes():
        unchanged = current_level if result.outcome == "success" else 0
        levels[result.level or unchanged] += chance
        if result.level:
            sick += chance
        if result.level == jump.WORST:
            coma += chance * (1 if result.seconds == jump.LONGEST else _longest_rolled())
    out = sum(levels[n] for n, level in jump.LEVELS.items() if level.fitness == jump.OUT)
    return JumpOdds(sick, levels, coma, out)


@cache
def _longest_rolled() -> float:
    return sum(
        chance * share
        for total, chance in chances(jump.BOUT_THROWS["duration"]).items()
        for unit, share in chances(jump.BOUT_THROWS["unit"]).items()
        if jump.duration(total, unit) == jump.LONGEST
    )


@lru_cache(maxsize=1024)
def void_check(score: int) -> float:
    """The chance of failing a d100 check against this score."""
    passing = bisect_left(range(1, 101), True, key=lambda total: not void.passes(total, score))
    return (100 - passing) / 100


@lru_cache(maxsize=1024)
def untested_void_check(*, stat: int, factor: int, sure_pass: bool = False) -> float:
    """The chance of Void sickness for someone whose first-jump check is still to come."""
    fails = 0 if sure_pass else void_check(stat * factor)
    return sum(
        chance * void_check(void.starting_score(stat=stat, factor=factor, passed=passed))
        for passed, chance in ((True, 1 - fails), (False, fails))
    )


def void_forecast(
    *, score: int, jumps: int, decay: void.Decay = void.BY_THE_ARTICLE
) -> list[dict[int, float]]:
    """The score after 0, 1, ... jumps, each as {score: probability}."""
    if jumps < 0:
        raise RulesError("A forecast needs zero or more jumps.")
    return list(islice(void_futures(score, decay), jumps + 1))


def void_futures(score: int, decay: void.Decay) -> Iterator[dict[int, float]]:
    """The forecast, a jump at a time and without end."""
    # Scores fall down one ladder of rungs, so each jump is a single pass over a list.
    rungs = [void.valid_score(score)]
    while (lower := decay.after_failure(rungs[-1])) != rungs[-1]:
        rungs.append(lower)
    falls = [void_check(rung) for rung in rungs[:-1]] + [0.0]
    stays = [1 - fall for fall in falls]
    from_above = [0.0, *falls]
    spread = [1.0]
    while True:
        yield dict(zip(rungs, spread, strict=False))
        steps = zip([*spread, 0.0], stays, [0.0, *spread], from_above, strict=False)
        spread = [here * stay + above * fall for here, stay, above, fall in steps]


def percentiles(spread: Mapping[int, float], *shares: float) -> list[int]:
    """For each share, the lowest score with at least that much probability at or under it."""
    scores = sorted(spread)
    at_or_under = list(accumulate(spread[score] for score in scores))
    return [scores[bisect_left(at_or_under, share, hi=len(scores) - 1)] for share in shares]
