"""The Players page: the link, its QR code, and what players may see and do."""

from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns.access import throttle
from campaigns.access.policies import client_address
from campaigns.access.viewer import Viewer
from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.server import addresses
from campaigns.views import connecting, pages, remote_players

# What each of the page's buttons sets.
SWITCHES = {
    "on": {"link_on": True},
    "off": {"link_on": False},
    "show-time": {"show_time_left": True},
    "hide-time": {"show_time_left": False},
    "show-code": {"code_on_screen": True},
    "hide-code": {"code_on_screen": False},
    "allow-typing": {"players_may_type": True},
    "forbid-typing": {"players_may_type": False},
}


@require_safe
def players_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    code = viewer.campaign.code
    throttle.known(client_address(request), code)
    context = {
        "hosted": bool(settings.PUBLIC_URL),
        "listens_everywhere": addresses.listens_everywhere(),
        **connecting.help_context(request),
        **addresses_for_phones(request),
        **remote_players.context(request, viewer),
    }
    if context["origin"]:
        link = f"{context['origin']}{reverse('player:front', args=[code])}"
        context |= {"link": link, "qr": qr_code(link)}
    return pages.page(request, viewer, "players/page.html", context)


def addresses_for_phones(request: HttpRequest) -> dict[str, Any]:
    """The origin at which another device can reach Jumpsick, and the addresses to choose from."""
    if settings.PUBLIC_URL:
        return {"origin": settings.PUBLIC_URL}
    choices = addresses.for_phones()
    if not choices:
        return {"origin": ""}
    address = request.GET.get("address", "")
    if address not in choices:
        address = choices[0]
    _, port = split_domain_port(request.get_host())
    origin = f"http://{address}"
    if port:
        origin += f":{port}"
    return {"origin": origin, "choices": choices, "address": address}


def change_link(request: HttpRequest, context: ActionContext) -> None:
    outside_log.edit_campaign(context, **SWITCHES.get(request.POST.get("change", ""), {}))


def qr_code(link: str) -> SafeString:
    # A fixed mask: trying all eight is most of the cost, and any of them scans.
    code = segno.make_qr(link, mask=2)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", title="QR code for the link"))
