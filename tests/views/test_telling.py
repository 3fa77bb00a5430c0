"""The words that are read aloud, and the lines of plot."""

import random
import re

from campaigns.actions import bouts, campaigns, clock, history
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.history.news import News
from campaigns.log.read_aloud import read_aloud
from campaigns.screens.dashboard.row_details import story_prompt
from campaigns.state import visibility
from campaigns.wording.lines import LINES
from tests.support import lines
from tests.support.forms import OpenForm
from tests.support.seeds import seeds
from tests.support.tables import Table, bout

SICKNESSES = [*"123456", "void"]
OWN_LINE = "Everything turns <inside> out, and {who} knows it."


def aloud(table):
    state = table.state
    news = News(state, state.squadron(table.ship()))
    items = read_aloud(visibility.after_reveal(table.campaign), news)
    return [" ".join([item.opening, *item.sentences]).strip() for item in items]


def test_there_are_enough_lines_and_none_is_repeated():
    assert min(len(set(LINES["openings"][kind])) for kind in ("entering", "leaving", "void")) >= 6
    for sickness in SICKNESSES:
        for number in ("one", "several"):
            assert len(set(LINES["symptoms"][sickness][number])) >= 5
        for role in ("pc", "patron", "antagonist"):
            assert len(set(LINES["plot"][role][sickness])) >= 4


def test_a_symptom_names_its_people_once_and_gives_nobody_a_gender():
    ways = [way for each in LINES["symptoms"].values() for way in each["one"] + each["several"]]
    assert {way.count("{who}") for way in ways} == {1}
    assert [way for way in ways if re.search(r"(?i)\b(he|she|him|his|her)\b", way)] == []


@seeds(8)
def test_a_check_is_told_in_seventy_words_whatever_the_crew(owner, seed):
    rng = random.Random(seed)
    rules = {}
    if seed % 2:
        rules = {"jump_feels": "so " * 40, "symptoms": ("a b " * 20, "c d " * 20, "", "", "", "")}
    table = Table.start(owner, seed=seed, **rules)
    table.do(campaigns.add_ship, "Little Tern")
    table.join(0, 1)
    for ship in (0, 1):
        for kind, most in (("pc", 9), ("crew", 8), ("passenger", 40)):
            names = [f"{kind}{ship}{n}{' x' * rng.choice((0, 1, 4 * seed))}" for n in range(most)]
            table.add(*(Newcomer(name, 3, kind) for name in names[: seed * 5 + 1]), ship=ship)
    table.sheet = lambda: TableInput({})
    for check in (table.enter, table.adjust, table.leave):
        check()
        [told] = aloud(table)
        assert 3 < len(told.split()) <= 70


def test_twelve_sick_player_characters_are_all_named(owner):
    names = [f"Hand{n}" for n in range(12)]
    table = Table.start(owner).with_crew(**dict.fromkeys(names, 7))
    table.enter(**{name: bout(1 + n % 6, 5) for n, name in enumerate(names)})
    assert set(re.findall(r"Hand\d+", aloud(table)[0])) == set(names)


def test_the_same_check_reads_the_same_in_another_campaign_and_after_a_redo(owner):
    tables = [Table.start(owner, seed=seed).with_crew(Kiera=7, Oskar=7) for seed in (1, 2)]
    for table in tables:
        table.enter(Kiera=bout(2, 5), Oskar=bout(2, 5))
    tables[1].do(history.undo)
    tables[1].do(history.redo)
    assert aloud(tables[0]) == aloud(tables[1])
    assert re.search(lines.symptom(2, "Kiera", "Oskar"), aloud(tables[0])[0])


def test_five_jumps_running_open_and_tell_the_same_symptom_differently(table):
    openings, symptoms = set(), set()
    for _ in range(5):
        table.enter(Kiera=bout(2, 1))
        openings.add(re.match(lines.opening("entering"), aloud(table)[0])[0])
        symptoms.add(re.search(lines.symptom(2, "Kiera"), aloud(table)[0])[0])
        table.leave()
    assert (len(openings), len(symptoms)) == (5, 5)


def test_a_reworded_symptom_is_told_plainly(owner):
    table = Table.start(owner, symptoms=("", "Moulting", "", "", "", "")).with_crew(Kiera=7)
    table.enter(Kiera=bout(2, 5))
    assert "Kiera falls ill (Moulting)." in aloud(table)[0]


def test_a_game_without_jumpspace_opens_with_the_void(owner):
    table = Table.start(owner, "starfrontiers").with_crew(Zikrik=45)
    table.enter()
    assert re.fullmatch(f"{lines.opening('void')} Nobody falls ill.", aloud(table)[0])


def test_the_referees_own_line_replaces_ours(table, referee):
    assert OpenForm(referee, table.url + "rules/").send(jump_feels=OWN_LINE).status == 302
    table.enter()
    assert aloud(table) == [f"{OWN_LINE} Nobody falls ill."]
    assert "&lt;inside&gt;" in referee.get(table.link + "screen/").text
    table.leave()
    assert aloud(table) == ["Nobody falls ill."]


def test_a_line_too_long_to_leave_room_for_the_check_is_refused(table, referee):
    form = OpenForm(referee, table.url + "rules/")
    assert "40 words at most" in form.send(jump_feels="so " * 41).page.text
    assert table.state.rules.jump_feels == ""


def test_someone_who_is_ill_again_gets_another_line_of_plot(table):
    prompts = []
    for _ in range(4):
        table.enter(Kiera=bout(2, 5))
        prompts.append(story_prompt(table.state, table.person("Kiera")))
        table.do(clock.advance, 3600)
        table.do(bouts.treat, table.person("Kiera"), "jump", seconds=60)
        assert story_prompt(table.state, table.person("Kiera")) == prompts[-1]
        table.leave()
    assert set(prompts) == set(LINES["plot"]["pc"]["2"])
