"""PostgreSQL plans by statistics, which can say that a table is empty when it holds a crowd."""

import pytest
from django.db import connection, transaction

from campaigns.actions import crew
from tests.support.tables import Table


@pytest.mark.postgres
def test_a_crowd_is_read_though_the_tables_were_last_seen_empty(owner):
    table = Table.start(owner)
    with transaction.atomic():
        table.do(crew.generate_passengers, table.ship(), 1500)
        transaction.set_rollback(True)
    table.campaign.refresh_from_db()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE campaigns_character, campaigns_characterrevision")
        cursor.execute("SET LOCAL statement_timeout = '60s'")  # A bad plan takes many minutes.
    table.do(crew.generate_passengers, table.ship(), 1500)
    assert len(table.state.people.values()) == 1500
    assert len(table.state.people.current) == 1500
