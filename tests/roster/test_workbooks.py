import datetime
import io

import pytest
from odf.opendocument import load
from odf.style import Style, TableProperties
from openpyxl.styles import Border, Side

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
        assert [each.extras["void_score"] for each in read_file("crew", data).recruits] == [score]


@pytest.mark.parametrize("title", ["Passengers (hidden)", "Antagonists - hidden"])
def test_a_sheets_secret_holds_under_the_headings_on_it(title):
    book = excel_workbook(**{title: [["Name", "END"], ["Tam", 6], ["Crew"], ["Ida", 7]]})
    read = read_file("ship.xlsx", saved(book), "END").recruits
    assert [each.extras["hidden"] for each in read] == [True, True]


def test_a_sheets_title_may_give_the_kind():
    workbook = excel_workbook(Sheet1=ROWS, Passengers=[["Lady Ashe", 5]], NPCs=ROWS)
    kinds = [each.kind for each in read_file("ship", saved(workbook)).recruits]
    assert kinds == [None, "passenger", "crew"]


@pytest.mark.parametrize("rows", [[["Name", "END"], ["Tam", 6]], [["Tam", 6]]])
def test_a_sheet_called_stowaways_hides_its_people(rows):
    book = excel_workbook(Crew=[["Name", "END"], ["Kiera", 7]], Stowaways=rows)
    read = read_file("ship.xlsx", saved(book), "END").recruits
    hidden = {each.name: each.extras.get("hidden", False) for each in read}
    assert hidden == {"Kiera": False, "Tam": True}


def test_a_hidden_ods_sheet_is_listed_and_not_read():
    document = load(io.BytesIO(ods(ROWS)))
    style = Style(name="unseen", family="table")
    style.addElement(TableProperties(display="false"))
    document.automaticstyles.addElement(style)
    document.spreadsheet.firstChild.setAttribute("stylename", "unseen")
    assert "hidden" in refusal(read_file("crew.ods", saved(document)))


def changed(data, part, old, new):
    parts = parts_of(data)
    assert old in parts[part]
    parts[part] = parts[part].replace(old, new, 1)
    return zipped(parts)


def ods_with(rows, attributes):
    """The attributes are keyed by a row's index, or by a cell's row and column."""
    document = load(io.BytesIO(ods(rows)))
    for place, values in attributes.items():
        element = document.spreadsheet.firstChild
        for index in place:
            element = element.childNodes[index]
        for name, value in values.items():
            element.setAttribute(name, value)
    return saved(document)


def with_merge(form, rows, top, left, down, across):
    if form == "ods":
        spans = {"numberrowsspanned": down, "numbercolumnsspanned": across}
        return ods_with(rows, {(top, left): spans})
    workbook = excel_workbook(Crew=rows)
    workbook["Crew"].merge_cells(None, top + 1, left + 1, top + down, left + across)
    return saved(workbook)


def with_hidden_row(form, rows, index):
    if form == "ods":
        return ods_with(rows, {(index,): {"visibility": "collapse"}})
    workbook = excel_workbook(Crew=rows)
    workbook["Crew"].row_dimensions[index + 1].hidden = True
    return saved(workbook)


def with_formula(form, rows, row, column):
    if form == "ods":
        return ods_with(rows, {(row, column): {"formula": "of:=1=1"}})
    workbook = excel_workbook(Crew=rows)
    workbook["Crew"].cell(row + 1, column + 1, "=1=1")
    return saved(workbook)


def held_back(data):
    """Who was read, and who waits unticked and hidden."""
    reading = read_file("crew", data)
    drafts = [each.draft for each in reading.problems if each.draft]
    return people(reading), [each["name"] for each in drafts if each.get("hidden") == "yes"]


BOTH = pytest.mark.parametrize("form", ["xlsx", "ods"])
CONCEALING = {"Hidden": "hidden", "Public name": "public_name", "Public role": "public_role"}


def test_borders_in_the_last_column_are_harmless_but_text_there_is_counted():
    workbook = excel_workbook(Crew=[ROWS[0], *([f"Hand {n}", 7] for n in range(110))])
    far = [workbook["Crew"][f"XFD{number}"] for number in range(2, 112)]
    for cell in far:
        cell.border = Border(left=Side("thin"))
    assert len(read_file("crew", saved(workbook)).recruits) == 110
    for cell in far:
        cell.value = "x"
    assert TOO_BIG in refusal(read_file("crew", saved(workbook)))


