"""Maintains `Character.ashore_since`, a derived column that lets queries skip former passengers.

It is the event of a passenger's latest revision, if that revision leaves them ashore. A missing
value, as after an undo, only makes queries slower.
"""

from collections.abc import Collection

from django.db.models import Case, F, OuterRef, Subquery, When

from campaigns.choices import Kind
from campaigns.models.identities import Character
from campaigns.models.log import CharacterRevision


def mark_who_is_ashore(character_ids: Collection[int]) -> None:
    """Call this after writing these characters' revisions or changing their Character rows."""
    newest_first = CharacterRevision.objects.filter(character=OuterRef("pk")).order_by(
        "-event_id", "-id"
    )
    went_ashore = newest_first.values(at=Case(When(ship=None, then=F("event_id"))))[:1]
    if_a_passenger = When(kind=Kind.PASSENGER, details_shown=False, then=Subquery(went_ashore))
    Character.objects.filter(id__in=character_ids).update(ashore_since=Case(if_a_passenger))
