from contextlib import suppress

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils import timezone

from campaigns.server import database


class HostCheck(CommonMiddleware):
    """Django's check of the Host header, but for health probes, which call by any address."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path == "/healthz" else super().process_request(request)


class RenewingSessionMiddleware(SessionMiddleware):
    """Use renews a sign-in, with one write a day that no page waits for."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        today = timezone.now().date().isoformat()
        if response.status_code >= 400 or not _needs_renewing(request, today):
            return super().process_response(request, response)
        request.session["renewed"] = today
        # If the database is busy or the disk is full, a later request renews it.
        with suppress(Error, SessionInterrupted), database.without_waiting():
            super().process_response(request, response)
        return response


def _needs_renewing(request: HttpRequest, today: str) -> bool:
    session = request.session
    if not session.accessed or session.modified or not request.user.is_authenticated:
        return False
    last_login = request.user.last_login
    if last_login and last_login.date().isoformat() == today:
        return False
    renewed: str = session.get("renewed", "")
    return renewed < today
