"""Starting a campaign, naming things in it, and ending it."""

from typing import Any

from django import forms

from campaigns import limits
from campaigns.actions import campaigns, outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm, Form
from campaigns.models import Event, GameSession
from campaigns.state import ShipState
from rules.editions import EDITIONS
from rules.table import TableRules

GAMES = [
    (group, [(each.key, each.name) for each in EDITIONS.values() if each.traveller == traveller])
    for group, traveller in (("Traveller", True), ("Void sickness only", False))
]
SICKNESSES = [("both", "Both"), ("jump", "Jump sickness"), ("void", "Void sickness")]


def sicknesses(**options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Which sickness?",
        choices=SICKNESSES,
        widget=forms.RadioSelect,
        required=False,
        help_text="Jump sickness strikes in short bouts. Void sickness wears a character down. "
        "Running both at once is our own idea.",
        **options,
    )


def running(game: str, choice: str) -> dict[str, bool]:
    traveller = EDITIONS[game].traveller
    return {
        "jump_sickness": traveller and choice != "void",
        "void_sickness": not traveller or choice != "jump",
    }


class NewCampaignForm(Form):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.add(
            name=fields.Line("Campaign name", required=True),
            ship=fields.Line("Ship", required=True),
            game=forms.ChoiceField(label="Game", choices=GAMES),
            sicknesses=sicknesses(initial="both"),
        )

    def table_rules(self) -> TableRules:
        game = self.cleaned_data["game"]
        return TableRules.usual(game, **running(game, self.cleaned_data["sicknesses"]))


class RenameCampaignForm(ActionForm):
    title = "Rename the campaign"

    def prepare(self) -> None:
        self.add(name=fields.Line("Name", required=True, initial=self.viewer.campaign.name))

    def act(self, context: ActionContext) -> None:
        outside_log.rename_campaign(context, self.cleaned_data["name"])


class DestroyForm(Form):
    submit = "Delete it for good"
    intro = "This cannot be undone. Type the campaign’s name to confirm."

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.title, self.campaign_name = f"Delete {name} for good", name
        self.add(name=fields.Line("Campaign name", required=True))

    def clean_name(self) -> str:
        if self.cleaned_data["name"].casefold() != self.campaign_name.casefold():
            raise forms.ValidationError(f"The name is “{self.campaign_name}”.")
        return self.campaign_name


class ShipForm(ActionForm):
    def prepare(self, ship: ShipState | None = None) -> None:
        self.ship = ship
        self.title, self.submit = (f"Edit {ship.name}", "Save") if ship else ("Add a ship", "Add")
        self.add(
            name=fields.Line("Name", required=True, initial=ship.name if ship else ""),
            next_jump=fields.Number(
                "Number of its next jump" if ship and ship.last else "Number of its first jump",
                1,
                limits.JUMP_NUMBER,
                required=True,
                initial=ship.next_number if ship else 1,
                help_text="If you have played 180 jumps on paper, start at 181.",
            ),
        )
        typed = fields.name_key(self.data.get("name", ""))
        taken = {fields.name_key(each.name) for each in self.state.ships.values()}
        if ship:
            taken.discard(fields.name_key(ship.name))
        if typed in taken:
            self.confirm_repeated_name("Another ship in this campaign has that name.")

    def act(self, context: ActionContext) -> None:
        name, number = self.cleaned_data["name"], self.cleaned_data["next_jump"]
        if self.ship:
            campaigns.edit_ship(context, self.ship, name, number)
        else:
            campaigns.add_ship(context, name, number)


class SessionForm(ActionForm):
    title = "Rename the game session"

    def prepare(self, session: GameSession) -> None:
        self.session = session
        self.add(name=fields.Line("Name", required=True, initial=self.session.name))

    def act(self, context: ActionContext) -> None:
        outside_log.rename_session(context, self.session, self.cleaned_data["name"])


class NoteForm(ActionForm):
    title = "Note"
    intro = "Notes stand outside the log: Undo does not change them back."

    def prepare(self, event: Event) -> None:
        self.event = event
        self.add_note()
        self.initial = {"note": self.event.note, "note_public": self.event.note_public}

    def act(self, context: ActionContext) -> None:
        outside_log.edit_note(context, self.event, self.typed_note())
