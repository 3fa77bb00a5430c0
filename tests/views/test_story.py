"""The words that are read aloud, and the lines of plot."""

import re
from dataclasses import replace

from campaigns.actions import bouts, campaigns, clock, crew, jumps, notes, outside_log, undo_redo
from campaigns.actions.context import Note
from campaigns.history.news import News
from campaigns.log.read_aloud import read_aloud
from campaigns.screens.dashboard.row_details import story_prompt
from campaigns.state import visibility
from campaigns.wording.lines import LINES, LineChooser
from rules.calendars import HOUR
from tests.support import lines, moves
from tests.support.forms import OpenForm
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

OWN_LINE = "Everything turns <inside> out, and {who} knows it."


def story(table):
    state = table.state
    news = News(state, state.squadron(table.ship()))
    return read_aloud(visibility.after_reveal(table.campaign), news)


def aloud(table):
    """Newest first."""
    return [" ".join(map(str, scene.lines)) for scene in reversed(story(table))]


def test_a_symptom_names_its_people_once_gives_nobody_a_gender_and_promises_no_length():
    ways = [way for each in LINES["symptoms"].values() for way in each]
    assert {(way.count("{who}"), way.endswith("{long}.")) for way in ways} == {(1, True)}
    assert [
        way for way in ways if re.search(r"(?i)\b(he|she|him|his|her|stays black)\b", way)
    ] == []


def test_a_bout_that_matters_has_a_line_and_brief_ones_share_a_clause(owner):
    table = Table.start(owner).with_crew(Kiera=7, Oskar=7, Yan=7)
    seconds = {"check": 8, "duration": 6, "unit": 1}
    table.enter(Kiera=seconds | {"severity": 6}, Oskar=seconds | {"severity": 2}, Yan={"check": 12})
    _, coma, brief = story(table)[0].lines
    assert re.fullmatch(lines.symptom(6, "Yan", long=" for about four days"), str(coma))
    assert "Yan" in coma.parts[1::2]
    assert re.fullmatch(lines.turn("brief", what="Kiera faints and Oskar is dizzy"), str(brief))
    assert story_prompt(table.state, table.person("Kiera")) == ""


def test_a_hidden_length_changes_no_word_until_the_bout_is_over(owner):
    tables = [Table.start(owner).with_crew(Kiera=7).with_crew("crew", Mo=7) for _ in range(2)]
    for table, unit in zip(tables, (1, 6), strict=True):
        table.do(outside_log.edit_campaign, show_time_left=False)
        dice = {"check": 8, "duration": 6, "unit": unit}
        table.enter(Kiera=dice | {"severity": 2}, Mo=dice | {"severity": 6})
    assert story(tables[0]) == story(tables[1])
    tables[1].leave()
    assert re.search(lines.symptom(6, "Mo", long=" for a day and a half"), aloud(tables[1])[-1])


def test_a_long_bout_that_ends_just_after_the_entry_is_said_to_be_over(owner):
    table = Table.start(owner).with_crew(Kiera=7).with_crew("crew", Mo=7, Cy=7)
    table.do(bouts.impose, table.person("Mo"), "jump", 2, 5 * HOUR)
    table.do(clock.advance, 5 * HOUR - 60)
    table.enter(Mo={"check": 6}, Cy={"check": 8, "severity": 2, "duration": 6, "unit": 1})
    table.leave()
    assert re.fullmatch(lines.turn("on_the_way", "Mo"), str(story(table)[-1].lines[0]))


@seeds(4)
def test_no_sentence_comes_in_two_jumps_running_and_each_can_be_said(owner, seed):
    table = Table.start(owner, moves.GAMES[seed % len(moves.GAMES)], seed)
    table.with_crew(Kiera=7, Oskar=9).with_crew("crew", Mo=6).with_crew("passenger", Ashe=5, Cy=6)
    before = set()
    for _ in range(20):
        table.do(jumps.execute, table.ship())
        if table.ship().under_way:
            table.do(jumps.exit_jump, table.ship())
        told = " ".join(aloud(table))
        assert not re.search(r"[\d%():]", told)
        sentences = set(re.findall(r"\S[^.]*\.", told))
        assert not sentences & before
        before = sentences


def test_openings_are_all_used_but_in_no_fixed_order():
    ways = LINES["openings"]["entering"]
    chosen = [LineChooser("Far Horizon", jump).choose(ways) for jump in range(2 * len(ways))]
    first, second = chosen[: len(ways)], chosen[len(ways) :]
    assert sorted(first) == sorted(second) == sorted(ways)
    assert first != second


def test_bookkeeping_is_not_read_aloud(table):
    table.enter()
    told = story(table)
    table.do(crew.set_exemption, [table.person("Kiera")], "away")
    table.do(campaigns.change_rules, replace(table.state.rules, void_model="margin"))
    table.modify(public=True, Oskar=2)
    assert story(table) == told


def test_a_note_written_after_another_ships_exit_is_dated_then(table):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(hours=100)
    table.enter(ship=1, hours=20)
    table.leave(ship=1)
    table.do(notes.add, Note("A knock", public=True))
    table.enter(ship=1, hours=2)
    table.leave(ship=1)
    assert story(table)[-1].heading == "20:00 today"


def test_a_line_of_plot_speaks_only_of_those_who_are_aboard(table):
    for _ in range(4):
        table.enter(Kiera=bout(4, 5))
        assert "passenger" not in story_prompt(table.state, table.person("Kiera"))
        table.leave()


