"""The usual treatments, at one click each. Both sets of rules leave medicine to the referee."""

from collections.abc import Sequence

from django.db.models import TextChoices

from campaigns.actions import bouts
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.choices import Track
from campaigns.state import BoutSpan, CharacterState
from campaigns.state.condition import WORST_FIRST, fitness_of
from rules.table import TableRules

# How much "Ease a level" takes off. A Void effect's level is a percentage.
A_LEVEL: dict[str, int] = {Track.JUMP: 1, Track.VOID: 10}


class Remedy(TextChoices):
    EASE = "ease", "Ease a level"
    HALVE = "halve", "Halve the time"
    END = "end", "End it"

    def label_for(self, track: str) -> str:
        if self == Remedy.EASE and track == Track.VOID:
            return f"Ease by {A_LEVEL[track]}%"
        return str(self.label)


def give(
    context: ActionContext,
    remedy: str,
    people: Sequence[CharacterState],
    tracks: Sequence[str] = Track.values,
    note: Note = NO_NOTE,
    medic: CharacterState | None = None,
) -> None:
    """Apply a remedy to whichever of these people are ill."""
    state = context.state
    ill = [(each, span) for each in people for track in tracks if (span := state.bout(each, track))]
    if not ill:
        raise Refused("There is nothing to treat.")
    for person, span in ill:
        level = _level_after(state.rules, remedy, span)
        halving = remedy == Remedy.HALVE
        bouts.treat(
            context, person, span.track, level, note=note, medic=medic, state=state, halving=halving
        )
        note = NO_NOTE


def _level_after(rules: TableRules, remedy: str, span: BoutSpan) -> int | None:
    """The bout's level after the remedy, or None if the level does not change."""
    if remedy == Remedy.EASE:
        return _eased(rules, span)
    if remedy == Remedy.END:
        return 0
    return None


def _eased(rules: TableRules, span: BoutSpan) -> int:
    """The next lower level that is no worse for duty. Level 3 is out of action, but 4 is not."""

    def fitness(level: int) -> int:
        return WORST_FIRST.index(fitness_of(rules, span.track, level))

    lower = range(span.level - A_LEVEL[span.track], 0, -1)
    return next((level for level in lower if fitness(level) >= fitness(span.level)), 0)
