"""Telling the laptop's own browser from other devices, and whether any of those has come."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaigns.server import addresses

Handler = Callable[[HttpRequest], HttpResponse]

# Our own addresses at which others have reached us, so that a change of network starts afresh.
_reached_at: set[str] = set()


def is_this_machine(request: HttpRequest) -> bool:
    """A connection to one of our own addresses comes from that same address, or from loopback."""
    return _address(request, "REMOTE_ADDR") in ("127.0.0.1", _address(request, "SERVER_NAME"))


def notice_other_devices(get_response: Handler) -> Handler:
    """Any request counts, even one with a wrong link: it shows that the network lets it through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_this_machine(request):
            _reached_at.add(_address(request, "SERVER_NAME"))
        return get_response(request)

    return middleware


def another_device_has_come() -> bool:
    return not _reached_at.isdisjoint(addresses.for_phones())


def _address(request: HttpRequest, key: str) -> str:
    """Both ends come from the socket, not from a header. `--host ::` writes IPv4 as IPv6."""
    return str(request.META.get(key)).removeprefix("::ffff:")
