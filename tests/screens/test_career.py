from itertools import pairwise

import pytest

from campaigns.actions import bouts, campaigns, clock, corrections, crew, jumps, scores
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.history import itinerary
from campaigns.history.bouts import bouts_in
from campaigns.models import Bout
from campaigns.screens.character import decay
from campaigns.screens.character.chart import MARK_WIDTH, MOST_MARKS, chart
from campaigns.screens.character.worst import worst
from campaigns.screens.timeline.sections import timelines
from campaigns.state import spans, visibility
from campaigns.state.condition import timed_symptom, worst_bout
from rules import void
from tests.rules import oracle
from tests.support import moves
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

HOUR = 3600
FAILS = {"Kiera": {"check": 100}}


def about(table, name="Kiera"):
    person = table.person(name)
    referees = visibility.for_referee(table.campaign)
    stays = itinerary.stays(referees, person)
    return referees, person, referees.character(person), stays


def timeline(referees, person, visible, stays, back=0, size=10):
    page = list(itinerary.pages(stays, referees.state.head, size))[back]
    return timelines(referees, [(person, visible)], stays, page)[0]


def numbers(shown):
    return [section.jump.number for section in shown.sections[1:]]


def results(table, phase):
    """For each jump, Kiera's new levels and cures at that point of it."""
    return [
        [
            entry.symptom.badge if entry.symptom else "cured"
            for entry in section.during
            if entry.phase == phase and (entry.symptom or entry.cured)
        ]
        for section in timeline(*about(table)).jumps
    ]


def chart_of(table, name="Kiera"):
    referees, person, *_ = about(table, name)
    return chart(referees, decay.decay(referees, person, person.score))


def page(client, table, name="Kiera", rest=""):
    return words(client.get(f"{table.url}crew/{table.person(name).uid}/{rest}"))


def test_a_career_pages_by_the_characters_own_jumps(table):
    for _ in range(3):
        table.enter()
        table.leave()
    table.do(crew.move, [table.person("Kiera")], None)
    table.enter()
    assert numbers(timeline(*about(table), back=0, size=2)) == [2, 3]
    assert numbers(timeline(*about(table), back=1, size=2)) == [1]
    referees, *_, stays = about(table)
    assert itinerary.page(stays, referees.state.head, back=99).back == 0


def test_a_failed_exit_stays_with_its_jump_when_the_next_entry_is_at_the_same_moment(table):
    table.enter()
    table.leave(Kiera=bout(2, 10))
    table.enter()
    assert results(table, "entry") == [[], []]
    assert results(table, "exit") == [["2"], []]


def test_an_escalation_and_a_cure_are_sharing_news_with_the_hour(table, referee):
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, 6 * HOUR)
    table.adjust(Kiera=bout(1, 5))
    table.do(clock.advance, HOUR)
    table.adjust(Kiera={"check": 2})
    assert results(table, "adjustment") == [["3", "cured"]]
    text = page(referee, table)
    assert "Dizziness for 6 h, until the next failed check (was to last 10 h)" in text
    assert "Mid-jump check, hour 6 3 Minor seizure for 1 h, until cured" in text
    assert "already ill: level 2 → 3" in text
    assert "Mid-jump check, hour 7 ✓ Cured" in text


def test_the_worst_jump_goes_by_fitness_and_by_how_long_it_really_lasted(table):
    for level, hours in ((3, 2), (4, 9), (3, 10), (3, 1)):
        table.enter(Kiera=bout(level, hours))
        if hours == 10:
            table.do(bouts.treat, table.person("Kiera"), "jump", level=0)
        table.leave()
    table.enter(Kiera={"check": 12})
    table.do(corrections.override, table.recorded("Kiera"), corrections.Ruling("jump", 0))
    found = worst(*about(table))
    assert (found.jump.number, found.symptom.name) == (1, "Minor seizure")
    assert found.symptom.length == "2 h"


def test_of_equal_bouts_the_worst_is_the_latest_that_ran_its_course(table):
    for hours, is_cut_short in ((10, False), (2, False), (10, False), (10, True), (9, False)):
        table.enter(Kiera=bout(3, hours))
        if is_cut_short:
            table.do(clock.advance, HOUR)
            table.do(bouts.treat, table.person("Kiera"), "jump", level=0)
        table.leave()
    found = worst(*about(table))
    assert (found.jump.number, found.symptom.length) == (3, "10 h")


