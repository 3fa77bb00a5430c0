"""Rulings on one person that are dated today: imposing or treating a bout, adjusting a score."""

from django import forms
from django.http import Http404

from campaigns.actions import bouts, remedies, scores
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.remedies import Remedy
from campaigns.choices import Kind, Track
from campaigns.forms import fields
from campaigns.forms.base import NOTE_FIELDS, ActionForm
from campaigns.forms.layout import Section
from campaigns.state import CharacterState
from campaigns.state.condition import timed_symptom
from campaigns.state.typed import unsigned_number
from campaigns.state.visibility import as_referee_knows
from rules import effects, jump, void
from rules.table import TableRules

SIGNS = {"+": 1, "-": -1, "−": -1}


def severity_choices(rules: TableRules) -> list[tuple[int, str]]:
    return [(level, f"{level} {rules.symptom(level)}") for level in jump.LEVELS]


class BoutForm(ActionForm):
    """Declared for Jump sickness. For Void sickness, the level is a penalty instead."""

    level = forms.TypedChoiceField(label="Severity", coerce=int)
    seconds = fields.Duration("For", required=True)
    wording = fields.Line("Symptom, in your words", help_text="Players see this.")
    note = fields.note()
    note_public = fields.note_public()

    def use_penalty(self, lowest: int, help_text: str = "") -> None:
        self.fields["level"] = fields.Number(
            "Penalty, in percent", lowest, effects.MOST, required=True, help_text=help_text
        )
        self.fields["wording"].label = "The penalty applies to"


class ImposeForm(BoutForm):
    submit = "Impose"

    def prepare(self, person: CharacterState, track: str) -> None:
        if track not in self.rules.running:
            raise Http404
        self.person = person
        self.track = track
        if track == Track.VOID:
            self.title = f"Impose a Void effect on {person.name}"
            self.use_penalty(lowest=1)
            self.initial["level"] = 10
            return
        self.title = f"Impose a bout on {person.name}"
        if self.state.bout(person):
            self.intro = "It replaces the bout that they have now."
        self.set_choices("level", severity_choices(self.rules))
        self.initial["level"] = 2
        self.fields["seconds"].required = False
        self.fields["seconds"].widget.attrs["placeholder"] = "rolled"

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        bouts.impose(
            context,
            self.person,
            self.track,
            data["level"],
            data["seconds"],
            data["wording"],
            self.typed_note(),
        )


class TreatForm(BoutForm):
    submit = "Treat"
    sections = [
        Section("", ["medic"], folds=False, template="forms/remedies.html"),
        Section("Or set it yourself", ["level", "seconds", "wording", *NOTE_FIELDS]),
    ]
    other_button_fields = ("medic", *NOTE_FIELDS)

    medic = forms.ChoiceField(label="Treated by", required=False)
    seconds = fields.Duration("Time left", required=True)

    def prepare(self, person: CharacterState, track: str) -> None:
        self.person = person
        self.track = track
        self.title = f"Treat {person.name}"
        bout = self.state.bout(person, track)
        if bout is None:
            self.refuse("That bout is over.")
            return
        symptom = timed_symptom(self.viewer.visibility(), person, as_referee_knows(person), bout)
        self.summary = [f"{symptom.label}, {symptom.remaining}."]
        self.remedies = [(remedy.value, remedy.label_for(track)) for remedy in Remedy]
        self._offer_medics()
        if track == Track.VOID:
            self.use_penalty(lowest=0, help_text="0 is well again.")
        else:
            self.set_choices("level", [(0, "Well again"), *severity_choices(self.rules)])
        if self.data.get("level") == "0":
            self.fields["seconds"].required = False
        self.initial = {
            "level": bout.level,
            "seconds": self.rules.calendar.format_duration(bout.end - self.state.clock),
            "wording": bout.wording,
        }

    def _offer_medics(self) -> None:
        """The party and the crew who are with them."""
        with_them = [
            each
            for each in self.state.people.current.values()
            if each.ship_id == self.person.ship_id and each.kind != Kind.PASSENGER
            if not each.archived
        ]
        self.medics = {each.uid: each for each in with_them}
        choices = [
            (who.uid, f"{who.name} ({who.role})")
            for _, who in self.viewer.visibility().characters(with_them)
        ]
        self.set_choices("medic", [("", "Nobody in particular"), *choices])

    @property
    def other_button_pressed(self) -> bool:
        return self.data.get("remedy") in Remedy.values

    def act(self, context: ActionContext) -> None:
        note = self.typed_note()
        medic = self.medics.get(self.cleaned_data.get("medic", ""))
        if self.other_button_pressed:
            remedies.give(context, self.data["remedy"], [self.person], [self.track], note, medic)
            return
        changed = {"level", "seconds", "wording"} & set(self.changed_data)
        if not changed and not note.text:
            raise Refused("Nothing was changed.")
        values = {name: self.cleaned_data[name] for name in changed}
        bouts.treat(context, self.person, self.track, note=note, medic=medic, **values)


class ScoreForm(ActionForm):
    submit = "Adjust"

    score = fields.Line(
        "Score", required=True, help_text="A new score such as 62, or a change such as +5 or -3."
    )
    note = fields.note("Reason", required=True)
    note_public = fields.note_public()

    def prepare(self, person: CharacterState) -> None:
        if not self.rules.void_sickness:
            raise Http404
        self.person = person
        self.title = f"Adjust {person.name}’s Void score"
        self.intro = f"It is {person.score or 'untested'} now. Higher is safer."

    def clean_score(self) -> int:
        try:
            return self._new_score(self.cleaned_data["score"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def _new_score(self, text: str) -> int:
        if text[0] not in SIGNS:
            return void.valid_score(unsigned_number(text))
        if self.person.score is None:
            raise ValueError("They have no score yet. Type the score itself.")
        change = SIGNS[text[0]] * unsigned_number(text[1:])
        return void.clamp(self.person.score + change)

    def act(self, context: ActionContext) -> None:
        scores.adjust(context, self.person, self.cleaned_data["score"], self.typed_note())
