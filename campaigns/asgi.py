"""The server's layers, outermost first: size limit, static files, streams, Django."""

import gc
import os
from importlib.resources import files
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.settings")
django_application: Any = get_asgi_application()

from campaigns import limits, trouble  # noqa: E402
from campaigns.live import lifespan  # noqa: E402
from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.streams import Receive, Send, Streams  # noqa: E402

# A long printout builds a million objects, and on its defaults the collector keeps rescanning them.
gc.set_threshold(50_000, 20, 20)

hub = Hub()
site: Any = ServeStaticASGI(
    Streams(django_application, hub), settings.ASSETS / "static", settings.STATIC_URL
)
site.add_files(str(files("django_htmx") / "static"), settings.STATIC_URL)


async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await lifespan.run(hub, receive, send)
    elif _too_big(scope):
        page = trouble.page(413, "That was too much at once", trouble.TOO_BIG)
        headers = [(b"content-type", page["Content-Type"].encode())]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": page.content})
    else:
        await site(scope, receive, send)


def _too_big(scope: dict[str, Any]) -> bool:
    """Django spools a whole body to disk before it looks at it, so we look first."""
    headers = dict(scope["headers"])
    most = (
        limits.CAMPAIGN_FILE + limits.MEGABYTE if scope["path"] == "/restore/" else limits.REQUEST
    )
    return b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > most
