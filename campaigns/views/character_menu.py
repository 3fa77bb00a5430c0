"""What the referee can do to one person, as links: on their row, and in their menu."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.choices import Track
from campaigns.history.latest_checks import OwnChecks, own_checks
from campaigns.models import Event
from campaigns.state import CharacterState
from campaigns.views import pages


class ActionLink(NamedTuple):
    label: str
    url: str
    opens_dialog: bool  # Otherwise it is a button that acts at once.


def character_actions(viewer: Viewer, person: CharacterState, own: OwnChecks) -> list[ActionLink]:
    state = viewer.state
    rules = state.rules
    ship_query = pages.ship_query(viewer)
    links = []

    def offer(label: str, route: str, *args: object, opens_dialog: bool = True) -> None:
        url = viewer.url(route, person.uid, *args) + ship_query
        links.append(ActionLink(label, url, opens_dialog))

    for event in own.events:
        offer(_change_label(event, own), "change_result", event.pk)
    if own.missed:
        offer("Add to the last check", "change_result", own.missed.pk)
    if state.bout(person, Track.JUMP):
        offer("Treat", "treat", Track.JUMP)
    if state.bout(person, Track.VOID):
        offer("Treat the Void effect", "treat", Track.VOID)
    if rules.jump_sickness:
        offer("Impose a bout", "impose", Track.JUMP)
    if rules.void_sickness:
        offer("Impose a Void effect", "impose", Track.VOID)
        offer("Adjust the Void score", "adjust_score")
    offer("Make it easier or harder", "personal_modifiers")
    offer("Edit", "edit_character")
    offer("Start checking again" if person.exempt else "Low berth or away", "exempt")
    offer("Move", "move_character")
    if not person.archived:
        offer("Retire", "retire")
    if person.starred:
        offer("Remove the star", "unstar", opens_dialog=False)
    elif not person.is_pc:
        offer("Star", "star", opens_dialog=False)
    if person.hidden:
        offer("Show to players", "show_character")
    elif person.public_name:
        offer("Unmask", "unmask")
    return links


def _change_label(event: Event, own: OwnChecks) -> str:
    if len(own.events) == 1:
        return "Change result"
    label = f"Change {event.title.lower()} result"
    alike = [each for each in own.events if each.kind == event.kind]
    if len(alike) > 1:
        label += f" {alike.index(event) + 1}"
    return label


@require_safe
def menu(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    person, _ = viewer.find_person(uid)
    actions = character_actions(viewer, person, own_checks(viewer.visibility(), person))
    return pages.dialog(
        request, viewer, "character/menu.html", {"name": person.name, "actions": actions}
    )


def star(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=True)


def unstar(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=False)
