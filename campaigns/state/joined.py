"""Events that were joined into one action."""

from campaigns.models import Campaign, Event, prepared


def first_of_action(event: Event) -> Event:
    if not event.joined:
        return event
    return prepared.last_or_raise(
        Event, campaign_id=event.campaign_id, joined=False, id__lt=event.pk
    )


def last_of_action(first: Event) -> Event:
    campaign_id = first.campaign_id
    following = prepared.first(Event, campaign_id=campaign_id, joined=False, id__gt=first.pk)
    if following:
        return prepared.last_or_raise(Event, campaign_id=campaign_id, id__lt=following.pk)
    return prepared.last_or_raise(Event, campaign_id=campaign_id)


def in_one_action(earlier: Event, later: Event) -> bool:
    if not later.joined:
        return False
    return later.pk == earlier.pk + 1 or first_of_action(later).pk <= earlier.pk


def redoable(campaign: Campaign) -> Event | None:
    """The last event of the next undone action."""
    if campaign.tip == campaign.head:
        return None
    undone = prepared.first(Event, campaign_id=campaign.pk, id__gt=campaign.head)
    return last_of_action(undone) if undone else None
