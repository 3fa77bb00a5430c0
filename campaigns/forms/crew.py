"""Adding, editing and moving people."""

from typing import Any

from django import forms

from campaigns import limits
from campaigns.actions import crew, outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.models import Kind, Plot
from campaigns.state import CharacterState
from rules.table import TableRules

MORE, SECRETS = "More", "Plot and secrets"
FIRST_JUMP = [
    ("tested", "Roll it now"),
    ("passed", "Passed, by the game’s own check"),
    ("failed", "Failed, by the game’s own check"),
]
NUMBERS = ("stat", "dice_count", "dm", "factor", "exempt", "jumps_before")
LISTED = 60


def sheet_fields(rules: TableRules) -> dict[str, forms.Field]:
    """What a roster can say of someone, as far as these rules need it."""
    found: dict[str, forms.Field] = {
        "name": fields.Line("Name", required=True),
        "stat": fields.stat(rules.edition, required=True),
        "kind": forms.ChoiceField(label="Kind", choices=Kind.choices),
        "station": fields.Line("Station"),
    }
    if rules.edition.own_dice:
        hint = "How many dice generated their C3. Blank is 2."
        found["dice_count"] = fields.DiceCount("Dice", 1, limits.DICE_COUNT, help_text=hint)
    if rules.uses_dms:
        hint = "Negative is good. Leave it blank to roll it later."
        found["dm"] = fields.Number("Personal DM", -limits.DM, limits.DM, help_text=hint)
    if rules.void_sickness:
        hint = "Only if they have one already. Higher is safer."
        found["void_score"] = fields.Number("Void score", 1, 100, help_text=hint)
    hint = "A reason, such as robot or low berth. Blank if they do."
    return {**found, "exempt": fields.Line("Does not check", help_text=hint)}


class CharacterForm(ActionForm):
    def prepare(self, person: CharacterState | None = None) -> None:
        self.person = person
        self.title = f"Edit {person.name}" if person else "Add a character"
        self.submit = "Save" if person else "Add"
        main = sheet_fields(self.rules)
        if person:
            main.pop("void_score", None)  # A score changes only through its ledger.
            notes = self.viewer.find_character_row(person).notes
            self.initial = {**person._asdict(), "notes": notes}
        elif not self.is_bound:
            main["kind"].widget.attrs["data-guess"] = True
        self.add(**main)
        if self.rules.void_sickness:
            self._void_fields()
        if person:
            self.add_note(MORE, "Note for the log")
        self._secret_fields()
        self.namesake = self._namesake()
        if self.namesake and not person and self.namesake.ship_id != self.viewer.ship.id:
            self.other_button = ("return", f"Bring {self.namesake.name} aboard instead")
        if self.namesake and "return" in self.data:
            self.ignore(*self.fields)
        elif self.namesake:
            self.confirm_repeated_name(f"{self.namesake.name} is in this campaign already.")

    def _namesake(self) -> CharacterState | None:
        """Someone else who goes by a name that has just been typed."""
        typed = {fields.name_key(self.data.get(box, "")) for box in ("name", "public_name")}
        if self.person:
            typed -= {fields.name_key(self.person.name), fields.name_key(self.person.public_name)}
        typed.discard("")
        for other in self.state.people.values():
            names = {fields.name_key(other.name), fields.name_key(other.public_name)}
            if typed & names:
                return other
        return None

    def _void_fields(self) -> None:
        if not (self.person and self.person.career):
            usual = "Leave it as it is" if self.person else "At their first jump"
            if not self.person and self.rules.pcs_start_high:
                usual += " (player characters take +20)"
            choices = [("", usual), *FIRST_JUMP]
            first = forms.ChoiceField(label="First-jump check", choices=choices, required=False)
            self.add(MORE, void_start=first)
        self.add(
            MORE,
            factor=fields.Number(
                "Void factor", 1, 100, help_text="Stat × factor is the base. Blank is the game’s."
            ),
            jumps_before=fields.Number("Jumps played on paper", 0, limits.JUMP_NUMBER),
        )

    def _secret_fields(self) -> None:
        self.add(
            SECRETS,
            plot=forms.ChoiceField(
                label="Plot role", choices=[("", "None"), *Plot.choices], required=False
            ),
            public_name=fields.Line("Public name", help_text="Players see this instead."),
            public_role=fields.Line("Public role"),
            hidden=fields.tick("Hidden: players see nothing of them"),
            opened=fields.tick("Players see their stat, dice and score, as for a player character"),
            notes=fields.Paragraphs(
                label="Private notes", max_length=limits.PRIVATE_NOTES, required=False
            ),
        )

    def act(self, context: ActionContext) -> None:
        data: dict[str, Any] = self.cleaned_data
        data.pop("repeated_name", None)
        if self.namesake and "return" in self.data:
            crew.move(context, [self.namesake], self.viewer.ship)
            return
        if self.person is None:
            crew.add(context, self.viewer.ship, [crew.Newcomer(**data)])
            return
        changed = {name: data[name] for name in self.changed_data if name in data}
        outside_log.edit_identity(
            context,
            self.person,
            **{n: v for n, v in changed.items() if n in (*crew.IDENTITY, "notes")},
        )
        after = self.person._replace(
            **{n: v for n, v in changed.items() if n in (*NUMBERS, "kind")}
        )
        after = after._replace(jumps_before=after.jumps_before or 0)
        crew.edit(context, self.person, after, data.get("void_start", ""), self.typed_note())


