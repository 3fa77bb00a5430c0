"""Rendering the dashboard: the header, the board, the jump panel and the news."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.actions import squadrons
from campaigns.actions.remedies import Remedy
from campaigns.forms import queries
from campaigns.forms.panel.form import PanelForm
from campaigns.history.latest_checks import own_checks
from campaigns.screens.board.board import Board, Expanded, board
from campaigns.screens.dashboard import row_details
from campaigns.screens.dashboard.header import header
from campaigns.screens.dashboard.news import latest_news
from campaigns.screens.dashboard.request import request_status
from campaigns.screens.dashboard.still_ill import still_ill
from campaigns.state import CampaignState, ShipState
from campaigns.state.routes import ports_passed_over, ports_visited
from campaigns.views import pages
from campaigns.wording import modifiers
from campaigns.wording.lists import listed

# The parts of the URL that say what is open, besides the ship.
VIEW_KEYS = ("open", "page", "q", "row", "dice")
MOST_NAMED = 4
# Set once the referee has held results, so that the Hold switch stays visible outside Options.
HOLDS_COOKIE = "holds"


def typed_duration(request: HttpRequest) -> str:
    return request.POST.get("duration", "")


def render(
    request: HttpRequest,
    viewer: Viewer,
    panel: PanelForm,
    error: str = "",
    status: int = 200,
    closing: tuple[str, ...] = (),
) -> HttpResponse:
    visibility = viewer.visibility()
    state = visibility.state
    ship = panel.ship
    panel.is_valid()  # So that typed dice are judged before anything is rolled.
    view = _view(request, panel, closing)
    typing = _shows_dice_fields(view, panel)
    with_a_row = {view.get("row", "")}
    if typing:
        with_a_row |= panel.dice.typed_for
    expanded = Expanded(view.get("open", ""), queries.search(view), with_a_row)
    shown = board(visibility, ship, expanded, panel.ships[1:])
    in_port = state.cached(("in port", ship.id), lambda: _in_port(state, ship))
    path = viewer.url("dashboard")
    here = f"?{view.urlencode()}"
    context = {
        "ship": ship,
        "rules": state.rules,
        "header": header(state, ship),
        **in_port,
        "board": shown,
        "details": _row_details(viewer, shown, view.get("row", "")),
        "session": latest_news(viewer.campaign, ship),
        "panel": panel,
        "still_ill": still_ill(visibility, ship),
        "request_status": request_status(panel.players, ship),
        "typed_for": listed([person.name for person in panel.dice.waiting], MOST_NAMED),
        "may_join": bool(squadrons.joinable(state, ship)),
        "typing": typing,
        "holds_often": HOLDS_COOKIE in request.COOKIES,
        "modifiers": [
            (modifiers.in_full(visibility, each), not each.public)
            for each in state.modifiers_of_squadron(ship)
            if each.ship_id
        ],
        "deserted": not state.people,
        "lacking_dms": any(each.lacks_dm(state.rules) for each in panel.dice.people.values()),
        "error": error,
        "typed_duration": typed_duration(request) if error else "",
        "roster_limit": limits.ROSTER_FILE,
        "button_forms": _button_forms(viewer, panel, view),
        "view": view,
        "path": path,
        "here": here,
        "page_url": path + here,
    }
    return pages.page(request, viewer, "dashboard/page.html", context, status)


def _button_forms(viewer: Viewer, panel: PanelForm, view: QueryDict) -> list[tuple[str, str]]:
    """The id and URL of each form that a button in the panel sends."""
    here = f"?{view.urlencode()}"
    forms = []
    if not viewer.campaign.held:
        forms.append(("hold-form", viewer.url("hold") + here))
    if viewer.state.ports_ahead(panel.ship):
        forms.append(("drop-ports-form", viewer.url("drop_ports") + here))
    for roller in panel.players.rolled.values():
        uid = roller.person.uid
        forms.append((f"discard-{uid}-form", viewer.url("discard_dice", uid) + here))
    if panel.request:
        return [*forms, ("cancel-request-form", viewer.url("cancel_request") + here)]
    choices = ["phones"]
    if viewer.campaign.phones_roll:
        choices += ["app", "table"]
    for choice in choices:
        chosen = view.copy()
        chosen["dice"] = choice
        forms.append((f"dice-{choice}-form", f"{viewer.url('choose_dice')}?{chosen.urlencode()}"))
    return forms


def _in_port(state: CampaignState, ship: ShipState) -> dict[str, Any]:
    if ship.under_way or not ship.last:
        return {}
    return {
        "visited": ports_visited(state, ship),
        "passed_over": listed([port.name for port in ports_passed_over(state, ship)], 3),
    }


def _view(request: HttpRequest, panel: PanelForm, closing: tuple[str, ...]) -> QueryDict:
    view = QueryDict(mutable=True)
    view["ship"] = panel.ship.uid
    for key in VIEW_KEYS:
        if request.GET.get(key) and key not in closing:
            view[key] = request.GET[key][: limits.NAME]
    if view.get("dice") not in ("app", "table") or not panel.dice.tracks:
        view.pop("dice", None)
    return view


def _shows_dice_fields(view: QueryDict, panel: PanelForm) -> bool:
    """Shown if dice are typed, unless the referee closed them. An error or request forces them."""
    usual = "table" if panel.dice.values else "app"
    return view.get("dice", usual) == "table" or bool(panel.dice.errors or panel.request)


def _row_details(viewer: Viewer, shown: Board, uid: str) -> dict[str, Any] | None:
    for row in shown.rows:
        if row.condition.who.uid == uid:
            person, _ = viewer.find_person(uid)
            own = own_checks(viewer.visibility(), person)
            # The row links to one check. The others are in its More menu.
            check = row_details.check_that_did_it(viewer.state, person, own)
            return {
                "uid": uid,
                "arithmetic": row_details.arithmetic_of_checks(viewer.visibility(), own),
                "prompt": row_details.story_prompt(viewer.state, person),
                "facts": row_details.facts(viewer.visibility(), person, row.condition),
                "remedies": list(Remedy),
                "change_url": check and viewer.url("change_result", uid, check),
            }
    return None
