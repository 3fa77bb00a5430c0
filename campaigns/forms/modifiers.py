"""Adding and removing modifiers."""

from django import forms

from campaigns.actions import modifiers
from campaigns.actions.context import ActionContext
from campaigns.actions.modifiers import Lasts, NewModifier
from campaigns.choices import Track
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.layout import Section
from campaigns.models import Modifier
from campaigns.state import CharacterState, ShipState
from campaigns.state.modifiers import MOST_EACH, of_person
from campaigns.state.visibility import Group
from campaigns.wording.modifiers import in_full

EVERYONE = "all"
LONGEST_MENU = 60  # With more people aboard, the menu omits passengers. Their rows still offer it.
LASTS = [(each.value, each.label.capitalize()) for each in (Lasts.CHECK, Lasts.JUMP, Lasts.REMOVED)]


class ModifiersForm(ActionForm):
    title = "Modifiers"
    field_order = ["who", "jump", "void"]

    who = forms.ChoiceField(label="For", initial=EVERYONE)
    jump = fields.Modifier(Track.JUMP.label, MOST_EACH[Track.JUMP])
    void = fields.Modifier(Track.VOID.label, MOST_EACH[Track.VOID], help_text="In percent.")
    lasts = forms.ChoiceField(
        label="How long?", choices=LASTS, initial=Lasts.CHECK, widget=forms.RadioSelect
    )
    label = fields.Line("Label", help_text="Such as Anti-nausea patch, or Unrefined fuel.")
    public = fields.tick("Players may see it")

    def prepare(self, person: CharacterState | None = None) -> None:
        self.remove(*(track for track in Track.values if track not in self.rules.running))
        self.owners: dict[str, list[ShipState] | list[CharacterState]]
        if person:
            self.title = f"Modifiers for {person.name}"
            self.owners = {EVERYONE: [person]}
            self.remove("who")
            self.in_force = of_person(self.state.setup.modifiers, person)
        else:
            self._offer_everyone()
            self.in_force = self.state.modifiers_of_squadron(self.viewer.ship)
        for each in self.in_force:
            label = in_full(self.viewer.visibility(), each)
            self.fields[_removal(each)] = fields.tick(label)
        removals = list(map(_removal, self.in_force))
        self.sections = [Section("Tick any to remove", removals, folds=False)]

    def _offer_everyone(self) -> None:
        ships = self.state.squadron(self.viewer.ship)
        self.owners = {EVERYONE: ships}
        choices = [(EVERYONE, "Everyone")]
        for ship in ships if len(ships) > 1 else []:
            self.owners[ship.uid] = [ship]
            choices.append((ship.uid, f"Everyone aboard {ship.name}"))
        people = self.viewer.visibility().characters(self.state.checking_in_squadron(ships[0]))
        for person, visible in people:
            if len(people) <= LONGEST_MENU or visible.group != Group.PASSENGERS:
                self.owners[person.uid] = [person]
                choices.append((person.uid, person.name))
        self.set_choices("who", choices)

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        adding = [
            NewModifier(owner, track, data[track], data["lasts"], data["label"], data["public"])
            for owner in self.owners[data.get("who", EVERYONE)]
            for track in Track.values
            if data.get(track)
        ]
        removing = [each for each in self.in_force if data[_removal(each)]]
        modifiers.change(context, adding, removing)


def _removal(modifier: Modifier) -> str:
    return f"remove-{modifier.pk}"
