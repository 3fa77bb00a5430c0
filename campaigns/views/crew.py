"""The Crew page: everyone in the campaign, and changes to several of them at once."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.viewer import Viewer
from campaigns.actions import personal_dms
from campaigns.actions.context import Stale
from campaigns.actions.remedies import Remedy
from campaigns.forms import stale
from campaigns.forms.crew_page import ChangeCrewForm, read_query
from campaigns.screens import crew as crew_screen
from campaigns.screens.crew import CrewColumn, CrewList, CrewQuery
from campaigns.views import generic, pages


class ColumnHeading(NamedTuple):
    column: CrewColumn
    next_sort: str  # The `sort` parameter of the heading's link.
    direction: str  # For aria-sort. Blank unless the list is sorted by this column.


@require_safe
def crew(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _render(request, viewer, _form(request, viewer, None))


@require_POST
def change_crew(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = _form(request, viewer, request.POST)
    try:
        changed = generic.submit(request, viewer, form)
    except Stale:
        return _render(request, viewer, _form(request, viewer, request.POST), stale.MESSAGE, 409)
    if not changed:
        return _render(request, viewer, form, form.problem(), 422)
    if form.notice:
        viewer.campaign.refresh_from_db()
        return _render(request, viewer, _form(request, viewer, None), notice=form.notice)
    if pages.is_htmx(request):
        return generic.done(request, viewer)
    return redirect(f"{viewer.url('crew')}?{_view(viewer, form.listed).urlencode()}")


def _form(request: HttpRequest, viewer: Viewer, data: QueryDict | None) -> ChangeCrewForm:
    query = read_query(request.GET, viewer.state)
    listed = CrewList(viewer.visibility(), query)
    return ChangeCrewForm(data, viewer, listed=listed)


def _render(
    request: HttpRequest,
    viewer: Viewer,
    form: ChangeCrewForm,
    error: str = "",
    status: int = 200,
    notice: str = "",
) -> HttpResponse:
    state = viewer.state
    listed = form.listed
    view = _view(viewer, listed)
    path = viewer.url("crew")
    ships = {ship.uid: ship for ship in state.ships.values()}
    ticked_elsewhere = []
    if not pages.is_htmx(request):  # With htmx, crew.js remembers them.
        ticked_elsewhere = form.ticked_elsewhere()
    context = {
        "form": form,
        "error": error,
        "notice": notice,
        "remedies": Remedy.choices,
        "ticked_elsewhere": ticked_elsewhere,
        "listed": listed,
        "paging": listed.paging,
        "rows": listed.rows(),
        "headings": [_heading(column, listed.query) for column in crew_screen.columns(state.rules)],
        "ship": ships.get(listed.query.place) or viewer.ship,
        "ships": [(ship, len(state.aboard(ship))) for ship in ships.values()],
        "off_ship": [
            place for place in listed.places if place.key in crew_screen.OFF_SHIP and place.size
        ],
        "lacking_dms": bool(personal_dms.lacking(state)),
        "view": view,
        "path": path,
        "page_url": f"{path}?{view.urlencode()}",
        "rules": state.rules,
    }
    return pages.page(request, viewer, "crew/page.html", context, status)


def _view(viewer: Viewer, listed: CrewList) -> QueryDict:
    """The query string for the list as it is shown."""
    query = listed.query
    view = QueryDict(mutable=True)
    view["ship"] = viewer.ship.uid
    if query.place:
        view["place"] = query.place
    if query.reverse:
        view["sort"] = f"-{query.sort}"
    elif query.sort:
        view["sort"] = query.sort
    if query.search.words:
        view["q"] = query.search.words
    if listed.paging.page > 1:
        view["page"] = str(listed.paging.page)
    return view


def _heading(column: CrewColumn, query: CrewQuery) -> ColumnHeading:
    if column.key != query.sort:
        return ColumnHeading(column, column.key, "")
    direction = "ascending"
    if column.descends != query.reverse:
        direction = "descending"
    if query.reverse:
        return ColumnHeading(column, column.key, direction)
    return ColumnHeading(column, f"-{column.key}", direction)
