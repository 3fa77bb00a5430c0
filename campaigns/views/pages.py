"""Rendering. A player's template is given plain values only: no request, user or model."""

from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django_htmx.middleware import HtmxDetails

from campaigns.access.viewer import Viewer
from campaigns.live import phone
from campaigns.templatetags.links import Links
from rules.table import TableRules


def page(
    request: HttpRequest,
    viewer: Viewer | None,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    html = render_to_string(template, _frame(request, viewer) | context)
    response = HttpResponse(html, status=status)
    if status in (409, 422) and is_htmx(request):
        # A slip is shown like any other answer; as an error it would also litter the console.
        response.status_code = 200
        response["X-Refused"] = status
    return response


def _frame(request: HttpRequest, viewer: Viewer | None) -> dict[str, Any]:
    """What the frame round every page needs."""
    frame: dict[str, Any] = {"url": request.get_full_path(), "query": request.GET}
    if viewer:
        frame["links"] = Links(viewer.namespace, viewer.key)
        frame["campaign_name"] = viewer.campaign.name
    if viewer and not viewer.is_referee:
        frame["frame"] = "frames/player.html"
        frame["seen"] = phone.front(viewer.campaign).digest
        return frame
    frame["frame"] = "frames/referee.html"
    frame["csrf_token"] = get_token(request)
    frame["csrf_cookie"] = settings.CSRF_COOKIE_NAME
    if viewer:
        frame["campaign"] = viewer.campaign
        frame["is_referee"] = True
        frame["ship_query"] = ship_query(viewer)
    return frame


def dialog(
    request: HttpRequest,
    viewer: Viewer | None,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """The same content in the dialog, or as a page of its own."""
    if target(request) == "dialog-body":
        return page(request, viewer, f"{template}#body", {**context, "in_dialog": True}, status)
    return page(request, viewer, template, context, status)


def sicknesses(rules: TableRules) -> dict[str, bool]:
    """Which are running, for the templates that leave the other out."""
    return {"jump_sickness": rules.jump_sickness, "void_sickness": rules.void_sickness}


def download(content: bytes, content_type: str, title: str, extension: str) -> HttpResponse:
    response = HttpResponse(content, content_type=content_type)
    name = f"{slugify(title, allow_unicode=True) or 'jumpsick'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def ship_query(viewer: Viewer) -> str:
    """The end of an address that keeps the same ship in view."""
    if len(viewer.state.ships) == 1:
        return ""
    return f"?ship={viewer.ship.uid}"


def is_htmx(request: HttpRequest) -> bool:
    return bool(_htmx(request))


def target(request: HttpRequest) -> str | None:
    return _htmx(request).target


def _htmx(request: HttpRequest) -> HtmxDetails:
    return cast("HtmxDetails", vars(request)["htmx"])
