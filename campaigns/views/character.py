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
from campaigns.screens.character.grid import grid
from campaigns.screens.character.timeline import timeline, worst
from campaigns.screens.voyage.lanes import lane_for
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
    stays = itinerary.stays(state, person)
    page = itinerary.page(stays, state.head, queries.number(request.GET, "back"))
    shown = timeline(visibility, person, visible, stays, page)
    context = _summary(viewer, visibility, person, visible, stays)
    context["timeline"] = shown
    context["view"] = QueryDict(f"back={shown.back}" if shown.back else "")
    context["grid"] = grid(state.rules, shown.jumps)
    if "decay" in context:
        is_one_of_several = shown.back or shown.has_earlier
        context["chart"] = chart(
            visibility, context["decay"], shown.jumps if is_one_of_several else ()
        )

    jumps = {section.jump.key: section.jump for section in shown.sections if section.jump}
    if jumps:
        latest = next(reversed(jumps.values()))
        opened = jumps.get(request.GET.get("jump", ""), latest)
        context["opened"] = opened
        context["lane"] = lane_for(visibility, person, visible, opened.ship_id, opened.number)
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
    latest = next(
        itinerary.pages(itinerary.stays(visibility.state, person), head, JUMPS_PRINTED_AT_ONCE)
    )
    return downloads.respond(
        viewer,
        lambda: _write_career(viewer, viewer.visibility(for_players=for_players), uid),
        paper.HTML,
        long=latest.has_earlier,
    )


def _write_career(viewer: Viewer, visibility: Visibility, uid: str) -> Iterator[bytes]:
    """The chart, then the jumps. A long career's are read in parts, the newest first."""
    state = visibility.state
    person, visible = viewer.find_person(uid, visibility)
    stays = itinerary.stays(state, person)
    context = _summary(viewer, visibility, person, visible, stays)
    context["on_paper"] = True
    if "decay" in context:
        context["chart"] = chart(visibility, context["decay"])

    def parts() -> Iterator[str]:
        for page in itinerary.pages(stays, state.head, JUMPS_PRINTED_AT_ONCE):
            part = timeline(visibility, person, visible, stays, page)
            yield render_to_string("paper/career_part.html", context | {"timeline": part})

    return paper.printed(viewer, visibility, "paper/career.html", context, parts())


def _summary(
    viewer: Viewer,
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    stays: list[itinerary.Stay],
) -> dict[str, Any]:
    """What is said of the whole career, on any page of it."""
    state = visibility.state
    now = condition(visibility, person, visible)
    context: dict[str, Any] = {
        "condition": now,
        "who": visible,
        "date": state.rules.date(state.clock),
        "worst": worst(visibility, person, visible, stays),
    }
    if now.score:
        context["decay"] = decay(visibility, person, now.score)
    if not visibility.for_players:
        context["notes"] = viewer.find_character_row(person).notes
    return context
