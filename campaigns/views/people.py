"""The menu of what can be done to a character, and the star beside their name."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.reports import row_details
from campaigns.state import CharacterState
from campaigns.views import pages
from campaigns.views.character_actions import character_actions


@require_safe
def menu(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    person, _ = viewer.find_person(uid)
    actions = character_actions(viewer, person, row_details.own_checks(viewer.state, person))
    return pages.dialog(request, viewer, "menu.html", {"name": person.name, "actions": actions})


def star(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=True)


def unstar(request: HttpRequest, context: ActionContext, person: CharacterState) -> None:
    outside_log.edit_identity(context, person, starred=False)
