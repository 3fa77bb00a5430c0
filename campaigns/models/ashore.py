"""Keeping `Character.ashore_since`, an index that follows from other rows.

It is the event from which someone is a former passenger, to the very end of the log. Where it is
empty and need not be, as after an undo, it costs only time.
"""

from collections.abc import Iterable

from django.db import connection

from campaigns.models.identities import Kind

_MARK = f"""
    UPDATE campaigns_character AS c SET ashore_since_id = (
        SELECT CASE WHEN ship_id IS NULL AND c.kind = '{Kind.PASSENGER}' AND NOT c.opened
            THEN event_id END
        FROM campaigns_characterrevision
        WHERE character_id = c.id ORDER BY event_id DESC, id DESC LIMIT 1
    )
    WHERE id = %s
"""


def mark_who_is_ashore(character_ids: Iterable[int]) -> None:
    """Call this after writing their revisions, or changing their identities."""
    with connection.cursor() as cursor:
        cursor.executemany(_MARK, [[each] for each in character_ids])
