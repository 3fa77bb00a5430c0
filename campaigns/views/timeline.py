"""The party's timelines, for referee and players alike."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.forms import queries
from campaigns.history import itinerary
from campaigns.screens.board.paging import CROWD
from campaigns.screens.timeline import party
from campaigns.screens.timeline.picture import picture
from campaigns.state.visibility import Group, Visibility
from campaigns.views import pages


@require_safe
def timelines(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    visibility = viewer.visibility()
    state = visibility.state
    companies = party.companies(state)
    company = _chosen(visibility, companies, request.GET.get("ship", ""))
    groups = party.aboard(visibility, company)
    people = groups.pop(Group.PARTY)
    folds = {group: members for group, members in groups.items() if members}
    unfolded = next((group for group in folds if group == request.GET.get("open")), None)
    crowd = Paginator(folds[unfolded] if unfolded else [], CROWD).get_page(request.GET.get("page"))
    back = queries.number(request.GET, "back")
    page = itinerary.page(company.stays(state.head), state.head, back)
    shown = party.on_its_jumps(visibility, company, [*people, *crowd], page)

    view = QueryDict(mutable=True)
    view["ship"] = company.uid
    chosen = {"back": page.back, "open": unfolded, "page": crowd.has_previous() and crowd.number}
    view.update({name: str(value) for name, value in chosen.items() if value})
    context = {
        "name": company.name,
        "tabs": [(each.name, each.uid, each == company) for each in companies],
        "folds": [(group, len(members)) for group, members in folds.items()],
        "unfolded": unfolded,
        "previous_people": crowd.has_previous() and crowd.previous_page_number(),
        "more_people": crowd.has_next() and crowd.next_page_number(),
        "back": page.back,
        "has_earlier": page.has_earlier,
        "has_jumped": bool(page.jumps),
        "shows_scores": state.rules.void_sickness,
        "view": view,
        "picture": picture(visibility, shown, reaches_now=not page.back),
        "opened": [
            (timeline.who, section)
            for timeline in shown
            for section in timeline.jumps
            if section.jump and section.jump.key == request.GET.get("jump")
        ],
    }
    return pages.page(request, viewer, "timeline/page.html", context)


def _chosen(visibility: Visibility, companies: list[party.Company], uid: str) -> party.Company:
    """The company with the ship asked for, or else the one with most of the party."""
    for company in companies:
        if any(ship.uid == uid for ship in company.ships):
            return company
    return max(companies, key=lambda each: len(party.aboard(visibility, each)[Group.PARTY]))
