"""The first page: a referee's campaigns, the bin, and carrying a campaign in a file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import demo, limits
from campaigns.access import Seat, referee
from campaigns.actions import campaigns
from campaigns.actions.play import playing
from campaigns.carry import BadFile, export, restore
from campaigns.forms.campaign import DestroyForm, NewCampaignForm
from campaigns.models import Campaign
from campaigns.views import acting, pages


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, ship = form.cleaned_data["name"], form.cleaned_data["ship"]
        return redirect(
            "dashboard", campaigns.create(referee(request), name, ship, form.table_rules()).pk
        )
    return _home(request, form, status=422 if form.is_bound else 200)


@require_POST
def load_demo(request: HttpRequest) -> HttpResponse:
    demo.load(referee(request))
    return redirect("home")


@require_safe
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    content = export(seat.campaign)
    return pages.download(content, "application/json", seat.campaign.name, "jumpsick.json")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        files = request.FILES.getlist("file")
        if not files:
            raise BadFile("Choose a campaign file first.")
        campaign = restore(referee(request), files[0].read(limits.CAMPAIGN_FILE + 1))
    except BadFile as refusal:
        return _home(request, NewCampaignForm(), f"Nothing was restored. {refusal}", 422)
    url = Seat(campaign, is_referee=True).base
    return HttpResponseClientRedirect(url) if pages.is_htmx(request) else redirect(url)


@require_POST
def bin_or_restore(request: HttpRequest, seat: Seat) -> HttpResponse:
    with playing(seat.campaign) as play:
        play.campaign.in_bin = not seat.campaign.in_bin
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
def destroy(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = DestroyForm(request.POST if request.method == "POST" else None, seat.campaign.name)
    if form.is_valid():
        seat.campaign.delete()
        return redirect("home")
    return acting.show_form(request, None, form, 422 if form.is_bound else 200)


def _home(
    request: HttpRequest, form: NewCampaignForm, trouble: str = "", status: int = 200
) -> HttpResponse:
    theirs = Campaign.objects.filter(owner=referee(request)).order_by("-played_at", "-id")
    context = {
        "form": form,
        "trouble": trouble,
        "campaigns": [campaign for campaign in theirs if not campaign.in_bin],
        "bin": [campaign for campaign in theirs if campaign.in_bin],
        "most": limits.CAMPAIGN_FILE,
    }
    return pages.page(request, None, "home.html", context, status)
