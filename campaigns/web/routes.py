"""Recognising a route where there is no `resolver_match`: outside Django, or after a failed match.

Resolving every path twice would slow each request, so these compare it with a cached `url`.
"""

from campaigns.web.links import url

_SAMPLE_CODE = "code"


def is_for_players(path: str) -> bool:
    """True of a mistyped player's URL too."""
    prefix, _, _ = url("player:front", _SAMPLE_CODE).partition(_SAMPLE_CODE)
    return path.startswith(prefix)


def is_stream(path: str) -> bool:
    """The referee's stream is the same route under another prefix, so it ends the same way."""
    _, _, suffix = url("player:stream", _SAMPLE_CODE).partition(_SAMPLE_CODE)
    return path.endswith(suffix)


def is_health_check(path: str) -> bool:
    return path == url("health")


def is_campaign_upload(path: str) -> bool:
    return path == url("restore")
