"""The phones' front page, the streams, and the referee's page for joining."""

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns import guesses
from campaigns.access import Seat, client_address
from campaigns.actions.play import Play
from campaigns.forms import queries
from campaigns.live import phone
from campaigns.live.streams import Ticket
from campaigns.models.identities import random_id
from campaigns.reports.paging import Search
from campaigns.server import addresses
from campaigns.views import pages


@require_safe
def front(request: HttpRequest, seat: Seat) -> HttpResponse:
    search = queries.search(request.GET)
    # The plain front page is the one that is pushed; a search fetches its own.
    pushed = search == Search()
    body = phone.front(seat.campaign).html if pushed else phone.render(seat.campaign, search)
    return pages.page(request, seat, "phone.html", {"body": body, "pushed": pushed})


@require_safe
def stream(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Authorise a stream. The ASGI layer sees the ticket, and holds the connection open."""
    campaign, seen = seat.campaign, request.GET.get("seen", "")[:32]
    ticket = Ticket(
        campaign=campaign.pk,
        code="" if seat.is_referee else campaign.code,
        seen=seen if seen.isascii() and seen.isalnum() else "",
        counted=not seat.is_referee and request.user.pk != campaign.owner_id,
    )
    return HttpResponse(content_type="text/event-stream", headers=ticket.as_header())


@require_safe
def joining(request: HttpRequest, seat: Seat) -> HttpResponse:
    code, origin = seat.campaign.code, settings.PUBLIC_URL
    guesses.known(client_address(request), code)
    choices = [] if origin else addresses.for_phones()
    address = request.GET.get("address", "")
    if choices:
        address = address if address in choices else choices[0]
        _, port = split_domain_port(request.get_host())
        origin = f"http://{address}:{port}" if port else f"http://{address}"
    link = origin + seat.campaign.link if origin else ""
    context = {
        "link": link,
        "qr": _qr(link) if link else "",
        "choices": choices,
        "address": address,
        "listens_everywhere": addresses.listens_everywhere(),
    }
    return pages.page(request, seat, "joining.html", {**context, "hosted": settings.PUBLIC_URL})


def change_link(request: HttpRequest, seat: Seat, play: Play) -> None:
    match request.POST.get("change"):
        case "replace":
            play.campaign.code, play.campaign.link_on = random_id(), True
        case "on" | "off" as switch:
            play.campaign.link_on = switch == "on"
        case "show-time" | "hide-time" as switch:
            play.campaign.show_time_left = switch == "show-time"


def _qr(link: str) -> SafeString:
    # A fixed mask: trying all eight is most of the cost, and any of them scans.
    code = segno.make_qr(link, mask=2)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", title="QR code for the link"))
