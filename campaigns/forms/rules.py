"""The campaign's rules page."""

import dataclasses
from typing import Any

from django import forms
from django.db.models import TextChoices

from campaigns import limits
from campaigns.actions import campaigns
from campaigns.actions.context import ActionContext
from campaigns.forms import fields, levels, roughness
from campaigns.forms.base import ActionForm
from campaigns.forms.layout import BoundSection, Section
from campaigns.text_input import one_line
from rules import RulesError, effects, jump
from rules.calendars import CALENDARS
from rules.editions import EDITIONS
from rules.roughness import ROUGHNESS
from rules.table import LONGEST_ROUND, MOST_EASE, MOST_WORDS_FOR_A_JUMP, TableRules

RULE_NAMES = [rule.name for rule in dataclasses.fields(TableRules)]
CHECKS_AT = [("both", "At entry and exit"), ("entry", "At entry only"), ("exit", "At exit only")]
SICKNESSES_HELP = "Jump sickness strikes in short bouts. Void sickness wears a character down."
DRIP_LEVELS = [(0, "Never"), *((level, f"At level {level}") for level in jump.LEVELS)]
FORMULA_HELP = "For Fixed, a number. For Custom, dice such as 2d6 × 5."

JUMP_OPTIONS = ["personal_dms"]
JUMP_HOUSE_RULES = ["jump_ease", "checks_at", "rolled_critical", "never_shorter"]
DRIP = ["drip_level", "drip_seconds"]
VOID_OPTIONS = ["pcs_start_high", "void_model", "void_penalty", "void_hours", "void_wording"]
VOID_HOUSE_RULES = ["void_ease", "void_floor", "void_loss"]
TIME = ["calendar_key", "start", "jump_seconds", "round_seconds", "rolled_length"]


class Sicknesses(TextChoices):
    BOTH = "both", "Both"
    JUMP = "jump", "Jump sickness"
    VOID = "void", "Void sickness"


def game_field() -> forms.ChoiceField:
    traveller = [(game.key, game.name) for game in EDITIONS.values() if game.traveller]
    others = [(game.key, game.name) for game in EDITIONS.values() if not game.traveller]
    groups = [("Traveller", traveller), ("Void sickness only", others)]
    return forms.ChoiceField(label="Game", choices=groups)


def sicknesses_field(help_text: str, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Which sickness?",
        choices=Sicknesses.choices,
        widget=forms.RadioSelect,
        required=False,
        help_text=help_text,
        **options,
    )


def running(game: str, choice: str) -> dict[str, bool]:
    """Which sicknesses run. Games other than Traveller have only Void sickness."""
    if not EDITIONS[game].traveller:
        choice = Sicknesses.VOID
    return {
        "jump_sickness": choice != Sicknesses.VOID,
        "void_sickness": choice != Sicknesses.JUMP,
    }


def _initial(rules: TableRules) -> dict[str, Any]:
    sicknesses = Sicknesses.BOTH if len(rules.running) > 1 else Sicknesses(rules.running[0])
    initial = {
        **{name: getattr(rules, name) for name in RULE_NAMES},
        **levels.initial(rules),
        "roughness": roughness.present(rules),
        "sicknesses": sicknesses,
        "start": rules.date(0),
        "jump_seconds": rules.format_jump_length(rules.jump_seconds),
    }
    if rules.drip_seconds is not None:
        initial["drip_seconds"] = rules.calendar.format_duration(rules.drip_seconds)
    return initial


