"""The product's routes, an empty one to compare them with, and one that clears the caches."""

from django.http import HttpResponse
from django.urls import path

from campaigns import urls
from campaigns.access.policies import anyone
from campaigns.models import Campaign
from campaigns.models.identities import random_id
from campaigns.urls import handler400, handler403, handler404, handler500  # noqa: F401


def empty(request):
    return HttpResponse()


def forget(request):
    """Every cache is keyed by a campaign's stamps, so new ones leave nothing to find."""
    for campaign in Campaign.objects.all():
        Campaign.objects.filter(pk=campaign.pk).update(stamp=random_id(), part_stamps={})
    return HttpResponse()


urlpatterns = [
    path("empty", anyone(empty), name="empty"),
    path("forget", anyone(forget), name="forget"),
    *urls.urlpatterns,
]
