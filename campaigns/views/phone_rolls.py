"""A phone's own cards in a request to roll. This is the one URL at which a player writes."""

import secrets
from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from campaigns.access.policies import PHONE_COOKIE
from campaigns.access.viewer import Viewer
from campaigns.actions.context import Refused
from campaigns.actions.perform import write_keeping_version
from campaigns.forms.player_roll import PlayerRollForm
from campaigns.screens.phone.roll_cards import roll_cards
from campaigns.state.roll_requests import players_dice
from rules import RulesError


@require_http_methods(["GET", "HEAD", "POST"])
def roll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    known = request.get_signed_cookie(PHONE_COOKIE, "")
    phone = known or secrets.token_hex(16)
    error = ""
    if request.method == "POST":
        error = _tap(request, viewer, known)
    campaign = viewer.campaign
    context = {
        "rolls": roll_cards(players_dice(campaign), request.GET.get("playing", ""), phone),
        "error": error,
        "may_type": campaign.players_may_type,
        "may_roll": not _is_the_referee(request, viewer),
        "is_held": campaign.held,
        "csrf_input": csrf_input(request),
    }
    response = HttpResponse(render_to_string("phone/rolls.html", context))
    if error:
        response["X-Refused"] = 422
    if not known:
        response.set_signed_cookie(
            PHONE_COOKIE,
            phone,
            max_age=settings.SESSION_COOKIE_AGE,
            path=viewer.url("front"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def _tap(request: HttpRequest, viewer: Viewer, phone: str) -> str:
    """Apply a player's roll. Returns the reason if it is refused."""
    if _is_the_referee(request, viewer):
        return "View as player cannot roll. Type for anyone on the dashboard."
    if not phone:
        return "This phone did not keep our cookie. Allow cookies, and try again."
    form = PlayerRollForm(request.POST)
    if not form.is_valid():
        return form.problem()
    playing = request.GET.get("playing", "")
    try:
        write_keeping_version(
            viewer.campaign,
            partial(form.act, code=viewer.campaign.code, phone=phone, playing=playing),
        )
    except (Refused, RulesError) as refusal:
        return str(refusal)
    return ""


def _is_the_referee(request: HttpRequest, viewer: Viewer) -> bool:
    return request.user.pk == viewer.campaign.owner_id
