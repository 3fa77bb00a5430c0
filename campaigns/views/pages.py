"""Rendering. A player's template is given plain values only: no request, user or model."""

from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.middleware import HtmxDetails

from campaigns.access import Seat
from campaigns.live import phone
from rules.table import TableRules


def page(
    request: HttpRequest,
    seat: Seat | None,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    frame: dict[str, Any] = {"url": request.get_full_path(), "query": request.GET}
    if seat:
        frame |= {"base": seat.base, "campaign_name": seat.campaign.name}
    if seat is None or seat.is_referee:
        frame |= {"frame": "frames/referee.html", "csrf_token": get_token(request)}
        frame["csrf_cookie"] = settings.CSRF_COOKIE_NAME
    if seat and seat.is_referee:
        frame |= {"campaign": seat.campaign, "is_referee": True}
        frame["ship_query"] = f"?ship={seat.ship.uid}" if len(seat.state.ships) > 1 else ""
    elif seat:
        frame |= {"frame": "frames/player.html", "seen": phone.front(seat.campaign).digest}
    response = HttpResponse(render_to_string(template, frame | context), status=status)
    if status in (409, 422) and is_htmx(request):
        # A slip is shown like any other answer; as an error it would also litter the console.
        response.status_code, response["X-Refused"] = 200, status
    return response


def dialog(
    request: HttpRequest,
    seat: Seat | None,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """The same content in the dialog, or as a page of its own."""
    if target(request) == "dialog-body":
        template, context = f"{template}#body", {**context, "in_dialog": True}
    return page(request, seat, template, context, status)


def sicknesses(rules: TableRules) -> dict[str, bool]:
    """Which are running, for the templates that leave the other out."""
    return {"jump_sickness": rules.jump_sickness, "void_sickness": rules.void_sickness}


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    name = f"{slugify(title, allow_unicode=True) or 'jumpsick'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def dashboard_url(seat: Seat) -> str:
    return f"{seat.base}?ship={seat.ship.uid}" if len(seat.state.ships) > 1 else seat.base


def is_htmx(request: HttpRequest) -> bool:
    return bool(_htmx(request))


def target(request: HttpRequest) -> str | None:
    return _htmx(request).target


def _htmx(request: HttpRequest) -> HtmxDetails:
    return cast("HtmxDetails", vars(request)["htmx"])
