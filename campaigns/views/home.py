"""The first page: a referee's campaigns, the bin, and campaign files."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.timesince import timesince
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import limits
from campaigns.access.policies import own_campaigns, referee
from campaigns.access.viewer import Viewer
from campaigns.actions import campaigns, deletion, outside_log
from campaigns.actions.perform import perform
from campaigns.campaign_file import BadFile, file_pieces, restore_campaign
from campaigns.demo import examples
from campaigns.forms.campaign import DestroyForm, NewCampaignForm
from campaigns.models import Campaign
from campaigns.screens.home import overview
from campaigns.server import traffic, tunnel
from campaigns.views import downloads, generic, pages, quitting
from campaigns.web import errors

MOST_RECORDS_AT_ONCE = 5_000


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _home(request, NewCampaignForm(chosen=request.GET))
    form = NewCampaignForm(request.POST)
    if form.is_valid():
        name = form.cleaned_data["name"]
        ship = form.cleaned_data["ship"]
        campaign = campaigns.create(referee(request), name, ship, form.table_rules())
        return redirect("referee:dashboard", campaign.pk)
    return _home(request, form, status=422)


@require_POST
def load_demo(request: HttpRequest) -> HttpResponse:
    examples.load(referee(request))
    return redirect("home")


@require_safe
def download(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    campaign = viewer.campaign
    long = campaign.records > MOST_RECORDS_AT_ONCE
    response = downloads.respond(
        viewer, lambda: file_pieces(campaign), "application/json", long=long
    )
    return downloads.as_file(response, campaign.name, "jumpsick.json")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        files = request.FILES.getlist("file")
        if not files:
            raise BadFile("Choose a campaign file first.")
        content = files[0].read(limits.CAMPAIGN_FILE + 1)
        with traffic.long_work():
            campaign = restore_campaign(referee(request), content)
    except traffic.Stopped:
        return errors.stopped("Nothing was restored. Start it again, and send the file again.")
    except BadFile as refusal:
        return _home(request, NewCampaignForm(), f"Nothing was restored. {refusal}", 422)
    return generic.go_to(request, reverse("referee:dashboard", args=[campaign.pk]))


@require_POST
def put_in_bin(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    perform(viewer.campaign, lambda context: outside_log.edit_campaign(context, in_bin=True))
    tunnel.stop(viewer.campaign.pk)
    return redirect("home")


@require_POST
def take_out_of_bin(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    perform(viewer.campaign, lambda context: outside_log.edit_campaign(context, in_bin=False))
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
def destroy(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    name = viewer.campaign.name
    summary = _description(viewer.campaign)
    if request.method != "POST":
        return generic.show_form(request, None, DestroyForm(None, name, summary), 200)
    form = DestroyForm(request.POST, name, summary)
    if not form.is_valid():
        return generic.show_form(request, None, form, 422)
    # If the server stops meanwhile, it finishes this when it next starts.
    with suppress(traffic.Stopped), traffic.long_work():
        deletion.delete(viewer.campaign)
    return generic.go_to(request, reverse("home"))


def _home(
    request: HttpRequest, form: NewCampaignForm, error_message: str = "", status: int = 200
) -> HttpResponse:
    theirs = own_campaigns(request).order_by("-played_at", "-id")
    context = {
        "form": form,
        "error": error_message,
        "campaigns": [(each, overview(each)) for each in theirs if not each.in_bin],
        "bin": [(each, _description(each)) for each in theirs if each.in_bin],
        "hosted": bool(settings.PUBLIC_URL),
        "may_quit": quitting.is_offered(request),
        "most": limits.CAMPAIGN_FILE,
        "page_url": reverse("home"),
    }
    return pages.page(request, None, "home/page.html", context, status)


def _description(campaign: Campaign) -> list[str]:
    """Lines that tell campaigns of one name apart. The number does so even for exact copies."""
    seen = overview(campaign)
    played = "restored, and not played since"
    if campaign.played_at:
        played = f"played {timesince(campaign.played_at)} ago"
    ships = [f"{place.name}: {place.whereabouts}" for place in seen.places if place.whereabouts]
    return [f"No. {campaign.pk} · {seen.game} · {seen.date} · {played}", " · ".join(ships)]
