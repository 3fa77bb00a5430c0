"""Three whole evenings at the table, from first step to last."""

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.conftest import PHONE
from tests.browser.steps import act, ask, pass_time, press, result, row, type_dice
from tests.support.servers import Server

pytestmark = pytest.mark.browser


def test_a_mongoose_free_trader(laptop, devices, server):
    page = laptop
    steps.start_campaign(page, "Far Horizon", "Mongoose Traveller or Cepheus Engine")
    steps.paste_crew(page, "Kiera 787A76\nOskar, 9\nIlse Varga [98B7A6] Age 42\nYan, 6\nTobias, 8")
    ask(page, "Generate passengers", "Generate", {"How many": 8})
    passenger = page.locator(".crew tbody th a").nth(5).inner_text()
    ask(page, "Add a character", "Add", {"Name": "Lady Ashe", "END": 6, "Plot role": "Patron"})
    drax = {"Name": "Corvin Drax", "END": 8, "Plot role": "Antagonist"}
    disguise = {"Public name": "Mr Pell", "Public role": "wine merchant"}
    ask(page, "Add a character", "Add", {**drax, **disguise})
    dashboard = page.url

    page.get_by_role("link", name="Players").click()
    expect(page.get_by_text("Phones cannot reach Jumpsick")).to_be_visible()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="View as player").click()
    expect(popup.value.locator("li", has_text="Mr Pell")).to_have_text(
        "Mr Pell wine merchant Well Pin"
    )
    phone = devices(popup.value.url, PHONE)
    expect(page.get_by_role("heading", name="Phones connected: 1")).to_be_visible()
    popup.value.close()
    page.goto(dashboard)

    page.get_by_label("Hold results").check()
    type_dice(page, Kiera=(11, 3, 7, 4), Lady_Ashe=12, Oskar=(11, 3, 9, 5))
    press(page, "Execute jump")
    expect(page.locator(".verdicts .badge").first).to_have_text("6")
    assert "In port" in phone.inner_text("main")
    press(page, "Reveal")
    expect(phone.locator(".people li", has_text="Kiera")).to_contain_text(
        "Major seizure 50 min left"
    )
    page.get_by_label("Hold results").uncheck()

    ask(page, "Override Lady Ashe’s jump", "No effect", {"Note": "She has a briefing to give"})
    expect(page.locator("#results")).to_contain_text("Lady Ashe No effect referee’s ruling")
    expect(row(page, "Lady Ashe")).not_to_contain_text("Unconscious")

    others = page.locator(".verdicts li").filter(has_not_text="Kiera").locator(".badge, .working")
    before = others.all_inner_texts()
    ask(page, "Correct Kiera", "Judge it again", {"END": "A"})
    expect(result(page, "Kiera")).to_contain_text("typed 11 against END 10, failed by 1")
    assert others.all_inner_texts() == before

    press(page, "+1h")
    expect(page.locator(".banner", has_text="Recovered")).to_contain_text("Kiera")
    expect(result(page, "Kiera")).to_contain_text("Minor seizure for 50 min")

    act(page, "Oskar", "Treat: 4", "Treat", {"Time left": "30 min", "Note": "Yan’s shot"})
    expect(row(page, "Oskar")).to_contain_text("Vomiting, 30 min left")

    poison = {"Severity": "4 Vomiting", "For": "9 h", "Note": "Poisoned"}
    act(page, passenger, "Impose a bout", "Impose", poison)
    expect(phone.locator(".people li", has_text=passenger)).to_contain_text("Vomiting")
    assert "Poisoned" not in phone.content()

    press(page, "+1d")
    press(page, "+1d")
    press(page, "Undo +1 d")
    expect(page.locator(".clock")).to_contain_text("002-1105 01:00")

    ask(page, "Change exit or destination", "Save", {"It takes": 171})
    pass_time(page, "30 d")
    expect(page.locator(".clock")).to_contain_text("008-1105 03:00")
    expect(page.locator("#page")).to_contain_text("The clock has stopped")
    type_dice(page, Oskar=(10, 2, 8, 6), Lady_Ashe=12)
    press(page, "Exit jump")

    ask(page, "Move people", "Move", {"All passengers": True})
    page.get_by_role("link", name="Ashore 10").click()
    expect(row(page, "Lady Ashe")).to_contain_text("Unconscious, 100 h left")
    act(page, "Corvin Drax", "Move", "Move")
    page.get_by_role("link", name="Aboard 6").click()

    type_dice(page, Oskar=(11, 1, 7, 5))
    press(page, "Execute jump")
    expect(result(page, "Oskar")).to_contain_text("Was 2, now 3")
    stopped = page.inner_text("main")

    for copy, secret in (("referee", True), ("players", False)):
        page.goto(dashboard + "log/")
        page.get_by_role("button", name=f"Print {copy}’").click()
        page.wait_for_selector(".paper")
        for size in ("A4", "Letter"):
            paper = steps.printed(page, size)
            text = " ".join(paper)
            assert len(paper) <= 2
            assert f"Page {len(paper)} of {len(paper)}" in paper[-1]
            assert ["Drax" in text, "Poisoned" in text, "Mr Pell" in text] == [secret, secret, True]
            assert "Where we stopped: 008-1105 03:00" in text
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
        {"Name": "Unit Nine", "C3": 12, "Does not check": "robot"},
        {"Name": "Sayle", "C3": 8, "Does not check": "low berth"},
        {"Name": "Perrin", "C3": 5, "Does not check": "low berth"},
        {"Name": "Tik", "C3": 4, "Dice": 1, "Personal DM": 0},
    ]
    for values in crew:
        ask(page, "Add a character", "Add", values)
    expect(page.locator("#page")).to_contain_text("Startling odds: Tik")
    expect(row(page, "Tik")).to_contain_text("100-hour coma on one check in 6")

    press(page, "Roll personal DMs")
    expect(row(page, "Anneke")).to_contain_text("DM")
    expect(page.get_by_role("button", name="Roll personal DMs")).to_have_count(0)
    expect(page.locator(".crew .badge")).to_have_count(0)

    type_dice(page, Anneke=2, Brandt=12, Hoolu=(12, 4, 6, 6), Tik=(5, 1, 6, 6))
    press(page, "Execute jump")
    expect(page.locator("#results h2")).to_contain_text("3 of 4 sick")
    expect(result(page, "Hoolu")).to_contain_text("12 against C3 11, failed by 1")
    act(page, "Hoolu", "Treat", "Treat", {"Symptom": "Shedding plates"})
    expect(result(page, "Hoolu")).to_contain_text("Shedding plates")

    def adjust(hours, **dice):
        pass_time(page, f"{hours} h")
        type_dice(page, **{"Anneke": 2, "Brandt": 5, "Hoolu": 9, "Tik": 3, **dice})
        press(page, "Adjustment")

    adjust(6, Tik=(5, 1, 6, 6))
    expect(result(page, "Tik")).to_contain_text("Was 2, now 3, new duration")
    adjust(3, Brandt=(9, 1, 4, 2))
    expect(result(page, "Brandt")).to_contain_text("Unconscious for 20 s")
    expect(result(page, "Brandt")).to_contain_text("so failing ends this bout sooner")
    adjust(5, Tik=1)
    expect(result(page, "Tik")).to_contain_text("Cured")

    before = page.inner_text("#results")
    steps.set_rules(page, {"A failure never shortens": True})
    assert page.inner_text("#results") == before

    act(page, "Sayle", "Check again", "Check from now on")
    ask(page, "Change exit or destination", "Save", {"It takes": 190, "To": "Deep space"})
    type_dice(page, Brandt=(5, 1, 3, 3))
    steps.fill(page, {"Everyone: jump harder by": 2, "Reason or note": "Misjump"})
    press(page, "Exit jump")
    expect(result(page, "Brandt")).to_contain_text(
        "typed 5 (harder by 2) against C3 6, failed by 1"
    )
    expect(page.locator("#results h2")).to_contain_text("of 5 sick")
    expect(page.locator(".bridge")).to_contain_text("at Deep space")

    page.get_by_role("link", name="The whole voyage").click()
    page.get_by_label("Who was awake at hour").fill("10")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".roll-call")).to_have_text(
        "Out of action: Tik. Impaired: Hoolu. Fit for duty: Anneke and Brandt. "
        "Not checking: Unit Nine, Sayle and Perrin."
    )
    expect(page.locator(".wide text", has_text="6 · 20 s")).to_be_visible()


