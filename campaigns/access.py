"""Every permission and look-up. Each route is wrapped in exactly one of these policies."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from campaigns import guesses, trouble
from campaigns.models import Campaign
from campaigns.reports import lens
from campaigns.reports.lens import Face, Lens
from campaigns.state import Person, State, Vessel, state_of

View = Callable[..., HttpResponseBase]
POLICIES: dict[View, str] = {}
# The ship whose dashboard the referee last opened, for the pages whose address names none.
SHIP_COOKIE = "jumpsick_ship"


@dataclass(frozen=True)
class Seat:
    """A place at one campaign's table: the referee's, or a player's."""

    campaign: Campaign
    is_referee: bool
    ship_uid: str = ""

    @property
    def base(self) -> str:
        """Pages that both may see have the same paths under this one."""
        return f"/c/{self.campaign.pk}/" if self.is_referee else self.campaign.link

    def lens(self, as_of: int | None = None, *, for_players: bool = False) -> Lens:
        look = lens.referees if self.is_referee and not for_players else lens.players
        return look(self.campaign, as_of)

    @property
    def state(self) -> State:
        return state_of(self.campaign, None if self.is_referee else self.campaign.players_head)

    @property
    def ship(self) -> Vessel:
        """The ship asked for, or else the one on which something last happened."""
        ships = self.state.ships
        asked = next((ship for ship in ships.values() if ship.uid == self.ship_uid), None)
        if asked or len(ships) == 1:
            return asked or next(iter(ships.values()))
        aboard = self.campaign.events.filter(id__lte=self.state.head, ship_id__isnull=False)
        event = aboard.order_by("id").last()
        return ships[event.ship_id] if event and event.ship_id else next(iter(ships.values()))

    def find_ship(self, uid: str) -> Vessel:
        for ship in self.state.ships.values():
            if ship.uid == uid:
                return ship
        raise Http404

    def find_person(self, uid: str, through: Lens | None = None) -> tuple[Person, Face]:
        through = through or self.lens()
        for person in through.state.people.values():
            if person.uid == uid and (face := through.face(person)):
                return person, face
        raise Http404


def anyone(view: View) -> View:
    return _policy("anyone", view, view)


def any_referee(view: View) -> View:
    return _policy("any referee", view, _signed_in(view))


def its_referee(view: View, *, in_bin: bool = False) -> View:
    def guarded(request: HttpRequest, pk: int, **route: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign, pk=pk, owner=referee(request), in_bin=in_bin)
        ship_uid = request.GET.get("ship") or request.COOKIES.get(SHIP_COOKIE, "")
        return view(request, Seat(campaign, True, ship_uid), **route)

    return _policy("its referee", view, _signed_in(guarded))


def with_link(view: View) -> View:
    def guarded(request: HttpRequest, code: str, **route: Any) -> HttpResponseBase:
        address, code = client_address(request), code.lower()
        if not guesses.may_try(address, code):
            response: HttpResponseBase = trouble.too_many_guesses(request)
        elif campaign := Campaign.objects.filter(code=code, link_on=True, in_bin=False).first():
            guesses.known(address, code)
            try:
                response = view(request, Seat(campaign, False), **route)
            except Http404:
                response = trouble.not_found(request)
        else:
            guesses.missed(address, code)
            response = trouble.dead_link(request)
        response["Referrer-Policy"] = "no-referrer"
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return _policy("with link", view, guarded)


def referee(request: HttpRequest) -> User:
    return cast("User", request.user)


def client_address(request: HttpRequest) -> str:
    # Behind a proxy, the server has already replaced this with the address that it forwarded.
    return str(request.META.get("REMOTE_ADDR"))


def _signed_in(view: View) -> View:
    def guarded(request: HttpRequest, **route: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, **route)
        # A redirect would throw away what was typed, and a stream cannot follow one to a page.
        by_script = "HX-Request" in request.headers or request.path.endswith("/stream/")
        return trouble.signed_out(request) if by_script else redirect("signin")

    return guarded


def _policy(name: str, view: View, guarded: View) -> View:
    @wraps(view)
    def route(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = guarded(request, **arguments)
        response["Cache-Control"] = "no-store"  # So that Back shows the present.
        return response

    POLICIES[route] = name
    return route
