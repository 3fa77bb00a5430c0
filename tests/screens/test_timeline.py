"""What the timeline draws, and where."""

import re
from dataclasses import replace

import pytest

from campaigns.actions import bouts, campaigns, clock, crew, jumps, outside_log, scores, undo_redo
from campaigns.actions.context import Note
from campaigns.actions.corrections import Correction, correct
from campaigns.actions.crew import Newcomer
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.history.skip import Skip
from campaigns.state.visibility import for_referee
from tests.support import moves
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

HOUR = 3600
WEEK = 168 * HOUR
VOID_SICK = {"check": 100, "severity": 17, "duration": 4}


def own(client, table, name="Kiera", front=None, **query):
    return client.get(f"{front or table.url}crew/{table.person(name).uid}/", query)


def party(client, table, front=None, **query):
    return client.get(f"{front or table.url}timelines/", query)


def row(response, name="Kiera"):
    rows = response.context["picture"].rows
    return next(each for each in rows if each.condition.who.name == name)


def drawn(response, name="Kiera", track="jump"):
    return [
        " ".join(f"{mark.slot} {mark.kind} {mark.level} {mark.width} {mark.label}".split())
        for mark in row(response, name).marks[track]
    ]


def names(response):
    return [each.condition.who.name for each in response.context["picture"].rows]


def test_a_bout_is_as_tall_as_its_level_and_as_wide_as_one_of_four_lengths(table, referee):
    table.enter(Kiera=bout(1, 5) | {"unit": 1})
    table.leave(Kiera=bout(2, 2) | {"unit": 4})
    table.do(clock.advance, WEEK)
    table.enter(Kiera=bout(3, 5))
    table.leave(Kiera={"check": 12})
    table.do(clock.advance, WEEK)
    table.enter()
    page = own(referee, table)
    assert drawn(page) == [
        "0 bout 1 brief",
        "1 bout 2 minutes 20 min",
        "2 bout 3 hours 5 h",
        "3 bout 6 days 100 h",
        "4 pass",
    ]
    marks = row(page).marks["jump"]
    assert [mark.height for mark in marks] == [17, 33, 50, 100, 0]
    assert marks[2].words == "Jump 2, Entry: Minor seizure, level 3, for 5 h"
    assert page.context["picture"].now == 4


def test_what_is_left_of_a_bout_is_an_outline_that_follows_the_clock(table, referee):
    table.enter(Kiera=bout(2, 10))
    assert drawn(own(referee, table)) == ["0 left 2 hours 10 h left"]
    table.do(clock.advance, 4 * HOUR)
    page = own(referee, table)
    assert drawn(page) == ["0 gone 2 hours", "1 left 2 hours 6 h left"]
    assert [mark.share for mark in row(page).marks["jump"]] == [40, 60]
    table.do(undo_redo.undo)
    assert drawn(own(referee, table)) == ["0 left 2 hours 10 h left"]


def test_a_worsening_a_treatment_and_a_ruling_each_have_a_slot(table, referee):
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, HOUR)
    table.adjust(Kiera=bout(1, 5))
    table.do(clock.advance, 2 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "jump", level=1)
    table.do(clock.advance, 20 * HOUR)
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, HOUR)
    table.leave()
    page = own(referee, table)
    assert drawn(page) == [
        "0 bout 2 hours 1 h",
        "1 bout 3 hours 2 h",
        "2 bout 1 hours 3 h",
        "3 bout 4 hours 1 h",
        "4 pass",
    ]
    assert [mark.is_joined for mark in row(page).marks["jump"]] == [True, True, False, False, False]


def test_checks_at_one_moment_do_not_share_a_slot(table, referee):
    table.enter()
    for _ in range(5):
        table.adjust()
    assert drawn(own(referee, table)) == [f"{slot} pass" for slot in range(6)]


def test_the_score_steps_down_over_the_effect_and_marks_an_adjustment(table, referee):
    table.enter()
    table.leave()
    table.enter(void={"Kiera": VOID_SICK})
    table.leave()
    table.do(clock.advance, HOUR)
    table.do(scores.adjust, table.person("Kiera"), 80, Note("Clinic"))
    table.enter()
    page = own(referee, table)
    assert "2 bout hours −17% 4 h" in drawn(page, track="void")
    score = row(page).score
    assert (score.first, score.last) == (76, 80)
    assert [(each.slot, each.score, each.adjustment) for each in score.steps] == [
        (2, 75, ""),
        (4, 80, "+5"),
        (5, 80, ""),
    ]


