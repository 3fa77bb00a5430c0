import pytest

from campaigns.roster import Recruit, read_file, read_text
from tests.roster.files import people, refusal

CREW = [("Núñez", 9), ("Zoë Varga", 11)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_table_however_it_was_saved(encoding, separator, newline):
    text = "Age,NAME,end\n34,Núñez,9\n\n,,\n42,Zoë Varga,B\n"
    data = text.replace(",", separator).replace("\n", newline).encode(encoding)
    reading = read_file("crew.csv", data)
    assert (people(reading), reading.problems) == (CREW, [])


@pytest.mark.parametrize(
    "heading", ["END", "Endurance (END)", "C3", "Con", "constitution", "HT", "Health", "STA score"]
)
def test_the_stat_under_any_editions_label(heading):
    assert people(read_text(f"Character name,{heading},END DM\nOskar,9,1")) == [("Oskar", 9)]


@pytest.mark.parametrize(
    ("text", "recruit"),
    [
        (
            "Name,C3,Kind,Station,Dice,Personal DM,Void score\nHrrl,11,NPC,Gunner,3D,−1,62%",
            Recruit("Hrrl", 11, "crew", "Gunner", {"dice_count": 3, "dm": -1, "void_score": 62}),
        ),
        ("Name,END,DM,Kind\nOskar,9,-", Recruit("Oskar", 9)),
        ("Name,END,Type,Role\nOskar,9,Human,Cook", Recruit("Oskar", 9, None, "Cook")),
        ("Name,END,Type\nOskar,9,Player character", Recruit("Oskar", 9, "pc")),
        ("First name,Last name,UPP\nIlse,Varga,98B7A6", Recruit("Ilse Varga", 11)),
        ("Name,STR,DM,END,DM\nOskar,7,0,9,1", Recruit("Oskar", 9)),
        ("Name,END,Personal DM\nOskar,9,1", Recruit("Oskar", 9, extras={"dm": 1})),
        ("Rank,Marine,UPP\nCpl,Hask,787A76", Recruit("Hask", 7)),
        ("Passenger,END\nAshe,5", Recruit("Ashe", 5, "passenger")),
        ("| Name | END |\n|---|--:|\n| **Odo** | 9 |", Recruit("Odo", 9)),
        ("Name,STR/STA\nYan,45/50", Recruit("Yan", 50)),
        ("Name,END,UPP\nKiera,,787A76", Recruit("Kiera", 7)),
        ('"Name";"END";"Notes, if any, here"\n"Oskar";"9";""', Recruit("Oskar", 9)),
        ("Name,END,Notes; if | any\nOskar,9,a;b", Recruit("Oskar", 9)),
        ("Name,END,Hidden\nOskar,9,TRUE", Recruit("Oskar", 9, extras={"hidden": True})),
        ("Name,END,Does not check\nOskar,9,No", Recruit("Oskar", 9, extras={"exempt": ""})),
        ("Name;END;Notes, if any, here\nOskar;9;", Recruit("Oskar", 9)),
    ],
)
def test_columns_are_found_by_their_headings(text, recruit):
    assert read_text(text).recruits == [recruit]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,END\nOskar,", "nothing under END"),
        ("Name,END\n,9", "no name"),
        ("Name,END\nSmith, J,9", "more cells than there are headings"),
        ("Name,END\nTotal,45", "a total"),
        ("Name,UPP\nKiera,7.87E+78", "format the column as text"),
        ("Name,UPP\nKiera,7", "not a UPP"),
        ("Name,END,Kind\nOskar,9,Robot", "not a kind"),
        ("Name,END,Dice\nOskar,9,9", "from 1 to 8"),
        ("Name,END,DM\nOskar,9,21", "from -20 to 20"),
        ("Name,END,Void\nOskar,9,0.62", "from 1 to 100"),
        ("Name,END,STA\nOskar,9,45", "END 9 and STA 45 give different stats"),
        ("Name,END,Hidden\nOskar,9,until Regina", "Write yes or no"),
        ("Name,END,Hidden\nOskar,9,?", "Write yes or no"),
        ("Name,END,Hidden,Hidden\nOskar,9,no,yes", "same heading"),
        ("Name,END,Details opened\nOskar,9,maybe", "Write yes or no"),
        ("Name,END,Plot role\nOskar,9,villain", "patron or antagonist"),
        ("Name,END,Public name\nOskar,9,\u200b", "only invisible characters"),
        ("Name,END,Public name\nOskar,9," + "x" * 81, "longer than 80"),
        ("Name,END,Private notes\nOskar,9," + "x" * 5001, "longer than 5,000"),
        ("Name,END,Void factor\nOskar,9,0", "from 1 to 100"),
        ("Name,END", "Nobody is listed"),
    ],
)
def test_a_doubtful_row_is_listed_and_not_guessed(text, reason):
    assert reason in refusal(read_text(text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,Age\nOskar,34", "holds the stat"),
        ("Callsign,Ship,END\nOskar,Tern,9", "holds the names"),
    ],
)
def test_numbers_under_other_headings_are_not_taken_for_stats(text, reason):
    reading = read_text(text)
    assert people(reading) == []
    assert [reason in problem.reason for problem in reading.problems] == [True, True]


