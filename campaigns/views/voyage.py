"""A voyage, for referee and players alike."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.forms import queries
from campaigns.screens.board.paging import Search
from campaigns.screens.voyage import voyage as report
from campaigns.text_input import one_line
from campaigns.views import pages
from rules import RulesError

# What a URL can ask for: the hour, a search among the lanes, and a page of them.
VIEW = ("at", "ill", "lanes")


@require_safe
def voyage(request: HttpRequest, viewer: Viewer, ship: str, number: int) -> HttpResponse:
    visibility = viewer.visibility()
    view = _view(request.GET)
    typed = view.get("at", "")
    seconds = None
    error = ""
    if typed:
        try:
            seconds = visibility.state.rules.parse_duration(typed.casefold().removeprefix("hour"))
        except RulesError as problem:
            error = f"“{typed}” is not an hour of this jump. {problem}"
            del view["at"]
    search = Search(view.get("ill", ""), queries.number(view, "lanes") or 1)
    shown = report.voyage(visibility, viewer.find_ship(ship), number, seconds, search)
    if shown is None:
        raise Http404
    context = {
        "voyage": shown,
        "view": view,
        "path": viewer.url("voyage", ship, number),
        "error": error,
        "typed": typed,
    }
    return pages.page(request, viewer, "voyage/page.html", context)


def _view(query: QueryDict) -> QueryDict:
    """The query parameters that every link and form on the page keeps."""
    view = QueryDict(mutable=True)
    for name in VIEW:
        value = one_line(query.get(name, "")[: limits.NAME])
        if value:
            view[name] = value
    return view
