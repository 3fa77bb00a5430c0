"""Moving people to another ship, ashore or to the archive."""

from django import forms

from campaigns.actions import crew
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.models import Kind
from campaigns.state import CharacterState

EVERYONE = "everyone"
ASHORE = "ashore"
ARCHIVED = "archived"
MOST_LISTED = 60


class MoveForm(ActionForm):
    title = "Move people"
    submit = "Move"
    intro = "Bouts, scores and history go with them."

    who = forms.MultipleChoiceField(
        label="Who?",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one."},
    )
    to = forms.ChoiceField(label="Where to?", widget=forms.RadioSelect)
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, person: CharacterState | None = None, place: str = "") -> None:
        ship = self.viewer.ship
        if person:
            self.title = f"Move {person.name}"
            self.people = [person]
            self.remove("who")
        else:
            self.people = self.state.at(place, ship)
            self._prepare_who()
        places = [(each.uid, f"Aboard {each.name}") for each in self.state.ships.values()]
        places.append((ASHORE, "Ashore"))
        places.append((ARCHIVED, "The archive: retired, dead or done with"))
        self.set_choices("to", places)
        if any(each.ship_id for each in self.people):
            self.initial["to"] = ASHORE
        else:
            self.initial["to"] = ship.uid

    def _prepare_who(self) -> None:
        passengers = [person for person in self.people if person.kind == Kind.PASSENGER]
        others = [person for person in self.people if person.kind != Kind.PASSENGER]
        choices = [(EVERYONE, f"Everyone ({len(self.people):,})")]
        if passengers:
            choices.append((Kind.PASSENGER, f"All passengers ({len(passengers):,})"))
        listed = (others + passengers)[:MOST_LISTED]
        choices += [(person.uid, person.name) for person in listed]
        self.set_choices("who", choices)
        if len(self.people) > MOST_LISTED:
            self.fields["who"].help_text = "Find anyone else in the crew list."

    def act(self, context: ActionContext) -> None:
        who = set(self.cleaned_data.get("who", [EVERYONE]))
        people = [person for person in self.people if who & {EVERYONE, person.kind, person.uid}]
        to = self.cleaned_data["to"]
        ships = {ship.uid: ship for ship in self.state.ships.values()}
        crew.move(context, people, ships.get(to), archived=to == ARCHIVED, note=self.typed_note())
