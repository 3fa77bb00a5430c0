"""“Read aloud” and “For your eyes”, beside the board."""

import re

from campaigns.actions import bouts, campaigns, clock, corrections, crew, notes, undo_redo
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from tests.support import board, lines, moves
from tests.support.seeds import seeds
from tests.support.tables import Table, bout

HOUR = 3600


def news(table, referee, ship=0):
    return board.news(referee.get(table.url, {"ship": table.ship(ship).uid}).text)


def asides(table, referee, ship=0):
    return board.for_your_eyes(referee.get(table.url, {"ship": table.ship(ship).uid}).text)


def test_a_check_is_told_worst_first_with_the_crowd_as_a_count(table, referee):
    table.add(Newcomer("Yan", 7), Newcomer("Ashe", 7, "passenger", plot="patron"))
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(3)))
    crowd = {"Pilgrim 0": bout(5, 0), "Pilgrim 1": bout(3, 1)}
    dice = {"Kiera": bout(4, 9), "Yan": bout(3, 9), "Ashe": {"check": 12}}
    table.enter(**dice, **crowd, void={"Oskar": {"check": 99}})
    told = [
        "Into jump",
        lines.opening("entering"),
        lines.symptom(3, "Yan", long=" for nine hours"),
        lines.symptom(4, "Kiera", long=" for nine hours"),
        lines.symptom("void", "Oskar"),
        lines.turn("crowd", what="Three of the passengers", is_one=False),
    ]
    assert re.fullmatch(" ".join(told), news(table, referee)[0])
    plot = lines.plot("patron", 6)
    aside = f"For your eyes 00:00 today Ashe: Unconscious for 100 h. Ashe: {plot} Keep"
    assert re.fullmatch(aside, asides(table, referee))


def test_an_escalation_a_cure_and_a_shortened_coma_explain_themselves(table, referee):
    table.add(Newcomer("Yan", 7))
    table.enter(Kiera=bout(1, 9), Yan={"check": 12}, Oskar=bout(2, 9, check=10))
    table.adjust(Kiera=bout(1, 10), Yan={"check": 9, "duration": 4, "unit": 2}, Oskar={"check": 2})
    told = [
        "In jump, hour 0",
        lines.symptom(2, "Kiera"),
        lines.turn("nearly_over", "Yan"),
        lines.turn("cured", "Oskar"),
    ]
    assert re.fullmatch(" ".join(told), news(table, referee)[0])
    surprise = "Yan failed while still ill, so a new bout replaces the 100 h that were left."
    assert surprise in asides(table, referee)


def test_the_story_is_the_whole_jump_in_order(table, referee):
    table.enter(Kiera=bout(1, 2), Oskar=bout(1, 0, check=10))
    table.leave(Kiera={"check": 12})
    way_out, way_in = news(table, referee)
    assert re.search(lines.symptom(1, "Kiera"), way_in)
    told = [lines.turn("on_the_way", "Kiera"), lines.opening("leaving"), lines.symptom(6, "Kiera")]
    assert re.fullmatch(" ".join(["Out of jump", *told]), way_out)


def test_any_move_of_the_clock_names_the_party_and_crew_who_recovered(table, referee):
    table.add(Newcomer("Mo", 7, "crew"), Newcomer("Ashe", 7, "passenger", plot="patron"))
    table.enter(Kiera=bout(2, 1), Mo=bout(2, 1), Ashe=bout(2, 1))
    table.do(clock.advance, 5 * HOUR)
    told = lines.turn("recovers", "Kiera", "Mo", "one passenger")
    assert re.fullmatch(f"By 01:00 today {told}", news(table, referee)[0])
    assert "Ashe recovers." in asides(table, referee)


def test_getting_over_one_sickness_of_two_is_not_told_as_being_well(table, referee):
    table.enter(Kiera=bout(1, 0) | {"duration": 5, "unit": 3}, void={"Kiera": {"check": 99}})
    table.post(referee, "clock/", by="recovery")
    assert re.search(lines.turn("improves", "Kiera"), news(table, referee)[0])


def test_the_referee_is_told_that_a_crew_members_faint_is_brief(table, referee):
    table.add(Newcomer("Mo", 7, "crew"), Newcomer("Al", 7, "crew"))
    faint = {"check": 8, "severity": 6, "duration": 11, "unit": 1}
    table.enter(Mo=faint, Kiera=faint, Al=bout(2, 5))
    assert re.search(lines.symptom(6, "Mo"), news(table, referee)[0])
    named = re.findall(r"\w+: \w+ for \d+ \w+", asides(table, referee))
    assert named == ["Mo: Unconscious for 9 s"]
    table.do(clock.advance, HOUR)
    assert "Mo" not in asides(table, referee)


