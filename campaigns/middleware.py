from contextlib import suppress
from datetime import date

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware

from campaigns.server import database


class HostCheck(CommonMiddleware):
    """Django's check of the Host header, but for health probes, which call by any address."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path == "/healthz" else super().process_request(request)


class RenewingSessionMiddleware(SessionMiddleware):
    """Use renews a sign-in, with one write a day that no page waits for."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        today = date.today().isoformat()
        signed_in = response.status_code < 400 and session.accessed and SESSION_KEY in session
        if not signed_in or session.get("renewed", "") >= today:
            return super().process_response(request, response)
        must_save = session.modified
        session["renewed"] = today
        if must_save:
            return super().process_response(request, response)
        # If the database is busy or the disk is full, a later request renews it.
        with suppress(Error, SessionInterrupted), database.without_waiting():
            super().process_response(request, response)
        return response
