import datetime
import io

import pytest
from odf.opendocument import load
from odf.style import Style, TableProperties

from campaigns import limits
from campaigns.roster import read_file
from tests.roster.files import excel_workbook, ods, parts_of, people, refusal, saved, xlsx, zipped

ROWS = [["Name", "END"], ["Oskar", 9]]
TOO_BIG = "unpacks to more than 50 MB"


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_sheet_with_a_title_a_margin_and_upps_turned_into_numbers(save):
    rows = [["Far Horizon"], [None], [None, "Name", "UPP"], [None, "Kiera", "787A76"]]
    reading = read_file("crew", save([*rows, [None, "Oskar", 789976], [None, "Tam", 787e76]]))
    assert people(reading) == [("Kiera", 7), ("Oskar", 9)]
    title, mangled = reading.problems
    assert (title.where, mangled.where) == ("crew, sheet Crew, row 1", "crew, sheet Crew, row 6")
    assert "format the column as text" in mangled.reason


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_sheet_with_no_headings_is_read_like_pasted_cells(save):
    reading = read_file("crew", save([["Oskar", 9], ["Kiera 787A76"]]))
    assert people(reading) == [("Oskar", 9), ("Kiera", 7)]


def test_every_sheet_with_headings_is_read_and_the_others_are_listed():
    pax = [["Passenger", "UPP"], ["Lady Ashe", "565AAC"]]
    workbook = excel_workbook(Cargo=[["Grain", 40]], Crew=ROWS, Pax=pax, Old=ROWS, Empty=[])
    workbook["Old"].sheet_state = "hidden"
    reading = read_file("ship", saved(workbook))
    assert people(reading) == [("Oskar", 9), ("Lady Ashe", 5)]
    assert {each.where for each in reading.problems} == {"ship, sheet Cargo", "ship, sheet Old"}


@pytest.mark.parametrize("value", [datetime.date(2001, 9, 1), True, 9.5])
def test_a_cell_of_another_type_is_no_stat(value):
    assert "not a stat" in refusal(read_file("crew.xlsx", xlsx([ROWS[0], ["Oskar", value]])))


def test_a_far_away_cell_is_listed_and_far_away_formatting_is_harmless():
    workbook = excel_workbook(Crew=ROWS)
    workbook["Crew"]["XFD1048576"].number_format = "0.00"
    assert people(read_file("crew.xlsx", saved(workbook))) == [("Oskar", 9)]
    workbook["Crew"]["XFD1048576"] = "oops"
    [problem] = read_file("crew.xlsx", saved(workbook)).problems
    assert problem.where == "crew.xlsx, sheet Crew, row 1048576"


def test_repeated_rows_are_refused_but_libreoffices_empty_padding_is_harmless():
    assert people(read_file("crew.ods", ods([*ROWS, [None]], 1_048_574, 1024))) == [("Oskar", 9)]
    assert TOO_BIG in refusal(read_file("crew.ods", ods(ROWS, 1_048_574, 1024)))
    assert TOO_BIG in refusal(read_file("crew.ods", ods([["x" * 30_000]], 10_000)))


def test_a_long_text_shared_by_many_cells_is_refused():
    parts = parts_of(xlsx(ROWS))
    cells = '<row><c t="s"><v>0</v></c></row>' * 2_000
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    sheet = f"<worksheet {space}><sheetData>{cells}</sheetData></worksheet>"
    parts["xl/worksheets/sheet1.xml"] = sheet
    parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{'x' * 30_000}</t></si></sst>"
    strings = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % strings
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listed)
    assert TOO_BIG in refusal(read_file("crew.xlsx", zipped(parts)))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    parts = {**parts_of(xlsx(ROWS)), "xl/media/map.bmp": bytes(limits.WORKBOOK_UNPACKED)}
    assert TOO_BIG in refusal(read_file("crew.xlsx", zipped(parts)))


def test_a_cut_workbook_or_another_kind_of_archive_is_refused():
    assert "damaged" in refusal(read_file("crew.xlsx", xlsx(ROWS)[:-100]))
    assert "not an XLSX" in refusal(read_file("crew.docx", zipped({"word/document.xml": "<a/>"})))


@pytest.mark.parametrize(("share", "score"), [(1, 100), (0.62, 62), (0.07, 7)])
def test_a_percentage_is_read_as_it_is_shown(share, score):
    rows = [["Name", "END", "Void"], ["Oskar", 9, share]]
    workbook = excel_workbook(Crew=rows)
    workbook["Crew"]["C2"].number_format = "0%"
    parts = parts_of(ods(rows))
    before, _, after = parts["content.xml"].rpartition(b'"float"')
    parts["content.xml"] = before + b'"percentage"' + after
    for data in (saved(workbook), zipped(parts)):
        assert [each.void_score for each in read_file("crew", data).recruits] == [score]


def test_a_sheets_title_may_give_the_kind():
    workbook = excel_workbook(Sheet1=ROWS, Passengers=[["Lady Ashe", 5]], NPCs=ROWS)
    kinds = [each.kind for each in read_file("ship", saved(workbook)).recruits]
    assert kinds == [None, "passenger", "crew"]


def test_a_hidden_ods_sheet_is_listed_and_not_read():
    document = load(io.BytesIO(ods(ROWS)))
    style = Style(name="unseen", family="table")
    style.addElement(TableProperties(display="false"))
    document.automaticstyles.addElement(style)
    document.spreadsheet.firstChild.setAttribute("stylename", "unseen")
    assert "hidden" in refusal(read_file("crew.ods", saved(document)))
