"""How one person is now."""

from typing import NamedTuple

from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import BoutSpan, CharacterState, spans
from campaigns.state.rolls import signed
from rules import effects, jump, odds
from rules.calendars import MINUTE
from rules.table import TableRules


class Ailment(NamedTuple):
    style: str  # "level-1" to "level-6", or "void".
    badge: str
    name: str
    effect: str  # What it means at the table.
    left: str = ""
    ends: str = ""
    description: str = ""

    @property
    def track(self) -> str:
        return "void" if self.style == "void" else "jump"

    @property
    def label(self) -> str:
        return f"{self.badge} {self.name}" if self.badge.isdigit() else self.name


class Status(NamedTuple):
    who: VisibleCharacter
    ailments: list[Ailment]
    stat: str = ""
    dm: str = ""
    exempt: str = ""
    score: int | None = None
    risk: int | None = None  # Percent.
    untested: bool = False
    secrets: str = ""  # For the referee alone.


def status(visibility: Visibility, person: CharacterState, visible: VisibleCharacter) -> Status:
    rules = visibility.state.rules
    ailments = [
        timed(
            visibility,
            visible,
            ailment(rules, person, visible, span.track, span.level, span.wording),
            span,
        )
        for span in _present(visibility, person, visible)
    ]
    if not visible.details:
        return Status(visible, ailments)
    score = person.score if rules.void_sickness else None
    dice = f" on {rules.edition.dice_for(person.dice_count)}D" if rules.edition.own_dice else ""
    has_dm = rules.uses_dms and person.dm is not None
    return Status(
        who=visible,
        ailments=ailments,
        stat=f"{rules.edition.stat_label} {person.stat}{dice}",
        dm=signed(person.dm or 0) if has_dm else "",
        exempt=person.exempt,
        score=score,
        risk=round(100 * odds.void_check(score)) if score else None,
        secrets=visibility.secrets(person),
        untested=rules.void_sickness and score is None,
    )


def ailment(
    rules: TableRules,
    person: CharacterState,
    visible: VisibleCharacter,
    track: str,
    level: int,
    wording: str,
) -> Ailment:
    if track == "jump":
        symptom, usual = wording or rules.symptom(level), jump.LEVELS[level]
        description = usual.description if symptom == usual.symptom else ""
        return Ailment(
            f"level-{level}", str(level), symptom, rules.fitness_at(level), description=description
        )
    if not visible.details:
        return Ailment("void", "V", "Void sickness", "")
    effect = f"to {wording}"
    if rules.edition.die != 100:
        modifier = effects.in_game_terms(level, person.void_factor(rules))
        throw = str(rules.edition.task_throw(person.dice_count)).replace("1d", "d")
        effect += f", about −{modifier} on {throw}"
    return Ailment("void", "V", f"Void −{level}%", effect)


def timed(
    visibility: Visibility, visible: VisibleCharacter, shown: Ailment, span: BoutSpan
) -> Ailment:
    if not visible.time_left:
        return shown
    rules, seconds = visibility.state.rules, span.end - visibility.state.clock
    left = rules.calendar.format_duration(seconds)
    if seconds < 2 * MINUTE:
        rounds = -(-seconds // rules.round_length)
        left += f" ({rounds} round{'s' * (rounds != 1)})"
    return shown._replace(left=left, ends=rules.date(span.end))


def _present(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> list[BoutSpan]:
    now = visibility.state.clock
    theirs = visibility.spans(visible, visibility.state.spans_of(person), now)
    return [span for track in ("jump", "void") if (span := spans.worst(theirs, track, now))]
