"""All that the second listener serves: static files, and one campaign's players' pages.

This layer lets through only those paths, and says who is asking. `policies.with_link` then finds
no campaign but the tunnel's. No setting changes, so the phones on the Wi-Fi notice nothing.
"""

import ipaddress
from typing import Any

from django.conf import settings

from campaigns.access.policies import PHONE_COOKIE
from campaigns.live.streams import App, Message, Receive, Send
from campaigns.server import tunnel
from campaigns.web import routes

Headers = list[tuple[bytes, bytes]]

# The tunnel's name is not in ALLOWED_HOSTS, so Django is given one that is. Every link is relative.
HOST = b"localhost"


def admitting(scope: dict[str, Any]) -> tunnel.Tunnel | None:
    """The open tunnel, if it may serve this request."""
    current = tunnel.current
    if current and current.is_open and (routes.is_for_players(scope["path"]) or _is_static(scope)):
        return current
    return None


async def pass_on(
    through: tunnel.Tunnel, app: App, scope: dict[str, Any], receive: Receive, send: Send
) -> None:
    async def send_with_secure_cookies(message: Message) -> None:
        if "headers" in message:
            message = {**message, "headers": _with_secure_cookies(message["headers"])}
        await send(message)

    remote = {
        "scheme": "https",
        "client": (_last_forwarded_address(scope["headers"]), 0),
        "headers": _trusted_headers(scope["headers"], through.origin),
    }
    outside = tunnel.of_request.set(through)
    try:
        await app(scope | remote, receive, send_with_secure_cookies)
    finally:
        tunnel.of_request.reset(outside)


def _is_static(scope: dict[str, Any]) -> bool:
    """A static path with no body. Django would store a body before finding no such file."""
    has_body = dict(scope["headers"]).get(b"content-length", b"0") != b"0"
    return scope["path"].startswith(settings.STATIC_URL) and not has_body


def _last_forwarded_address(headers: Headers) -> str:
    """Cloudflare adds the visitor's address after any that the visitor made up."""
    forwarded = b",".join(value for name, value in headers if name == b"x-forwarded-for")
    try:
        return str(ipaddress.ip_address(forwarded.rpartition(b",")[2].strip().decode()))
    except ValueError:
        return "unknown"  # Not the socket's own, which would pass for the laptop.


def _trusted_headers(headers: Headers, origin: str) -> Headers:
    kept = [(b"host", HOST)]
    for name, value in headers:
        if name == b"cookie":
            kept.append((name, _players_cookies(value)))
        elif name == b"origin":  # The CSRF check compares it with the host.
            kept.append((name, b"https://" + HOST if value == origin.encode() else b"null"))
        elif name != b"host":
            kept.append((name, value))
    return kept


def _players_cookies(header: bytes) -> bytes:
    """Keep only the CSRF and phone cookies, so that nobody is signed in through the tunnel."""
    names = (f"{settings.CSRF_COOKIE_NAME}=".encode(), f"{PHONE_COOKIE}=".encode())
    cookies = [cookie.strip() for cookie in header.split(b";")]
    return b"; ".join(cookie for cookie in cookies if cookie.startswith(names))


def _with_secure_cookies(headers: Headers) -> Headers:
    return [
        (name, value + b"; Secure" if name.lower() == b"set-cookie" else value)
        for name, value in headers
    ]
