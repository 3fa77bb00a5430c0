"""A tap on a player's phone."""

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict

from campaigns.actions import player_rolls
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.wording.roll_text import DICE_NAMES


class Tap(TextChoices):
    ROLL = "roll"
    TYPE = "type"


class PlayerRollForm(forms.Form):
    """A field's name is `track.purpose`."""

    do = forms.ChoiceField(choices=Tap.choices)
    ask = fields.Line("Request", required=True)
    second_tap = fields.tick("Second tap")

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for track, names in DICE_NAMES.items():
            for purpose, (label, _) in names.items():
                self.fields[f"{track}.{purpose}"] = fields.DiceTotal(label)

    def problem(self) -> str:
        bound = next(bound for bound in self if bound.errors)
        return f"{bound.label}: {bound.errors[0]}"

    def act(self, context: ActionContext, code: str, phone: str, playing: str) -> None:
        data = self.cleaned_data
        typed = self._totals() if data["do"] == Tap.TYPE else None
        player_rolls.roll(
            context,
            code=code,
            phone=phone,
            ask=data["ask"],
            second_tap=data["second_tap"],
            playing=playing,
            typed=typed,
        )

    def _totals(self) -> dict[tuple[str, str], list[int]]:
        totals = {}
        for track, names in DICE_NAMES.items():
            for purpose in names:
                total = self.cleaned_data[f"{track}.{purpose}"]
                if total is not None:
                    totals[track, purpose] = total
        return totals
