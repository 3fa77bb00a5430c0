"""Changing a ship's latest jump, or ending it with no checks."""

from django import forms
from django.db.models import TextChoices
from django.http import Http404

from campaigns.actions import jumps, misjump
from campaigns.actions.context import ActionContext
from campaigns.choices import Track
from campaigns.forms import fields
from campaigns.forms.base import NOTE_FIELDS, ActionForm
from campaigns.forms.layout import Section
from campaigns.state.modifiers import MOST_EACH


class ReplotForm(ActionForm):
    sections = [Section("More", ["origin", *NOTE_FIELDS])]

    astray = forms.ChoiceField(
        label="For",
        required=False,
        help_text="A ship given its own length or destination leaves the squadron.",
    )
    seconds = fields.Duration(
        "Length", help_text="From entry to exit. Players learn the exit time only when it comes."
    )
    origin = fields.Line("From")
    destination = fields.Line("To")
    easier = fields.Modifier(
        "The exit check",
        MOST_EACH[Track.JUMP],
        fields.Way.HARDER,
        help_text="Players see this modifier when they roll.",
    )
    told = fields.tick(
        "Tell the players now", help_text="Otherwise they see the planned jump until the exit."
    )
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self) -> None:
        jump = self.viewer.ship.last
        if jump is None:
            raise Http404
        self.title = f"Change jump {jump.number}"
        self.initial = {
            "seconds": self.rules.calendar.format_duration(jump.end - jump.start, in_days=False),
            "origin": jump.origin,
            "destination": jump.destination,
        }
        if jump.under_way:
            self.title = f"Misjump, or change jump {jump.number}"
        else:
            self.remove("seconds", "easier", "told")
            self.sections = []
        if not self.rules.tracks("exit"):
            self.remove("easier")
        ships = self.state.squadron(self.viewer.ship)
        in_force = {misjump.total(misjump.on_the_exit(self.state, ship.id)) for ship in ships}
        if len(in_force) == 1:  # Otherwise the field is blank, which leaves each ship's alone.
            self.initial["easier"] = in_force.pop()
        choices = [(ship.uid, f"{ship.name} alone") for ship in ships]
        self.set_choices("astray", [("", "The whole squadron"), *choices])
        if len(ships) == 1:
            self.remove("astray")

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        # Ships may have met in jump from different ports, so each keeps its own unless told.
        origin = data["origin"] if "origin" in self.changed_data else None
        astray = data.get("astray")
        ship = self.viewer.find_ship(astray) if astray else self.viewer.ship
        destination = data["destination"]
        if ship.under_way:
            destination = destination or ship.port
        course = jumps.Course(origin, destination, data.get("seconds"))
        misjump.replot(
            context,
            ship,
            course,
            self.typed_note(),
            alone=bool(astray),
            told=data.get("told", False),
            easier=data["easier"] if "easier" in self.changed_data else None,
        )


class When(TextChoices):
    DUE = "due", "At its exit time: the clock moves there"
    NOW = "now", "Now"


class CloseForm(ActionForm):
    title = "End the jump with no checks"
    submit = "End the jump"

    when = forms.ChoiceField(
        label="When?", choices=When.choices, initial=When.DUE, widget=forms.RadioSelect
    )
    note = fields.note()
    note_public = fields.note_public()

    def act(self, context: ActionContext) -> None:
        now = self.cleaned_data["when"] == When.NOW
        jumps.close(context, self.viewer.ship, now=now, note=self.typed_note())
