"""The articles' mechanics restated in icepool, sharing no code with `rules`."""

import icepool
from icepool import d6, d100

DICE = {"gurps": 3, "t20": 3}


def after_jump_check(edition, stat, dice_count, dm, current_level, rolled_critical):
    """A die of (failed, level afterwards, starts a 100-hour coma)."""
    count = DICE.get(edition, 2)
    if edition == "t5":
        count = dice_count
    longest = (2 @ d6 - 2) * icepool.Die([1, 10, 60, 600, 3600, 36000]) == 360_000

    def bout(level):
        return longest.map(lambda is_longest: (True, level, is_longest and level == 6))

    def judge(total):
        over = total + dm - stat
        if edition == "tne":
            over -= 1
        if total == count:
            return (False, 0, False)
        if total == 6 * count:
            if rolled_critical:
                return bout(6)
            return (True, 6, True)
        if over <= 0 and not (edition in DICE and total == 17 and stat >= 17):
            return (False, current_level, False)
        if current_level:
            return bout(min(current_level + 1, 6))
        return (d6 + max(over, 0) // count).clip(None, 6).map(bout)

    return (count @ d6).map(judge)


def void_forecast(score, jumps, floor=1, loss=1):
    steps = {}
    for now in range(1, score + 1):
        fails = d100 > min(now, 99)
        lower = now
        if now > floor:
            lower = max(now - loss, floor)
        steps[now] = fails.if_else(lower, now)
    forecast = [icepool.Die([score])]
    for _ in range(jumps):
        forecast.append(forecast[-1].map(steps))
    return forecast
