"""Starting, renaming and deleting a campaign."""

from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms import fields, roughness
from campaigns.forms.base import ActionForm, Form
from campaigns.forms.rules import SICKNESSES_HELP, Sicknesses, game_field, running, sicknesses_field
from campaigns.text_input import name_key
from rules.editions import EDITIONS
from rules.roughness import ROUGHNESS
from rules.table import TableRules


def _optional_name(label: str, default: str) -> fields.Line:
    widget = forms.TextInput({"placeholder": default})
    return fields.Line(label, empty_value=default, widget=widget)


class NewCampaignForm(Form):
    name = _optional_name("Campaign name", "One-off game")
    ship = _optional_name("Ship", "The ship")
    game = game_field()
    sicknesses = sicknesses_field(SICKNESSES_HELP, initial=Sicknesses.BOTH)
    roughness = roughness.field()

    def __init__(self, data: QueryDict | None = None, chosen: QueryDict | None = None) -> None:
        """`chosen` holds the game and sicknesses picked so far, before the form is submitted."""
        super().__init__(data, initial={"roughness": "written"})
        chosen = data or chosen or QueryDict()
        game = chosen.get("game", "")
        if game not in EDITIONS:
            game = next(iter(EDITIONS))
        self.usual = TableRules.usual(game, **running(game, chosen.get("sicknesses", "")))
        roughness.describe(self, self.usual)
        for name in ("game", "sicknesses"):
            self.fields[name].widget.attrs |= {
                "hx-get": reverse("home"),
                "hx-include": "[name=game], [name=sicknesses]",
            }

    def table_rules(self) -> TableRules:
        return ROUGHNESS[self.cleaned_data["roughness"] or "written"].applied_to(self.usual)


class RenameCampaignForm(ActionForm):
    title = "Rename the campaign"

    name = fields.Line("Name", required=True)

    def prepare(self) -> None:
        self.initial = {"name": self.viewer.campaign.name}

    def act(self, context: ActionContext) -> None:
        outside_log.edit_campaign(context, name=self.cleaned_data["name"])


class DestroyForm(Form):
    submit = "Delete it for good"
    progress_text = "Deleting…"
    intro = "This cannot be undone. Type the campaign’s name to confirm."

    name = fields.Line("Campaign name", required=True)

    def __init__(self, data: QueryDict | None, name: str, summary: list[str]) -> None:
        super().__init__(data)
        self.summary = summary
        self.title = f"Delete {name} for good"
        self.campaign_name = name

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(self.campaign_name):
            raise forms.ValidationError(f"The name is “{self.campaign_name}”.")
        return self.campaign_name
