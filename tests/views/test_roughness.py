"""How rough is jump? The three choices, and everything that must follow them."""

import pytest

from campaigns.actions import corrections, jumps, personal_dms
from campaigns.actions.crew import Newcomer
from campaigns.models import Campaign
from campaigns.state import state_of
from rules import roughness
from rules.editions import EDITIONS
from rules.roughness import ROUGHNESS
from rules.table import TableRules
from tests.support.forms import OpenForm
from tests.support.phones import Phone, ask_phones
from tests.support.tables import Table, words

RARE = {"rolled_critical": True, "jump_ease": 4, "void_ease": 20}


def house_rules(rules):
    return rules.rolled_critical, rules.jump_ease, rules.void_ease


def test_the_typical_crews_bouts_a_jump():
    usual = TableRules.usual("mongoose")
    crew = roughness.typical_crew(usual)
    found = [
        roughness.bouts_a_jump(each.applied_to(usual), crew, "jump") for each in ROUGHNESS.values()
    ]
    assert [round(bouts, 1) for bouts in found] == [5.5, 2.3, 0.8]


def test_a_campaign_starts_as_written_unless_another_choice_is_made(referee):
    page = words(referee.get("/"))
    assert "As written Jump sickness: five or six bouts a jump. Void sickness:" in page
    assert "Occasional Jump sickness: about two bouts a jump." in page
    assert "a typical crew of seven. Occasional and Rare are our house rules" in page
    for chosen in ({}, {"roughness": "rare"}):
        referee.post("/", {"game": "mongoose", **chosen})
    started = [house_rules(state_of(each).rules) for each in Campaign.objects.order_by("id")]
    assert started == [(False, 0, 0), (True, 4, 20)]


@pytest.mark.parametrize("game", EDITIONS)
def test_the_figures_follow_the_game(referee, game):
    page = words(referee.get("/", {"game": game}))
    assert ("Jump sickness: " in page) == EDITIONS[game].traveller
    assert page.count("Void sickness: ") == 3


def test_rules_gives_this_crews_odds_and_says_what_differs(table, referee):
    form = OpenForm(referee, table.url + "rules/")
    assert "As written Jump sickness: about one bout a jump." in words(form.page)
    assert "your crew of two" in words(form.page)
    assert "changed from the usual" not in words(form.page)
    form.send(roughness="occasional", void_ease=15)
    assert house_rules(table.state.rules) == (True, 2, 15)
    form = OpenForm(referee, table.url + "rules/")
    assert form.values["roughness"] == "own"
    assert "House rules 3 changed from the usual" in words(form.page)
    form.send(roughness="written")
    assert house_rules(table.state.rules) == (False, 0, 0)


def test_checks_odds_forecasts_and_phones_follow_it(owner, referee, client):
    table = Table.start(owner, **RARE)
    table.add(Newcomer("Kiera", 7, void_score=60))
    page = words(referee.get(f"{table.url}crew/{table.person('Kiera').uid}/"))
    assert "Jump sickness 3%" in page
    assert "next jump 20%" in page
    assert "about 58 in 10 more" in page
    ask_phones(table, "entry")
    assert "passed" in Phone(table, "Kiera", client).type(jump_check=11, void_check=80)
    table.do(jumps.execute, table.ship())
    assert table.state.running(table.person("Kiera")) == []
    table.add(Newcomer("Late", 7))
    typed = {"jump": {"check": 11}}
    table.do(corrections.correct, table.recorded("Late"), corrections.Correction(typed=typed))
    assert table.sickness("Late") is None


def test_it_eases_an_old_hands_past_but_not_a_first_jump_or_a_personal_dm(owner):
    def newcomers(**rules):
        table = Table.start(owner, personal_dms=True, **rules)
        table.add(*(Newcomer(f"Hand {n}", 7, "crew") for n in range(12)))
        table.do(personal_dms.roll_for_everyone)
        table.enter(void={f"Hand {n}": {"first": 50 + n, "check": 1} for n in range(12)})
        fresh = [(each.dm, each.score) for each in table.state.people.values()]
        table.add(Newcomer("Vet", 9, jumps_before=60))
        return fresh, table.person("Vet").score

    (fresh, worn), (eased, spared) = newcomers(), newcomers(**RARE)
    assert fresh == eased
    assert worn < spared
