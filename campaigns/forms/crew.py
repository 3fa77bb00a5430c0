"""Adding and editing characters."""

from copy import deepcopy
from typing import Any

from django import forms

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.actions import crew, outside_log
from campaigns.actions.context import ActionContext
from campaigns.choices import Plot
from campaigns.forms import fields
from campaigns.forms.base import NOTE_FIELDS, ActionForm
from campaigns.forms.layout import Button, Section
from campaigns.models import Character, ScoreChange
from campaigns.screens.crew import ASHORE
from campaigns.state import CharacterState
from campaigns.state.characters import AWAY, LOW_BERTH
from campaigns.text_input import name_key
from rules.table import TableRules

# To put another field of Character on the form, list it here. Its label goes in Meta.labels.
PUBLIC_FIELDS = ["name", "kind", "station"]
SECRET_FIELDS = [
    "plot",
    "starred",
    "public_name",
    "public_role",
    "hidden",
    "details_shown",
    "notes",
]

# What a roster can say of someone, in the order of its columns.
SHEET_FIELDS = ["name", "stat", "kind", "station", "dice_count", "dm", "void_score", "exempt"]

FIRST_JUMP_CHECKS = [
    (ScoreChange.Reason.TESTED, "Roll it now"),
    (ScoreChange.Reason.PASSED, "Passed, by the game’s own check"),
    (ScoreChange.Reason.FAILED, "Failed, by the game’s own check"),
]


class CharacterForm(ActionForm, forms.ModelForm):  # type: ignore[type-arg]
    """Meta's fields are saved outside the log. The numbers declared here are logged events.

    It has no stored instance, and `save` is never called, because only actions write.
    """

    title = "Add a character"
    submit = "Add"
    field_order = SHEET_FIELDS
    sections = [
        Section("More", ["jumps_before", "ashore", "void_start", "factor", *NOTE_FIELDS]),
        Section("Plot and secrets", SECRET_FIELDS),
    ]

    stat = fields.Stat()
    dice_count = fields.DiceCount("Stat dice", help_text="Dice rolled for C3 (END). Blank is 2.")
    dm = fields.Number(
        "Personal DM",
        -limits.DM,
        limits.DM,
        help_text="Negative is good. Leave it blank to roll it later.",
    )
    void_score = fields.Number(
        "Void score", 1, 100, help_text="Only if they have one already. Higher is safer."
    )
    exempt = fields.Line(
        "Never rolls for sickness, because",
        help_text="Such as robot, or low berth. Leave it blank for anyone who rolls.",
    )
    void_start = forms.ChoiceField(label="First-jump check", required=False)
    factor = fields.Number(
        "Void factor",
        1,
        100,
        help_text="A first Void score is the stat × this, ±20. Blank is the game’s.",
    )
    jumps_before = fields.Number(
        "Jumps behind them",
        0,
        limits.JUMP_NUMBER,
        help_text="Rolled unseen. Failures lower their Void score, unless you typed one.",
    )
    ashore = fields.tick("Add them ashore, to compare their odds before hiring")
    note = fields.note("Note for the log")
    note_public = fields.note_public()
    repeated_name = fields.repeated_name()

    class Meta:
        model = Character
        formfield_callback = fields.for_model_field
        fields = [*PUBLIC_FIELDS, *SECRET_FIELDS]
        labels = {
            "plot": "Plot role",
            "starred": "Starred: always has a row on your board",
            "hidden": "Hidden: players see nothing of them",
            "details_shown": "Players see their stat, dice and score, as for a player character",
            "notes": "Private notes",
        }
        help_texts = {"public_name": "Players see this instead."}
        widgets = {"notes": forms.Textarea({"rows": 3})}

    def prepare(self, person: CharacterState | None = None) -> None:
        self.person = person
        self.set_choices("plot", [("", "None"), *Plot.choices])
        self.set_choices("void_start", [("", self._usual_void_start()), *FIRST_JUMP_CHECKS])
        self.remove(*_unused_fields(self.rules))
        if person:
            self._prepare_edit(person)
        else:
            self.summary = _ship_joined(self.viewer)
            self.remove(*NOTE_FIELDS)
            if not self.is_bound:
                # The page's script guesses the kind from the secrets, until one is chosen.
                self.fields["kind"].widget.attrs["data-guess"] = True
        self._prepare_namesake()

    def _prepare_edit(self, person: CharacterState) -> None:
        self.title = f"Edit {person.name}"
        self.submit = "Save"
        self.initial = person._asdict() | {"notes": self.viewer.find_character_row(person).notes}
        self.remove("ashore")
        self.remove("void_score")  # A score changes only through its ledger.
        if person.void_checks:
            self.remove("void_start")

    def _usual_void_start(self) -> str:
        if self.person:
            return "Leave it as it is"
        if self.rules.pcs_start_high:
            return "At their first jump (player characters take +20)"
        return "At their first jump"

    def _prepare_namesake(self) -> None:
        self.namesake = self._find_namesake()
        if self.namesake is None:
            self.remove("repeated_name")
            return
        self.require_repeated_name(f"{self.namesake.name} is in this campaign already.")
        if not self.person and self.namesake.ship_id != self.viewer.ship.id:
            self.other_button = Button("return", f"Bring {self.namesake.name} aboard instead")

    def _find_namesake(self) -> CharacterState | None:
        """Someone else who goes by a name that has just been typed."""
        typed = _name_keys(self.data.get("name", ""), self.data.get("public_name", ""))
        if self.person:
            typed -= _name_keys(self.person.name, self.person.public_name)
        return next(iter(self.state.people.called(typed)), None)

    def act(self, context: ActionContext) -> None:
        self.cleaned_data.pop("repeated_name", None)
        if self.person:
            self._edit(context, self.person)
        elif self.namesake and self.other_button_pressed:
            crew.move(context, [self.namesake], self.viewer.ship)
        elif self.cleaned_data.pop("ashore"):
            crew.add(context, None, [crew.Newcomer(**self.cleaned_data)])
            self.next_page = f"{self.viewer.url('crew')}?place={ASHORE}"
        else:
            crew.add(context, self.viewer.ship, [crew.Newcomer(**self.cleaned_data)])

    def _edit(self, context: ActionContext, person: CharacterState) -> None:
        if identity := self._changes_among(self.Meta.fields):
            outside_log.edit_identity(context, person, **identity)
        after = person._replace(**self._changes_among(list(person._fields)))
        after = after._replace(jumps_before=after.jumps_before or 0)
        void_start = self.cleaned_data.get("void_start", "")
        crew.edit(context, person, after, void_start, self.typed_note())

    def _changes_among(self, names: list[str]) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data if name in names}