class ExemptForm(ActionForm):
    def prepare(self, person: CharacterState) -> None:
        self.person = person
        if person.exempt:
            self.title, self.submit = f"{person.name} checks again", "Check from now on"
        else:
            self.title, self.submit = f"{person.name} stops checking", "Stop checking"
            self.add(exempt=fields.Line("Why?", required=True, initial="low berth"))
        self.add_note()

    def act(self, context: ActionContext) -> None:
        after = self.person._replace(exempt=self.cleaned_data.get("exempt", ""))
        crew.edit(context, self.person, after, note=self.typed_note())


class PassengersForm(ActionForm):
    title, submit = "Generate passengers", "Generate"
    intro = "Each gets a name and a rolled stat."

    def prepare(self) -> None:
        self.add(count=fields.Number("How many?", 1, limits.ABOARD, required=True, initial=8))

    def act(self, context: ActionContext) -> None:
        crew.generate_passengers(context, self.viewer.ship, self.cleaned_data["count"])


class MoveForm(ActionForm):
    submit = "Move"
    intro = "Bouts, scores and history go with them."

    def prepare(self, person: CharacterState | None = None, place: str = "") -> None:
        self.person, ship = person, self.viewer.ship
        self.title = f"Move {person.name}" if person else "Move people"
        self.people = [person] if person else self.state.at(place, ship)
        if not person:
            self._who_field()
        places = [(each.uid, f"Aboard {each.name}") for each in self.state.ships.values()]
        places += [("ashore", "Ashore"), ("archived", "The archive: retired, dead or done with")]
        aboard = any(each.ship_id for each in self.people)
        self.add(
            to=forms.ChoiceField(
                label="Where to?",
                choices=places,
                widget=forms.RadioSelect,
                initial="ashore" if aboard else ship.uid,
            )
        )
        self.add_note()

    def _who_field(self) -> None:
        groups = [("everyone", f"Everyone ({len(self.people):,})")]
        if passengers := sum(person.kind == Kind.PASSENGER for person in self.people):
            groups.append((Kind.PASSENGER, f"All passengers ({passengers:,})"))
        named = sorted(self.people, key=lambda person: person.kind == Kind.PASSENGER)[:LISTED]
        self.add(
            who=forms.MultipleChoiceField(
                label="Who?",
                choices=[*groups, *((person.uid, person.name) for person in named)],
                widget=forms.CheckboxSelectMultiple,
                help_text="Find anyone else in the crew list." * (len(self.people) > LISTED),
                error_messages={"required": "Tick at least one."},
            )
        )

    def act(self, context: ActionContext) -> None:
        who, to = set(self.cleaned_data.get("who", ["everyone"])), self.cleaned_data["to"]
        people = [person for person in self.people if who & {"everyone", person.kind, person.uid}]
        ship = next((ship for ship in self.state.ships.values() if ship.uid == to), None)
        crew.move(context, people, ship, archived=to == "archived", note=self.typed_note())
