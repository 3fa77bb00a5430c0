"""The product's routes, and an empty one to compare them with."""

from django.http import HttpResponse
from django.urls import path

from campaigns import urls
from campaigns.access.policies import anyone
from campaigns.urls import handler400, handler403, handler404, handler500  # noqa: F401


def empty(request):
    return HttpResponse()


urlpatterns = [
    path("empty", anyone(empty), name="empty"),
    *urls.urlpatterns,
]
