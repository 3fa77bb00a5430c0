"""The phones' front page, rendered once for each change and shared by every phone."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.reports import visibility
from campaigns.reports.digest import digest
from campaigns.reports.front_page import OpenedCount, front_page
from campaigns.templatetags.links import Links


class Front(NamedTuple):
    html: SafeString
    digest: str  # The players' version number: it changes only with what they can see.


def front(campaign: Campaign) -> Front:
    return _cached_front(campaign, campaign.stamp)


def render(campaign: Campaign, asked: OpenedCount) -> SafeString:
    context = {
        "links": Links("player", campaign.code),
        "campaign_name": campaign.name,
        "front": front_page(visibility.for_players(campaign), asked),
    }
    lines = render_to_string("phone/front.html", context).split("\n")
    stripped = [line.strip() for line in lines]
    return SafeString(" ".join(line for line in stripped if line))  # The stream needs one line.


@lru_cache(maxsize=64)
def _cached_front(campaign: Campaign, stamp: str) -> Front:
    players = visibility.for_players(campaign)
    return Front(render(campaign, OpenedCount()), digest(players, campaign.name))