@BOTH
@pytest.mark.parametrize("heading", CONCEALING)
def test_a_secret_merged_downwards_holds_for_each_of_its_rows(form, heading):
    rows = [["Name", "END", heading], ["Wren", 6, "yes"], ["Pell", 7, None], ["Oskar", 9, None]]
    wren, pell, oskar = read_file("crew", with_merge(form, rows, 1, 2, 2, 1)).recruits
    secret = CONCEALING[heading]
    assert wren.extras[secret]
    assert pell.extras[secret] == wren.extras[secret]
    assert not oskar.extras[secret]


@BOTH
def test_a_cell_merged_sideways_over_a_secret_holds_the_person_back(form):
    rows = [["Name", "END", "Job", "Hidden"], ["Wren", 6, "yes", None], ["Oskar", 9]]
    assert held_back(with_merge(form, rows, 1, 2, 1, 2)) == ([("Oskar", 9)], ["Wren"])


@BOTH
def test_a_merged_heading_still_conceals(form):
    rows = [[None, None, "Hidden"], ["Name", "END", None, "Job"], ["Wren", 6, "yes"]]
    [wren] = read_file("crew", with_merge(form, rows, 0, 2, 2, 1)).recruits
    assert wren.extras["hidden"] is True


@BOTH
def test_a_title_merged_across_the_table_still_gives_the_kind(form):
    rows = [["Name", "END", "Hidden"], ["Passengers", None, None], ["Ashe", 5]]
    reading = read_file("crew", with_merge(form, rows, 1, 0, 1, 3))
    assert ([each.kind for each in reading.recruits], reading.problems) == (["passenger"], [])


@BOTH
@pytest.mark.parametrize("headings", [[["Name", "END"]], []])
def test_a_hidden_row_is_held_back(form, headings):
    data = with_hidden_row(form, [*headings, ["Wren", 6], ["Oskar", 9]], len(headings))
    assert held_back(data) == ([("Oskar", 9)], ["Wren"])


@BOTH
def test_hidden_headings_still_count(form):
    data = with_hidden_row(form, [["Name", "END", "Hidden"], ["Wren", 6, "yes"]], 0)
    assert [each.extras["hidden"] for each in read_file("crew", data).recruits] == [True]


@BOTH
@pytest.mark.parametrize("heading", [*CONCEALING, "Job"])
def test_a_formula_with_no_value_holds_someone_back_if_it_might_conceal(form, heading):
    data = with_formula(form, [["Name", "END", heading], ["Wren", 6, None], ["Oskar", 9]], 1, 2)
    if heading in CONCEALING:
        assert held_back(data) == ([("Oskar", 9)], ["Wren"])
    else:
        assert held_back(data) == ([("Wren", 6), ("Oskar", 9)], [])


@pytest.mark.parametrize("cell", [b'<c r="C2"><f>A1</f><v>0</v>', b'<c r="C2" t="str"><f/><v/>'])
def test_a_formulas_no_is_believed_only_if_the_workbook_was_calculated(cell):
    data = xlsx([["Name", "END", "Hidden"], ["Wren", 6, 1]])
    data = changed(data, "xl/worksheets/sheet1.xml", b'<c r="C2" t="n"><v>1</v>', cell)
    assert held_back(data) == ([], ["Wren"])
    data = changed(data, "xl/workbook.xml", b'fullCalcOnLoad="1"', b"")
    assert held_back(data) == ([("Wren", 6)], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("save", "part"),
    [
        (ods, "content.xml"),
        (xlsx, "xl/worksheets/sheet1.xml"),
        (xlsx, "xl/styles.xml"),
        (xlsx, "[Content_Types].xml"),
    ],
)
def test_a_doctype_is_refused(save, part, encoding):
    parts = parts_of(save(ROWS))
    parts[part] = ("<!DOCTYPE a>" + parts[part].decode().split("?>")[-1]).encode(encoding)
    assert "DOCTYPE" in refusal(read_file("crew", zipped(parts)))


def test_a_picture_may_have_a_doctype():
    parts = {**parts_of(xlsx(ROWS)), "xl/media/map.svg": "<!DOCTYPE svg><svg/>"}
    assert people(read_file("crew", zipped(parts))) == [("Oskar", 9)]
