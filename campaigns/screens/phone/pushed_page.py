"""The phones' front page, rendered once for each change and shared by every phone."""

from __future__ import annotations

import hashlib
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.history.digest import digest
from campaigns.screens.party.request_progress import Progress, progress
from campaigns.screens.phone.front_page import FrontQuery, front_page
from campaigns.server import tunnel
from campaigns.state import visibility
from campaigns.web.links import Links

if TYPE_CHECKING:
    from campaigns.models import Campaign


class PushedPage(NamedTuple):
    html: SafeString
    digest: str  # Acts as a version number. It changes only when what players can see does.


def front(campaign: Campaign) -> PushedPage:
    # The table screen's QR code changes when the remote link opens or closes.
    code_shown = campaign.code_on_screen and f"at {tunnel.open_origin(campaign.pk)}"
    return _cached_front(campaign, campaign.page_stamp, code_shown)


def render(campaign: Campaign, query: FrontQuery) -> SafeString:
    return _render(campaign, query, progress(campaign))


def _render(campaign: Campaign, query: FrontQuery, request: Progress) -> SafeString:
    context = {
        "links": Links("player", campaign.code),
        "campaign_name": campaign.name,
        "front": front_page(visibility.for_players(campaign), query, request),
        "phones_roll": campaign.phones_roll,
        "roll_key": _roll_key(campaign, request),
    }
    lines = render_to_string("phone/front.html", context).split("\n")
    stripped = [line.strip() for line in lines]
    return SafeString(" ".join(line for line in stripped if line))  # The stream needs one line.


def _roll_key(campaign: Campaign, request: Progress) -> str:
    """A phone fetches its own cards again when this changes."""
    if not request.rolls:
        return ""
    return f"{campaign.players_may_type:d}{campaign.show_time_left:d}{request.cards_key}"


@lru_cache(maxsize=64)
def _cached_front(campaign: Campaign, page_stamp: str, code_shown: object) -> PushedPage:
    request = progress(campaign)
    html = _render(campaign, FrontQuery(), request)
    shown = (_log_digest(campaign, campaign.stamp), request, html, code_shown)
    return PushedPage(html, hashlib.sha256(repr(shown).encode()).hexdigest()[:16])


@lru_cache(maxsize=64)
def _log_digest(campaign: Campaign, stamp: str) -> str:
    """Cached by `stamp`, which a player's roll does not change."""
    return digest(campaign)
