"""The phones' front page, rendered once for each change and shared by every phone."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.reports import campaign_status, visibility
from campaigns.reports.paging import Search
from campaigns.templatetags.links import Links


class Front(NamedTuple):
    html: SafeString
    digest: str  # The players' version number: it changes only with what they can see.


def front(campaign: Campaign) -> Front:
    return _cached_front(campaign, campaign.stamp)


def render(campaign: Campaign, search: Search) -> SafeString:
    players = visibility.for_players(campaign)
    context = {
        "links": Links("player", campaign.code),
        "campaign_name": campaign.name,
        "standing": campaign_status.campaign_status(players, search),
        "latest": campaign_status.latest(players),
    }
    lines = render_to_string("phone/front.html", context).split("\n")
    stripped = [line.strip() for line in lines]
    return SafeString(" ".join(line for line in stripped if line))  # The stream needs one line.


@lru_cache(maxsize=64)
def _cached_front(campaign: Campaign, stamp: str) -> Front:
    html = render(campaign, Search())
    # A phone on another page must also learn when someone or something public is withdrawn.
    players = visibility.for_players(campaign)
    characters = [visible for _, visible in players.characters(players.state.people.values())]
    known = f"{html}{characters}{campaign.public_edits}"
    return Front(html, hashlib.sha256(known.encode()).hexdigest()[:16])