class RulesForm(ActionForm):
    title = "Campaign rules"
    submit = "Save the rules"
    intro = (
        "New dice follow the new rules, and old rolls stand. The table of levels applies at once, "
        "to past bouts too. Saving can be undone."
    )
    page_layout = "rules"
    sections = [
        Section("", ["roughness"], folds=False),
        Section("The game", ["game", "sicknesses", "jump_feels"]),
        Section(
            "The authors’ options",
            JUMP_OPTIONS + VOID_OPTIONS,
            intro="Choices that the two articles offer.",
        ),
        Section(
            "Levels of Jump sickness",
            levels.NAMES + DRIP,
            intro="The symptoms are the author’s. Fitness, task modifiers and the drip are ours. "
            "A blank box is the usual for your game.",
            template="forms/levels.html",
        ),
        Section(
            "House rules",
            JUMP_HOUSE_RULES + VOID_HOUSE_RULES,
            intro="These are ours, not the authors’. So are easier and harder checks, treatment, "
            "and penalties in a game’s own dice.",
        ),
        Section("Calendar and jumps", TIME, intro="Keeping game time is ours too."),
    ]

    roughness = roughness.field()
    game = game_field()
    sicknesses = sicknesses_field(f"{SICKNESSES_HELP} Running both at once is our own idea.")
    jump_feels = fields.Line(
        "What a jump feels like",
        limits.NOTE,
        help_text="It opens Read aloud as each jump begins, in place of our lines for going in "
        f"and coming out. Up to {MOST_WORDS_FOR_A_JUMP} words.",
    )

    personal_dms = fields.tick(
        "Personal DMs",
        help_text="Each character rolls once for a lasting modifier. Roll them from the dashboard.",
    )
    pcs_start_high = fields.tick("Player characters skip the first-jump check and take +20")
    void_model = forms.ChoiceField(
        label="Void effect", choices=[(key, model.name) for key, model in effects.MODELS.items()]
    )
    void_penalty = fields.Formula("Penalty, in percent", required=True, help_text=FORMULA_HELP)
    void_hours = fields.Formula("Hours it lasts", required=True, help_text=FORMULA_HELP)
    void_wording = fields.Line("The penalty applies to", required=True)

    jump_ease = fields.Number(
        "Every Jump sickness check is easier by", 0, MOST_EASE["jump"], required=True
    )
    void_ease = fields.Number("Every Void check is easier by", 0, MOST_EASE["void"], required=True)
    checks_at = forms.ChoiceField(label="Jump sickness checks", choices=CHECKS_AT)
    rolled_critical = fields.tick("Critical failures last a rolled time, not 100 hours")
    never_shorter = fields.tick("A failure never shortens a bout")
    void_floor = fields.Number("Lowest Void score that decay reaches", 1, 100, required=True)
    void_loss = fields.Number(
        "Void score lost per failure", 0, 100, required=True, help_text="0 turns decay off."
    )

    calendar_key = forms.ChoiceField(
        label="Calendar",
        choices=[(key, f"{each.name} ({each.usual_start})") for key, each in CALENDARS.items()],
    )
    start = fields.Line(
        "Start date", help_text="When the campaign began. Every date moves with it."
    )
    jump_seconds = fields.Duration("A jump takes", required=True)
    round_seconds = fields.Number("A combat round, in seconds", 1, LONGEST_ROUND)
    rolled_length = fields.tick("Roll 148 + 6D hours instead (Cepheus Engine)")

    drip_level = forms.TypedChoiceField(label="Needs a drip", choices=DRIP_LEVELS, coerce=int)
    drip_seconds = fields.Duration(
        "In a bout of at least", widget=forms.TextInput({"placeholder": "a day"})
    )

    def prepare(self) -> None:
        rules = self.rules
        self.fields.update(levels.level_fields(rules))
        if any(ship.last for ship in self.state.ships.values()):
            self.remove("game")
        if not rules.edition.traveller:
            self.remove("sicknesses", "rolled_length")
        if not rules.jump_sickness:
            self.remove(*JUMP_OPTIONS, *JUMP_HOUSE_RULES, *levels.NAMES, *DRIP)
            self.intro = "New dice follow the new rules, and old rolls stand. Saving can be undone."
        if not rules.void_sickness:
            self.remove(*VOID_OPTIONS, *VOID_HOUSE_RULES)
        usual_round = rules.edition.round_seconds
        self.fields["round_seconds"].help_text = f"Blank is the game’s own: {usual_round}."
        roughness.describe(self, rules, roughness.crew_of(self.state))
        self.initial = _initial(rules)

    def level_rows(self) -> list[levels.LevelRow]:
        return levels.rows(self, self.rules)

    def bound_sections(self) -> list[BoundSection]:
        """A heading says if anything folded under it differs from the usual."""
        usual = _initial(TableRules.usual(self.rules.game))
        return [
            part._replace(
                changed=sum(
                    self.initial.get(bound.name) != usual.get(bound.name) for bound in part.fields
                )
            )
            for part in super().bound_sections()
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "calendar_key" not in data or "start" not in data:
            return data
        calendar = CALENDARS[data["calendar_key"]]
        typed = data["start"]
        if calendar != self.rules.calendar and typed == self.initial["start"]:
            typed = ""  # A date left in the old calendar's shape was not meant for the new one.
        try:
            data["start"] = calendar.read_date(typed or calendar.usual_start)
        except RulesError as error:
            self.add_error("start", str(error))
        return data

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        game = data.get("game", self.rules.game)
        values = {name: data[name] for name in RULE_NAMES if name in data}
        values |= running(game, data.get("sicknesses", Sicknesses.BOTH))
        if self.rules.jump_sickness:
            values |= levels.chosen(data, TableRules.usual(game))
        values |= self._new_game_defaults(game, values)
        rules = dataclasses.replace(self.rules, **values | self._chosen_roughness())
        campaigns.change_rules(context, dataclasses.replace(rules, **self._durations(rules)))

    def _chosen_roughness(self) -> dict[str, Any]:
        """The house rules set by a newly chosen roughness, except any the referee also edited."""
        chosen = ROUGHNESS.get(self.cleaned_data["roughness"])
        if chosen is None or "roughness" not in self.changed_data:
            return {}
        settings = chosen._asdict().items()
        return {key: value for key, value in settings if key not in ("name", *self.changed_data)}

    def _durations(self, rules: TableRules) -> dict[str, Any]:
        """Parse the durations again, because the new rules may have another day or round."""
        durations: dict[str, Any] = {
            bound.name: rules.parse_duration(one_line(bound.data))
            for bound in self
            if isinstance(bound.field, fields.Duration)
            and self.cleaned_data[bound.name] is not None
        }
        if durations.get("drip_seconds") == rules.calendar.day:
            durations["drip_seconds"] = None  # The usual, which follows a change of calendar.
        if rules.game != self.rules.game and self._keeps_usual_jump_length():
            durations["jump_seconds"] = TableRules.usual(rules.game).jump_seconds
        return durations

    def _keeps_usual_jump_length(self) -> bool:
        usual = TableRules.usual(self.rules.game).jump_seconds
        return bool(self["jump_seconds"].data == self.rules.format_jump_length(usual))

    def _new_game_defaults(self, game: str, values: dict[str, Any]) -> dict[str, Any]:
        """A value that was only the old game's default becomes the new game's default."""
        old = TableRules.usual(self.rules.game)
        new = TableRules.usual(game)
        defaults: dict[str, Any] = {}
        if values["calendar_key"] == old.calendar_key and values["start"] == old.start:
            defaults["calendar_key"] = new.calendar_key
            defaults["start"] = new.start
        if not new.edition.traveller:
            defaults["rolled_length"] = False
        return defaults