def test_a_yes_in_an_unknown_column_gets_a_remark():
    kiera, lio = read_text("Name,END,Concealed\nKiera,7,no\nLio,5,Yes").recruits
    assert (kiera.warning, lio.warning) == ("", "“Concealed” says yes, but that column is ignored.")


def test_the_campaigns_label_picks_the_column_and_an_empty_cell_does_not_borrow():
    reading = read_text("Name,CON,Stamina\nOskar,12,n/a\nKiera,,30", "CON")
    assert people(reading) == [("Oskar", 12)]
    assert "nothing under CON" in reading.problems[0].reason


def test_titles_are_listed_and_a_second_table_has_its_own_headings():
    text = "Far Horizon, 14\nName,END\nOskar,9\nPassengers\nUPP,Name\n565AAC,Lady Ashe\n"
    reading = read_file("crew.csv", text.encode())
    assert people(reading) == [("Oskar", 9), ("Lady Ashe", 5)]
    assert [each.where for each in reading.problems] == ["crew.csv, line 1"]
    assert [each.kind for each in reading.recruits] == [None, "passenger"]


def test_an_unreadable_person_is_not_taken_for_headings_that_lack_the_secrets():
    reading = read_text("Name,END,Station,Hidden\nWho,7,Health,maybe\nVex,9,,yes")
    assert reading.recruits == [Recruit("Vex", 9, extras={"hidden": True})]
    assert "Write yes or no" in reading.problems[0].reason


def test_a_note_may_run_over_lines_but_a_stray_quotation_mark_swallows_nobody():
    reading = read_text('Name,END,Notes\nOskar,9,"cook\nand spy"\nKiera,7,"pilot\nYan,\nTam,8')
    assert people(reading) == [("Oskar", 9), ("Kiera", 7), ("Tam", 8)]
    assert [problem.where for problem in reading.problems] == ["line 5"]


@pytest.mark.parametrize("row", ["Con,,Crew,", "Tam,,Crew,Health"])
def test_a_person_with_no_stat_is_not_taken_for_headings(row):
    reading = read_text(f"Name,END,Kind,Station\n{row}\nOskar,9")
    assert people(reading) == [("Oskar", 9)]
    assert "nothing under END" in reading.problems[0].reason


@pytest.mark.parametrize("name", ["Иван", "K'kree 🚀", "田中"])
def test_utf_8_is_not_taken_for_a_windows_code_page(name):
    data = f"Name,END,Kind\r\n{name},9,PC\r\nOskar,7,Crew\r\n".encode()
    assert people(read_file("crew.csv", data)) == [(name, 9), ("Oskar", 7)]
