"""Three whole evenings at the table, from first step to last."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import act, expect_words, news, open_row, pass_time, press, row, type_dice
from tests.support import lines
from tests.support.chromium import PHONE
from tests.support.servers import Server

pytestmark = [pytest.mark.browser, pytest.mark.core]


def test_a_mongoose_free_trader(laptop, devices, server):
    page = laptop
    steps.start_campaign(page, "Far Horizon", steps.MONGOOSE)
    steps.paste_crew(page, "Kiera 787A76\nOskar, 9\nIlse Varga [98B7A6] Age 42\nYan, 6\nTobias, 8")
    steps.generate_passengers(page, 8)
    passenger = steps.show_passengers(page)[0]
    steps.show_passengers(page, False)
    steps.add_character(page, {"Name": "Lady Ashe", "END": 6, "Plot role": "Patron"})
    drax = {"Name": "Corvin Drax", "END": 8, "Plot role": "Antagonist"}
    disguise = {"Public name": "Mr Pell", "Public role": "wine merchant"}
    steps.add_character(page, {**drax, **disguise})
    dashboard = page.url

    steps.go_to(page, "Players")
    expect(page.get_by_text("Phones cannot reach Jumpsick")).to_be_visible()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="View as player").click()
    steps.show_passengers_on_phone(popup.value)
    expect(steps.phone_row(popup.value, "Mr Pell")).to_have_text("Mr Pell wine merchant Fit")
    phone = devices(popup.value.url, PHONE)
    card = steps.play_as(phone, "Kiera")
    popup.value.close()
    steps.expect_phones_connected(page, 1)
    page.goto(dashboard)

    steps.press_option(page, "Keep results from players until I reveal them")
    type_dice(page, Kiera=(11, 3, 7, 4), Lady_Ashe=12, Oskar=(11, 3, 9, 5))
    # What follows needs these people free of any other sickness. The rest are rolled for.
    steps.show_passengers(page)
    type_dice(page, **{passenger: 2})
    type_dice(page, "void", Kiera=1, Oskar=1, **{passenger: 1})
    press(page, "Execute jump")
    expect_words(news(page), "Into jump", "Kiera")
    expect_words(row(page, "Kiera"), "Major seizure")
    expect(news(page)).not_to_contain_text("Lady Ashe")
    expect(steps.for_your_eyes(page)).to_contain_text("Lady Ashe: Unconscious")
    phone.reload()
    expect(phone.locator(".whereabouts")).to_contain_text("In port")
    expect(card).to_contain_text("No symptoms")
    press(page, "Reveal")
    expect_words(card, "Major seizure", "50 min left")
    ruling = {"Jump sickness": "No effect", "Note": "She has a briefing to give"}
    steps.change_result(page, "Lady Ashe", ruling)
    expect(open_row(page, "Lady Ashe")).to_contain_text("overruled")
    expect(row(page, "Lady Ashe")).not_to_contain_text("Unconscious")

    steps.show_passengers(page)
    others = page.locator("#board .cells").filter(has_not_text="Kiera")
    before = others.all_inner_texts()
    assert len(before) == 14
    steps.change_result(page, "Kiera", {"END": "A"})
    expect(open_row(page, "Kiera")).to_contain_text("11 against END 10, failed by 1")
    assert others.all_inner_texts() == before

    press(page, "+1h")
    expect(news(page)).to_contain_text("Kiera")
    expect_words(row(page, "Kiera"), "had a minor seizure", "for 50 min", "failed by 1")

    act(page, "Oskar", "Treat", "Treat", {"Time left": "30 min", "Note": "Yan’s shot"})
    expect_words(row(page, "Oskar"), "Vomiting", "30 min left")
    expect(steps.for_your_eyes(page)).to_contain_text("Yan’s shot")

    poison = {"Severity": "4 Vomiting", "For": "9 h", "Note": "Poisoned"}
    act(page, passenger, "Impose a bout", "Impose", poison)
    expect(steps.phone_row(phone, passenger)).to_contain_text("Vomiting")
    assert "Poisoned" not in phone.content()

    press(page, "+1d")
    press(page, "+1d")
    press(page, "Undo +1 d")
    expect(page.locator(".clock")).to_contain_text("002-1105 01:00")

    steps.change_jump(page, 171)
    pass_time(page, "30 d")
    expect(page.locator(".clock")).to_contain_text("008-1105 03:00")
    expect(page.locator(".ship-header")).to_contain_text("exit due now")
    type_dice(page, Oskar=(10, 2, 8, 6), Lady_Ashe=12)
    press(page, "Exit jump")

    ashe = steps.address_of(page, "Lady Ashe")
    pell = steps.address_of(page, "Corvin Drax")
    steps.move_people(page, [*steps.show_passengers(page), "Lady Ashe", "Corvin Drax"], "Ashore")
    expect(page.locator("#board .person")).to_have_count(5)
    page.goto(ashe)
    expect_words(page.locator(".character-band"), "shore", "Unconscious", "100 h left")
    page.goto(pell)
    steps.act_from_their_page(page, "Move", "Move")
    page.goto(dashboard)
    expect(page.locator("#board .person")).to_have_count(6)

    type_dice(page, Oskar=(11, None, 7, 5))
    press(page, "Execute jump")
    expect_words(news(page), "Oskar")
    expect_words(row(page, "Oskar"), "Minor seizure")
    stopped = page.inner_text("main")
    expect(open_row(page, "Oskar")).to_contain_text("already ill: level 2 → 3")

    for copy, secret in (("Referee’s copy", True), ("Players’ copy", False)):
        page.goto(dashboard)
        steps.go_to(page, "Log")
        steps.open_printout(page, copy)
        for size in ("A4", "Letter"):
            paper = steps.printed(page, size)
            text = " ".join(paper)
            assert len(paper) <= 2
            assert f"Page {len(paper)} of {len(paper)}" in paper[-1]
            assert ["Drax" in text, "Poisoned" in text] == [secret, secret]
            # To the players, Mr Pell is a passenger like any other, and passengers are counted.
            assert ("Passengers (1)" in text) != secret
            assert "Where we stopped 008-1105 03:00" in text
    devices.tolerated.append("net::ERR")
    server.interrupt()
    server.start()
    page.goto(dashboard)
    assert page.inner_text("main") == stopped


def test_a_mixed_traveller5_crew(laptop, devices):
    page = laptop
    steps.start_campaign(page, "Patient Heron", "Traveller5", "Jump sickness")
    steps.set_rules(page, {"Personal DMs": True})
    crew = [
        {"Name": "Anneke", "C3": 7},
        {"Name": "Brandt", "C3": 6, "Personal DM": 0},
        {"Name": "Hoolu", "C3": 11, "Dice": 3, "Personal DM": 0},
        {"Name": "Unit Nine", "C3": 12, "Never rolls for sickness": "robot"},
        {"Name": "Sayle", "C3": 8, "Never rolls for sickness": "low berth"},
        {"Name": "Perrin", "C3": 5, "Never rolls for sickness": "low berth"},
        {"Name": "Tik", "C3": 4, "Dice": 1, "Personal DM": 0},
    ]
    for values in crew:
        steps.add_character(page, values)
    expect(row(page, "Tik")).to_contain_text("100-hour coma on one check in 6")

    press(page, "Roll personal DMs")
    steps.open_their_page(page, "Anneke")
    expect(page.locator("main")).to_contain_text("personal DM", ignore_case=True)
    steps.go_to(page, "Dashboard")
    expect(page.get_by_role("button", name="Roll personal DMs")).to_have_count(0)
    expect(page.locator(".tally")).to_have_text("4 fit 2 in low berths 1 not checking")

    type_dice(page, Anneke=2, Brandt=12, Hoolu=(12, 4, 6, 6), Tik=(5, 1, 6, 6))
    press(page, "Execute jump")
    expect(page.locator("#board .rolls .failed")).to_have_count(3)
    expect(open_row(page, "Hoolu")).to_contain_text("12 against C3 11, failed by 1")
    act(page, "Hoolu", "Treat", "Treat", {"Symptom": "Shedding plates"})
    expect(row(page, "Hoolu")).to_contain_text("Shedding plates")

    def adjust(hours, **dice):
        pass_time(page, f"{hours} h")
        type_dice(page, **{"Anneke": 2, "Brandt": 5, "Hoolu": 9, "Tik": 3, **dice})
        press(page, "Mid-jump check")

    adjust(6, Tik=(5, 1, 6, 6))
    expect(open_row(page, "Tik")).to_contain_text("already ill: level 2 → 3")
    adjust(3, Brandt=(9, 1, 4, 2))
    expect_words(row(page, "Brandt"), "Unconscious", "20 s left")
    expect(steps.for_your_eyes(page)).to_contain_text("that were left. It is 20 s long.")
    expect_words(open_row(page, "Brandt"), "4 − 2 = 2", "2 → 2 × 10 s", "Ends sooner")
    adjust(5, Tik=1)
    expect(news(page)).to_contain_text(re.compile(lines.turn("cured", "Tik")))
    expect_words(row(page, "Tik"), "Cured had a minor seizure", "1, critical")

    before = page.inner_text("#board")
    steps.set_rules(page, {"A failure never shortens": True})
    assert page.inner_text("#board") == before

    page.get_by_role("link", name="Sitting out").click()
    act(page, "Sayle", "Start checking again", "Check from now on")
    steps.change_jump(page, 190, "Deep space")
    type_dice(page, Brandt=5)
    steps.modify(page, "Everyone", "Jump sickness", "harder", 2)
    steps.fill(page, {"Reason or note": "Misjump"})
    type_dice(page, Brandt=(5, 1, 3, 3))
    press(page, "Exit jump")
    expect(open_row(page, "Brandt")).to_contain_text("5 (harder by 2) against C3 6, failed by 1")
    expect(open_row(page, "Sayle")).to_contain_text("Exit")
    expect(row(page, "Perrin").locator(".rolls")).to_be_empty()
    expect(page.locator(".ship-header")).to_contain_text("At Deep space")

    steps.open_voyage(page, hour=10)
    answer = page.locator("#at-that-hour")
    expect_words(answer, "At hour 10.", "Minor seizure: Tik.", "Shedding plates: Hoolu.", "Sayle")
    expect(answer).not_to_contain_text(re.compile("Anneke|Brandt"))
    shortest = page.locator(
        ".lane-line", has_text="Unconscious, for 20 s, starting at hour 9"
    ).locator("i")
    assert shortest.bounding_box()["width"] >= 6


def test_star_frontiers_after_180_jumps_on_paper(laptop, devices, tmp_path, migrated):
    page = laptop
    steps.start_campaign(page, "Gullwind", "Star Frontiers")
    steps.paste_crew(page, "Name\tSTA\tVoid score\nRusk\t50\t62\nZikrik\t40\t38")
    steps.ask_of_ship(page, "Edit Gullwind’s name", "Save", {"Number of its first jump": 181})
    steps.add_character(page, {"Name": "Marra", "STA": 55})
    steps.add_character(page, {"Name": "Jessop", "STA": 45, "Kind": "Crew"})
    expect(row(page, "Marra")).to_contain_text("75")
    expect(row(page, "Jessop")).to_contain_text("untested")
    steps.show_options(page, False)
    in_port = page.locator(".ship-header .ship, .clock, #panel, #board").all_inner_texts()

    def first_leg():
        page.get_by_label("To", exact=True).fill("Cassidine")
        steps.fill(page.locator("#panel"), {"From": "Prenglar", "Length": "7 d"})
        type_dice(page, "void", Rusk=(78, 17, 4), Zikrik="00")
        press(page, "Execute jump")

    first_leg()
    expect_words(row(page, "Rusk"), "−17% to skills and abilities", "4 h left", "Void score 61 ▼1")
    expect(open_row(page, "Rusk")).to_contain_text("78 against 62, failed by 16")
    expect(open_row(page, "Zikrik")).to_contain_text("100 against")
    expect(row(page, "Jessop")).not_to_contain_text("untested")
    steps.close_row(page, "Zikrik")
    press(page, "Undo Void jump 181")
    # What was typed for it comes back too.
    expect(steps.die_box(page, "Rusk", "Void check")).to_have_value("78")
    page.get_by_role("button", name="Clear them").click()
    expect(page.locator("#typed-dice")).to_have_count(0)
    steps.choose_dice(page, "App rolls")
    steps.fill(page.locator("#panel"), {"From": "", "Length": "", "To": ""})
    steps.show_options(page, False)
    expect(page.locator("#panel .in-force")).to_have_count(0)
    assert page.locator(".ship-header .ship, .clock, #panel, #board").all_inner_texts() == in_port
    first_leg()
    for port in ("Triad", "Outer Reach"):
        page.get_by_label("To", exact=True).fill(port)
        type_dice(page, "void", Rusk=1, Zikrik=1)
        press(page, "Execute jump")
    expect(page.locator(".ship-header")).to_contain_text("At Outer Reach, after jump 183")
    expect(page.locator(".clock")).to_contain_text("FY 61.022")

    steps.add_ship(page, "Little Tern")
    score = row(page, "Marra").locator(".void-score strong").inner_text()
    steps.move_people(page, ["Marra", "Jessop"], "Little Tern")
    steps.go_to_ship(page, "Little Tern")
    expect(row(page, "Marra").locator(".void-score strong")).to_have_text(score)
    steps.go_to_ship(page, "Gullwind")

    type_dice(page, "void", Rusk=70, Zikrik=90)
    steps.modify(page, "Rusk", "Void sickness", "easier", 15)
    steps.fill(page, {"Reason or note": "A drug"})
    press(page, "Execute jump")
    expect(news(page)).to_contain_text(re.compile(lines.symptom("void", "Zikrik")))
    expect_words(open_row(page, "Rusk"), "70 (easier by 15)", "passed")
    act(page, "Zikrik", "Adjust the Void score", "Adjust", {"Score": "+5", "Reason": "Clinic"})
    dashboard = page.url
    steps.open_their_page(page, "Zikrik")
    expect(page.get_by_role("list", name="Adjustments")).to_have_text("1 +5 Clinic")
    opened = page.locator("#opened")
    expect_words(opened, "A drug", "90 against 37", "−1 → 36", "Clinic", "+5 → 41")
    page.get_by_role("link", name="jump 181").click()
    expect_words(opened, "Starting score", "38", "100 against 38", "−1 → 37")
    expect_words(page.locator("#account"), "Why 41?", "Started at 38", "−2", "+5", "41 today")

    page.goto(dashboard)
    steps.open_their_page(page, "Rusk")
    expect(page.get_by_text("Probably under 50 in 27 jumps")).to_be_visible()
    steps.act_from_their_page(page, "Move", "Move", {"The archive": True})
    page.get_by_role("link", name="Print career").click()
    page.wait_for_selector(".paper")
    career = steps.printed(page)[0]
    assert "The career of Rusk" in career
    assert "Player character · Archived" in career

    def print_three_jumps(device):
        steps.go_to(device, "Log")
        steps.filter_log(device, {"From jump": 181, "To jump": 183})
        steps.open_printout(device, "Referee’s copy")
        return " ".join(steps.printed(device))

    page.goto(dashboard)
    campaign_file = steps.download_campaign(page)
    page.goto(dashboard)
    paper = print_three_jumps(page)
    assert re.findall(r"jump (\d+) ·", paper) == ["181", "182", "183"]
    assert "Cassidine → Triad" in paper
    with Server(tmp_path / "other laptop", copy_of=migrated) as other:
        second = devices(other.start().signin_link)
        steps.restore_campaign(second, campaign_file)
        assert print_three_jumps(second) == paper
