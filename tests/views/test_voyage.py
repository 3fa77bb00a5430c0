"""A jump's lanes say how everyone was at any hour, and nothing that the reader may not know."""

import html
import random
import re

import pytest

from campaigns.actions import bouts, campaigns, clock, corrections, crew, jumps, outside_log
from campaigns.actions.crew import Newcomer
from campaigns.models import Jump
from campaigns.screens.board.paging import Search
from campaigns.screens.voyage.voyage import voyage as report
from campaigns.state.visibility import for_referee
from tests.support import board
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words
from tests.views.test_replay import random_game

HOUR = 3600


def voyage(client, table, number=1, front=None, **query):
    response = client.get(f"{front or table.url}voyage/{table.ship().uid}/{number}/", query)
    assert response.status_code == 200
    return response


def answer(client, table, at, **options):
    page = voyage(client, table, at=at, **options).text
    return board.text_of(re.search(r'<p id="at-that-hour".*?</p>', page)[0])


def lane_names(response):
    return re.findall(r"<h3><a [^>]*>(.*?)</a>", response.text)


def compare_lanes_with_a_replay(owner, seed):
    """Returns how many moments it compared, which is 0 if no jump of the game lasts."""
    rng = random.Random(seed)
    compared = 0
    for table in random_game(owner, seed):
        state = table.state
        in_force = Jump.objects.filter(ship__campaign=table.campaign).as_of(state.head)
        legs = {(leg.ship_id, leg.number): leg for leg in in_force}
        lasting = [leg for leg in legs.values() if leg.start < leg.end]
        for leg in rng.sample(lasting, min(len(lasting), 2)):
            moment = min(leg.start + rng.choice([0, int(10 ** rng.uniform(0, 5.8))]), leg.end - 1)
            ship = state.ships[leg.ship_id]
            found = report(for_referee(table.campaign), ship, leg.number, None, Search())
            lanes = {lane.visible.uid: lane.lines for lane in found.lanes}
            people, _ = replay(table.campaign, until=moment)
            for uid, person in people.items():
                if person.ship_id == leg.ship_id and (uid in lanes or not found.paging):
                    lines = [each for each in lanes.get(uid, []) if each.start <= moment < each.end]
                    sick = person.sicknesses(moment)
                    badges = {"V" if track == "void" else str(sick[track][0]) for track in sick}
                    assert {each.badge for each in lines} - {"–"} == badges
            compared += 1
    return compared


@pytest.mark.slow
@seeds(6)
@pytest.mark.both_databases
def test_the_lanes_at_random_hours_equal_a_replay_of_the_log(owner, seed):
    assert any(compare_lanes_with_a_replay(owner, seed + more) for more in range(5))


def test_who_was_awake_at_hour_10(table, referee, client):
    table.add(Newcomer("Sayle", 7, exempt="low berth"))
    table.enter(Kiera={"check": 12})
    table.do(clock.advance, 6 * HOUR)
    table.do(crew.move, [table.person("Oskar")], None, archived=True)
    table.do(clock.advance, 44 * HOUR)
    table.add(Newcomer("Ansa", 7))
    table.do(crew.set_exemption, [table.person("Sayle")], "")
    table.leave()
    for reader, front in ((referee, table.url), (client, table.link)):
        at_ten = answer(reader, table, "10", front=front)
        assert at_ten.startswith(
            "At hour 10. Unconscious: Kiera. In a low berth: Sayle. Not aboard:"
        )
        assert "well" not in at_ten
        assert answer(reader, table, "hour 120", front=front) == (
            "At hour 120. Not aboard: Oskar. Everyone else (3): awake and well."
        )
    assert "Everyone else (1): awake and well." in answer(referee, table, "5")


def test_a_ship_that_joined_in_mid_jump_has_its_lanes_with_the_squadron(table, referee, client):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Rusk", 7), ship=1)
    table.enter()
    table.enter(ship=1, Rusk={"check": 12})
    table.join(0, 1)
    assert "Unconscious: Rusk." in answer(referee, table, "10")
    assert "Rusk" not in words(voyage(client, table, front=table.link))
    table.leave()
    for reader, front in ((referee, table.url), (client, table.link)):
        assert "Unconscious: Rusk." in answer(reader, table, "10", front=front)


