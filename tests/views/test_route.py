"""Reading a route, showing it as it is understood, and printing it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.actions import jumps, routes
from campaigns.actions.jumps import Course
from campaigns.forms.route_text import UnclearRoute, read_route, write_route
from campaigns.state.routes import names_ahead
from campaigns.text_input import one_line
from rules.calendars import HOUR
from tests.support.forms import OpenForm
from tests.support.tables import words

MAP_COPY = (
    "\r\n4 parsecs -- 2 jumps\r\n\r\n* Harl (Far Reach 0102)\r\n\r\n    Jump 3 to\r\n\r\n"
    "* Imbe (Far Reach 0402)\r\n\r\n    Jump 1 to\r\n\r\n* Tolan (Far Reach 0502)\r\n"
)


@pytest.mark.parametrize(
    "typed",
    [
        MAP_COPY,
        "Harl, Imbe, and Tolan.",
        "Harl->Imbe => Tolan",
        "Harl -J2-> Imbe > J1 > Tolan",
        "Harl - Imbe – Tolan",
        "Harl—Imbe—Tolan",
        "Harl\tImbe\tTolan",
        "From Harl to Imbe, then Tolan",
        "Harl to Imbe\nImbe to Tolan",
        "**Our way out:** Harl → Imbe → Tolan",
        "Ports:\n1) Harl\n2) Imbe\n3) Tolan",
        "## Spring\n- [x] _Harl_\n- [ ] [Imbe](https://example.com/imbe)\n- [ ] `Tolan`",
        "Route\n- Harl\n- Imbe\n- Tolan",
        "**Spinward run**\n1. Harl\n2. Imbe\n3. Tolan",
        "Spinward Main: Harl, Imbe,\nTolan",
        "Week 1: Harl\nWeek 3: Imbe\nWeek 5: Tolan",
        "**Harl** (0102) → **Imbe** (0402, fuel - (maybe)) → Tolan [A788899-C]",
    ],
)
def test_a_route_as_people_write_it(typed):
    assert read_route(typed).ports == ["Harl", "Imbe", "Tolan"]


@pytest.mark.parametrize("between", [", ", " - ", " to ", " -> ", "\n"])
def test_names_survive(between):
    names = ["567-908", "St. George", "Dixon’s Star", "Tau-Ceti", "Toronto", "Port of Ys", "Io Jr."]
    assert read_route(between.join(names)).ports == names
    assert write_route(names) == ", ".join(names)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Farr\tC\t0402\tImbe\tC433567-8\t\tNi Po", "row of a table"),
        ("| Port | Fuel |\n|---|---|\n| Imbe | yes |", "row of a table"),
        ("1. Harl - Refuel\n2. Imbe", "more than one way"),
        ("- Harl\n  - meet the patron\n- Imbe", "a remark or a port"),
        ("Harl: refuel, buy cargo\nImbe", "may not be one port"),
        ("Harl - refuel", "more than one way"),
        ("Gate to Heaven, Imbe", "more than one way"),
        ("We go to Imbe", "more than one way"),
        ("Harl: refuel\nImbe", "may not be one port"),
        ("Harl, Imbe or Tolan", "may not be one port"),
        ("Harl-Imbe-Tolan", "may not be one port"),
        ("Harl/Imbe/Tolan", "may not be one port"),
        ("Harl → Imbe → Return", "may not be one port"),
        (" 1  Harl     0102   J-1\n 2  Imbe     0402   J-2", "row of a table"),
        ("Harl, 0102", "may be a hex"),
        ("## Harl\n## Imbe", "heading or a port"),
        ("Harl (fuel, Imbe", "bracket"),
        ("Route:", "No port"),
        ("Harl\x01", "control characters"),
    ],
)
def test_what_is_unclear_is_refused(typed, reason):
    with pytest.raises(UnclearRoute, match=reason):
        read_route(typed)


PIECES = [*'"“”()[],:*#-–>|._ 1', "Harl", "fuel", " to ", "then", "and ", "Jump 2", "from "]
NAMES = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).map(one_line).filter(bool)


@given(st.lists(NAMES, max_size=4))
def test_any_route_reads_back_as_it_is_written(names):
    assert read_route(write_route(names)).ports == names


def preview(table, referee, typed):
    return words(referee.get(table.url + "route/preview/", {"ports": typed}))


def dates(table, *hours):
    return [table.state.rules.date(table.state.clock + each * HOUR) for each in hours]


def test_the_preview_shows_what_saving_does(table, referee):
    table.do(jumps.execute_and_arrive, table.ship(), Course(destination="Harl"))
    imbe, tolan = dates(table, 168, 3 * 168)
    shown = preview(table, referee, MAP_COPY)
    assert f"at Harl already. Imbe {imbe} Tolan {tolan} Jumping now, with 7 days" in shown
    assert "Left out: 4 parsecs -- 2 jumps" in shown
    assert names_ahead(table.state, table.ship()) == []
    OpenForm(referee, table.url + "route/").send(ports=MAP_COPY)
    assert names_ahead(table.state, table.ship()) == ["Imbe", "Tolan"]
    assert f"Imbe {imbe} Tolan {tolan}" in words(referee.get(table.url + "route/"))
    assert "may not be one port" in preview(table, referee, "Imbe or Tolan")


def test_dates_follow_the_jump_under_way_and_the_last_port_call(table, referee):
    OpenForm(referee, table.url + "port/").send(days=2)
    table.do(jumps.execute, table.ship(), Course(destination="Imbe", seconds=100 * HOUR))
    [tolan] = dates(table, 100 + 48 + 168)
    assert f"bound for Imbe already. Tolan {tolan} After this jump" in preview(
        table, referee, "Imbe, Tolan"
    )


def test_rolled_lengths_give_rough_dates(table, referee, monkeypatch):
    monkeypatch.setattr(type(table.state.rules), "rolls_length", True)
    assert f"Imbe about {dates(table, 169)[0]}" in preview(table, referee, "Harl, Imbe")


def test_saving_the_dialog_unchanged_keeps_odd_names(table, referee):
    names = ["Gate to Heaven", "Imbe (High Port)", "0102", "Tolan"]
    table.do(routes.plan, table.ship(), names)
    form = OpenForm(referee, table.url + "route/")
    form.send(ports=form.values["ports"] + ", Ys")
    assert names_ahead(table.state, table.ship()) == [*names, "Ys"]


def test_only_the_referees_printout_lists_the_ports_ahead(table, referee, client):
    table.do(routes.plan, table.ship(), ["Imbe", "Tolan"])
    mine = words(referee.get(table.url + "log/print/?copy=referee"))
    assert "Ports ahead: Imbe → Tolan" in mine.split("Where we stopped")[1]
    for page in (
        referee.get(table.url + "log/print/?copy=players"),
        client.get(table.link + "log/print/?copy=referee"),
    ):
        assert "Where we stopped" in page.text
        assert "Tolan" not in page.text


def test_an_evenly_indented_list_is_saved(table, referee):
    OpenForm(referee, table.url + "route/").send(ports="  1. Harl\r\n  2. Imbe")
    assert names_ahead(table.state, table.ship()) == ["Imbe"]
    assert table.ship().port == "Harl"
