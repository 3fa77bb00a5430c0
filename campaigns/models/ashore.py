"""Keeping `Character.ashore_since`, an index that follows from other rows.

It is the event from which someone is a former passenger, to the very end of the log. Where it is
empty and need not be, as after an undo, it costs only time.
"""

from collections.abc import Collection

from django.db.models import Case, F, OuterRef, Subquery, When

from campaigns.choices import Kind
from campaigns.models.identities import Character
from campaigns.models.log import CharacterRevision


def mark_who_is_ashore(character_ids: Collection[int]) -> None:
    """Call this after writing their revisions, or changing their identities."""
    newest_first = CharacterRevision.objects.filter(character=OuterRef("pk")).order_by(
        "-event_id", "-id"
    )
    went_ashore = newest_first.values(at=Case(When(ship=None, then=F("event_id"))))[:1]
    if_a_passenger = When(kind=Kind.PASSENGER, details_shown=False, then=Subquery(went_ashore))
    Character.objects.filter(id__in=character_ids).update(ashore_since=Case(if_a_passenger))
