"""What the forms accept and refuse."""

import pytest

from campaigns import limits
from campaigns.actions import campaigns
from campaigns.actions.crew import Newcomer
from tests.support.forms import OpenForm
from tests.support.tables import Table, words


@pytest.mark.parametrize(
    ("name", "value"), [("stat", 70), ("dm", -25), ("jumps_before", limits.JUMP_NUMBER + 5)]
)
def test_a_number_beyond_its_limit_may_stay_but_not_be_typed(owner, referee, name, value):
    table = Table.start(owner, personal_dms=True)
    table.add(Newcomer(**{"name": "Yan", "stat": 7, name: value}))
    url = f"{table.url}crew/{table.person('Yan').uid}/edit/"
    assert OpenForm(referee, url).send(**{name: value + 1}).status == 422
    OpenForm(referee, url).send(station="Cook")
    [saved] = table.state.people.values()
    assert (saved.station, getattr(saved, name)) == ("Cook", value)


def test_a_ship_past_the_highest_jump_number_can_be_renamed(table, referee):
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", limits.JUMP_NUMBER)
    table.enter()
    table.leave()
    OpenForm(referee, table.url + "ships/edit/").send(name="Tern")
    [ship] = table.state.ships.values()
    assert (ship.name, ship.next_number) == ("Tern", limits.JUMP_NUMBER + 1)


def test_a_name_refuses_control_characters_and_loses_invisible_marks(table, referee):
    refused = OpenForm(referee, table.url + "rename/").send(name="Long\x07Haul")
    assert "Leave out control characters." in words(refused.page)
    refused.send(name="Short\u200b \t Haul")
    table.campaign.refresh_from_db()
    assert table.campaign.name == "Short Haul"
