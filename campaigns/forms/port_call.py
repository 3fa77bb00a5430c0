"""A stay in port."""

from django import forms
from django.db.models import TextChoices

from campaigns import limits
from campaigns.actions import port_call
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.layout import Section
from campaigns.state import CampaignState, CharacterState, ShipState
from campaigns.state.routes import usual_stay
from campaigns.wording.lists import listed
from campaigns.wording.ships import ship_names

MOST_DAYS = 10_000
COVER = 3  # How many ordinary passengers stay aboard so that a plot character does not stand out.
MOST_NAMED = 6


def usual_days_in_port(state: CampaignState, ship: ShipState) -> int:
    return usual_stay(state, ship) // state.rules.calendar.day


class InPortForm(ActionForm):
    """Asks for the days in port."""

    days = fields.Number("Days in port", 0, MOST_DAYS, required=True)

    def prepare(self) -> None:
        self.ships = self.state.squadron(self.viewer.ship)
        self.ship = self.ships[0]
        self.initial["days"] = usual_days_in_port(self.state, self.ship)
        if self.ship.under_way:
            self.refuse(f"{self.ship.name} is in jump. Exit that jump first.")
        else:
            self.prepare_in_port()

    def prepare_in_port(self) -> None:
        raise NotImplementedError

    @property
    def seconds_in_port(self) -> int:
        return int(self.cleaned_data["days"] * self.rules.calendar.day)


class Leaving(TextChoices):
    ALL = "all", "Every passenger"
    AWAKE = "awake", "Those who are awake"
    ASLEEP = "asleep", "Those in low berths"
    NOBODY = "nobody", "Nobody"


class PortCallForm(InPortForm):
    title = "Port call"
    submit = "Make the port call"
    sections = [
        Section(
            "New passengers",
            ["awake", "asleep"],
            folds=False,
            intro="Leave these blank, and as many board as leave.",
        )
    ]

    leaving = forms.ChoiceField(label="Who leaves?", choices=Leaving.choices, initial=Leaving.ALL)
    awake = fields.Number("Awake", 0, limits.ABOARD)
    asleep = fields.Number("In low berths", 0, limits.ABOARD)

    def prepare_in_port(self) -> None:
        self.title = f"Port call for {ship_names(self.ships)}"
        if self.ship.port:
            self.title += f", at {self.ship.port}"
        self.intro = port_call.time_available(self.state)
        if due := self.state.next_exit:
            whole_days = (due.end - self.state.clock) // self.rules.calendar.day
            self.initial["days"] = min(self.initial["days"], whole_days)
        self.passengers = port_call.may_leave(self.state, self.ship)
        if not self.passengers:
            self.remove("leaving")
        secrets = self.viewer.visibility().secrets
        for person in filter(_is_in_the_plot, self.passengers):
            label = fields.with_secret(f"Keep {person.name} aboard", secrets(person))
            self.fields[f"keep-{person.uid}"] = fields.tick(label, initial=True)
        self._offer_cover()

    def _offer_cover(self) -> None:
        """Someone who travels on alone would stand out in the players' log."""
        cast = list(filter(_is_in_the_plot, self.passengers))
        if not cast:
            return
        ordinary = [person for person in self.passengers if not _is_in_the_plot(person)]
        self.ordinary = port_call.longest_aboard(self.state, ordinary)
        with_cover = {person.ship_id for person in ordinary}
        if alone := [person for person in cast if person.ship_id not in with_cover]:
            self.summary = [f"If they travel on, {_known_as(alone)} will stand out to the players."]
        if covered := [person for person in cast if person.ship_id in with_cover]:
            names = listed([person.name for person in self._cover_for(covered)], MOST_NAMED)
            self.fields["cover"] = fields.tick(
                f"Keep {names} aboard with them",
                initial=True,
                help_text=f"Alone, {_known_as(covered)} will stand out to the players.",
            )

    def _cover_for(self, cast: list[CharacterState]) -> list[CharacterState]:
        cover = []
        for ship in self.ships:
            if any(person.ship_id == ship.id for person in cast):
                cover += [each for each in self.ordinary if each.ship_id == ship.id][:COVER]
        return cover

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        leaving = [person for person in self.passengers if self._leaves(person)]
        if data.get("cover"):
            staying = [person for person in self.passengers if data.get(f"keep-{person.uid}")]
            cover = self._cover_for(staying)
            leaving = [person for person in leaving if person not in cover]
        boarding = (data["awake"], data["asleep"])
        port_call.port_call(context, self.ship, self.seconds_in_port, leaving, *boarding)

    def _leaves(self, person: CharacterState) -> bool:
        if self.cleaned_data.get(f"keep-{person.uid}"):
            return False
        if person.in_low_berth:
            return self.cleaned_data["leaving"] in (Leaving.ALL, Leaving.ASLEEP)
        return self.cleaned_data["leaving"] in (Leaving.ALL, Leaving.AWAKE)


def _is_in_the_plot(person: CharacterState) -> bool:
    return bool(person.plot or person.starred or person.public_name)


def _known_as(people: list[CharacterState]) -> str:
    return listed([person.public_name or person.name for person in people], MOST_NAMED)