def test_the_post_for_chat_is_as_of_now(table, referee):
    table.enter(Kiera=bout(2, 9))
    table.do(clock.advance, 2 * 3600)
    post = referee.get(table.url + "log/chat/?check=last").context["text"]
    assert re.search(lines.symptom(2, "**Kiera**"), post)
    assert "**Kiera**: Dizziness (DM −1), 7 h left. Entry 8 v END 7; Void check 1 v 76." in post


def test_while_the_dice_boxes_are_open_the_post_says_what_to_roll(table, referee):
    table.modify(Kiera=-3)
    table.modify(public=True, Oskar=1)
    assert "check=next" in referee.get(table.url, {"dice": "table"}).text
    post = referee.get(table.url + "log/chat/?check=next").context["text"]
    assert "**Kiera**: Jump sickness, 7 or less on 2D" in post
    assert "**Oskar**: Jump sickness, 10 or less on 2D" in post


def test_a_long_story_gives_way_to_the_party_in_the_post(owner, referee):
    names = [f"Captain Hieronymus Featherstonehaugh {n}" for n in range(12)]
    table = Table.start(owner).with_crew(**dict.fromkeys(names, 7))
    table.enter(**{name: bout(1 + n % 6, 5) for n, name in enumerate(names)})
    post = referee.get(table.url + "log/chat/?check=last").context["text"]
    assert len(post) <= 2000
    assert post.count("5 h left") == 12


def test_the_table_screen_tells_the_entry_too_and_stops_once_everyone_is_well(table, client):
    def screen():
        return words(client.get(table.link + "screen/")).replace(" ’", "’").replace(" ,", ",")

    table.enter(Kiera=bout(4, 5))
    table.leave(Oskar=bout(2, 5, check=10))
    assert re.search(f"{lines.symptom(4, 'Kiera')}.*{lines.symptom(2, 'Oskar')}", screen())
    table.do(clock.advance, 3600)
    assert re.search(f"1 h ago. {lines.symptom(2, 'Oskar')}", screen())
    table.do(clock.advance, 9 * 3600)
    assert screen().count("Everyone is well.") == 1
    assert not re.search(lines.symptom(2, "Oskar"), screen())


def test_twelve_sick_player_characters_are_all_named(owner):
    names = [f"Hand{n}" for n in range(12)]
    table = Table.start(owner).with_crew(**dict.fromkeys(names, 7))
    table.enter(**{name: bout(1 + n % 6, 5) for n, name in enumerate(names)})
    assert set(re.findall(r"Hand\d+", aloud(table)[0])) == set(names)


def test_the_same_check_reads_the_same_in_another_campaign_and_after_a_redo(owner):
    tables = [Table.start(owner, seed=seed).with_crew(Kiera=7, Oskar=7) for seed in (1, 2)]
    for table in tables:
        table.enter(Kiera=bout(2, 5), Oskar=bout(2, 5))
    tables[1].do(undo_redo.undo)
    tables[1].do(undo_redo.redo)
    assert aloud(tables[0]) == aloud(tables[1])
    assert re.search(lines.symptom(2, "Oskar"), aloud(tables[0])[0])


def test_a_reworded_symptom_is_told_plainly(owner):
    table = Table.start(owner, symptoms=("", "Moulting", "", "", "", "")).with_crew(Kiera=7)
    table.enter(Kiera=bout(2, 5))
    assert re.search("Kiera [a-z ]+ moulting for five hours.", aloud(table)[0])


def test_a_game_without_jumpspace_opens_with_the_void(owner):
    table = Table.start(owner, "starfrontiers").with_crew(Zikrik=45)
    table.enter()
    assert re.fullmatch(f"{lines.opening('void')} {lines.turn('quiet')}", aloud(table)[0])


def test_the_referees_own_line_replaces_ours(table, referee):
    assert OpenForm(referee, table.url + "rules/").send(jump_feels=OWN_LINE).status == 302
    table.enter()
    assert aloud(table)[0].startswith(OWN_LINE)
    assert "&lt;inside&gt;" in referee.get(table.link + "screen/").text
    table.leave()
    assert re.fullmatch(lines.turn("quiet"), aloud(table)[0])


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
        table.leave()
    assert set(prompts) == set(LINES["plot"]["pc"]["2"])


def test_of_two_bouts_of_one_level_the_longer_comes_first_and_gets_the_plot(table, referee):
    table.do(crew.edit, table.person("Oskar"), table.person("Oskar")._replace(stat=7))
    table.enter(Kiera=bout(6, 1), Oskar=bout(6, 6) | {"unit": 6})
    _, first, second = story(table)[-1].lines
    assert re.fullmatch(lines.symptom(6, "Oskar", long=" for two and a half days"), str(first))
    assert "Kiera" in second.parts
    [news] = referee.get(table.url).context["session"].private
    assert news.plot.startswith("Oskar: ")


def test_a_passenger_who_gets_well_after_leaving_is_not_in_the_story(table):
    table.with_crew("passenger", Pell=7)
    table.enter()
    table.leave(Kiera=bout(2, 5), Pell=bout(2, 4))
    table.do(crew.move, [table.person("Kiera"), table.person("Pell")], None)
    table.do(clock.advance, 6 * HOUR)
    assert re.fullmatch(lines.turn("recovers", "Kiera"), aloud(table)[0])
