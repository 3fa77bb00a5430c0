"""Who may use a route. Each route is wrapped in exactly one of these policies."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.gzip import gzip_page

from campaigns.access import throttle
from campaigns.access.viewer import Viewer
from campaigns.models import Campaign
from campaigns.server import tunnel
from campaigns.web import errors

View = Callable[..., HttpResponseBase]
POLICIES: dict[View, str] = {}
# The ship whose dashboard the referee last opened, for the pages whose URL names none.
SHIP_COOKIE = "jumpsick_ship"
PHONE_COOKIE = "jumpsick_phone"  # A random value that tells one phone from another.


def anyone(view: View) -> View:
    return _policy("anyone", view, view)


def any_referee(view: View) -> View:
    return _policy("any referee", view, _signed_in(view))


def its_referee(view: View, *, in_bin: bool = False) -> View:
    def guarded(request: HttpRequest, pk: int, **route: Any) -> HttpResponseBase:
        campaign = get_object_or_404(own_campaigns(request), pk=pk, in_bin=in_bin)
        ship_uid = request.GET.get("ship") or request.COOKIES.get(SHIP_COOKIE, "")
        return view(request, Viewer(campaign, is_referee=True, ship_uid=ship_uid), **route)

    return _policy("its referee", view, _signed_in(guarded))


def with_link(view: View) -> View:
    def answer(request: HttpRequest, code: str, **route: Any) -> HttpResponseBase:
        address = client_address(request)
        if not throttle.may_try(address, code):
            return errors.too_many_guesses(request)
        campaign = _shared_by(code)
        if campaign is None:
            throttle.missed(address, code)
            return errors.dead_link(request)
        throttle.known(address, code)
        try:
            return view(request, Viewer(campaign, is_referee=False), **route)
        except Http404:  # Caught here so that this page gets the headers below too.
            return errors.not_found(request)

    def guarded(request: HttpRequest, code: str, **route: Any) -> HttpResponseBase:
        response = answer(request, code.lower(), **route)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    # The referee's pages are not compressed. Their size could then betray a secret in them.
    return _policy("with link", view, gzip_page(guarded))


def with_link_to_roll(view: View) -> View:
    """Like `with_link`, but only if phones may roll, and with a rate limit on POSTs."""

    def limited(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
        if not viewer.campaign.phones_roll:
            raise Http404
        is_tap = request.method == "POST"
        phone = request.get_signed_cookie(PHONE_COOKIE, "")
        if is_tap and not throttle.may_tap(client_address(request), viewer.campaign.code, phone):
            return errors.too_many_taps()
        return view(request, viewer)

    return _policy("with link, to roll", view, with_link(limited))


def referee(request: HttpRequest) -> User:
    return cast("User", request.user)


def own_campaigns(request: HttpRequest) -> QuerySet[Campaign]:
    return Campaign.objects.owned_by(referee(request).pk)


def client_address(request: HttpRequest) -> str:
    # Behind a proxy, the server has already replaced this with the address that it forwarded.
    return str(request.META.get("REMOTE_ADDR"))


def _shared_by(code: str) -> Campaign | None:
    """Through a tunnel, another campaign's code is as wrong as any guess."""
    shared = Campaign.objects.shared_by(code)
    if through := tunnel.of_request.get():
        shared = shared.filter(pk=through.campaign_id)
    return shared.first()


def _signed_in(view: View) -> View:
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, **route)
        # A redirect would throw away what was typed, and a stream cannot follow one to a page.
        is_stream = request.resolver_match and request.resolver_match.url_name == "stream"
        if is_stream or "HX-Request" in request.headers:
            return errors.signed_out(request)
        return redirect("signin")

    return guarded


def _policy(name: str, view: View, guarded: View) -> View:
    @wraps(view)
    def route(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = guarded(request, **arguments)
        response["Cache-Control"] = "no-store"  # So that Back shows the present.
        return response

    POLICIES[route] = name
    return route