def sheet_fields(rules: TableRules) -> dict[str, forms.Field]:
    """The character form's fields for a roster's columns, as far as these rules need them."""
    unused = _unused_fields(rules)
    by_name = {
        name: deepcopy(CharacterForm.base_fields[name])
        for name in SHEET_FIELDS
        if name not in unused
    }
    fields.use_rules(by_name, rules)
    return by_name


def _unused_fields(rules: TableRules) -> list[str]:
    unused = []
    if not rules.edition.own_dice:
        unused.append("dice_count")
    if not rules.uses_dms:
        unused.append("dm")
    if not rules.void_sickness:
        unused += ["void_score", "void_start", "factor", "jumps_before"]
    return unused


def _ship_joined(viewer: Viewer) -> list[str]:
    if len(viewer.state.ships) == 1:
        return []
    return [f"They come aboard {viewer.ship.name}."]


def _name_keys(*names: str) -> set[str]:
    return {name_key(name) for name in names} - {""}


class ExemptForm(ActionForm):
    exempt = forms.ChoiceField(
        label="Why?",
        choices=[(LOW_BERTH, "Low berth"), (AWAY, "Away"), ("robot", "Robot")],
        initial=LOW_BERTH,
        widget=forms.RadioSelect,
    )
    own_words = fields.Line("Or in your own words", help_text="These replace the choice above.")
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, person: CharacterState) -> None:
        self.person = person
        if person.exempt:
            self.title = f"{person.name} checks again"
            self.submit = "Check from now on"
            self.remove("exempt", "own_words")
        else:
            self.title = f"{person.name} stops checking"
            self.submit = "Stop checking"

    def act(self, context: ActionContext) -> None:
        reason = self.cleaned_data.get("own_words") or self.cleaned_data.get("exempt", "")
        crew.set_exemption(context, [self.person], reason, self.typed_note())


class PassengersForm(ActionForm):
    title = "Generate passengers"
    submit = "Generate"
    intro = "Each gets a name and a rolled stat."

    count = fields.Number("How many?", 1, limits.ABOARD, required=True, initial=8)

    def prepare(self) -> None:
        self.summary = _ship_joined(self.viewer)

    def act(self, context: ActionContext) -> None:
        crew.generate_passengers(context, self.viewer.ship, self.cleaned_data["count"])