@seeds(6)
def test_the_worst_is_the_same_as_when_every_bout_is_read(owner, seed):
    table = moves.generated(owner, seed, length=60)
    referees = visibility.for_referee(table.campaign)
    state = referees.state

    everyones = spans.read(Bout.objects.filter(campaign=table.campaign), state.head, 0)
    assert everyones
    for person_id, theirs in everyones.items():
        person = state.people[person_id]
        visible = referees.character(person)
        stages = [stage for each in bouts_in(referees, visible, theirs, 0) for stage in each.stages]
        span = worst_bout(state.rules, stages)
        found = worst(referees, person, visible, itinerary.stays(referees, person))
        assert found.symptom == timed_symptom(referees, person, visible, span)
        assert found.date == state.rules.date(span.start)


def test_jumps_have_the_logs_numbers_and_an_adjustment_is_marked(owner, referee):
    table = Table.start(owner, "starfrontiers")
    table.do(campaigns.edit_ship, table.ship(), "Gullwind", 181)
    table.add(Newcomer("Kiera", 50, void_score=38))
    table.do(jumps.execute, table.ship(), jumps.Course("A", "Prenglar"), table.sheet(void=FAILS))
    table.do(scores.adjust, table.person("Kiera"), 42, Note("Clinic"))
    table.enter(void=FAILS)
    text = page(referee, table)
    assert "jump 181 Prenglar" in text
    assert "1 +5 Clinic" in text
    assert "Why 41? Up 3 in 2 jumps. Started at 38, −2 for 2 failed checks," in text
    assert "+5 for 1 adjustment: 41 today." in text
    assert "Entry" not in text


