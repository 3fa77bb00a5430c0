import json
import random
import re
from pathlib import Path

import pytest

from campaigns.actions import undo_redo
from campaigns.campaign_file import BadFile, restore_campaign
from campaigns.demo import examples
from campaigns.models import Campaign
from tests.campaign_file import files
from tests.support import moves, routes
from tests.support.exports import export_campaign
from tests.support.seeds import seeds
from tests.support.tables import Table

VERSION_1 = Path(__file__).with_name("version-1.jumpsick.json")


def pages(table, referee):
    """What the referee and the players can read, without the ids that are made afresh."""
    paths = ["", "log/print/?copy=referee&charts=1", "log/print/"]
    paths += [f"crew/{person.uid}/print/?copy=referee" for person in table.state.people.values()]
    texts = [referee.get(table.url + path).text for path in paths]
    ids = r'(href|action|hx-post|id|form|name|list|value|aria-describedby|data-[\w-]+)="[^"]*"'
    return [re.sub(ids, "", text) for text in texts]


@seeds(6)
@pytest.mark.slow
@pytest.mark.both_databases
def test_export_and_restore_lose_nothing(owner, referee, seed):
    table = moves.generated(owner, seed)
    table.do(undo_redo.undo)
    content = export_campaign(table.campaign)
    copy = Table(restore_campaign(owner, content), 0)
    assert export_campaign(copy.campaign) == content
    assert copy.campaign.records == table.campaign.records
    assert pages(copy, referee) == pages(table, referee)
    for step in (undo_redo.redo, undo_redo.undo, undo_redo.undo):
        for each in (table, copy):
            each.do(step)
    assert pages(copy, referee) == pages(table, referee)


def test_the_file_holds_no_link_and_the_copy_gets_its_own(table, owner):
    content = export_campaign(table.campaign)
    assert table.campaign.code.encode() not in content
    assert b"referee" not in content
    assert restore_campaign(owner, b"\xef\xbb\xbf" + content).code != table.campaign.code


def test_a_version_1_file_opens_whole(owner):
    table = Table(restore_campaign(owner, VERSION_1.read_bytes()), 0)
    files.assert_holds_all_of(files.downloaded(table), json.loads(VERSION_1.read_bytes()))
    assert table.sickness("Lady Ashe") == (6, 100 * 3600 - 600)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda text: text[:-200], "cut short"),
        (lambda text: text.replace("]}}}", "],}}}"), "trailing comma"),
        (lambda text: "", "not a Jumpsick campaign"),
        (lambda text: '{"name": "Kiera", "system": {}}', "not a Jumpsick campaign"),
        (lambda text: "[" * 100_000, "not a Jumpsick campaign"),
        (lambda text: text.replace('"version":', '"version":99'), "newer Jumpsick"),
        (lambda text: text.replace('"given",76,76', '"given",70,76'), "does not add up"),
        (lambda text: text.replace('"head":2', '"head":9'), "inconsistent"),
        (lambda text: text.replace('"Kiera"', "7"), "in its characters"),
        (lambda text: text.replace("mongoose", "chess"), "not a set of rules"),
    ],
)
def test_a_bad_file_is_refused_whole_with_the_reason(table, owner, spoil, reason):
    with pytest.raises(BadFile, match=reason):
        restore_campaign(owner, spoil(export_campaign(table.campaign).decode()).encode())
    assert Campaign.objects.count() == 1


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_file_with_one_value_changed_is_refused_or_works(owner, referee):
    content, rng, outcomes = export_campaign(examples.load(owner)[0]), random.Random(1), set()
    for _ in range(150):
        file = json.loads(content)
        rows = rng.choice([table["rows"] for table in file["tables"].values() if table["rows"]])
        row = rng.choice(rows)
        index = rng.randrange(len(row))
        row[index] = rng.choice(
            [None, -1, 0, 1, 2, 7, 999, "", "void", True, rng.choice(rows)[index]]
        )
        if rng.random() < 0.1:
            rows.remove(row)
        try:
            table = Table(restore_campaign(owner, json.dumps(file).encode()), 0)
        except BadFile:
            outcomes.add("refused")
            continue
        outcomes.add("restored")
        for pattern in ("/c/<pk>/", "/c/<pk>/log/print/?copy=referee", "/p/<code>/"):
            assert referee.get(routes.filled(pattern, table, session=0)).status_code == 200
    assert outcomes == {"refused", "restored"}