def test_star_frontiers_after_180_jumps_on_paper(laptop, devices, tmp_path):
    page = laptop
    steps.start_campaign(page, "Gullwind", "Star Frontiers")
    steps.paste_crew(page, "Name\tSTA\tVoid score\nRusk\t50\t62\nZikrik\t40\t38")
    ask(page, "Edit this ship", "Save", {"Number of its first jump": 181})
    ask(page, "Add a character", "Add", {"Name": "Marra", "STA": 55})
    ask(page, "Add a character", "Add", {"Name": "Jessop", "STA": 45, "Kind": "Crew"})
    expect(row(page, "Marra")).to_contain_text("75")
    expect(row(page, "Jessop")).to_contain_text("untested")
    in_port = page.locator(".bridge .ship, .clock, #panel, #crew").all_inner_texts()

    def first_leg():
        page.get_by_label("To", exact=True).fill("Cassidine")
        steps.fill(page.locator("#panel"), {"From": "Prenglar", "Takes": "7 d"})
        type_dice(page, "void", Rusk=(78, 17, 4), Zikrik="00")
        press(page, "Execute jump")

    first_leg()
    expect(result(page, "Rusk")).to_contain_text("Void −17% for 4 h to skills and abilities")
    expect(result(page, "Rusk")).to_contain_text("78 against 62, failed by 16. Score 62 → 61")
    expect(result(page, "Zikrik")).to_contain_text("typed 100")
    expect(row(page, "Jessop")).not_to_contain_text("untested")
    press(page, "Undo Void jump 181")
    assert page.locator(".bridge .ship, .clock, #panel, #crew").all_inner_texts() == in_port
    first_leg()
    for port in ("Triad", "Outer Reach"):
        page.get_by_label("To", exact=True).fill(port)
        type_dice(page, "void", Rusk=1, Zikrik=1)
        press(page, "Execute jump")
    expect(page.locator(".bridge")).to_contain_text("at Outer Reach, after jump 183")
    expect(page.locator(".clock")).to_contain_text("FY 61.022")

    ask(page, "Add a ship", "Add", {"Name": "Little Tern"})
    score = row(page, "Marra").locator(".void-score strong").inner_text()
    ask(page, "Move people", "Move", {"Marra": True, "Jessop": True, "Aboard Little Tern": True})
    page.get_by_role("link", name="Little Tern").click()
    expect(row(page, "Marra").locator(".void-score strong")).to_have_text(score)
    page.get_by_role("link", name="Gullwind").click()

    type_dice(page, "void", Rusk=70, Zikrik=90)
    steps.fill(page, {"Rusk: void easier by": 15, "Reason or note": "A drug"})
    press(page, "Execute jump")
    expect(page.locator("#results h2")).to_contain_text("1 of 2 sick")
    act(page, "Zikrik", "Adjust the Void score", "Adjust", {"Score": "+5", "Reason": "Clinic"})
    dashboard = page.url
    row(page, "Zikrik").get_by_role("link", name="Zikrik", exact=True).click()
    expect(page.locator("#score .mark.treated")).to_have_count(1)
    expect(page.locator("#score tbody tr")).to_have_text(
        [
            "before 181 Starting score, typed +38 38",
            "181 Failed the check −1 37",
            "184 Failed the check: A drug −1 36",
            "before 185 Adjusted: Clinic +5 41",
        ]
    )

    page.goto(dashboard)
    row(page, "Rusk").get_by_role("link", name="Rusk", exact=True).click()
    expect(page.get_by_text("Probably under 50 in 27 jumps")).to_be_visible()
    page.get_by_role("link", name="Act…").click()
    page.get_by_role("link", name="archive").click()
    steps.answer(page, "Move", {"The archive": True})
    page.get_by_role("link", name="Print career").click()
    page.wait_for_selector(".paper")
    assert "The career of Rusk: Player character, archived" in steps.printed(page)[0].replace(
        " :", ":"
    )

    def print_three_jumps(device):
        device.get_by_role("link", name="Log and print").click()
        steps.fill(device, {"From jump": 181, "To jump": 183})
        device.get_by_role("button", name="Print referee’s copy").click()
        device.wait_for_selector(".paper")
        return " ".join(steps.printed(device))

    page.goto(dashboard)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the campaign").click()
    paper = print_three_jumps(page)
    assert [f"jump {n} through" in paper for n in (181, 182, 183, 184)] == [True] * 3 + [False]
    assert "Cassidine → Triad" in paper
    with Server(tmp_path / "other laptop") as other:
        second = devices(other.start().signin_link)
        second.get_by_label("Campaign file").set_input_files(download.value.path())
        second.get_by_role("button", name="Restore").click()
        assert print_three_jumps(second) == paper
