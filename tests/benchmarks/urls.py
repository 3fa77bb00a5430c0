"""The product's routes, an empty one to compare them with, and one that clears the caches."""

from django.http import HttpResponse
from django.urls import path

from campaigns import urls
from campaigns.access.policies import anyone
from campaigns.state import campaign, stamps
from campaigns.urls import handler400, handler403, handler404, handler500  # noqa: F401


def empty(request):
    return HttpResponse()


def forget(request):
    campaign._cached_state.cache_clear()
    stamps._slot.cache_clear()
    return HttpResponse()


urlpatterns = [
    path("empty", anyone(empty), name="empty"),
    path("forget", anyone(forget), name="forget"),
    *urls.urlpatterns,
]
