import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Dice, RulesError, effects, void
from rules.editions import EDITIONS
from rules.table import TableRules

scores = st.integers(1, 100)


@pytest.mark.parametrize(
    ("model", "dice", "penalty", "hours"),
    [
        ("fixed", {}, 10, 1),
        ("duration", {"duration": 7}, 10, 7),
        ("severity", {"severity": 4}, 20, 1),
        ("both", {"severity": 17, "duration": 4}, 17, 4),
        ("margin", {}, 10, 2),
    ],
)
def test_each_effect_model(model, dice, penalty, hours):
    result = void.check(score=62, effect=effects.MODELS[model].effect, dice=Dice(check=78, **dice))
    assert (result.penalty, result.seconds) == (penalty, hours * 3600)


def test_a_custom_effect_uses_the_referees_dice():
    custom = {"void_model": "custom", "void_penalty": "2d4 × 5", "void_hours": "D6*2"}
    effect = replace(TableRules.usual("d100"), **custom).effect
    result = void.check(score=5, effect=effect, dice=Dice(check=50, severity=8, duration=3))
    assert (result.penalty, result.seconds) == (40, 6 * 3600)


@pytest.mark.parametrize("text", ["", "0", "0d6", "2d0", "d6x0", "99d999", "lots", "1d6+2"])
def test_a_formula_that_cannot_be_rolled_is_refused(text):
    with pytest.raises(RulesError):
        effects.amount(text)


def test_double_zero_is_100_and_fails_whatever_the_bonus():
    result = void.check(score=100, bonus=15, dice=Dice(check=0))
    assert (result.sick, result.margin, result.rolls["check"].total) == (True, 1, 100)


@pytest.mark.parametrize(("stat", "total", "score"), [(7, 56, 76), (7, 57, 36), (15, 100, 100)])
def test_the_first_jump_check_swings_the_base_by_20(stat, total, score):
    assert void.first_jump(stat=stat, factor=8, dice=Dice(first=total)).score == score


@pytest.mark.parametrize(
    ("game", "dice_count", "factor"),
    [
        ("starfrontiers", None, 1),
        ("d20", None, 5),
        ("gurps", None, 5),
        ("tne", None, 8),
        ("t5", 1, 16),
        ("t5", 3, 5),
        ("t5", 4, 4),
    ],
)
def test_the_factor_follows_the_games_scale(game, dice_count, factor):
    assert EDITIONS[game].void_factor(dice_count) == factor


@pytest.mark.parametrize(("penalty", "factor", "dm"), [(17, 8, 2), (20, 8, 3), (3, 8, 1)])
def test_a_penalty_in_the_games_terms_rounds_halves_up(penalty, factor, dm):
    assert effects.in_game_terms(penalty, factor) == dm


@given(scores, scores, st.integers(0, 10), st.integers(0, 10**6))
def test_decay_never_raises_a_score_nor_crosses_the_floor(score, floor, loss, seed):
    result = void.check(score=score, decay=void.Decay(floor, loss), dice=Dice(random.Random(seed)))
    assert max(min(score, floor), score - loss) <= result.score_after <= score
    assert result.sick or result.score_after == score
