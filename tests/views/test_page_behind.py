"""An action in a dialog is answered with the page behind it."""

import re

import pytest

from campaigns.actions import history
from tests.support.tables import Table

TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def add_yan(referee, table, page):
    table.campaign.refresh_from_db()
    data = {"version": table.campaign.version, "name": "Yan", "stat": 7, "kind": "pc"}
    return referee.post(table.url + "add/", {**data, "page_behind": page}, HTTP_HX_REQUEST="true")


@pytest.mark.parametrize("page", ["?dice=table&destination=Efate", "crew/", "log/?rolls=on"])
def test_it_is_the_page_that_a_fresh_load_gives(table, referee, page):
    answer = add_yan(referee, table, table.url + page)
    assert answer["HX-Retarget"] == "#page"
    assert "Yan" in answer.text
    assert TOKEN.sub("", answer.text) == TOKEN.sub("", referee.get(table.url + page).text)


def test_any_other_address_is_left_for_the_page_to_fetch(owner, table, referee):
    other = Table.start(owner)
    own = [table.url + page for page in ("undo/", "download/", "crew/nobody/", "log/?first=x")]
    for page in ("", "nonsense", "/", other.url, table.link, *own):
        assert add_yan(referee, table, page).status_code == 204, page
        table.do(history.undo)
