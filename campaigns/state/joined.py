"""Events that were joined into one action."""

from django.db.models import QuerySet

from campaigns.models import Event


def first_of_action(event: Event) -> Event:
    if not event.joined:
        return event
    return _beginnings(event).filter(id__lt=event.pk).latest("id")


def last_of_action(first: Event) -> Event:
    events = Event.objects.filter(campaign_id=first.campaign_id)
    following = _beginnings(first).filter(id__gt=first.pk).order_by("id").first()
    if following:
        events = events.filter(id__lt=following.pk)
    return events.latest("id")


def in_one_action(earlier: Event, later: Event) -> bool:
    if not later.joined:
        return False
    return later.pk == earlier.pk + 1 or first_of_action(later).pk <= earlier.pk


def _beginnings(event: Event) -> QuerySet[Event]:
    return Event.objects.filter(campaign_id=event.campaign_id, joined=False)
