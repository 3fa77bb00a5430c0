"""What version 0.3.0 saved opens whole. Commit 3c3e716 made the files in third_release/.

The first campaign is in jump on a route, with an hour undone. Kiera's player rolled for Tam,
Oskar's dice were discarded, and Yan retired. The exit is asked for, and Kiera has rolled 12 for it.
The other campaign, in the database alone, has a held entry for which Imre's player rolled.
"""

import json
import sqlite3
from pathlib import Path

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField
from django.utils import timezone

from campaigns.actions import jumps, undo_redo
from campaigns.models import Campaign
from campaigns.state.routes import names_ahead
from rules.calendars import HOUR
from tests.campaign_file import files
from tests.campaign_file.test_upgrade import file_of, open_database
from tests.support.tables import Table, words

THIRD_RELEASE = Path(__file__).with_name("third_release")


def assert_has_its_history_and_route(table, referee):
    log = words(referee.get(table.url + "log/?rolls=on"))
    assert "The dice for Kiera and Tam came from a shared phone." in log
    assert "the referee discarded their roll of 11 and 45" in log
    assert "Retired: Yan" in log
    table.do(undo_redo.redo)
    assert table.state.clock == HOUR
    table.do(jumps.exit_jump, table.ship())
    assert names_ahead(table.state, table.ship()) == ["Alell", "Uakye", "Efate"]


@pytest.mark.both_databases
def test_its_file_opens_whole(owner, referee):
    old = file_of(THIRD_RELEASE)
    table = files.restored(owner, old)
    new = files.downloaded(table)
    reasons = [(row["change"], row["detail"]) for row in files.rows(new, "character_revisions")]
    assert reasons[4:] == [("discarded", "11 45"), ("retired", "1 jump, 0 bouts, Void score 84")]
    del old["tables"]["character_revisions"]
    at = old["tables"]["checks"]["columns"].index("shared_phone")
    for row in (old["tables"]["checks"]["columns"], *old["tables"]["checks"]["rows"]):
        del row[at]
    files.assert_holds_all_of(new, old)
    assert_has_its_history_and_route(table, referee)


@pytest.fixture
def upgraded(transactional_db, owner):
    """Its two campaigns, put into 0.3.0's tables on either database and then migrated."""
    last_released = [("campaigns", "0016_who_was_asked")]
    old_apps = MigrationExecutor(connection).migrate(last_released).apps
    try:
        copy_rows(old_apps, owner)
    finally:
        call_command("migrate", verbosity=0)
    return [Table(campaign, 0) for campaign in Campaign.objects.order_by("id")]


def copy_rows(old_apps, owner):
    models = list(old_apps.get_app_config("campaigns").get_models())
    with open_database(THIRD_RELEASE, ":memory:") as saved, transaction.atomic():
        saved.row_factory = sqlite3.Row
        for model in models:
            for row in saved.execute(f"SELECT * FROM {model._meta.db_table}"):
                values = {field.attname: row[field.column] for field in model._meta.concrete_fields}
                for field in model._meta.concrete_fields:
                    if isinstance(field, JSONField):
                        values[field.attname] = json.loads(values[field.attname])
                if "owner_id" in values:
                    values |= {"owner_id": owner.pk, "played_at": timezone.now()}
                model.objects.create(**values)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)


@pytest.mark.slow
@pytest.mark.both_databases
def test_its_database_opens_whole_with_its_requests_and_their_dice(upgraded, owner, referee):
    asked, held = upgraded
    assert asked.campaign.events.count() == len(files.rows(file_of(THIRD_RELEASE), "events"))
    assert "1 of 3 have rolled" in words(referee.get(asked.url))
    copy = files.restored(owner, files.downloaded(asked))
    assert copy.campaign.records == asked.campaign.records
    for table in (asked, copy):
        assert_has_its_history_and_route(table, referee)
        assert table.sickness("Kiera") == (6, 100 * HOUR)
        assert table.state.last_event.note == "A rough exit"

    assert "Imre Player character has rolled" in words(referee.get(held.link))
    held.do(undo_redo.undo)
    held.do(jumps.execute, held.ship())
    leg = held.ship().last
    assert (leg.route, leg.end, held.sickness("Imre")[0]) == ("Mora → Yori", 160 * HOUR, 6)
