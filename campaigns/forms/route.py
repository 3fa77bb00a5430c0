"""Planning a route, and showing it as it is understood."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms

from campaigns.actions import jumps, routes
from campaigns.actions.context import ActionContext
from campaigns.actions.skip_ahead import AVERAGE_ROLLED_JUMP
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.layout import Section
from campaigns.forms.port_call import usual_days_in_port
from campaigns.forms.route_text import UnclearRoute, read_route, write_port, write_route
from campaigns.state import CampaignState, ShipState
from campaigns.state.routes import names_ahead, ports_after_this_jump, ports_visited


class Ports(fields.Paragraphs):
    """Cleans to a list of names."""

    widget = forms.Textarea({"rows": 3, "placeholder": "Efate, Alell, Uakye"})

    def __init__(self, **options: Any) -> None:
        super().__init__(strip=False, **options)  # The first line's indent counts.

    def clean(self, value: object) -> list[str]:
        try:
            return read_route(super().clean(value)).ports
        except UnclearRoute as reason:
            raise forms.ValidationError(str(reason)) from reason


class RoutePreview(NamedTuple):
    """What saving the text would do."""

    stops: Sequence[tuple[str, str]] = ()  # Each port, and when the ship should arrive.
    left_out: Sequence[str] = ()
    start: str = ""  # Where the ship is, or is bound, if that needs saying.
    basis: str = ""
    refusal: str = ""


def starting_port(state: CampaignState, leader: ShipState, typed: str, ports: list[str]) -> str:
    """Where the route starts. With no known port, a ship starts at a new route's first one."""
    if leader.under_way:
        return ""
    if typed or leader.port:
        return typed or leader.port
    is_new = ports[:1] != names_ahead(state, leader)[:1]
    return ports[0] if ports and is_new else ""


def understand(state: CampaignState, ship: ShipState, text: str, start: str) -> RoutePreview:
    try:
        route = read_route(text)
    except UnclearRoute as reason:
        return RoutePreview(refusal=str(reason))
    leader = state.squadron(ship)[0]
    here = starting_port(state, leader, start, route.ports) or leader.port
    names = routes.without_present_port(here, route.ports)
    said = ""
    if here != leader.port:
        said = f"The ship starts at {here}."
    elif len(names) < len(route.ports):
        said = f"The ship is {'bound for' if leader.under_way else 'at'} {here} already."
    days = usual_days_in_port(state, leader)
    basis = f"with {days:,} {'day' if days == 1 else 'days'} in each port."
    return RoutePreview(
        stops=list(zip(names, _arrivals(state, leader, here, names, days), strict=True)),
        left_out=route.left_out,
        start=said,
        basis=f"After this jump, {basis}" if leader.under_way else f"Jumping now, {basis}",
    )


def _arrivals(
    state: CampaignState, ship: ShipState, here: str, names: Sequence[str], days: int
) -> list[str]:
    """In the order that jumps will take the ports, which is never from a port to itself."""
    length = jumps.usual_length(state, ship)
    about = "about " if length is None else ""
    stay = days * state.rules.calendar.day
    dates = ["" for _ in names]
    waiting = {index: name.casefold() for index, name in enumerate(names)}
    here = here.casefold()
    leaves = state.clock
    if leg := ship.under_way:
        leaves = leg.end + stay
    while onward := [index for index, name in waiting.items() if name != here]:
        arrives = leaves + (AVERAGE_ROLLED_JUMP if length is None else length)
        dates[onward[0]] = about + state.rules.date(arrives)
        here = waiting.pop(onward[0])
        leaves = arrives + stay
    return dates


class RouteForm(ActionForm):
    title = "Plan the route"
    intro = "Each jump takes the next port. Players see a port only once the ship jumps for it."
    sections = [Section("", ["start", "ports"], folds=False, template="forms/ports.html")]

    start = fields.Line(
        "Where the ship starts",
        help_text="If it is blank, the ship starts at the first port below.",
    )
    ports = Ports(label="The ports ahead, in order", required=False)

    def prepare(self) -> None:
        ship = self.state.squadron(self.viewer.ship)[0]
        visited = ports_visited(self.state, ship)
        self.visited = [(port, write_port(port)) for port in visited]
        self.ship = ship
        ahead = ports_after_this_jump(self.state, ship)
        self.initial = {"start": ship.place, "ports": write_route([port.name for port in ahead])}
        if ship.place or ahead:
            self.fields["start"].help_text = ""
        if ship.under_way or ship.port != ship.place:  # A jump has already set its location.
            self.remove("start")

    def understood(self) -> RoutePreview:
        if self["ports"].errors:
            return RoutePreview()  # The field gives the reason.
        start = self["start"].value() if "start" in self.fields else ""
        return understand(self.state, self.ship, self["ports"].value() or "", start or "")

    def act(self, context: ActionContext) -> None:
        ports = self.cleaned_data["ports"]
        start = starting_port(self.state, self.ship, self.cleaned_data.get("start", ""), ports)
        routes.plan(context, self.ship, ports, start)
