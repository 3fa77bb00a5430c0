"""Finding the events that one action appended, which undo together."""

from campaigns.models import Campaign, Event


def first_of_action(event: Event) -> Event:
    if not event.joined:
        return event
    events = Event.objects.filter(campaign_id=event.campaign_id)
    return events.action_starts().as_of(event.pk).latest("id")


def last_of_action(first: Event) -> Event:
    events = Event.objects.filter(campaign_id=first.campaign_id)
    following = events.action_starts().filter(id__gt=first.pk).first()
    if following:
        events = events.filter(id__lt=following.pk)
    return events.latest("id")


def in_one_action(earlier: Event, later: Event) -> bool:
    if not later.joined:
        return False
    return later.pk == earlier.pk + 1 or first_of_action(later).pk <= earlier.pk


def redoable(campaign: Campaign) -> Event | None:
    """The first event of the next undone action."""
    if campaign.redo_head == campaign.head:
        return None
    return campaign.events.filter(id__gt=campaign.head).first()
