"""Retiring one person, or everyone left with a very low Void score by a skip ahead."""

from collections.abc import Sequence
from functools import cached_property

from django import forms

from campaigns.actions import retirement
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.history.skip import Skip
from campaigns.state import CharacterState
from campaigns.state.condition import VERY_LOW_SCORE
from campaigns.state.visibility import Group, as_referee_knows

INTRO = (
    "They go to the archive, with a line on their career in the log and on their page. Players "
    "read that line only for someone whose dice they see."
)


class RetireForm(ActionForm):
    submit = "Retire"
    intro = INTRO

    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, person: CharacterState) -> None:
        self.person = person
        self.title = f"Retire {person.name}"
        if person.archived:
            self.refuse(f"{person.name} is in the archive already.")

    @cached_property
    def summary(self) -> Sequence[str]:  # type: ignore[override]
        """Computed only when the form is shown, because it reads their whole career."""
        if self.person.archived:
            return []
        return [f"{retirement.careers(self.state, [self.person])[self.person.id]}."]

    def act(self, context: ActionContext) -> None:
        retirement.retire(context, [self.person], self.typed_note())


class RetireVeteransForm(ActionForm):
    title = f"Retire those under {VERY_LOW_SCORE}"
    submit = "Retire"
    intro = INTRO

    who = forms.MultipleChoiceField(
        label="Who retires?",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one person."},
    )
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, skip: int) -> None:
        self.veterans = Skip(self.viewer.visibility(), self.viewer.find_skip(skip).pk).worn_out
        if not self.veterans:
            self.refuse(f"Nobody who made these jumps is still under {VERY_LOW_SCORE}.")
            return
        secrets = self.viewer.visibility().secrets
        named_first = sorted(self.veterans, key=lambda each: not (each.is_pc or secrets(each)))
        labels = [
            (each.uid, fields.with_secret(_label(each), secrets(each))) for each in named_first
        ]
        self.set_choices("who", labels)
        # Only plain crew start ticked: players retire their own, and the plot needs the cast.
        crew = [each for each in self.veterans if as_referee_knows(each).group == Group.CREW]
        self.initial["who"] = [person.uid for person in crew]

    def act(self, context: ActionContext) -> None:
        ticked = set(self.cleaned_data["who"])
        leaving = [person for person in self.veterans if person.uid in ticked]
        retirement.retire(context, leaving, self.typed_note())


def _label(person: CharacterState) -> str:
    role = "player character" if person.is_pc else person.station or person.kind
    return f"{person.name} ({role}), Void score {person.score}"
