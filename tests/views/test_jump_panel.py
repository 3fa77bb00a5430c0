"""Dice typed on the board's rows, and how modifiers bear on them."""

import re

from campaigns.actions import campaigns, clock, crew, modifiers, scores
from campaigns.actions.context import NO_NOTE
from campaigns.actions.crew import Newcomer
from campaigns.models import Check
from tests.support import board
from tests.support.tables import bout, words


def box(table, name, purpose="jump.check"):
    return f"{table.person(name).uid}.{purpose}"


def judged(table, referee, typed):
    assert referee.post(table.url + "jump/typed/", typed).status_code == 204
    return referee.get(table.url, {"dice": "table"}).text


def boxes(page, table, name):
    return re.findall(rf'form="panel" name="{table.person(name).uid}\.([\w.]+)"', page)


def for_check(table, referee):
    return re.search(r'name="for_check" value="([^"]+)"', referee.get(table.url).text)[1]


def test_further_boxes_appear_only_for_a_failure_that_needs_them(table, referee):
    def further(total):
        page = judged(table, referee, {box(table, "Kiera"): total})
        return [name for name in boxes(page, table, "Kiera") if not name.endswith("check")]

    assert further("7") == []
    assert further("8") == ["jump.severity", "jump.duration", "jump.unit"]
    assert further("12") == []
    table.enter(hours=1, Kiera=bout(2, 5))
    assert further("8") == ["jump.duration", "jump.unit"]


def test_a_verdict_follows_the_modifier_and_a_typed_box_stays(table, referee):
    typed = {box(table, "Kiera"): "8", box(table, "Kiera", "jump.severity"): "3"}
    table.modify(everyone=1)
    page = judged(table, referee, typed)
    assert "passed severity" in board.rows(page)[table.person("Kiera").uid].text
    assert "Everyone: Jump sickness easier by 1 for the next check." in page


def test_a_passenger_with_typed_dice_keeps_a_row_while_folded(table, referee):
    table.add(Newcomer("Ansa", 7, "passenger"), Newcomer("Zeno", 7, "passenger"))
    page = judged(table, referee, {box(table, "Zeno"): "9"})
    assert boxes(page, table, "Zeno")
    assert not boxes(page, table, "Ansa")


def test_what_was_typed_lasts_until_its_check_is_made(table, referee):
    typed = {box(table, "Kiera"): "11", "note": "Sabotage", "for_check": for_check(table, referee)}
    table.do(clock.advance, 60)
    assert 'value="11"' in judged(table, referee, typed)
    table.enter()
    page = judged(table, referee, typed)
    assert 'value="11"' not in page
    assert 'value="Sabotage"' not in page


def test_an_impossible_total_is_refused_beside_its_box_with_the_rest_kept(table, referee):
    typed = {box(table, "Kiera"): "13", box(table, "Oskar"): "9", "destination": "Efate"}
    page = table.post(referee, "jump/", **typed).text
    assert f'id="{box(table, "Kiera")}.why" class="error">2D rolls 2 to 12, not 13.' in page
    assert f'name="{box(table, "Oskar")}" value="9"' in page
    assert 'value="Efate"' in page
    assert not Check.objects.exists()


def test_what_is_typed_for_someone_who_has_left_waits_in_view(table, referee):
    table.do(crew.move, [table.person("Kiera")], None)
    table.post(referee, "jump/", **{box(table, "Kiera"): "9"})
    assert "Dice are typed for Kiera." in words(referee.get(table.url))


def test_modifiers_for_everyone_and_for_one_add_up(table, referee):
    table.modify(everyone=-2, Kiera=1)
    table.modify("void", Kiera=15)
    hers = {"jump.check": "3+4", "jump.duration": "3+4", "void.check": "00"}
    table.post(referee, "jump/", **{box(table, "Kiera", name): hers[name] for name in hers})
    page = words(referee.get(table.url, {"row": table.person("Kiera").uid}))
    assert "7 (+1) v END 7" in page
    assert "Entry 7 (harder by 1) against END 7, failed by 1" in page
    assert "Void check 100 (easier by 15) against 76, failed by 9" in page
    assert table.recorded("Oskar").easier("jump") == -2


def test_enter_in_a_box_rolls_nothing(table, referee):
    table.enter()
    head = table.campaign.head
    first_step = re.search(r'name="step" value="(\w+)"', judged(table, referee, {}))[1]
    page = table.post(referee, "jump/", step=first_step, **{box(table, "Kiera"): "11"})
    assert "failed by 4" in words(page)
    assert table.campaign.head == head


def test_the_panel_takes_a_total_for_each_of_2000_people(table, referee):
    table.do(crew.generate_passengers, table.ship(), 1998)
    typed = {f"{person.uid}.jump.check": "12" for person in table.state.people.values()}
    assert table.post(referee, "jump/", **typed).status_code == 302
    assert Check.objects.filter(level=6, track="jump").count() == 2000


def test_renumbering_the_jump_keeps_what_was_typed(table, referee):
    typed = {"note": "Misjump", "for_check": for_check(table, referee)}
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", 181)
    assert 'value="Misjump"' in judged(table, referee, typed)


def test_a_void_target_is_never_below_nothing(table, referee):
    table.do(scores.adjust, table.person("Kiera"), 10, NO_NOTE)
    table.do(modifiers.change, [modifiers.NewModifier(table.ship(), "void", -30)])
    row = board.rows(judged(table, referee, {}))[table.person("Kiera").uid].text
    assert re.findall(r"\S+ or less", row) == ["7 or less", "0 or less"]