def test_a_line_of_plot_outlasts_the_next_check_and_can_be_kept(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.leave()
    [plot] = re.findall(f"Kiera: {lines.plot('pc', 2)}", asides(table, referee))
    table.post(referee, "log/notes/add/", text=plot)
    assert asides(table, referee).endswith(f"{plot} Kept as a private note")
    table.post(referee, "sessions/start/")
    assert f"Private note: {plot}" in asides(table, referee)


def test_a_hidden_name_is_marked_in_the_panel_and_the_log(table, referee):
    table.add(Newcomer("Wren", 7, "passenger", hidden=True))
    table.enter(Wren=bout(1, 2), hours=1)
    assert 'secret">Still ill at the exit: Wren.' in referee.get(table.url).text
    assert 'class="secret">Wren<' in referee.get(table.url + "log/").text


def test_copying_a_held_check_says_that_it_is_held(table, referee):
    table.hold()
    table.enter()
    address = table.url + "log/chat/?check=last"
    assert "includes held results" in referee.get(address).text
    table.reveal()
    assert "includes held results" not in referee.get(address).text


def test_what_is_read_aloud_gives_no_secret_away(table, referee):
    table.add(
        Newcomer("Drax", 7, "crew", public_name="Mr Pell"),
        Newcomer("Wren", 7, "passenger", hidden=True),
    )
    table.enter(Drax=bout(1, 2), Wren=bout(1, 2))
    aloud = " ".join(news(table, referee))
    assert re.search(lines.symptom(1, "Mr Pell"), aloud)
    assert "Drax" not in aloud
    assert "Wren" not in aloud
    assert "Wren: Headache for 2 h." in asides(table, referee)


def test_a_hidden_ships_news_is_for_your_eyes_alone(table, referee):
    table.enter(Kiera=bout(2, 5))
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    table.do(campaigns.add_ship, "Black Widow", hidden=True)
    table.add(Newcomer("Vex", 7, "crew"), ship=1)
    assert news(table, referee, ship=1) == []
    table.enter(ship=1, Vex=bout(1, 2))
    assert "Vex: Headache for 2 h." in asides(table, referee, ship=1)


def test_under_a_hold_it_tells_what_reveal_will(table, referee):
    table.hold()
    table.enter(Kiera=bout(1, 2))
    table.do(notes.add, Note("Alarms sound", public=True))
    held = news(table, referee)
    table.reveal()
    assert news(table, referee) == held
    assert held[0] == "00:00 today Alarms sound"


@seeds(4)
def test_no_action_puts_a_secret_name_in_what_is_read_aloud(owner, referee, seed):
    table = Table.start(owner, seed=seed)
    table.add(Newcomer("Drax", 5, public_name="Mr Pell"), Newcomer("Wren", 5, hidden=True))
    table.enter()
    for move in dict.fromkeys(moves.ACTIONS):
        if move not in (moves.add, moves.generate):
            moves.attempt(move, table, seed)
        aloud = board.region(referee.get(table.url).text, "read-aloud")
        assert "Drax" not in aloud
        assert "Wren" not in aloud


def test_undo_and_redo_leave_only_what_is_in_force(table, referee):
    before = news(table, referee)
    table.enter()
    after = news(table, referee)
    assert re.search(lines.turn("quiet"), after[0])
    table.do(clock.advance, HOUR)
    table.do(undo_redo.undo)
    table.do(undo_redo.undo)
    assert news(table, referee) == before
    table.do(undo_redo.redo)
    assert news(table, referee) == after


def test_treatment_and_a_changed_result_are_told_as_they_now_stand(table, referee):
    table.enter(Kiera={"check": 12}, Oskar={"check": 12})
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1, seconds=HOUR)
    table.do(corrections.override, table.recorded("Oskar"), corrections.Ruling("jump", 0))
    treatment, entry = news(table, referee)
    assert (
        treatment == "00:00 today Kiera is treated, and is left with a headache for about an hour."
    )
    assert "Oskar" not in entry


def test_one_ships_news_is_not_on_anothers_page(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.do(crew.move, [table.person("Oskar")], table.ship(1))
    table.enter(Kiera=bout(1, 1))
    table.do(clock.advance, HOUR)
    assert re.fullmatch(
        f"By 01:00 today {lines.turn('recovers', 'Kiera')}", news(table, referee)[0]
    )
    assert "Kiera" not in " ".join(news(table, referee, ship=1))


def test_a_new_session_starts_with_a_clean_page(table, referee):
    table.enter(Kiera=bout(1, 1))
    table.post(referee, "sessions/start/")
    table.adjust()
    assert len(news(table, referee)) == 1
