"""What the first page says of each campaign."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import campaigns, crew, undo_redo
from tests.support.tables import Table, bout, words


def test_a_campaign_says_where_its_ships_are_and_who_is_ill(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    assert "Far Horizon In port 2 fit Little Tern In port Nobody aboard" in words(referee.get("/"))
    table.enter(Kiera=bout(2, 5))
    assert "Far Horizon In jump 1 1 impaired 1 fit 2 Kiera Dizziness" in words(referee.get("/"))
    table.do(undo_redo.undo)
    assert "Kiera" not in words(referee.get("/"))


def test_player_characters_are_named_first_then_the_worst_and_the_rest_are_counted(table, referee):
    table.with_crew("passenger", Ana=7, Bo=7, Cy=7)
    table.enter(Kiera=bout(1, 5), Ana=bout(2, 5), Bo=bout(4, 5), Cy=bout(3, 5))
    named = "1 Kiera Headache 3 Cy Minor seizure 4 Bo Vomiting and 1 more"
    assert f"1 out of action 2 impaired 2 fit {named}" in words(referee.get("/"))


def test_someone_ill_ashore_is_not_forgotten(table, referee):
    table.enter()
    table.leave(Kiera=bout(2, 5))
    table.do(crew.move, [table.person("Kiera"), table.person("Oskar")], None)
    assert "Ashore 1 impaired 2 Kiera Dizziness" in words(referee.get("/"))


def test_unchanged_campaigns_cost_no_more_queries(table, owner, referee):
    def queries():
        referee.get("/")
        with CaptureQueriesContext(connection) as made:
            referee.get("/")
        return len(made)

    with_one = queries()
    for _ in range(20):
        Table.start(owner)
    assert queries() == with_one


def test_campaigns_of_one_name_can_be_told_apart_in_the_bin(owner, referee):
    played = Table.start(owner).with_crew(Kiera=7)
    played.enter()
    twins = [Table.start(owner, "gurps"), Table.start(owner, "gurps")]
    for table in (played, *twins):
        table.post(referee, "bin/")
    rows = re.findall(r'id="binned-\d+">(.*?)</li>', referee.get("/").text, re.DOTALL)
    shown = {" ".join(re.sub(r"<[^>]+>", " ", row).split()) for row in rows}
    assert len(shown) == 3
    [mongoose] = [row for row in shown if "Mongoose" in row]
    assert "001-1105 00:00 · played 0 minutes ago" in mongoose
    assert "Far Horizon: In jump 1" in mongoose
    dialog = words(referee.get(f"/bin/{played.campaign.pk}/delete/"))
    assert f"No. {played.campaign.pk} · Mongoose" in dialog


def test_an_empty_install_shows_what_the_product_looks_like(owner, referee):
    def pictures():
        return re.findall(r'<img src="[^"]*/images/(.*?)"', referee.get("/").text)

    assert pictures() == ["dashboard.png", "table.png"]
    Table.start(owner)
    assert pictures() == []
