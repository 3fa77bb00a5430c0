"""Reading and editing campaign files in tests."""

import json

from campaigns.campaign_file import restore_campaign
from tests.support.exports import export_campaign
from tests.support.tables import Table


def rows(file, table):
    """A table's rows, each as a dictionary."""
    columns = file["tables"][table]["columns"]
    return [dict(zip(columns, row, strict=True)) for row in file["tables"][table]["rows"]]


def downloaded(table):
    return json.loads(export_campaign(table.campaign))


def restored(owner, file):
    return Table(restore_campaign(owner, json.dumps(file).encode()), 0)


def edit(file, table, index, **values):
    for column, value in values.items():
        position = file["tables"][table]["columns"].index(column)
        file["tables"][table]["rows"][index][position] = value


def assert_restores(owner, table):
    content = export_campaign(table.campaign)
    assert export_campaign(restore_campaign(owner, content)) == content


def assert_holds_all_of(new, old):
    """Every value in a version 1 file is in the newer one."""
    for key in ("name", "show_time_left", "head", "hold"):
        assert new[key] == old[key]
    for table, content in old["tables"].items():
        kept = [{name: row[name] for name in content["columns"]} for row in rows(new, table)]
        assert kept == rows(old, table)
