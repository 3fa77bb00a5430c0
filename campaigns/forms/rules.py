"""The campaign's rules page."""

from dataclasses import fields as dataclass_fields
from dataclasses import replace
from typing import Any

from django import forms

from campaigns.actions import campaigns
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.campaign import GAMES, running, sicknesses
from rules import RulesError, effects, jump
from rules.calendars import CALENDARS
from rules.table import LONGEST_ROUND, TableRules

OPTIONS, HOUSE = "The authors’ options", "House rules (ours, not the authors’)"
TIME, SYMPTOMS = "Calendar and jumps", "Your own symptoms"
CHECKS_AT = [("both", "At entry and exit"), ("entry", "At entry only"), ("exit", "At exit only")]


class RulesForm(ActionForm):
    title, submit, folded = "Campaign rules", "Save the rules", False
    intro = "A change applies to later checks only. It is logged, and can be undone."

    def prepare(self) -> None:
        rules = self.rules
        if not any(ship.last for ship in self.state.ships.values()):
            self.add(game=forms.ChoiceField(label="Game", choices=GAMES))
        if rules.edition.traveller:
            self.add(sicknesses=sicknesses())
        if rules.jump_sickness:
            self._jump_fields()
        if rules.void_sickness:
            self._void_fields()
        self._time_fields()
        if rules.jump_sickness:
            for n, level in jump.LEVELS.items():
                box = forms.TextInput({"placeholder": level.symptom})
                self.add(SYMPTOMS, **{f"level_{n}": fields.Line(f"Level {n}", widget=box)})
        both = rules.jump_sickness and rules.void_sickness
        self.initial = {
            **{field.name: getattr(rules, field.name) for field in dataclass_fields(rules)},
            **{f"level_{n}": words for n, words in enumerate(rules.symptoms, 1)},
            "sicknesses": "both" if both else "jump" if rules.jump_sickness else "void",
            "start": rules.date(0),
            "jump_seconds": rules.format_jump_length(rules.jump_seconds),
        }

    def _jump_fields(self) -> None:
        dms = "Each character rolls once for a lasting modifier. Roll them from the dashboard."
        self.add(OPTIONS, personal_dms=fields.tick("Personal DMs", help_text=dms))
        self.add(
            HOUSE,
            checks_at=forms.ChoiceField(label="Jump sickness checks", choices=CHECKS_AT),
            rolled_critical=fields.tick("A critical failure rolls its duration"),
            never_shorter=fields.tick("A failure never shortens a bout"),
        )

    def _void_fields(self) -> None:
        def formula(label: str) -> fields.Parsed:
            hint = "For Fixed, a number. For Custom, dice such as 2d6 × 5."
            return fields.Parsed(label, effects.amount, required=True, help_text=hint)

        models = [(key, model.name) for key, model in effects.MODELS.items()]
        self.add(
            OPTIONS,
            pcs_start_high=fields.tick("Player characters skip the first-jump check and take +20"),
            void_model=forms.ChoiceField(label="Void effect", choices=models),
            void_penalty=formula("Penalty, in percent"),
            void_hours=formula("Hours"),
            void_wording=fields.Line("The penalty applies to", required=True),
        )
        self.add(
            HOUSE,
            void_floor=fields.Number("Lowest Void score that decay reaches", 1, 100, required=True),
            void_loss=fields.Number(
                "Void score lost per failure", 0, 100, required=True, help_text="0 turns decay off."
            ),
        )

    def _time_fields(self) -> None:
        calendars = [(key, f"{each.name} ({each.usual_start})") for key, each in CALENDARS.items()]
        self.add(
            TIME,
            calendar_key=forms.ChoiceField(label="Calendar", choices=calendars),
            start=fields.Line(
                "Start date", help_text="When the campaign began. Every date moves with it."
            ),
            jump_seconds=fields.duration("A jump takes", self.rules, required=True),
            round_seconds=fields.Number(
                "A combat round, in seconds",
                1,
                LONGEST_ROUND,
                help_text=f"Blank is the game’s own: {self.rules.edition.round_seconds}.",
            ),
        )
        if self.rules.edition.traveller:
            self.add(
                TIME, rolled_length=fields.tick("Roll 148 + 6D hours instead (Cepheus Engine)")
            )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "calendar_key" in data and "start" in data:
            calendar = CALENDARS[data["calendar_key"]]
            # A date left in the old calendar's shape was not meant for the new one.
            left_over = calendar != self.rules.calendar and data["start"] == self.initial["start"]
            try:
                typed = "" if left_over else data["start"]
                data["start"] = calendar.read_date(typed or calendar.usual_start)
            except RulesError as error:
                self.add_error("start", str(error))
        return data

    def act(self, context: ActionContext) -> None:
        data, rules = self.cleaned_data, self.rules
        values = {
            each.name: data[each.name] for each in dataclass_fields(rules) if each.name in data
        }
        values |= {name: str(data[name]) for name in ("void_penalty", "void_hours") if name in data}
        values |= running(data.get("game", rules.game), data.get("sicknesses", "both"))
        if rules.jump_sickness:
            values["symptoms"] = tuple(data[f"level_{n}"] for n in jump.LEVELS)
        # What was only the old game's default goes with the old game.
        was, now = TableRules.usual(rules.game), TableRules.usual(data.get("game", rules.game))
        for names in (("calendar_key", "start"), ("jump_seconds",)):
            if all(values[name] == getattr(was, name) for name in names):
                values |= {name: getattr(now, name) for name in names}
        if not now.edition.traveller:
            values["rolled_length"] = False
        campaigns.change_rules(context, replace(rules, **values))
