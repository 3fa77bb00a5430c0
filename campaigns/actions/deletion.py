"""Deleting a campaign for good, a little at a time, so that other campaigns can still be played."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.server import traffic

RECORDS_AT_ONCE = 2_000
MOST_EVENTS_AT_ONCE = 200
LONGEST_RESTORE = timedelta(hours=1)


def delete(campaign: Campaign) -> None:
    # Pages ignore a campaign whose head is 0, so this hides it at once.
    Campaign.objects.filter(pk=campaign.pk).update(head=0, link_on=False, played_at=None)
    records_an_event = campaign.records // max(campaign.events.count(), 1)
    at_once = min(RECORDS_AT_ONCE // (records_an_event + 1), MOST_EVENTS_AT_ONCE)
    newest_first = campaign.events.order_by("-id").values_list("id", flat=True)
    while cut := newest_first[at_once : at_once + 1].first():
        traffic.give_way()
        campaign.events.filter(id__gte=cut).delete()
    campaign.delete()


def delete_leftovers() -> None:
    """Remove half-deleted or half-restored campaigns. A recent restore may still be running."""
    abandoned = Q(played_at=None) | Q(played_at__lt=timezone.now() - LONGEST_RESTORE)
    for campaign in Campaign.objects.filter(abandoned, head=0):
        delete(campaign)
