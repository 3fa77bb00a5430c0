"""The phones' front page."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.forms import queries
from campaigns.screens.phone import pushed_page
from campaigns.screens.phone.front_page import FrontQuery
from campaigns.views import pages


@require_safe
def front(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # The plain front page is pushed to phones. With a group expanded, a phone fetches its own.
    pushed = "open" not in request.GET
    if pushed:
        body = pushed_page.front(viewer.campaign).html
    else:
        place = request.GET.get("place", "")
        query = FrontQuery(place, request.GET.get("open", ""), queries.search(request.GET))
        body = pushed_page.render(viewer.campaign, query)
    context = {"body": body, "pushed": pushed, "is_front": True}
    return pages.page(request, viewer, "phone/page.html", context)
