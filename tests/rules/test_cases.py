"""Worked cases: the dice as they lie on the table, and what must follow."""

import pytest

from rules import Dice, jump, void

# edition, stat, more, (check, severity, duration, unit), (outcome, margin, level, seconds)
CHECKS = [
    ("classic", 12, {}, (8, None, None, None), ("success", None, None, None)),
    ("mongoose", 7, {}, (7, None, None, None), ("success", None, None, None)),
    ("mongoose", 7, {}, (11, 3, 7, 4), ("failure", 4, 5, 3000)),
    ("t4", 7, {}, (8, 1, 12, 6), ("failure", 1, 1, 360000)),
    ("megatraveller", 2, {}, (11, 6, 3, 1), ("failure", 9, 6, 1)),
    ("classic", 15, {}, (12, None, None, None), ("critical_failure", None, 6, 360000)),
    ("classic", 1, {"dm": 3}, (2, None, None, None), ("critical_success", None, None, None)),
    (
        "classic",
        7,
        {"dm": -1, "current_level": 2},
        (3, None, None, None),
        ("success", None, None, None),
    ),
    ("classic", 7, {"dm": 2}, (10, 1, 4, 2), ("failure", 5, 3, 20)),
    ("tne", 6, {}, (7, None, None, None), ("success", None, None, None)),
    ("tne", 6, {}, (11, 2, 5, 5), ("failure", 4, 4, 10800)),
    ("tne", 11, {}, (12, None, None, None), ("critical_failure", None, 6, 360000)),
    ("tne", 6, {"current_level": 4}, (3, None, None, None), ("success", None, None, None)),
    ("gurps", 18, {}, (17, 1, 6, 3), ("failure", 0, 1, 240)),
    ("gurps", 16, {"dm": -1}, (17, None, None, None), ("success", None, None, None)),
    ("gurps", 10, {}, (4, None, None, None), ("success", None, None, None)),
    ("t20", 10, {}, (15, 2, 9, 4), ("failure", 5, 3, 4200)),
    ("t20", 20, {}, (18, None, None, None), ("critical_failure", None, 6, 360000)),
    ("t5", 10, {"dice_count": 3}, (12, 4, 7, 3), ("failure", 2, 4, 300)),
    ("t5", 6, {"dice_count": 1}, (6, None, None, None), ("critical_failure", None, 6, 360000)),
    ("t5", 3, {"dice_count": 4}, (4, None, None, None), ("critical_success", None, None, None)),
    ("mongoose", 7, {"current_level": 6}, (9, None, 5, 1), ("failure", 2, 6, 3)),
    ("mongoose", 3, {"current_level": 2}, (11, None, 2, 6), ("failure", 8, 3, 0)),
    (
        "mongoose",
        9,
        {"current_level": 1},
        (12, None, None, None),
        ("critical_failure", None, 6, 360000),
    ),
]


@pytest.mark.parametrize(("edition", "stat", "more", "totals", "expected"), CHECKS)
def test_jump_check(edition, stat, more, totals, expected):
    purposes = zip(("check", "severity", "duration", "unit"), totals, strict=True)
    handed = {purpose: total for purpose, total in purposes if total}
    result = jump.check(edition=edition, stat=stat, dice=Dice(**handed), **more)
    assert (result.outcome, result.margin, result.level, result.seconds) == expected
    assert result.rolls.keys() == handed.keys()


@pytest.mark.parametrize(
    ("edition", "stat", "total", "dm"),
    [
        ("mongoose", 7, 4, -1),
        ("mongoose", 7, 6, 0),
        ("mongoose", 7, 10, 1),
        ("classic", 15, 12, 1),
        ("tne", 6, 10, 1),
        ("gurps", 14, 5, -3),
    ],
)
def test_personal_dm(edition, stat, total, dm):
    assert jump.personal_dm(edition=edition, stat=stat, dice=Dice(check=total)).dm == dm


@pytest.mark.parametrize(
    ("stat", "factor", "passed", "score"),
    [
        (45, 1, True, 65),
        (90, 1, True, 100),
        (15, 1, False, 1),
        (7, 8, False, 36),
        (15, 8, False, 100),
        (12, 5, True, 80),
    ],
)
def test_void_starting_score(stat, factor, passed, score):
    assert void.starting_score(stat=stat, factor=factor, passed=passed) == score


@pytest.mark.parametrize(
    ("score", "total", "expected"),
    [
        (65, 65, (False, None, 65)),
        (65, 66, (True, 1, 64)),
        (62, 78, (True, 16, 61)),
        (100, 100, (True, 1, 99)),
        (1, 1, (False, None, 1)),
        (1, 2, (True, 1, 1)),
    ],
)
def test_void_check(score, total, expected):
    result = void.check(score=score, dice=Dice(check=total))
    assert (result.sick, result.margin, result.score_after) == expected
