import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import Dice, RulesError, jump
from rules.editions import EDITIONS

TRAVELLER = [key for key, edition in EDITIONS.items() if edition.traveller]
checks = st.fixed_dictionaries(
    {
        "edition": st.sampled_from(TRAVELLER),
        "stat": st.integers(0, 30),
        "dice_count": st.integers(1, 8),
        "dm": st.integers(-6, 6),
        "current_level": st.integers(0, 6),
    }
)
seeds = st.integers(0, 10**6).map(random.Random)


def test_the_rules_need_no_django():
    program = "import sys, rules, rules.table; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@given(checks, seeds)
def test_a_bout_starts_exactly_on_a_failure_and_stays_in_range(given_, rng):
    result = jump.check(**given_, dice=Dice(rng))
    assert (result.level is not None) == result.outcome.endswith("failure")
    assert (result.margin is not None) == (result.outcome == "failure")
    if result.level:
        assert max(1, given_["current_level"]) <= result.level <= 6
        assert 0 <= result.seconds <= 100 * 3600


@given(checks, seeds)
def test_the_same_dice_give_the_same_result(given_, rng):
    result = jump.check(**given_, dice=Dice(rng))
    assert jump.check(**given_, dice=Dice(**result.rolls)) == result


@given(checks, seeds)
def test_a_personal_dm_never_makes_or_unmakes_a_critical(given_, rng):
    result = jump.check(**given_, dice=Dice(rng))
    plain = jump.check(**{**given_, "dm": 0}, dice=Dice(check=result.rolls["check"]))
    assert result.outcome.startswith("critical") == plain.outcome.startswith("critical")


@given(checks, seeds, st.integers(1, 360_000))
def test_house_rule_a_failure_never_shortens_a_bout(given_, rng, left):
    house = jump.HouseRules(rolled_critical=True, never_shorter=True)
    sick = {**given_, "current_level": 2}
    result = jump.check(**sick, seconds_left=left, house=house, dice=Dice(rng))
    assert result.seconds is None or result.seconds >= left


def test_house_rule_a_critical_failure_rolls_its_duration():
    dice = Dice(check=12, duration=5, unit=3)
    house = jump.HouseRules(rolled_critical=True)
    result = jump.check(edition="classic", stat=7, house=house, dice=dice)
    assert (result.level, result.seconds) == (6, 180)


@pytest.mark.parametrize(
    "slip",
    [
        {"dice": Dice(check=13)},
        {"dice": Dice(check=1)},
        {"dice": Dice(check=7.5)},
        {"dice": Dice(check=3, severity=7)},
        {"edition": "starfrontiers"},
        {"edition": "t5", "dice_count": 9},
        {"current_level": 7},
    ],
)
def test_the_impossible_is_refused(slip):
    with pytest.raises(RulesError):
        jump.check(**{"edition": "classic", "stat": 7, **slip})


def test_a_misspelt_purpose_is_refused_rather_than_rolled():
    with pytest.raises(ValueError, match="chek"):
        Dice(chek=7)


def test_a_typed_total_has_no_faces_and_a_rolled_one_adds_up():
    rolls = jump.check(edition="classic", stat=2, dice=Dice(check=9)).rolls
    assert rolls["check"].faces == ()
    assert sum(rolls["duration"].faces) == rolls["duration"].total


def test_a_cepheus_jump_takes_148_plus_6d_hours():
    assert jump.cepheus_length(Dice(length=23)) == 171 * 3600
