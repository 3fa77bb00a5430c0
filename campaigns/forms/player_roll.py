"""A tap on a player's phone."""

from django import forms
from django.db.models import TextChoices
from django.http import QueryDict

from campaigns.actions import player_rolls
from campaigns.forms import fields
from campaigns.models import Campaign
from campaigns.reports.roll_cards import LABELS


class Tap(TextChoices):
    CLAIM = "claim"
    RELEASE = "release"
    ROLL = "roll"
    TYPE = "type"


class PlayerRollForm(forms.Form):
    """A box's name is `track.purpose`."""

    do = forms.ChoiceField(choices=Tap.choices)
    ask = fields.Line("Request", required=True)
    second_tap = fields.tick("Second tap")

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for track, labels in LABELS.items():
            for purpose, label in labels.items():
                self.fields[f"{track}.{purpose}"] = fields.DiceTotal(label)

    def problem(self) -> str:
        box = next(box for box in self if box.errors)
        return f"{box.label}: {box.errors[0]}"

    def act(self, campaign: Campaign, phone: str) -> None:
        data = self.cleaned_data
        ask = data["ask"]
        match data["do"]:
            case Tap.CLAIM:
                player_rolls.claim(campaign, phone, ask)
            case Tap.RELEASE:
                player_rolls.release(campaign, phone, ask)
            case Tap.ROLL:
                player_rolls.roll(campaign, phone, ask, second_tap=data["second_tap"])
            case Tap.TYPE:
                player_rolls.roll(
                    campaign, phone, ask, second_tap=data["second_tap"], typed=self._totals()
                )

    def _totals(self) -> dict[tuple[str, str], int]:
        totals = {}
        for track, labels in LABELS.items():
            for purpose in labels:
                total = self.cleaned_data[f"{track}.{purpose}"]
                if total is not None:
                    totals[track, purpose] = total
        return totals
