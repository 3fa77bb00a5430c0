import itertools

import pytest

from rules import jump, odds, void
from tests.rules import oracle
from tests.rules.test_jump import TRAVELLER


@pytest.mark.parametrize("edition", TRAVELLER)
def test_jump_odds_agree_with_icepool(edition):
    counts = [None]
    if edition == "t5":
        counts = [1, 2, 5]
    for case in itertools.product((2, 7, 17), counts, (-2, 0, 3), (0, 2, 6), (False, True)):
        stat, count, dm, level, rolled = case
        failed, levels, coma = oracle.after_jump_check(edition, *case).marginals
        ours = odds.jump_check(
            edition=edition,
            stat=stat,
            dice_count=count,
            dm=dm,
            current_level=level,
            house=jump.HouseRules(rolled_critical=rolled),
        )
        assert ours.sick == pytest.approx(failed.probability(True))
        assert ours.coma == pytest.approx(coma.probability(True))
        assert ours.levels == pytest.approx({n: float(levels.probability(n)) for n in range(7)})


@pytest.mark.parametrize(
    ("score", "floor", "loss"), [(65, 1, 1), (100, 90, 3), (20, 30, 1), (50, 1, 0), (1, 1, 1)]
)
def test_the_forecast_agrees_with_icepool(score, floor, loss):
    ours = odds.void_forecast(score=score, jumps=30, decay=void.Decay(floor, loss))
    for spread, die in zip(ours, oracle.void_forecast(score, 30, floor, loss), strict=True):
        assert spread == pytest.approx({each: float(die.probability(each)) for each in die})


def test_decay_compounds():
    forecast = odds.void_forecast(score=65, jumps=100)
    means = [sum(score * chance for score, chance in forecast[n].items()) for n in (20, 50, 100)]
    assert [round(mean) for mean in means] == [57, 42, 7]


def test_the_untested_average_over_their_first_jump_check():
    assert odds.untested_void_check(stat=7, factor=8) == pytest.approx(0.56 * 0.24 + 0.44 * 0.64)


def test_percentiles():
    assert odds.percentiles({9: 0.05, 7: 0.2, 8: 0.75}, 0.1, 0.5, 0.9, 1.0) == [7, 8, 8, 9]
