"""Error pages. Each names the cause and says what to do next."""

import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns import limits
from campaigns.server.diagnosis import diagnose

TOO_BIG = (
    f"A roster file can be {limits.ROSTER_FILE // limits.MEGABYTE} MB, {limits.ROSTER_FILES} at a "
    f"time, and a campaign file {limits.CAMPAIGN_FILE // limits.MEGABYTE} MB. Send less, or "
    "restore a larger campaign with the command restore_campaign."
)


def page(status: int, title: str, advice: str, *, home: bool = True) -> HttpResponse:
    context = {"title": title, "advice": advice, "home": home}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        right = settings.PUBLIC_URL or "the address on the referee’s Players page"
        return page(400, "Jumpsick does not answer to this name", f"Use {right}.", home=False)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return page(400, "That was too much at once", TOO_BIG)
    return page(400, "That request could not be read", "Go back, reload the page and try again.")


def forbidden(request: HttpRequest, exception: Any = None, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Copy anything you typed, reload the page and try again."
    return page(403, "This page has gone out of date", f"{advice} Cookies must be allowed.")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if request.path.startswith("/p/"):
        return page(404, "There is no such page", "Go back, or scan the code again.", home=False)
    advice = "It may have been undone, or its campaign may be in the bin. Go back and reload."
    return page(404, "There is no such page", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, Error | OSError) and (advice := diagnose(error)):
        # The advice names the data folder, which is no business of the players'.
        for_players = request.path.startswith("/p/")
        return page(
            503, "The game cannot be reached", "Tell the referee." if for_players else advice
        )
    advice = "Reload to see how things stand, then try again. The server’s window has the details."
    return page(500, "Something went wrong in Jumpsick", advice)


def no_room_for_upload() -> HttpResponse:
    advice = (
        "The disk that holds the server’s temporary files is full or cannot be written, so nothing "
        "was saved. Free some space and send the file again."
    )
    return page(503, "There is no room for that file", advice)


def signed_out(request: HttpRequest) -> HttpResponse:
    advice = "Sign in again in another tab, then come back: what you typed is still here."
    return page(401, "Your sign-in has expired", advice)


def locked_out(request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
    return page(429, "Too many wrong passwords", "Wait 15 minutes, then try again.")


def dead_link(request: HttpRequest) -> HttpResponse:
    advice = "It was replaced, turned off or mistyped. Ask the referee to show the code again."
    return page(404, "This link does not work", advice, home=False)


def too_many_guesses(request: HttpRequest) -> HttpResponse:
    advice = "Wait ten minutes, then scan the referee’s code."
    return page(429, "Too many wrong links were tried from here", advice, home=False)