def test_the_exit_shows_even_if_the_next_entry_is_at_the_same_moment(table, referee):
    table.enter()
    table.leave(Kiera=bout(2, 10))
    table.enter(Kiera=bout(1, 1))
    assert "Dizziness" in words(voyage(referee, table))
    assert answer(referee, table, "300") == "At hour 300. The jump was over by then."
    assert "Jump 2 ›" in words(voyage(referee, table))
    assert "‹ Jump 1" in words(voyage(referee, table, 2))


def test_later_corrections_apply_and_later_treatments_do_not(table, referee):
    table.enter(Kiera=bout(2, 10), Oskar=bout(2, 9, check=10))
    table.do(clock.advance, 2 * HOUR)
    table.do(corrections.override, table.recorded("Kiera"), corrections.Ruling("jump", 4, 8 * HOUR))
    table.do(bouts.treat, table.person("Oskar"), "jump", level=0)
    assert answer(referee, table, "30 min").endswith("Dizziness: Oskar. Vomiting: Kiera.")


def test_only_the_referee_sees_an_hour_that_has_not_come(table, referee, client):
    table.enter(Kiera=bout(2, 10))
    table.do(clock.advance, 3 * HOUR)
    ahead = answer(referee, table, "9")
    assert "Dizziness: Kiera." in ahead
    assert "if nothing else happens" in ahead
    assert answer(client, table, "9", front=table.link) == "At hour 9. That hour has not come."


@pytest.mark.parametrize("query", [{}, {"at": "0"}, {"at": "2"}, {"at": "5"}, {"at": "900"}])
def test_players_learn_nothing_of_hidden_times_or_held_results(owner, client, query):
    def seen(hours, hold):
        table = Table.start(owner).with_crew(Kiera=7)
        table.do(outside_log.edit_campaign, show_time_left=False)
        table.enter(hours=20 * hours, Kiera=bout(2, hours))
        table.do(clock.advance, 3 * HOUR)
        if hold:
            table.hold()
            table.leave(Kiera=bout(6, 9))
            table.do(jumps.execute, table.ship())
        text = voyage(client, table, front=table.link, **query).text
        for each in (table.campaign.code, table.person("Kiera").uid, table.ship().uid):
            text = text.replace(each, "")
        return re.sub(r'data-seen="\w*"', "", text)

    assert "Dizziness" in seen(4, hold=False)
    assert seen(4, hold=False) == seen(9, hold=True)


def test_a_crowd_is_paged_and_searched_without_losing_the_hour(table, referee):
    table.add(*(Newcomer(f"Pilgrim {n}", 7, "passenger") for n in range(70)))
    table.add(Newcomer("Patron", 7, "passenger", plot="patron"))
    sick = {f"Pilgrim {n}": bout(1, 10) for n in range(40)}
    table.enter(Kiera=bout(1, 1), Patron=bout(1, 1), **sick, **{"Pilgrim 69": bout(6, 1)})
    table.leave()
    page = voyage(referee, table, at="5")
    assert lane_names(page)[:3] == ["Kiera", "Patron", "Pilgrim 69"]
    assert 'href="?at=5&lanes=2#lanes"' in html.unescape(page.text)
    assert '<input type="hidden" name="at" value="5">' in page.text
    assert len(lane_names(voyage(referee, table, lanes=2))) == 13
    assert lane_names(voyage(referee, table, at="5", ill="m 38")) == ["Pilgrim 38"]


def test_an_hour_that_cannot_be_read_is_explained_and_kept(table, referee):
    table.enter()
    page = voyage(referee, table, at="<noon>")
    assert "“<noon>” is not an hour of this jump. Write a length of time" in words(page)
    assert 'value="&lt;noon&gt;" aria-invalid="true"' in page.text
