"""A character's page and career, and the menu of what can be done to them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import Seat
from campaigns.actions import crew
from campaigns.actions.case import Case
from campaigns.actions.play import Play
from campaigns.forms import queries
from campaigns.models import Character, Track
from campaigns.reports import chances, decay, timeline
from campaigns.reports.dashboard import latest_check, missed_check
from campaigns.reports.lens import Face, Lens
from campaigns.reports.status import status
from campaigns.state import Person
from campaigns.views import pages, paper


@require_safe
def character(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    extent = request.GET.get("range", "")
    extent = extent if extent in timeline.RANGES else "ten"
    back, ledger = queries.number(request.GET, "back"), queries.number(request.GET, "ledger")
    lens, (person, face) = seat.lens(), seat.find_person(uid)
    context = _career(lens, person, face, whole=extent == "career", ledger=ledger)
    context["timeline"] = timeline.timeline(lens, person, face, extent, back)
    context |= {"ranges": timeline.RANGES, "range": extent, "back": back, "ledger": ledger}
    return pages.page(request, seat, "character.html", context)


@require_safe
def printed_career(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    lens = seat.lens(for_players=not paper.referees_copy(request, seat))
    person, face = seat.find_person(uid, lens)
    timelines = timeline.whole_career(lens, person, face)
    context = _career(lens, person, face, whole=True, ledger=None)
    context |= {"timelines": timelines, "spells": [each for t in timelines for each in t.spells]}
    return paper.printed(seat, lens, "paper/career.html", context)


@require_safe
def menu(request: HttpRequest, seat: Seat, uid: str) -> HttpResponse:
    lens, (person, face) = seat.lens(), seat.find_person(uid)
    check = latest_check(lens.state, person)
    tracks = Case(seat.campaign, check, person).checks if check else {}
    context = {
        "overrides": [(track, Track(track).label) for track in tracks],
        "person": person,
        "status": status(lens, person, face),
        "rules": lens.state.rules,
        "check": check and check.pk,
        "missed": missed_check(lens.state, person, check),
        "ship": seat.ship,
    }
    return pages.dialog(request, seat, "menu.html", context)


def show(request: HttpRequest, seat: Seat, play: Play, uid: str) -> None:
    crew.rename(seat.find_person(uid)[0], hidden=False)


def unmask(request: HttpRequest, seat: Seat, play: Play, uid: str) -> None:
    crew.rename(seat.find_person(uid)[0], public_name="", public_role="")


def _career(
    lens: Lens, person: Person, face: Face, *, whole: bool, ledger: int | None
) -> dict[str, Any]:
    """`ledger` is a page of it, or None for all."""
    rules = lens.state.rules
    ship = lens.state.ships.get(person.ship_id or 0)
    context: dict[str, Any] = {
        "status": status(lens, person, face),
        "date": rules.date(lens.state.clock),
        "place": f"aboard {ship.name}" if ship else "archived" if person.archived else "ashore",
        **pages.sicknesses(rules),
    }
    if face.details and rules.void_sickness:
        context["decay"] = decay.decay(lens, person, whole=whole, back=ledger)
    if face.details and rules.jump_sickness and not person.exempt:
        context["chances"] = chances.personal(lens.state, person)
    if not lens.for_players:
        context |= {"person": person, "notes": Character.objects.get(pk=person.id).notes}
    return context
