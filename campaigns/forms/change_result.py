"""Changing one person's result in one check, by correcting what was entered or by a ruling."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django import forms

from campaigns import limits
from campaigns.actions import corrections
from campaigns.actions.change_result import change_result, ruling_in
from campaigns.actions.context import ActionContext
from campaigns.actions.corrections import Correction, Ruling
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.choices import Track
from campaigns.forms import fields
from campaigns.forms.base import NOTE_FIELDS, ActionForm
from campaigns.forms.layout import Button, Section
from campaigns.forms.rulings import severity_choices
from campaigns.models import Event
from campaigns.state import CharacterState, judging
from campaigns.state.checks import CheckRecord
from campaigns.wording.explanation import explain
from campaigns.wording.roll_text import DICE_NAMES
from rules import RulesError, effects
from rules.dice import D100, Throw

# A field for one sickness is named after its track, and a die also after its purpose in the rules.
ENTERED = ["stat", "dice_count", "dm", "jump_check", "void_check"]
OTHER_DICE = [
    *("jump_severity", "jump_duration", "jump_unit", "jump_modifier"),
    *("void_severity", "void_duration", "void_first", "void_modifier"),
]
DECIDED = ["jump_decision", "jump_length", "void_decision", "void_penalty", "void_length"]


class Decision(StrEnum):
    """For Jump sickness, each level is a choice too."""

    DICE = ""
    NO_EFFECT = "none"
    CURED = "cured"
    PENALTY = "penalty"


NOT_SICK = (Decision.DICE, Decision.NO_EFFECT, Decision.CURED)


class ChangeResultForm(ActionForm):
    submit = "Change result"
    other_button: Button | None = Button("remove", "Take them out of this check")
    sections = [
        Section(
            "Something was entered wrongly",
            ENTERED,
            folds=False,
            intro="Put it right, and the same dice are judged again.",
        ),
        Section("Other dice and modifiers", OTHER_DICE),
        Section("Or decide it yourself", DECIDED, folds=False, intro="The dice stay on record."),
        Section("", NOTE_FIELDS, folds=False),
    ]

    stat = fields.Stat(help_text="Changing this corrects all their checks in this jump.")
    dice_count = fields.DiceCount(
        "Number of dice", help_text="Another number of dice is rolled afresh."
    )
    dm = fields.Number("Personal DM", -limits.STAT, limits.STAT, help_text="Negative is good.")
    jump_check = fields.DiceTotal("")
    void_check = fields.DiceTotal("")

    jump_severity = fields.DiceTotal("")
    jump_duration = fields.DiceTotal("")
    jump_unit = fields.DiceTotal("", help_text="It picks seconds, minutes or hours.")
    void_severity = fields.DiceTotal("")
    void_duration = fields.DiceTotal("")
    void_first = fields.DiceTotal("", help_text="It sets their first Void score.")
    # The crew's modifier and a personal one can add up to twice the limit of one.
    jump_modifier = fields.Modifier("The Jump check was", 2 * limits.DM)
    void_modifier = fields.Modifier("The Void check was", 2 * limits.VOID_MODIFIER)

    jump_decision = forms.ChoiceField(label="Jump sickness", required=False)
    jump_length = fields.Duration("If sick, for")
    void_decision = forms.ChoiceField(label="Void sickness", required=False)
    void_penalty = fields.Number("Penalty, in percent", 1, effects.MOST)
    void_length = fields.Duration("The penalty lasts")

    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, person: CharacterState, check: Event) -> None:
        self.recorded = RecordedCheck(self.state, check, person)
        if self.recorded.checks:
            self.title = f"Change {person.name}’s result"
            self.summary = self._describe_results()
        else:
            self._prepare_to_add(person)
        correctable = self.recorded.correctable_tracks[check.pk]
        if not correctable:
            self.refuse(corrections.TOO_LATE)
            return
        self.intro = self._describe_closed_tracks(correctable)
        self._prepare_numbers(correctable)
        for track in Track.values:
            self._prepare_track(track)
        self._focus_the_roll()

    def _focus_the_roll(self) -> None:
        """A wrong roll is far likelier than a wrong stat, and the one that failed likeliest."""
        checks = self.recorded.checks
        failed = [track for track in checks if checks[track].level]
        for track in (*failed, *Track.values):
            if f"{track}_check" in self.fields and not self.is_bound:
                self.fields[f"{track}_check"].widget.attrs["autofocus"] = True
                return

    def _prepare_to_add(self, person: CharacterState) -> None:
        self.title = f"Add {person.name} to this check"
        self.submit = "Roll for them"
        self.other_button = None
        self.sections = [
            Section("", ENTERED, folds=False, intro="Dice that you leave blank are rolled."),
            Section("Other dice and modifiers", OTHER_DICE),
            Section("", NOTE_FIELDS, folds=False),
        ]

    def _describe_results(self) -> list[str]:
        lines = []
        for track, check in sorted(self.recorded.checks.items()):
            sentences = explain(self.rules, check, self.viewer.visibility().friend(check))
            lines.append(" ".join([f"{Track(track).label}:", *sentences]))
        return lines

    def _describe_closed_tracks(self, correctable: list[str]) -> str:
        sentences = []
        for track in sorted(self.recorded.checks.keys() - self.recorded.open_tracks):
            label = Track(track).label
            if track in correctable:
                sentences.append(f"Their {label} dice stand, as a later check built on them.")
            else:
                sentences.append(f"Their {label} result stands, as more has happened since.")
        return " ".join(sentences)

    def _prepare_numbers(self, correctable: list[str]) -> None:
        then = self.recorded.person_then
        self.initial["stat"] = then.stat
        self.initial["dice_count"] = self.rules.edition.dice_for(then.dice_count)
        self.initial["dm"] = then.dm
        if not self.rules.edition.own_dice:
            self.remove("dice_count")
        if not self.recorded.rules.uses_dms or Track.JUMP not in correctable:
            self.remove("dm")

    def _prepare_track(self, track: str) -> None:
        unused = {name for name in self.fields if name.startswith(f"{track}_")}
        if track in self.recorded.open_tracks:
            kept = self.recorded.kept_dice(track)
            for purpose, throw in self._throws(track).items():
                field = self.fields[f"{track}_{purpose}"]
                field.label = f"{DICE_NAMES[track][purpose].label} ({throw})"
                if purpose in kept:
                    field.widget.attrs["placeholder"] = f"was {kept[purpose].total}"
                unused.remove(f"{track}_{purpose}")
            self.initial[f"{track}_modifier"] = self.recorded.easier(track)
            unused.remove(f"{track}_modifier")
        if track in self._open_checks():
            self._prepare_decision(self.recorded.checks[track])
            unused -= set(DECIDED)
        self.remove(*unused)

    def _prepare_decision(self, check: CheckRecord) -> None:
        choices: list[tuple[Any, str]] = [(Decision.DICE, "As the dice fell")]
        if check.level_before:
            choices.append((Decision.NO_EFFECT, "No effect: the bout that they had goes on"))
            choices.append((Decision.CURED, "Cured"))
        else:
            choices.append((Decision.NO_EFFECT, "No effect"))
        if check.track == Track.JUMP:
            choices += severity_choices(self.rules)
        else:
            choices.append((Decision.PENALTY, "A penalty"))
            self.initial["void_penalty"] = check.level
        self.set_choices(f"{check.track}_decision", choices)
        self.initial[f"{check.track}_decision"] = _decision_for(ruling_in(check))
        if check.level:
            length = self.rules.calendar.format_duration(check.seconds or 0)
            self.initial[f"{check.track}_length"] = length

    def _open_checks(self) -> dict[str, CheckRecord]:
        checks = self.recorded.checks
        return {track: checks[track] for track in self.recorded.open_tracks if track in checks}

    def _throws(self, track: str, dice_count: int | None = None) -> Mapping[str, Throw]:
        """The dice of one track, by purpose."""
        rules = self.recorded.rules
        then = self.recorded.person_then
        then = then._replace(dice_count=dice_count or then.dice_count)
        throws = judging.throws(rules, then, track)
        if "first" in self.recorded.kept_dice(track):
            return {**throws, "first": D100}
        return throws

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for track in self.recorded.open_tracks:
            self._clean_dice(track)
        for check in self._open_checks().values():
            self._clean_decision(check)
        return data

    def _clean_dice(self, track: str) -> None:
        """Totals are checked last, because the number of dice may be changing too."""
        data = self.cleaned_data
        for purpose, throw in self._throws(track, data.get("dice_count")).items():
            name = f"{track}_{purpose}"
            if data.get(name) is None:
                continue
            try:
                data[name] = throw.read(data[name])
            except RulesError as error:
                self.add_error(name, str(error))

    def _clean_decision(self, check: CheckRecord) -> None:
        length = f"{check.track}_length"
        # The fields that a ruling of sickness requires, each with its error if it is blank.
        needed = {length: "Say how long it lasts."}
        present = {length: check.seconds}
        if check.track == Track.VOID:
            needed["void_penalty"] = "Say how large the penalty is."
            present["void_penalty"] = check.level
        if check.level:
            # The length is shown rounded, and must not change just by being sent back.
            self.accept_if_unchanged(length, check.seconds)
        decision = self.cleaned_data.get(f"{check.track}_decision")
        for name, message in needed.items():
            if name in self.errors:
                continue
            value = self.cleaned_data[name]
            if decision not in NOT_SICK and value is None:
                self.add_error(name, message)
            elif decision == Decision.DICE and value not in (None, present[name]):
                self.add_error(name, "To set this, choose something other than “As the dice fell”.")

    def act(self, context: ActionContext) -> None:
        note = self.typed_note()
        if self.other_button_pressed:
            corrections.remove(context, self.recorded, note)
        elif self.recorded.checks:
            rulings = {track: self._ruling(track) for track in self._open_checks()}
            change_result(context, self.recorded, self._correction(), rulings, note)
        else:
            corrections.correct(context, self.recorded, self._correction(), note)

    def _correction(self) -> Correction:
        """Only what differs from the record."""
        data = self.cleaned_data
        numbers = {}
        for name in ("stat", "dm", "dice_count"):
            if data.get(name) not in (None, self.initial[name] or 0):
                numbers[name] = data[name]
        typed: dict[str, dict[str, int]] = {}
        easier = {}
        for track in self.recorded.open_tracks:
            for purpose in self._throws(track):
                total = data[f"{track}_{purpose}"]
                if total is not None:
                    typed.setdefault(track, {})[purpose] = total
            if data[f"{track}_modifier"] != self.recorded.easier(track):
                easier[track] = data[f"{track}_modifier"]
        return Correction(typed=typed, easier=easier, **numbers)

    def _ruling(self, track: str) -> Ruling | None:
        data = self.cleaned_data
        decision = data[f"{track}_decision"]
        match decision:
            case Decision.DICE:
                return None
            case Decision.NO_EFFECT:
                return Ruling(track, 0)
            case Decision.CURED:
                return Ruling(track, 0, cured=True)
            case Decision.PENALTY:
                return Ruling(track, data["void_penalty"], data["void_length"])
            case _:
                return Ruling(track, int(decision), data["jump_length"])


def _decision_for(ruling: Ruling | None) -> str:
    if ruling is None:
        return Decision.DICE
    if ruling.cured:
        return Decision.CURED
    if not ruling.level:
        return Decision.NO_EFFECT
    if ruling.track == Track.VOID:
        return Decision.PENALTY
    return str(ruling.level)
