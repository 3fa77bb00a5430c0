from django.http import HttpRequest, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class HostCheck(CommonMiddleware):
    """Django's check of the Host header, but for health probes, which call by any address."""

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        return None if request.path == "/healthz" else super().process_request(request)
