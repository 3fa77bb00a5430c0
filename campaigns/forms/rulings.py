"""The referee's last word on one person: corrections, overrides, bouts and scores."""

from typing import Any

from django import forms
from django.http import Http404

from campaigns import limits
from campaigns.actions import bouts, corrections, scores
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.forms import dice, fields
from campaigns.forms.base import ActionForm
from campaigns.models import Event, Track
from campaigns.state import CharacterState
from rules import RulesError, effects, jump, void

MORE = "Other dice, and modifiers"
CURED = -1


class _LevelForm(ActionForm):
    """A form that sets a severity, or a Void penalty."""

    def add_level(self, track: str, well: dict[int, str], initial: int) -> None:
        """`well` names the choices that are no sickness."""
        if track == Track.VOID:
            hint = f"0 is {well[0].lower()}." if well else ""
            level: forms.Field = fields.Number(
                "Penalty, in percent", 0 if well else 1, effects.MOST, required=True, help_text=hint
            )
        else:
            levels = [(n, f"{n} {self.rules.symptom(n)}") for n in jump.LEVELS]
            choices = [*well.items(), *levels]
            level = forms.TypedChoiceField(label="Severity", choices=choices, coerce=int)
        level.initial = initial
        self.add(level=level)

    def add_wording(self, track: str, initial: str = "") -> None:
        label = "Symptom, in your words" if track == Track.JUMP else "The penalty applies to"
        self.add(wording=fields.Line(label, initial=initial, help_text="Players see this."))


class CorrectionForm(ActionForm):
    def prepare(self, person: CharacterState, check: Event) -> None:
        recorded = self.recorded = RecordedCheck(self.viewer.campaign, check, person)
        if recorded.checks:
            self.title, self.submit = f"Correct {person.name}’s check", "Judge it again"
            self.intro = "The same dice are judged again, and nobody else’s result changes."
            self.other_button = ("remove", "Take them out of this check")
        else:
            self.title, self.submit = f"Add {person.name} to this check", "Roll for them"
        mendable = recorded.mendable_tracks[check.pk]
        if not mendable:
            self.intro, self.submit, self.other_button = corrections.TOO_LATE, "", None
            return
        for track in sorted(recorded.checks.keys() - set(recorded.open_tracks)):
            label = Track(track).label
            if track in mendable:
                self.intro += f" Their {label} dice stand, as a later check built on them."
            else:
                self.intro += f" Their {label} result stands, as more has happened since."
        self._add_numbers(recorded.person_then)
        for track in recorded.open_tracks:
            kept = recorded.kept_dice(track)
            throws = dice.throws(recorded.rules, recorded.person_then, track, first="first" in kept)
            for purpose, throw in throws.items():
                shown = f"was {kept[purpose].total}" if purpose in kept else ""
                field = fields.Parsed(
                    f"{track.capitalize()} {dice.LABELS[track][purpose].lower()} ({throw})",
                    dice.total,
                    widget=forms.TextInput({"placeholder": shown, "inputmode": "numeric"}),
                )
                self.add("" if purpose == "check" else MORE, **{f"{track}_{purpose}": field})
            self._add_modifiers(track, recorded.easier(track))
        if "remove" in self.data:
            self.ignore(*self.fields)
        self.add_note()

    def _add_numbers(self, then: CharacterState) -> None:
        edition = self.rules.edition
        stat = fields.stat(edition, required=True, initial=then.stat)
        stat.help_text = "A change here mends their whole jump."
        self.add(stat=stat)
        if edition.own_dice:
            count = fields.DiceCount("Dice", 1, limits.DICE_COUNT)
            count.initial = edition.dice_for(then.dice_count)
            count.help_text = "Another number of dice is rolled afresh."
            self.add(dice_count=count)
        if self.recorded.rules.uses_dms:
            self.add(dm=fields.Number("Personal DM", -limits.STAT, limits.STAT, initial=then.dm))

    def clean(self) -> dict[str, Any]:
        """Totals are checked last, because the number of dice may be changing too."""
        data = super().clean()
        then = self.recorded.person_then
        then = then._replace(dice_count=data.get("dice_count") or then.dice_count)
        for track in self.recorded.open_tracks:
            for purpose, throw in dice.throws(self.recorded.rules, then, track, first=True).items():
                name = f"{track}_{purpose}"
                try:
                    if data.get(name) is not None:
                        data[name] = throw.accept(data[name])
                except RulesError as error:
                    self.add_error(name, str(error))
        return data

    def _add_modifiers(self, track: str, easier: int) -> None:
        for name, amount in (("easier", easier), ("harder", -easier)):
            label, most = f"{track.capitalize()} check {name} by", dice.MOST_MODIFIER[track]
            # A shared and a personal modifier can add up to twice the limit of one.
            box = fields.Number(label, 0, 2 * most, initial=amount if amount > 0 else None)
            self.add(MORE, **{f"{track}_{name}": box})

    def act(self, context: ActionContext) -> None:
        data = self.cleaned_data
        if "remove" in self.data:
            corrections.remove(context, self.recorded, self.typed_note())
            return
        typed = {
            track: {p: total for p in dice.LABELS[track] if (total := data.get(f"{track}_{p}"))}
            for track in self.recorded.open_tracks
        }
        easier = {
            track: (data[f"{track}_easier"] or 0) - (data[f"{track}_harder"] or 0)
            for track in self.recorded.open_tracks
        }
        fix = corrections.Correction(
            data["stat"], typed, easier, data.get("dm"), data.get("dice_count")
        )
        corrections.correct(context, self.recorded, fix, self.typed_note())


