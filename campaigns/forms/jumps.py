"""The jump panel."""

from typing import Any

from django import forms

from campaigns.actions import jumps
from campaigns.actions.checks import TableInput
from campaigns.actions.context import ActionContext, Refused
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.dice import DiceSheet


class PanelForm(ActionForm):
    """Nothing in it is required. The dashboard draws it by hand, as it is a live region."""

    origin = fields.Line("From")
    destination = fields.Line("To")
    seconds = fields.Duration("Takes")
    hold = fields.tick("Hold results")
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self) -> None:
        self.ship = self.viewer.ship
        self.dice = DiceSheet(self.data, self.state, self.ship)

    def usual_length(self) -> str:
        seconds = jumps.usual_length(self.state, self.ship)
        return "148 + 6D h" if seconds is None else self.rules.format_jump_length(seconds)

    def problems(self) -> list[str]:
        wrong = (self[name] for name in self.errors if name in self.fields)
        return [f"{field.label}: {error}" for field in wrong for error in field.errors]

    def sheet_in_use(self) -> bool:
        return bool(self.dice.values or self.data.get("note"))

    def clean(self) -> dict[str, Any]:
        if self.dice.errors:
            raise forms.ValidationError("Nothing was rolled. Put the marked boxes right.")
        if self.dice.stray:
            raise forms.ValidationError(
                "Nothing was rolled: some dice were typed for a check that no longer applies. "
                "Look over the boxes and press again."
            )
        return self.cleaned_data

    def act(self, context: ActionContext) -> None:
        data, step = self.cleaned_data, self.data.get("step", "execute")
        sheet = TableInput(self.dice.typed, self.dice.easier, self.typed_note(), data["hold"])
        course = jumps.Course(data["origin"] or None, data["destination"], data["seconds"])
        if step == "exit" and self.dice.values and not self.rules.tracks("exit"):
            raise Refused("By your house rule there is no check at exit. Clear the dice first.")
        match step:
            case "execute":
                jumps.execute(context, self.ship, course, sheet)
            case "arrive":
                jumps.execute_and_arrive(context, self.ship, course, sheet)
            case "adjust":
                jumps.adjust(context, self.ship, sheet)
            case "exit":
                jumps.exit_jump(context, self.ship, sheet)
            case _:
                raise Refused("Press one of the panel’s buttons.")
