"""Exact odds, found by putting every possible total through the code that judges real dice."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from rules import jump, void
from rules.dice import Dice, RulesError, chances


class JumpOdds(NamedTuple):
    sick: float  # The chance of failing the check.
    levels: Mapping[int, float]  # The chance of each level straight after it; 0 is well.
    coma: float  # The chance of starting 100 hours at level 6.
    out_of_action: float  # The chance of a level that is out of action by default.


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
            result = judged(total, 1)
            if "severity" not in result.rolls:
                yield result, chance
                continue
            for severity, share in chances(throws["severity"]).items():
                yield judged(total, severity), chance * share

    sick = 0.0
    coma = 0.0
    levels = dict.fromkeys(range(jump.WORST + 1), 0.0)
    for result, chance in outcomes():
        if result.level:
            sick += chance
            levels[result.level] += chance
        elif result.outcome == "critical_success":
            levels[0] += chance
        else:
            levels[current_level] += chance
        if result.seconds == jump.LONGEST:
            coma += chance
        elif result.level == jump.WORST:
            coma += chance * _chance_of_longest_duration()
    out = sum(levels[n] for n, level in jump.LEVELS.items() if level.fitness == jump.OUT)
    return JumpOdds(sick, levels, coma, out)


@cache
def _chance_of_longest_duration() -> float:
    return sum(
        chance * share
        for total, chance in chances(jump.BOUT_THROWS["duration"]).items()
        for unit, share in chances(jump.BOUT_THROWS["unit"]).items()
        if jump.duration(total, unit) == jump.LONGEST
    )


@lru_cache(maxsize=1024)
def void_check(score: int) -> float:
    """The chance of failing a d100 check against this score."""
    # The passing totals all come before the failing ones, so a binary search can count them.
    passing = bisect_left(range(1, 101), True, key=lambda total: not void.passes(total, score))
    return (100 - passing) / 100


@lru_cache(maxsize=1024)
def untested_void_check(
    *, stat: int, factor: int, sure_pass: bool = False, bonus: int = 0
) -> float:
    """The chance of Void sickness for someone whose first-jump check is still to come."""
    after_pass = void_check(void.starting_score(stat=stat, factor=factor, passed=True) + bonus)
    if sure_pass:
        return after_pass
    after_failure = void_check(void.starting_score(stat=stat, factor=factor, passed=False) + bonus)
    fails = void_check(stat * factor)
    return (1 - fails) * after_pass + fails * after_failure


def void_forecast(
    *, score: int, jumps: int, decay: void.Decay = void.BY_THE_ARTICLE, bonus: int = 0
) -> list[dict[int, float]]:
    """The score after 0, 1, ... jumps, each as {score: probability}."""
    if jumps < 0:
        raise RulesError("A forecast needs zero or more jumps.")
    return list(islice(void_futures(score, decay, bonus), jumps + 1))


def void_futures(score: int, decay: void.Decay, bonus: int = 0) -> Iterator[dict[int, float]]:
    """The forecast, a jump at a time and without end.

    A pass keeps the score and a failure lowers it by a fixed rule, so the only scores possible
    form one list: the score after no failures, after one, after two, and so on to the floor.
    After a jump, someone has a given score either because they had it and passed, or because they
    had the one before it in the list and failed. Adding those two chances gives the next forecast.
    """
    scores = _reachable_scores(score, decay)
    drop_chances = [void_check(each + bonus) for each in scores]
    drop_chances[-1] = 0.0  # At the floor, a failure costs nothing.
    probabilities = [1.0]  # In the order of `scores`, as far down as the jumps so far can reach.
    while True:
        yield dict(zip(scores, probabilities, strict=False))
        after_jump = []
        from_above = 0.0
        for probability, drop_chance in zip(probabilities, drop_chances, strict=False):
            after_jump.append(probability * (1.0 - drop_chance) + from_above)
            from_above = probability * drop_chance
        if len(after_jump) < len(scores):
            after_jump.append(from_above)
        probabilities = after_jump


def _reachable_scores(score: int, decay: void.Decay) -> list[int]:
    """The score after 0, 1, 2... failures, until it stops falling."""
    scores = [void.valid_score(score)]
    lower = decay.after_failure(score)
    while lower != scores[-1]:
        scores.append(lower)
        lower = decay.after_failure(lower)
    return scores


def percentiles(spread: Mapping[int, float], *shares: float) -> list[int]:
    """For each share, the lowest score with at least that much probability at or under it."""
    scores = sorted(spread)
    at_or_under = list(accumulate(spread[score] for score in scores))
    last = len(scores) - 1  # Rounding can leave the final sum just under 1.
    return [scores[bisect_left(at_or_under, share, hi=last)] for share in shares]
