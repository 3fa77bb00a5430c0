"""Adding or editing a ship."""

from django import forms

from campaigns import limits
from campaigns.actions import campaigns
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.text_input import name_key


class ShipForm(ActionForm):
    title = "Add a ship"
    submit = "Add"

    name = fields.Line("Name", required=True)
    next_jump = fields.Number(
        "Number of its first jump",
        1,
        limits.JUMP_NUMBER,
        required=True,
        initial=1,
        help_text="If you have played 180 jumps on paper, start at 181.",
    )
    known = forms.ChoiceField(
        label="Do the players know of it?",
        choices=[("yes", "Yes"), ("no", "No: hide it, its jumps and everyone aboard")],
        initial="yes",
        required=False,
        widget=forms.RadioSelect,
    )
    repeated_name = fields.repeated_name()

    def prepare(self, *, editing: bool = False) -> None:
        ship = self.viewer.ship if editing else None
        self.ship = ship
        taken = {name_key(each.name) for each in self.state.ships.values()}
        if ship:
            self.title = f"Edit {ship.name}"
            self.submit = "Save"
            self.initial = {"name": ship.name, "next_jump": ship.next_number}
            self.remove("known")
            taken.discard(name_key(ship.name))
            if ship.last:
                self.fields["next_jump"].label = "Number of its next jump"
        if name_key(self.data.get("name", "")) in taken:
            self.require_repeated_name("Another ship in this campaign has that name.")
        else:
            self.remove("repeated_name")

    def act(self, context: ActionContext) -> None:
        name = self.cleaned_data["name"]
        next_jump = self.cleaned_data["next_jump"]
        if self.ship:
            campaigns.edit_ship(context, self.ship, name, next_jump)
        else:
            campaigns.add_ship(context, name, next_jump, hidden=self.cleaned_data["known"] == "no")
