"""Responses that are generated a piece at a time: printouts and downloads."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.access.viewer import Viewer
from campaigns.models import Campaign, Character, CharacterRevision
from campaigns.storage import database
from campaigns.web.long_response import LongResponse, Pieces

CSV = "text/csv; charset=utf-8"
# Beyond this many people times jumps, the work is queued. A crew counts as USUAL_CREW at least.
MOST_AT_ONCE = 450
USUAL_CREW = 15

Writer = Callable[[], Iterable[bytes]]
ResponseT = TypeVar("ResponseT", bound=HttpResponseBase)


def is_long(viewer: Viewer, jumps: int) -> bool:
    """Whether to queue the work. Hidden people don't count, as queueing would hint at them."""
    most_people = MOST_AT_ONCE // max(jumps, 1)
    if most_people < USUAL_CREW:
        return True
    campaign = viewer.campaign
    boardings = CharacterRevision.objects.filter(character=OuterRef("pk"), ship__hidden=False)
    was_seen_aboard = Exists(boardings.as_of(campaign.players_head))
    known = Character.objects.filter(was_seen_aboard, campaign=campaign, hidden=False)
    return known[most_people:].exists()


def respond(viewer: Viewer, write: Writer, content_type: str, *, long: bool) -> HttpResponseBase:
    """`write` may be called much later, so it must look everything up for itself."""
    if not long:
        return HttpResponse(b"".join(write()), content_type=content_type)
    return LongResponse(_write_later(viewer, write), content_type, for_referee=viewer.is_referee)


def _write_later(viewer: Viewer, write: Writer) -> Pieces:
    campaign = viewer.campaign
    code = campaign.code
    with database.snapshot():
        try:
            campaign.refresh_from_db()
        except Campaign.DoesNotExist:
            raise Http404 from None
        link_works = campaign.link_on and campaign.code == code
        if campaign.in_bin or not (viewer.is_referee or link_works):
            raise Http404
        yield from write()


def as_file(response: ResponseT, title: str, extension: str) -> ResponseT:
    name = f"{slugify(title, allow_unicode=True) or 'jumpsick'}.{extension}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
