"""Every screen gives the same answer about one person, and it is the right one."""

import pytest

from campaigns.actions import bouts, clock, crew, outside_log
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.port_call import port_call
from campaigns.actions.skip_ahead import skip_ahead
from campaigns.models import Event, ScoreChange
from campaigns.state import BoutSpan
from campaigns.state.condition import worst_bout
from rules.calendars import HOUR, MINUTE
from rules.table import TableRules
from tests.support import board
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words


def screens(table, referee, name="Kiera"):
    """Each page that tells how someone is now, as text."""
    uid = table.person(name).uid
    urls = [
        table.url,
        table.url + "crew/",
        f"{table.url}crew/{uid}/",
        table.url + "log/print/",
        table.url + "log/markdown/",
        table.url + "log/chat/",
        table.link,
        f"{table.link}crew/{uid}/",
    ]
    return {url: words(referee.get(url)) for url in urls}


def skip(table, referee, jumps):
    table.do(skip_ahead, table.ship(), jumps, 0)
    event = table.campaign.events.filter(kind=Event.Kind.SKIP).latest("id")
    return words(referee.get(f"{table.url}skip/{event.pk}/"))


def test_a_milder_void_effect_that_outlasts_the_worst_is_told(table, referee):
    table.do(bouts.impose, table.person("Kiera"), "void", 10, 6 * HOUR)
    table.do(clock.advance, HOUR)
    table.do(bouts.impose, table.person("Kiera"), "void", 25, HOUR)
    for url, text in screens(table, referee).items():
        assert "then −10% for 4 h" in text.replace("Then", "then"), url
    table.do(outside_log.edit_campaign, show_time_left=False)
    assert "for 4 h" not in words(referee.get(table.link))


def test_each_of_several_void_effects_has_its_turn(table, referee):
    for penalty, hours in ((10, 6), (25, 1), (15, 3), (5, 2)):
        table.do(bouts.impose, table.person("Kiera"), "void", penalty, hours * HOUR)
    assert "1 h left then −15% for 2 h, then −10% for 3 h" in words(referee.get(table.url))


@pytest.mark.parametrize("game", ["mongoose", "gurps", "starfrontiers"])
def test_a_void_effect_applies_to_what_the_referee_said(owner, referee, game):
    table = Table.start(owner, game).with_crew(Kiera=7)
    table.do(bouts.impose, table.person("Kiera"), "void", 17, HOUR, "piloting only")
    for url in (table.url, table.url + "crew/", f"{table.url}crew/{table.person('Kiera').uid}/"):
        text = words(referee.get(url))
        assert "to piloting only" in text
        assert "to tasks" not in text


@pytest.mark.parametrize(
    ("treatment", "needs_drip"),
    [
        ({"note": Note("Fluids")}, True),
        ({"wording": "Retching"}, True),
        ({"seconds": 14 * HOUR}, True),
        ({"seconds": 13 * HOUR}, False),
        ({"level": 2}, False),
    ],
)
def test_all_the_time_at_level_4_counts_towards_a_drip(table, referee, treatment, needs_drip):
    table.do(bouts.impose, table.person("Kiera"), "jump", 4, 30 * HOUR)
    table.do(clock.advance, 10 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "jump", **treatment)
    for _ in range(3):
        for url in (table.url, table.link):
            assert ("needs a drip" in words(referee.get(url)).lower()) == needs_drip
        table.do(clock.advance, 4 * HOUR)


def test_the_sick_in_low_berths_are_counted_as_in_low_berths(table, referee):
    names = [f"Passenger {letter}" for letter in "ABCDEFGHIJ"]
    table.add(*(Newcomer(name, 7, "passenger") for name in names))
    table.enter(**{name: bout(2, 5) for name in names})
    table.do(crew.set_exemption, [table.person(name) for name in names], "low berth")
    assert board.tally(referee.get(table.url).text) == {"fit": 2, "in low berths": 10}
    for url in (table.url, table.link, table.url + "log/print/"):
        assert "all in low berths" in words(referee.get(url)).lower()
    assert "impaired" not in words(referee.get("/"))


