"""A row shows the roll that did it, and opens to that roll's arithmetic."""

import re

from campaigns.actions import clock, jumps
from campaigns.actions.crew import Newcomer
from rules.dice import Roll
from tests.support import board
from tests.support.tables import Table, bout

VOID_SICK = {"check": 90, "severity": 17, "duration": 4}


def pictured(markup):
    return board.text_of(
        re.sub(r'<span class="dice"[^>]*"Rolled (.*?)".*?</span>', r"[\1]", markup)
    )


def rolls(table, referee):
    """Those beside the first person."""
    return pictured(re.search(r'<div class="rolls.*?</div>', referee.get(table.url).text, re.S)[0])


def opened(table, referee):
    return referee.get(table.url, {"row": table.person("Kiera").uid}).text


def arithmetic(table, referee):
    steps = re.findall(r"<dt>(.*?)</dt> <dd>(.*?)</dd>", opened(table, referee))
    return [f"{label}: {pictured(result)}" for label, result in steps]


def focused_by_change_result(table, referee):
    url = re.search(r'href="([^"]+)" data-dialog>Change result', opened(table, referee))[1]
    fields = re.findall(r"<(?:input|select)[^>]*autofocus[^>]*>", referee.get(url).text)
    return [re.search(r'name="(\w+)"', field)[1] for field in fields]


def test_someone_void_sick_is_shown_beside_their_void_roll(table, referee):
    table.enter(void={"Kiera": VOID_SICK})
    assert rolls(table, referee) == "90 v 76"  # Typed, so it has no faces.
    table.do(clock.advance, 60)
    table.adjust()
    assert rolls(table, referee) == "90 v 76"
    table.leave()
    assert rolls(table, referee) == "3 v END 7"


def test_a_later_pass_does_not_hide_the_roll_that_made_them_ill(table, referee):
    table.enter(Kiera=bout(2, 5, check=9))
    table.adjust()
    assert rolls(table, referee) == "9 v END 7"


def test_a_void_roll_is_drawn_as_percentile_dice(owner, referee):
    for total, shown in {96: "[90, 6] 96", 7: "[00, 7] 7", 100: "[00, 0] 100"}.items():
        table = Table.start(owner, "starfrontiers")
        table.add(Newcomer("Kiera", 70, void_score=5))
        table.rng.randrange = lambda sides, total=total: min(total, sides) - 1
        table.do(jumps.execute, table.ship())
        assert rolls(table, referee) == f"{shown} v 5"


def test_the_opened_row_has_each_die_under_a_short_label(table, referee):
    thrown = {"check": (5, 4), "severity": (2,), "duration": (3, 4), "unit": (5,)}
    dice = {purpose: Roll(sum(faces), faces) for purpose, faces in thrown.items()}
    table.enter(Kiera=dice, void={"Kiera": VOID_SICK})
    assert arithmetic(table, referee) == [
        "Entry: [5, 4] 9 against END 7, failed by 2",
        "Severity: [2] + 1 for the margin → level 3",
        "Length: [3, 4] − 2 = 5",
        "Unit: [5] → 5 × 1 h",
        "Void check: 90 against 76, failed by 14",
        "Penalty: −17% for 4 h",
        "Void score: 76 → 75",
    ]


def test_a_bout_on_top_of_another_has_no_severity_die(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.adjust(Kiera={"check": 8, "duration": 9, "unit": 5})
    assert arithmetic(table, referee)[-3:] == [
        "Severity: already ill: level 2 → 3",
        "Length: 9 − 2 = 7",
        "Unit: 5 → 7 × 1 h",
    ]
    table.adjust(Kiera={"check": 8, "duration": 3, "unit": 5})
    assert arithmetic(table, referee)[-1] == "Ends sooner: it replaces the 7 h that were left"


def test_a_critical_failure_with_a_rolled_length_still_gives_its_severity(owner, referee):
    table = Table.start(owner, rolled_critical=True).with_crew(Kiera=7)
    table.enter(Kiera={"check": 12, "duration": 9, "unit": 5})
    assert arithmetic(table, referee)[1] == "Severity: level 6"


def test_change_result_focuses_the_roll_that_failed(table, referee):
    table.enter()
    assert focused_by_change_result(table, referee) == ["jump_check"]
    table.leave()
    table.enter(void={"Kiera": VOID_SICK})
    assert focused_by_change_result(table, referee) == ["void_check"]


def test_a_17_in_gurps_says_why_it_fails(owner, referee):
    table = Table.start(owner, "gurps", void_sickness=False).with_crew(Kiera=17)
    table.enter(Kiera=bout(2, 5, check=17))
    assert arithmetic(table, referee)[0].endswith("against HT 17, failed, as that roll always does")
