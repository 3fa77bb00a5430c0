"""The jump panel, and changes to a jump."""

from typing import Any

from django import forms
from django.http import Http404

from campaigns.actions import jumps
from campaigns.actions.checks import TableInput
from campaigns.actions.context import ActionContext, Refused
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.dice import DiceSheet


class PanelForm(ActionForm):
    """Nothing in it is required. The dashboard draws it by hand, as it is a live region."""

    def prepare(self) -> None:
        self.ship = self.viewer.ship
        self.dice = DiceSheet(self.data, self.state, self.ship)
        self.add(
            origin=fields.Line("From"),
            destination=fields.Line("To"),
            seconds=fields.duration("Takes", self.rules),
            hold=fields.tick("Hold results"),
        )
        self.add_note()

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


class ReplotForm(ActionForm):
    def prepare(self) -> None:
        if (leg := self.viewer.ship.last) is None:
            raise Http404
        self.title = f"Change jump {leg.number}"
        if leg.under_way:
            calendar = self.rules.calendar
            hint = "From entry to exit. Players learn the exit time only when it comes."
            length = calendar.format_duration(leg.end - leg.start, in_days=False)
            self.add(
                seconds=fields.duration(
                    "It takes", self.rules, required=True, initial=length, help_text=hint
                )
            )
        self.add(
            origin=fields.Line("From", initial=leg.origin),
            destination=fields.Line("To", initial=leg.destination, help_text="Players see this."),
        )
        self.add_note()

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        course = jumps.Course(data["origin"], data["destination"], data.get("seconds"))
        jumps.replot(context, self.viewer.ship, course, self.typed_note())


class CloseForm(ActionForm):
    title, submit = "Close the jump without rolling", "Close the jump"

    def prepare(self) -> None:
        choices = [("due", "At its exit time: the clock moves there"), ("now", "Now")]
        when = forms.ChoiceField(
            label="When?", choices=choices, initial="due", widget=forms.RadioSelect
        )
        self.add(when=when)
        self.add_note()

    def act(self, context: ActionContext) -> None:
        now = self.cleaned_data["when"] == "now"
        jumps.close(context, self.viewer.ship, now=now, note=self.typed_note())
