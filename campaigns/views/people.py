"""A character's page and career, and the menu of what can be done to them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms import queries
from campaigns.models import Character
from campaigns.reports import chances, decay, row_details, timeline
from campaigns.reports.status import status
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import CharacterState
from campaigns.views import pages, paper
from campaigns.views.character_actions import character_actions


@require_safe
def character(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    extent = request.GET.get("range", "")
    extent = extent if extent in timeline.RANGES else "ten"
    back, ledger = queries.number(request.GET, "back"), queries.number(request.GET, "ledger")
    visibility, (person, visible) = viewer.visibility(), viewer.find_person(uid)
    context = _career(visibility, person, visible, whole=extent == "career", ledger=ledger)
    context["timeline"] = timeline.timeline(visibility, person, visible, extent, back)
    players = viewer.visibility(for_players=True)
    context["players_know_them"] = person.id in players.state.people and players.character(person)
    context |= {"ranges": timeline.RANGES, "range": extent, "back": back, "ledger": ledger}
    return pages.page(request, viewer, "character.html", context)


@require_safe
def printed_career(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    visibility = viewer.visibility(for_players=not paper.referees_copy(request, viewer))
    person, visible = viewer.find_person(uid, visibility)
    timelines = timeline.whole_career(visibility, person, visible)
    context = _career(visibility, person, visible, whole=True, ledger=None)
    context |= {"timelines": timelines, "spells": [each for t in timelines for each in t.spells]}
    return paper.printed(viewer, visibility, "paper/career.html", context)


@require_safe
def menu(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    person, _ = viewer.find_person(uid)
    actions = character_actions(viewer, person, row_details.own_checks(viewer.state, person))
    return pages.dialog(request, viewer, "menu.html", {"name": person.name, "actions": actions})


def star(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=True)


def unstar(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=False)


def _career(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    *,
    whole: bool,
    ledger: int | None,
) -> dict[str, Any]:
    """`ledger` is a page of it, or None for all."""
    rules = visibility.state.rules
    ship = visibility.state.ships.get(person.ship_id or 0)
    context: dict[str, Any] = {
        "status": status(visibility, person, visible),
        "date": rules.date(visibility.state.clock),
        "place": f"aboard {ship.name}" if ship else "archived" if person.archived else "ashore",
        **pages.sicknesses(rules),
    }
    if visible.details and rules.void_sickness:
        context["decay"] = decay.decay(visibility, person, whole=whole, back=ledger)
    if visible.details and rules.jump_sickness and not person.exempt:
        context["chances"] = chances.personal(visibility.state, person)
    if not visibility.for_players:
        context |= {"person": person, "notes": Character.objects.get(pk=person.id).notes}
    return context