def test_an_earlier_page_has_the_score_as_it_was_then(table, referee):
    for number in range(12):
        table.enter(void={"Kiera": VOID_SICK} if number > 4 else {})
        table.leave()
    earlier = own(referee, table, back=1)
    assert (row(earlier).score.first, row(earlier).score.last) == (76, 76)
    assert earlier.context["picture"].now is None
    assert (row(own(referee, table)).score.first, row(own(referee, table)).score.last) == (76, 69)


def test_with_one_sickness_the_other_is_absent(owner, referee):
    jump_alone = Table.start(owner, void_sickness=False).with_crew(Kiera=7)
    jump_alone.enter(Kiera=bout(2, 1))
    assert "Void" not in own(referee, jump_alone).text
    void_alone = Table.start(owner, "starfrontiers").with_crew(Kiera=50)
    for penalty in (10, 20):
        void_alone.enter(void={"Kiera": VOID_SICK | {"first": 1, "severity": penalty}})
        void_alone.do(clock.advance, WEEK)
    page = own(referee, void_alone)
    assert [mark.height for mark in row(page).marks["void"]] == [40, 80]
    lanes = referee.get(f"{void_alone.url}voyage/{void_alone.ship().uid}/1/", {"at": "0"})
    for response in (page, party(referee, void_alone), lanes):
        assert not re.search("jumpspace|entry|exit|low berth|Headache", words(response), re.I)


def test_a_skip_is_one_column_with_the_worst_bout_and_the_score_before_and_after(table, referee):
    table.enter()
    table.leave()
    table.do(skip_ahead, table.ship(), 30, WEEK)
    table.do(clock.advance, WEEK)
    table.enter()
    page = own(referee, table, jump=f"{table.ship().uid}-31")
    titles = [column.jump.title for column in page.context["picture"].columns]
    assert titles == ["jump 1", "jumps 2–31", "jump 32"]
    skip = Skip(for_referee(table.campaign), table.campaign.events.get(kind="skip").pk)
    kiera = skip.table()[0][0]
    [entry] = page.context["opened"].during
    assert (int(entry.symptom.badge), entry.symptom.seconds) == (
        kiera.worst.level,
        kiera.worst.seconds,
    )
    assert f"the worst of {kiera.bouts} bouts" in words(page)
    assert (entry.score - entry.change, entry.score) == (kiera.before, kiera.after)


@pytest.mark.parametrize("path", ["timelines/", "crew/{}/", "crew/{}/print/", "log/print/"])
def test_a_running_bouts_width_does_not_give_a_hidden_length_away(owner, client, path):
    def picture(unit):
        table = Table.start(owner).with_crew(Kiera=7)
        table.do(outside_log.edit_campaign, show_time_left=False)
        table.enter(Kiera=bout(2, 5) | {"unit": unit})
        table.do(clock.advance, 60)
        page = client.get(table.link + path.format(table.person("Kiera").uid)).text
        return re.findall(r'<span class="mark .*?</span>', page)

    assert "not over yet" in "".join(picture(3))
    assert picture(3) == picture(6)


def test_without_their_dice_slots_follow_symptoms(table, client):
    table.add(Newcomer("Mo", 7, "crew"))
    table.enter()
    table.do(clock.advance, HOUR)
    table.adjust()
    table.leave(Mo=bout(2, 1))
    table.do(clock.advance, WEEK)
    assert drawn(own(client, table, "Mo", table.link), "Mo") == ["1 bout 2 hours 1 h"]


def test_the_crew_are_folded_and_only_the_referee_has_the_cast(table, referee, client):
    table.add(Newcomer("Mo", 7, "crew"), Newcomer("Ashe", 7, "passenger", plot="patron"))
    table.enter()
    assert names(party(referee, table)) == ["Kiera", "Oskar"]
    assert names(party(referee, table, open="cast")) == ["Kiera", "Oskar", "Ashe"]
    assert names(party(client, table, table.link, open="crew")) == ["Kiera", "Oskar", "Mo"]
    assert "cast" not in words(party(client, table, table.link, open="cast"))