class OverrideForm(_LevelForm):
    submit = "Override"
    intro = "The dice stay on record, and nobody else’s result changes."

    def prepare(self, person: CharacterState, check: Event, track: str) -> None:
        self.recorded, self.track = RecordedCheck(self.viewer.campaign, check, person), track
        self.title = f"Override {person.name}’s result"
        if (result := self.recorded.checks.get(track)) is None:
            raise Http404
        if track not in self.recorded.open_tracks:
            self.intro, self.submit = corrections.TOO_LATE, ""
            return
        self.other_button = ("none", "Leave the old bout" if result.level_before else "No effect")
        well = (
            {0: "The bout that they had goes on", CURED: "Cured"}
            if result.level_before
            else {0: "No effect"}
        )
        self.add_level(track, well, result.level or 0)
        lasts = self.rules.calendar.format_duration(result.seconds or 0) if result.level else ""
        self.add(seconds=fields.duration("If sick, for", self.rules, initial=lasts))
        self.add_note()
        if "none" in self.data:
            self.ignore("level", "seconds")

    def clean(self) -> dict[str, Any]:
        if "none" in self.data:
            self.cleaned_data["level"] = 0
        if self.cleaned_data.get("level", 0) > 0 and self.cleaned_data.get("seconds", 0) is None:
            self.add_error("seconds", "Say how long it lasts.")
        return super().clean()

    def act(self, context: ActionContext) -> None:
        level, seconds = self.cleaned_data["level"], self.cleaned_data.get("seconds")
        ruling = corrections.Ruling(self.track, max(level, 0), seconds or 0, cured=level == CURED)
        corrections.override(context, self.recorded, ruling, self.typed_note())


class ImposeForm(_LevelForm):
    submit = "Impose"

    def prepare(self, person: CharacterState, track: str) -> None:
        if track not in self.rules.running:
            raise Http404
        self.person, self.track, on_jump = person, track, track == Track.JUMP
        self.title = f"Impose {'a bout' if on_jump else 'a Void effect'} on {person.name}"
        if on_jump and self.state.bout(person):
            self.intro = "It replaces the bout that they have now."
        self.add_level(track, {}, 2 if on_jump else 10)
        box = forms.TextInput({"placeholder": "rolled" * on_jump})
        self.add(seconds=fields.duration("For", self.rules, required=not on_jump, widget=box))
        self.add_wording(track)
        self.add_note()

    def act(self, context: ActionContext) -> None:
        level, seconds, wording = (self.cleaned_data[n] for n in ("level", "seconds", "wording"))
        bouts.impose(context, self.person, self.track, level, seconds, wording, self.typed_note())


class TreatForm(_LevelForm):
    submit = "Treat"
    intro = "Ease it, shorten it or reword it."

    def prepare(self, person: CharacterState, track: str) -> None:
        self.person, self.track, self.title = person, track, f"Treat {person.name}"
        if (bout := self.state.bout(person, track)) is None:
            self.intro, self.submit = "That bout is over.", ""
            return
        self.other_button = ("end", "End it now")
        self.add_level(track, {0: "Well again"}, bout.level)
        left = self.rules.calendar.format_duration(bout.end - self.state.clock)
        needed = self.data.get("level") != "0"
        self.add(seconds=fields.duration("Time left", self.rules, required=needed, initial=left))
        self.add_wording(track, bout.wording)
        self.add_note()
        if "end" in self.data:
            self.ignore("level", "seconds", "wording")

    def act(self, context: ActionContext) -> None:
        values: dict[str, Any]
        if "end" in self.data:
            values = {"level": 0}
        else:
            changed = {"level", "seconds", "wording"} & set(self.changed_data)
            values = {name: self.cleaned_data[name] for name in changed}
        if not values and not self.typed_note().text:
            raise Refused("Nothing was changed.")
        bouts.treat(context, self.person, self.track, note=self.typed_note(), **values)


class ScoreForm(ActionForm):
    submit = "Adjust"

    def prepare(self, person: CharacterState) -> None:
        if not self.rules.void_sickness:
            raise Http404
        self.person, self.title = person, f"Adjust {person.name}’s Void score"
        self.intro = f"It is {person.score or 'untested'} now. Higher is safer."
        hint = "A new score such as 62, or a change such as +5 or -3."
        self.add(score=fields.Parsed("Score", self._read, required=True, help_text=hint))
        self.add_note(label="Reason", required=True)

    def _read(self, text: str) -> int:
        sign = {"+": 1, "-": -1, "−": -1}.get(text[0])
        if sign is None:
            return void.valid_score(fields.whole_number(text))
        if self.person.score is None:
            raise ValueError("They have no score yet. Type the score itself.")
        return void.held(self.person.score + sign * fields.whole_number(text[1:].strip()))

    def act(self, context: ActionContext) -> None:
        scores.adjust(context, self.person, self.cleaned_data["score"], self.typed_note())
