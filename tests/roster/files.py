"""Building the files that referees bring."""

import io
import zipfile

from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook

from campaigns.roster import read_text


def read(text):
    """In a test's text, ⏎ is a new line."""
    return read_text(text.replace("⏎", "\n"))


def people(reading):
    return [(recruit.name, recruit.stat) for recruit in reading.recruits]


def refusal(reading):
    """The reason, where nobody was read and there is just one."""
    assert reading.recruits == []
    [problem] = reading.problems
    return problem.reason


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def excel_workbook(**sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def xlsx(rows):
    return saved(excel_workbook(Crew=rows))


def ods(rows, last_row_times=1, last_cell_times=1):
    table = Table(name="Crew")
    for values in rows:
        row = TableRow()
        for value in values:
            row.addElement(cell := _ods_cell(value))
        table.addElement(row)
    row.setAttribute("numberrowsrepeated", last_row_times)
    cell.setAttribute("numbercolumnsrepeated", last_cell_times)
    document = OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(table)
    return saved(document)


def _ods_cell(value):
    if value is None:
        return TableCell()
    is_text = isinstance(value, str)
    cell = TableCell(valuetype="string") if is_text else TableCell(valuetype="float", value=value)
    cell.addElement(P(text=str(value)))
    return cell


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()
