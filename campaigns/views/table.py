"""The table screen."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.screens.table import screen
from campaigns.server import tunnel
from campaigns.views import pages
from campaigns.views.players import addresses_for_phones, qr_code


@require_safe
def table_screen(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    context: dict[str, object] = {
        "body": screen.html(campaign),
        "phones_roll": campaign.phones_roll,
    }
    if campaign.code_on_screen:
        context["shows_code"] = True
        # The remote link works in the room too, and the screen may be shared on a call.
        if origin := tunnel.open_origin(campaign.pk) or addresses_for_phones(request)["origin"]:
            link = origin + viewer.links.url("front")
            context |= {"link": link, "qr": qr_code(link)}
    return pages.page(request, viewer, "table/page.html", context)
