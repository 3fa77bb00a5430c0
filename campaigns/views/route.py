"""The route as it is understood, while the referee types it."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.forms.route import understand
from campaigns.text_input import one_line


# A GET, because the page sends one POST at a time, and would drop a Save that came meanwhile.
@require_safe
def preview_route(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    start = one_line(request.GET.get("start", "")[: limits.NAME])
    route = understand(viewer.state, viewer.ship, request.GET.get("ports", ""), start)
    return HttpResponse(render_to_string("forms/ports_understood.html", {"route": route}))
