"""Inviting remote players from the Players page of a laptop."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.policies import own_campaigns
from campaigns.access.viewer import Viewer
from campaigns.server import cloudflared, tunnel
from campaigns.views import pages
from campaigns.views.generic import done


@require_POST
def invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.campaign.link_on:
        tunnel.start(viewer.campaign.pk)
    return done(request, viewer, "players")


@require_POST
def stop(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    tunnel.stop(viewer.campaign.pk)
    return done(request, viewer, "players")


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    """The line about the remote link, for a page that no stream keeps up to date."""
    return pages.page(request, None, "frames/tunnel.html", {})


def context(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    """What templates/players/remote.html needs, besides the frame's `tunnel`."""
    current = tunnel.current
    invited_elsewhere = None
    if current and current.is_running and current.campaign_id != viewer.campaign.pk:
        invited_elsewhere = own_campaigns(request).filter(pk=current.campaign_id).first()
    return {
        "may_invite": tunnel.is_offered(),
        "invited_elsewhere": invited_elsewhere,
        "install_command": cloudflared.INSTALL_COMMANDS.get(sys.platform),
    }
