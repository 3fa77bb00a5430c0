"""The stream of live updates, for the referee's pages and the players'."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.access.viewer import Viewer
from campaigns.live import hub
from campaigns.live.streams import Ticket
from campaigns.screens.phone import pushed_page
from campaigns.server import tunnel


# Pages ask by POST, which proxies do not hold back. It changes nothing, so it needs no token.
# GET lets a page that was left open from an older release learn that it must reload.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def stream(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Authorise a stream. The ASGI layer sees the ticket, and holds the connection open."""
    campaign = viewer.campaign
    seen = request.GET.get("seen", "")[:64]
    is_a_phone = not viewer.is_referee and "screen" not in request.GET
    through = tunnel.of_request.get()
    ticket = Ticket(
        campaign=campaign.pk,
        code="" if viewer.is_referee else campaign.code,
        seen=seen if seen.isascii() and seen.isalnum() else "",
        counted=is_a_phone and request.user.pk != campaign.owner_id,
        origin=through.origin if through else "",
    )
    return HttpResponse(content_type="text/event-stream", headers=ticket.as_header())


@require_safe
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The events that a stream would start with, for a page whose stream cannot get through."""
    front = pushed_page.front(viewer.campaign)
    events = hub.ping()
    if front.digest != request.GET.get("seen"):
        events += hub.page_event(front)
    return HttpResponse(events, content_type="text/plain; charset=utf-8")
