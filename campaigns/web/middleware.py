from contextlib import suppress

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils import timezone

from campaigns.server import database
from campaigns.web import routes


class HostCheck(CommonMiddleware):
    """Django's check of the Host header, skipped for health probes, which use any address."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        if routes.is_health_check(request.path):
            return None
        return super().process_request(request)


class RenewingSessionMiddleware(SessionMiddleware):
    """Renews a sign-in once a day while it is in use, without waiting for a busy database."""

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
