"""A character's page, and their career on paper."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from campaigns.access.viewer import Viewer
from campaigns.forms import queries
from campaigns.history import itinerary
from campaigns.screens.character.chart import chart
from campaigns.screens.character.decay import decay
from campaigns.screens.character.worst import worst
from campaigns.screens.timeline.picture import picture, strips
from campaigns.screens.timeline.sections import timelines
from campaigns.state import CharacterState, chances
from campaigns.state.condition import condition
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.views import downloads, pages, paper

JUMPS_PRINTED_AT_ONCE = 50


@require_safe
def character(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    visibility = viewer.visibility()
    state = visibility.state
    person, visible = viewer.find_person(uid)
    stays = itinerary.stays(visibility, person)
    page = itinerary.page(stays, state.head, queries.number(request.GET, "back"))
    [timeline] = timelines(visibility, [(person, visible)], stays, page)
    jumps = {section.jump.key: section for section in timeline.sections if section.jump}
    context = _summary(viewer, visibility, person, visible, stays)
    context["back"] = page.back
    context["has_earlier"] = page.has_earlier
    context["view"] = QueryDict(f"back={page.back}" if page.back else "")
    context["sections"] = timeline.sections
    context["picture"] = picture(visibility, [timeline], reaches_now=not page.back)
    context["opened"] = jumps.get(request.GET.get("jump", ""), timeline.sections[-1])
    context["is_void_alone"] = not state.rules.jump_sickness
    if visible.details and state.rules.jump_sickness and not person.exempt:
        context["chances"] = chances.personal(visibility, person, visible)
    if person.ship_id:
        context["in_jump"] = bool(state.ships[person.ship_id].under_way)
    if viewer.is_referee:
        players = viewer.visibility(for_players=True)
        known = players.state.people.get(person.id)
        context["players_know_them"] = known is not None and players.sees(known)
    return pages.page(request, viewer, "character/page.html", context)


@require_safe
def printed_career(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponseBase:
    for_players = not paper.referees_copy(request, viewer)
    visibility = viewer.visibility(for_players=for_players)
    person, _ = viewer.find_person(uid, visibility)
    head = visibility.state.head
    latest = next(itinerary.pages(itinerary.stays(visibility, person), head, JUMPS_PRINTED_AT_ONCE))
    return downloads.respond(
        viewer,
        lambda: _write_career(viewer, viewer.visibility(for_players=for_players), uid),
        paper.HTML,
        long=latest.has_earlier,
    )


def _write_career(viewer: Viewer, visibility: Visibility, uid: str) -> Iterator[bytes]:
    """The pictures, then the jumps, which are read in batches from the newest back."""
    state = visibility.state
    person, visible = viewer.find_person(uid, visibility)
    stays = itinerary.stays(visibility, person)
    context = _summary(viewer, visibility, person, visible, stays)
    context["on_paper"] = True
    latest = timelines(visibility, [(person, visible)], stays, itinerary.page(stays, state.head, 0))
    context["strips"] = list(strips(visibility, latest))

    def parts() -> Iterator[str]:
        for page in itinerary.pages(stays, state.head, JUMPS_PRINTED_AT_ONCE):
            [part] = timelines(visibility, [(person, visible)], stays, page)
            yield render_to_string("paper/career_part.html", context | {"sections": part.sections})

    return paper.printed(viewer, visibility, "paper/career.html", context, parts())


def _summary(
    viewer: Viewer,
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    stays: list[itinerary.Stay],
) -> dict[str, Any]:
    """The context that is the same on every page of a career."""
    state = visibility.state
    now = condition(visibility, person, visible)
    context: dict[str, Any] = {
        "condition": now,
        "who": visible,
        "shows_scores": state.rules.void_sickness,
        "date": state.rules.date(state.clock),
        "worst": worst(visibility, person, visible, stays),
    }
    if now.score:
        context["decay"] = decay(visibility, person, now.score)
        context["chart"] = chart(visibility, context["decay"])
    if not visibility.for_players:
        context["notes"] = viewer.find_character_row(person).notes
    return context
