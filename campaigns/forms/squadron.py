"""Ships joining and parting."""

from django import forms
from django.utils.html import format_html

from campaigns.actions import squadrons
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.wording.ships import ship_names, squadron_name


class JoinForm(ActionForm):
    submit = "Join"
    intro = "A squadron has one route and one board, and it jumps, calls and skips as one."

    def prepare(self) -> None:
        self.title = f"Which ships join {squadron_name(self.state, self.viewer.ship)}?"
        self.others = squadrons.joinable(self.state, self.viewer.ship)
        if not self.others:
            self.refuse("No other ship is with it. Ships can join in port.")
        own = self.state.squadron(self.viewer.ship)
        for ships in self.others:
            here = squadrons.meeting_place([*own, *ships])
            there = ships[0].port
            field = fields.tick(ship_names(ships), initial=len(self.others) == 1)
            if there and there.casefold() != here.casefold():
                name = squadron_name(self.state, ships[0])
                field.help_text = format_html(
                    "{} is at {}. Joining puts it at {}.", name, there, here
                )
                field.initial = False
            self.fields[f"ship-{ships[0].uid}"] = field

    def act(self, context: ActionContext) -> None:
        ticked = [ships[0] for ships in self.others if self.cleaned_data[f"ship-{ships[0].uid}"]]
        squadrons.join(context, self.viewer.ship, ticked)


class PartForm(ActionForm):
    title = "Part a ship from the squadron"
    submit = "Part"
    intro = "It gets a tab of its own, and a copy of the route in place of any that it had before."

    parting = forms.ChoiceField(label="Which ship?", widget=forms.RadioSelect)

    def prepare(self) -> None:
        ships = self.state.squadron(self.viewer.ship)
        if len(ships) == 1:
            self.refuse(f"{ships[0].name} is in no squadron.")
            return
        self.set_choices("parting", [(ship.uid, ship.name) for ship in ships])
        self.initial["parting"] = ships[-1].uid

    def act(self, context: ActionContext) -> None:
        squadrons.part(context, self.viewer.find_ship(self.cleaned_data["parting"]))
