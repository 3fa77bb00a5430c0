"""The Crew page: everyone in the campaign."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.views import pages


@require_safe
def crew(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return pages.page(request, viewer, "crew.html", {"ship": viewer.ship})
