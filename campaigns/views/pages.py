"""Rendering. A player's template is given plain values only: no request, user or model."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject

from campaigns.access.viewer import Viewer
from campaigns.screens.phone import pushed_page
from campaigns.server import tunnel
from campaigns.wording.undo import undo_labels

DIALOG = "frames/dialog.html"


def page(
    request: HttpRequest,
    viewer: Viewer | None,
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    """A whole page. htmx takes its #page and morphs it into the one that is open."""
    swap = {"HX-Retarget": "#page", "HX-Reselect": "#page", "HX-Reswap": "morph"}
    return _respond(request, template, _frame(request, viewer) | context, status, swap)


def _respond(
    request: HttpRequest, template: str, context: dict[str, Any], status: int, swap: dict[str, str]
) -> HttpResponse:
    response = HttpResponse(render_to_string(template, context), status=status)
    if not is_htmx(request):
        return response
    for header, value in swap.items():
        response[header] = value
    if status in (400, 409, 422):
        # Sent as 200, because browsers log every error status in the console.
        response.status_code = 200
        response["X-Refused"] = status
    return response


def _frame(request: HttpRequest, viewer: Viewer | None) -> dict[str, Any]:
    """The context for the layout that surrounds every page."""
    frame: dict[str, Any] = {"page_url": request.get_full_path(), "query": request.GET}
    frame["is_page_load"] = not is_htmx(request)
    if viewer:
        frame["links"] = viewer.links
        frame["campaign_name"] = viewer.campaign.name
    if viewer and not viewer.is_referee:
        frame["frame"] = "frames/player.html"
        frame["seen"] = pushed_page.front(viewer.campaign).digest
        return frame
    frame["frame"] = "frames/referee.html"
    frame["csrf_input"] = csrf_input(request)
    frame["csrf_cookie"] = settings.CSRF_COOKIE_NAME
    frame["tunnel_stamp"] = tunnel.stamp()
    frame["tunnel"] = tunnel.current if request.user.is_authenticated else None
    if viewer:
        # Lazy, because a dialog and a form's own page have no Undo.
        frame["undo_labels"] = SimpleLazyObject(lambda: undo_labels(viewer.campaign))
        frame["here"] = ship_query(viewer)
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
    """Render in the dialog for htmx, and otherwise as a whole page with no live updates."""
    if not is_htmx(request):
        return page(request, viewer, template, {**context, "no_refresh": True}, status)
    context = {**_frame(request, viewer), **context, "frame": DIALOG, "in_dialog": True}
    swap = {"HX-Retarget": "#dialog-body", "HX-Reswap": "innerHTML"}
    return _respond(request, template, context, status, swap)


def ship_query(viewer: Viewer) -> str:
    """The end of a URL that keeps the same ship in view."""
    if len(viewer.state.ships) == 1:
        return ""
    return f"?ship={viewer.state.squadron(viewer.ship)[0].uid}"


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers
