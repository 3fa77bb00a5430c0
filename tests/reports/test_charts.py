import re

import pytest

from campaigns.actions import clock, corrections, crew, scores
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.reports import chances, decay, timeline, visibility, voyage
from rules import void
from tests.rules import oracle
from tests.support.tables import bout

HOUR = 3600


def spells(table, name, extent, back=0):
    person = table.person(name)
    found = timeline.timeline(
        visibility.for_referee(table.campaign),
        person,
        visibility.as_referee_knows(person),
        extent,
        back,
    )
    return [(spell.ailment.badge, spell.length) for spell in found.spells], found.earlier


def test_a_timeline_pages_by_the_characters_own_jumps(table):
    for level in (1, 2, 3):
        table.enter(Kiera=bout(level, level))
        table.leave()
        table.do(clock.advance, HOUR)
    table.do(crew.move, [table.person("Kiera")], None)
    table.enter()
    assert spells(table, "Kiera", "jump") == ([("3", "3 h")], True)
    assert spells(table, "Kiera", "jump", 2) == ([("1", "1 h")], False)
    assert len(spells(table, "Kiera", "ten")[0]) == 3


def test_a_past_voyage_shows_a_bout_as_long_as_it_really_lasted(table):
    table.enter()
    table.leave(Kiera=bout(2, 10))
    table.do(clock.advance, 3 * HOUR)
    table.enter(Kiera=bout(1, 1))
    table.leave()
    table.do(clock.advance, HOUR)
    lanes = voyage.voyage(visibility.for_referee(table.campaign), table.ship(), 1).lanes
    assert lanes[0].words == "2 Dizziness 3 h from hour 168"


@pytest.mark.parametrize(("duration", "label"), [(2, "6 · 0 s"), (4, "6 · 20 s")])
def test_the_shortest_bout_has_a_width_and_a_label(table, duration, label):
    table.enter(Kiera={"check": 8, "severity": 6, "duration": duration, "unit": 2})
    table.leave()
    chart = voyage.voyage(visibility.for_referee(table.campaign), table.ship(), 1).lanes[0].chart
    assert re.findall(r'class="bout level-6"[^>]* width="([\d.]+)%"', chart) == ["0.6"]
    assert chart.count(f">{label}<") == 3


def test_who_was_awake_counts_sleepers_until_they_are_thawed(table):
    table.add(Newcomer("Sayle", 7, exempt="low berth"))
    table.enter(Kiera={"check": 12})
    table.do(clock.advance, 12 * HOUR)
    table.do(crew.edit, table.person("Sayle"), table.person("Sayle")._replace(exempt=""))

    def at(hour):
        return dict(
            voyage.voyage(
                visibility.for_referee(table.campaign), table.ship(), 1, at=hour * HOUR
            ).roll_call
        )

    assert at(10) == {"out of action": "Kiera", "fit for duty": "Oskar", "not checking": "Sayle"}
    assert at(100) == {"fit for duty": "Kiera, Oskar and Sayle"}


def test_the_ledger_adds_up_across_its_pages(table):
    for _ in range(18):
        table.enter(void={"Kiera": {"check": 100}})
        table.leave()
    table.enter(void={"Kiera": {"check": 100}})
    table.do(corrections.override, table.recorded("Kiera"), corrections.Ruling("void", 0))
    table.do(scores.adjust, table.person("Kiera"), 63, Note("Clinic"))
    look, kiera = visibility.for_referee(table.campaign), table.person("Kiera")
    latest, first = (decay.decay(look, kiera, whole=False, back=back) for back in (0, 1))
    assert (first.brought_forward, latest.brought_forward) == (None, first.ledger[-1].score)
    assert sum(int(line.change.replace("−", "-")) for line in first.ledger + latest.ledger) == 63
    assert latest.chart.count('class="mark failed"') == 18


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
    assert decay.forecast(score, rule)[1] == sentence


def test_probably_means_better_than_even_by_icepools_reckoning():
    forecast = enumerate(oracle.void_forecast(65, 45))
    jumps = next(n for n, score in forecast if score.probability("<", 50) > 0.5)
    assert decay.forecast(65, void.Decay())[1] == f"Probably under 50 in {jumps} jumps."


def test_the_expected_number_of_sick_counts_either_sickness_once(table):
    people = [table.person("Kiera")]
    assert chances.expected_sick(table.state, people, "exit", 0) == pytest.approx(15 / 36)
    both = 1 - (21 / 36) * 0.76
    assert chances.expected_sick(table.state, people, "entry", 0) == pytest.approx(both)


def test_the_ledger_says_what_a_correction_changed(table):
    table.enter(void={"Kiera": {"check": 90}})
    table.do(corrections.correct, table.recorded("Kiera"), corrections.Correction(stat=10))
    ledger = decay.decay(
        visibility.for_referee(table.campaign), table.person("Kiera"), whole=False
    ).ledger
    assert [(line.jump, line.what, line.change) for line in ledger[1:]] == [
        ("1", "Failed the check (corrected since)", "−1"),
        ("1", "Corrected: the starting score, worked out again", "+25"),
    ]


def test_a_long_career_prints_as_several_charts_with_each_bout_listed_once(table):
    for _ in range(55):
        table.enter(Kiera=bout(1, 1))
        table.leave(Kiera=bout(2, 5))
        table.do(clock.advance, 2 * HOUR)
    kiera = table.person("Kiera")
    pages = timeline.whole_career(
        visibility.for_referee(table.campaign), kiera, visibility.as_referee_knows(kiera)
    )
    assert [len(page.spells) for page in pages] == [10, 100]


def test_a_crowded_voyage_leads_with_those_who_were_sick_in_it(table):
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(40)))
    table.enter(**{"Pilgrim 39": bout(2, 1)})
    table.leave()
    lanes = voyage.voyage(visibility.for_referee(table.campaign), table.ship(), 1).lanes
    assert [lane.who.name for lane in lanes[:3]] == ["Kiera", "Oskar", "Pilgrim 39"]