def test_a_robot_that_is_ill_is_counted_by_its_fitness(table, referee):
    table.add(Newcomer("Unit 7", 7, "crew", exempt="robot"))
    table.do(bouts.impose, table.person("Unit 7"), "jump", 3, HOUR)
    assert board.tally(referee.get(table.url).text) == {"out of action": 1, "fit": 2}


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ((5, 40 * HOUR), (6, 2)),
        ((5, 40 * HOUR), (6, 30 * HOUR)),
        ((3, 10 * MINUTE), (4, 90 * HOUR)),
        ((2, 10 * MINUTE), (6, 9 * MINUTE)),
        ((2, MINUTE), (6, 2)),
        ((6, MINUTE), (2, MINUTE)),
        ((6, 2), (1, 90 * HOUR)),
        ((1, MINUTE), (6, 0)),
    ],
)
def test_the_worst_bout_goes_by_fitness_and_length(worse, better):
    pair = [BoutSpan("jump", level, 0, seconds) for level, seconds in (worse, better)]
    rules = TableRules.usual("mongoose")
    assert worst_bout(rules, pair) == worst_bout(rules, pair[::-1]) == pair[0]


@seeds(4)
def test_a_skips_table_and_the_characters_page_agree_on_the_worst(owner, referee, seed):
    table = Table.start(owner, seed=seed).with_crew(Kiera=7)
    shown = skip(table, referee, 6)
    worst = referee.get(f"{table.url}crew/{table.person('Kiera').uid}/").context["worst"].symptom
    assert f"{worst.label}, {worst.length}" in shown


def test_a_skip_counts_an_untested_characters_loss_from_their_first_score(table, referee):
    table.add(Newcomer("Hale", 4, "crew"))
    table.rng.seed(7)
    shown = skip(table, referee, 30)
    hale = table.person("Hale")
    start = ScoreChange.objects.get(character=hale.id, reason="tested").score
    assert (start, hale.score < 50) == (52, True)
    assert f"Hale 52 → {hale.score} " in shown
    assert f"Down {52 - hale.score} in 30" in words(referee.get(f"{table.url}crew/{hale.uid}/"))
    assert "Hale is now under 50" in words(referee.get(table.url))


@pytest.mark.parametrize("days", [0, 7])
def test_a_port_call_leaves_the_voyages_exit_as_it_was(table, referee, days):
    table.add(*(Newcomer(f"Passenger {number}", 7, "passenger") for number in range(40)))
    table.add(Newcomer("Sleeper", 7, "passenger", exempt="low berth"))
    table.enter()
    table.leave(**{"Passenger 5": bout(3, 5)})
    voyage = f"voyage/{table.ship().uid}/1/?at=168"
    passengers = [each for each in table.state.aboard(table.ship()) if not each.is_pc]
    table.do(port_call, table.ship(), days * 24 * HOUR, passengers, awake=9)
    for front in (table.url, table.link):
        assert (
            "Minor seizure: Passenger 5. In a low berth: Sleeper. Everyone else (41): awake"
        ) in words(referee.get(front + voyage))


def test_a_treatment_does_not_split_the_worst_bout_or_pass_for_a_check(table, referee):
    table.enter(Kiera={"check": 8, "severity": 5, "duration": 6, "unit": 6})
    assert table.sickness("Kiera") == (5, 40 * HOUR)
    table.do(clock.advance, 20 * HOUR)
    table.do(bouts.treat, table.person("Kiera"), "jump", note=Note("A cold cloth"))
    table.leave()
    table.enter(Kiera={"check": 8, "severity": 5, "duration": 5, "unit": 6})
    page = words(referee.get(f"{table.url}crew/{table.person('Kiera').uid}/"))
    assert "jump 1. Major seizure for 40 h" in page
    assert "Mid-jump check" not in page