def test_someone_who_changes_ships_in_mid_jump_has_each_check_in_its_own_jump(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.enter()
    table.enter(ship=1, hours=200)
    for ship in (1, 0):
        table.do(crew.move, [table.person("Kiera")], table.ship(ship))
    table.leave(Kiera=bout(2, 1))
    headings = [section.jump for section in timeline(*about(table)).sections[1:]]
    assert [each.ship for each in headings] == ["Far Horizon", "Little Tern", "Far Horizon"]
    assert len({each.key for each in headings}) == 3
    assert results(table, "exit") == [[], [], ["2"]]


def test_a_correction_says_what_it_changed(table, referee):
    table.enter(void={"Kiera": {"check": 90}})
    table.do(corrections.correct, table.recorded("Kiera"), corrections.Correction(stat=10))
    text = page(referee, table)
    assert "Starting score, worked out again Void score +24 → 100" in text
    assert "Void check passed corrected (was −" in text
    assert "It started at 100, and has not moved." in text


def test_a_late_addition_to_a_check_loses_its_point_after_the_starting_score(table):
    table.enter()
    table.add(Newcomer("Ansa", 7, void_score=60))
    failed = corrections.Correction(typed={"void": {"check": 100}})
    table.do(corrections.correct, table.recorded("Ansa"), failed)
    entries = timeline(*about(table, "Ansa")).sections[1].during
    scored = [(entry.signed_change, entry.score) for entry in entries if entry.score]
    assert scored == [("", 60), ("−1", 59)]


def test_a_correction_of_an_earlier_pages_check_leaves_this_pages_changes_alone(table):
    table.enter(void=FAILS)
    recorded = table.recorded("Kiera")
    table.leave()
    table.do(crew.set_exemption, [table.person("Kiera")], "low berth")
    table.enter()
    again = RecordedCheck(table.state, recorded.event, table.person("Kiera"))
    table.do(corrections.override, again, corrections.Ruling("void", 0))
    table.do(scores.adjust, table.person("Kiera"), 81, Note("Clinic"))
    shown = timeline(*about(table), size=1)
    assert [(entry.signed_change, entry.score) for entry in shown.sections[1].during] == [
        ("+5", 81)
    ]


@pytest.mark.parametrize(
    ("query", "told"), [("", 2), ("?jump=nonsense&back=-x", 2), ("?jump={}-1", 1)]
)
def test_one_jump_is_open_in_words(table, referee, query, told):
    for _ in range(2):
        table.enter(Kiera=bout(2, 1))
        table.leave()
    url = f"{table.url}crew/{table.person('Kiera').uid}/"
    response = referee.get(url + query.format(table.ship().uid))
    assert response.context["opened"].jump.number == told
    assert words(response).count("Entry 2 Dizziness for 1 h") == 1


def test_the_chart_is_of_the_whole_career(table):
    for _ in range(15):
        table.enter(void=FAILS)
        table.leave()
    drawn = chart_of(table)
    assert drawn.today[0] == 60  # Fifteen jumps made, and ten ahead.
    assert len({point.split(",")[1] for point in drawn.line.split()}) == 16


def test_unseen_jumps_are_one_slope_on_the_chart(table):
    table.add(Newcomer("Vet", 7, "crew", jumps_before=200))
    drawn = chart_of(table, "Vet")
    assert [point.split(",")[0] for point in drawn.line.split()] == ["0.00", "80.00", "80.00"]


@pytest.mark.parametrize("adjustments", [3, 30])
def test_adjustments_on_consecutive_jumps_are_all_marked_and_none_overlaps(table, adjustments):
    for number in range(adjustments):
        table.enter()
        table.do(scores.adjust, table.person("Kiera"), 20 + number, Note(f"Dose {number}"))
        table.leave()
    marks = chart_of(table).marks
    assert len(marks) == min(adjustments, MOST_MARKS)
    reasons = [each.reason for mark in marks for each in mark.adjustments]
    assert reasons == [f"Dose {number}" for number in range(adjustments)]
    places = [-MARK_WIDTH / 2, *(mark.x for mark in marks), 100 + MARK_WIDTH / 2]
    assert all(round(right - left, 1) >= MARK_WIDTH for left, right in pairwise(places))


def test_players_read_an_adjustments_reason_only_if_it_is_public(table, client):
    table.enter()
    table.do(scores.adjust, table.person("Kiera"), 30, Note("A parasite"))
    table.do(scores.adjust, table.person("Kiera"), 35, Note("Clinic", public=True))
    for rest in ("", "print/"):
        text = words(client.get(f"{table.link}crew/{table.person('Kiera').uid}/{rest}"))
        assert "2 +5 Clinic" in text
        assert "parasite" not in text


def test_only_the_referee_has_notes_and_a_hidden_person_has_no_players_copy(table, referee):
    table.add(Newcomer("Wren", 7, hidden=True), Newcomer("Ashe", 7, "passenger", notes="A spy"))
    table.enter(Ashe=bout(2, 3))
    assert "Players’ copy" not in page(referee, table, "Wren")
    assert "A spy" in page(referee, table, "Ashe")
    assert "A spy" in page(referee, table, "Ashe", "print/?copy=referee")
    players_copy = page(referee, table, "Ashe", "print/")
    assert "Dizziness" in players_copy
    assert not any(secret in players_copy for secret in ("A spy", "against", "3 h", "Void score"))


def test_a_long_career_prints_each_bout_once_and_its_page_needs_few_queries(
    table, referee, django_assert_max_num_queries
):
    for _ in range(25):
        table.enter(Kiera=bout(1, 1))
        table.leave(Kiera=bout(2, 5))
        table.do(clock.advance, 6 * HOUR)
    text = page(referee, table, rest="print/?copy=referee")
    assert text.count("in 10 more") == 1  # One chart.
    assert text.count("Exit 2 Dizziness for 5 h") == 25
    with django_assert_max_num_queries(32):
        assert "Earlier" in page(referee, table)


@pytest.mark.parametrize(
    ("score", "rule", "sentence"),
    [
        (50, void.Decay(), "Probably under 50 in 2 jumps."),
        (52, void.Decay(loss=10), "Probably under 50 in 2 jumps."),
        (61, void.Decay(floor=60), "Probably down to 60 in 2 jumps."),
        (61, void.Decay(loss=0), "It stays at 61: under these rules it decays no further."),
    ],
)
def test_the_forecast_follows_the_campaigns_floor_and_loss(score, rule, sentence):
    assert decay.forecast(score, rule).milestone == sentence


def test_probably_means_better_than_even_by_icepools_reckoning():

    forecast = enumerate(oracle.void_forecast(65, 45))
    count = next(n for n, score in forecast if score.probability("<", 50) > 0.5)
    assert decay.forecast(65, void.Decay()).milestone == f"Probably under 50 in {count} jumps."