def test_a_missed_jump_does_not_look_like_a_pass(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    table.do(crew.set_exemption, [table.person("Oskar")], "away")
    table.enter()
    table.enter(ship=1, void={"Rusk": VOID_SICK})
    table.leave()
    table.leave(ship=1)
    table.do(crew.move, [table.person("Rusk")], table.ship())
    page = party(referee, table, ship=table.ship().uid)
    missed = {name: [why for _, why in row(page, name).missed] for name in names(page)}
    assert missed == {"Kiera": [], "Oskar": ["no check"], "Rusk": ["absent"]}
    assert drawn(page, "Oskar") == drawn(page, "Rusk") == []
    assert row(page, "Rusk").score.last == table.person("Rusk").score


@pytest.mark.parametrize("game", ["mongoose", "starfrontiers"])
def test_a_squadron_shares_one_picture_and_its_slots(owner, referee, game):
    table = Table.start(owner, game).with_crew(Kiera=7)
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    table.join(0, 1)
    for _ in range(2):
        step = jumps.execute_and_arrive if game == "mongoose" else jumps.execute
        table.do(step, table.ship())
        table.do(clock.advance, WEEK)
    page = party(referee, table)
    track = page.context["picture"].tracks[-1]
    slots = {name: [mark.slot for mark in row(page, name).marks[track]] for name in names(page)}
    assert slots["Kiera"] == slots["Rusk"] == ([0, 1, 2, 3] if game == "mongoose" else [0, 2])


def test_a_sessions_printout_has_the_party_as_they_were_at_its_end(table, referee):
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, HOUR)
    first = table.campaign.sessions.get().pk
    table.do(lambda context: context.start_session("Next week"))
    table.leave(Oskar={"check": 12})
    page = referee.get(table.url + "log/print/", {"copy": "referee", "session": first}).text
    assert 'aria-label="Now: Dizziness, level 2, 9 h left"' in page
    assert "level 6" not in page


def test_someone_whose_score_became_untested_again_has_no_line(owner, referee):
    table = Table.start(owner, pcs_start_high=True).with_crew(Kiera=7)
    assert table.person("Kiera").score
    table.do(campaigns.change_rules, replace(table.state.rules, pcs_start_high=False))
    table.do(bouts.impose, table.person("Kiera"), "jump", 2, HOUR)
    assert table.person("Kiera").score is None
    assert row(own(referee, table)).score is None


@pytest.mark.parametrize("step", ["entry", "exit"])
@pytest.mark.parametrize("name", ["Hale", "Kiera"])
def test_someone_who_boards_late_and_is_added_to_a_check_made_that_jump(table, referee, step, name):
    table.do(campaigns.add_ship, "Little Tern", 40)
    table.enter(hours=100)
    table.do(clock.advance, 10 * HOUR)
    table.enter(ship=1, hours=20)
    if step == "exit":
        table.leave(ship=1)
    table.add(Newcomer("Hale", 7), ship=1)
    table.do(crew.move, [table.person("Kiera")], table.ship(1))
    table.do(correct, table.recorded(name), Correction(typed={"jump": bout(2, 5)}))
    table.do(clock.advance, 6 * HOUR)
    for page in (own(referee, table, name), party(referee, table, ship=table.ship(1).uid)):
        [mark] = [each for each in row(page, name).marks["jump"] if each.kind == "bout"]
        assert mark.words.startswith(f"Jump 40, {step.capitalize()}: Dizziness")
        assert row(page, name).missed == []
    assert "Worst jump: jump 40" in words(own(referee, table, name))


def test_players_cannot_tell_that_a_passenger_was_added_to_a_check(table, client):
    table.enter()
    table.leave()
    table.add(Newcomer("Ashe", 7, "passenger"))
    before = words(own(client, table, "Ashe", table.link))
    table.do(correct, table.recorded("Ashe"), Correction(typed={"jump": {"check": 3}}))
    assert words(own(client, table, "Ashe", table.link)) == before


@pytest.mark.parametrize("step", ["entry", "exit"])
def test_a_check_joined_on_another_ship_is_no_entry_or_exit_of_their_own(table, referee, step):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter(hours=100)
    table.do(clock.advance, 10 * HOUR)
    table.enter(ship=1, hours=20)
    if step == "exit":
        table.leave(ship=1)
    table.do(correct, table.recorded("Kiera"), Correction(typed={"jump": bout(2, 5)}))
    table.do(clock.advance, 6 * HOUR)
    [mark] = [each for each in row(own(referee, table)).marks["jump"] if each.kind == "bout"]
    hour = 30 if step == "exit" else 10
    assert mark.words.startswith(f"Jump 1, Another ship’s check, hour {hour}: Dizziness")


@pytest.mark.slow
@seeds(6)
def test_in_any_game_no_two_bars_share_a_slot_and_the_score_ends_as_it_is(owner, referee, seed):
    table = moves.generated(owner, seed, length=60)
    pages = [party(referee, table, ship=ship.uid) for ship in table.state.ships.values()]
    people = list(table.state.people.values())[:6]
    pages += [referee.get(f"{table.url}crew/{person.uid}/") for person in people]
    pictures = list(filter(None, (page.context["picture"] for page in pages)))
    assert pictures
    for picture in pictures:
        for each in picture.rows:
            assert (each.score and each.score.last) == each.condition.score
            for marks in each.marks.values():
                labelled = [mark.slot for mark in marks if mark.label]
                assert len(labelled) == len(set(labelled))
                assert all(
                    0 <= mark.slot <= mark.slot + mark.reach < picture.slots for mark in marks
                )
