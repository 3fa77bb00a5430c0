"""The jump panel: the next check's course, dice and note."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.access.viewer import Viewer
from campaigns.actions import jumps, roll_requests
from campaigns.actions.context import ActionContext, Refused
from campaigns.choices import Step
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.panel.table_dice import TableDice
from campaigns.forms.panel.typed_boxes import next_check
from campaigns.state.roll_requests import players_dice
from campaigns.state.routes import ports_to_offer
from campaigns.state.typed import Typed

ASK = "ask-"  # Before a button's value, it asks the players for that check instead of making it.
# The check that each button makes first.
BUTTONS = {
    "execute": Step.ENTRY,
    "arrive": Step.ENTRY,
    "adjust": Step.ADJUSTMENT,
    "exit": Step.EXIT,
}


class PanelForm(ActionForm):
    """Every field is optional."""

    origin = fields.Line("From")
    destination = fields.Line("To")
    seconds = fields.Duration("Length", help_text="")
    note = fields.note("Reason or note")
    note_public = fields.note_public()

    def __init__(self, viewer: Viewer, button: str = "") -> None:
        """Bound to the stored text, not to a POST, so that every tab and reload shows the same."""
        self.ships = viewer.state.squadron(viewer.ship)
        self.ship = self.ships[0]
        self.button = button or "execute"
        self.for_check = next_check(viewer.state, self.ship)
        self.players = players_dice(viewer.campaign)
        self.request = self.players.request_for(self.ship)
        self.typed = Typed(viewer.campaign)
        data = QueryDict(mutable=True)
        data.update(self.typed.for_ship(self.ship.id))
        super().__init__(data, viewer)
        self.auto_id = f"{self.for_check}.%s"
        for field in self.fields.values():
            field.show_hidden_initial = False

    def prepare(self) -> None:
        self.dice = TableDice(self.typed, self.players, self.ship)
        self.fields["destination"].widget.attrs["list"] = f"{self.for_check}.visited"
        usual = jumps.usual_length(self.state, self.ship)
        placeholders = {
            "origin": self.ship.port,
            "destination": next(iter(ports_to_offer(self.state, self.ship)), ""),
            "seconds": "148 + 6D h" if usual is None else self.rules.format_jump_length(usual),
        }
        for name, placeholder in placeholders.items():
            self.fields[name].widget.attrs |= {"placeholder": placeholder, "data-course": True}

    @property
    def main_button(self) -> str:
        if not self.ship.under_way:
            return "execute"
        if self.request and self.request.step == Step.ADJUSTMENT:
            return "adjust"
        return "exit"

    @property
    def may_ask(self) -> bool:
        if not self.viewer.campaign.phones_roll or self.players.request:
            return False
        has_party = any(each.may_roll_by_phone for each in self.dice.people.values())
        return has_party and bool(self.rules.tracks(BUTTONS[self.main_button]))

    @property
    def checks_at_exit(self) -> bool:
        return bool(self.rules.tracks("exit"))

    @property
    def in_force(self) -> list[str]:
        """Whatever is typed under Options, in words, so that folding it away hides nothing."""
        sentences = []
        if origin := self.cleaned_data.get("origin"):
            sentences.append(f"From {origin}.")
        if seconds := self.cleaned_data.get("seconds"):
            sentences.append(f"Length {self.rules.format_jump_length(seconds)}.")
        if note := self.cleaned_data.get("note"):
            sentences.append(f"Note: {note}")
        return sentences

    @property
    def problems(self) -> list[str]:
        wrong = [self[name] for name in self.errors if name in self.fields]
        return [f"{bound.label}: {bound.errors[0]}" for bound in wrong]

    @property
    def options_are_wrong(self) -> bool:
        return bool(self.errors.keys() - {"destination", "__all__"})

    def clean(self) -> dict[str, Any]:
        if self.dice.errors:
            raise forms.ValidationError("Nothing was rolled. Put the marked boxes right.")
        return self.cleaned_data

    @property
    def is_asking(self) -> bool:
        return self.button.startswith(ASK)

    def act(self, context: ActionContext) -> None:
        """The actions read the typed values from storage, so none are passed."""
        button = self.button.removeprefix(ASK)
        if button not in BUTTONS:
            raise Refused("Press one of the panel’s buttons.")
        if self.is_asking:
            roll_requests.ask(context, self.ship, BUTTONS[button])
        elif button == "execute":
            jumps.execute(context, self.ship)
        elif button == "arrive":
            jumps.execute_and_arrive(context, self.ship)
        elif button == "adjust":
            jumps.adjust(context, self.ship)
        else:
            self._refuse_unused_at_exit()
            jumps.exit_jump(context, self.ship)

    def _refuse_unused_at_exit(self) -> None:
        if self.dice.totals and not self.checks_at_exit:
            raise Refused(
                "By your house rule there is no Jump sickness check at exit, so the typed dice "
                "would not be used. Clear them first."
            )
