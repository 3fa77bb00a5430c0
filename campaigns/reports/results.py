"""Checks put into words that can be read aloud, with the dice and arithmetic beside them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from campaigns.models import Check
from campaigns.reports.lens import Face, Lens
from campaigns.reports.status import Ailment, ailment
from campaigns.state import Person, rolls, spans
from campaigns.state.rolls import signed
from rules import jump
from rules.dice import Roll
from rules.table import TableRules

CURED = Ailment("cure", "✚", "Cured", "recovers at once")


class Result(NamedTuple):
    who: Face
    ailment: Ailment
    track: str = ""
    target: str = ""
    dice: str = ""
    dm: str = ""
    verdict: str = ""
    bout_dice: str = ""
    seconds: int | None = None
    lasts: str = ""
    ends: str = ""
    now: str = ""  # What has become of the bout since.
    score: str = ""
    was: int = 0  # Their level going in.
    why: str = ""
    flag: str = ""

    @property
    def working(self) -> str:
        if not self.dice:
            return ""
        roll = f"{self.dice} ({self.dm})" if self.dm else self.dice
        return f"{roll} against {self.target}, {self.verdict}"

    @property
    def sentence(self) -> str:
        sick = f"{self.ailment.label} {self.lasts}".strip()
        parts = (sick, self.working, self.score and f"score {self.score}")
        return "; ".join(filter(None, parts))


class Pass(NamedTuple):
    who: Face
    rolls: str


class Findings(NamedTuple):
    """One crew check. `results` and `passes` may be cut short; the counts never are."""

    results: list[Result]
    passes: list[Pass]
    checked: int
    sick: int
    out_of_action: int
    passed: int
    more_passes: int
    more_results: int

    @property
    def summary(self) -> str:
        if not self.checked:
            return "nobody checked"
        if not self.sick:
            return f"all {self.checked} passed" if self.checked > 1 else "passed"
        out = f", {self.out_of_action} out of action" if self.out_of_action else ""
        return f"{self.sick} of {self.checked} sick{out}"


def in_force(checks: Iterable[Check]) -> list[Check]:
    """From rows in log order, each check as it was last corrected."""
    latest = {(check.occasion, check.character_id, check.track): check for check in checks}
    return [check for check in latest.values() if check.outcome != "removed"]


def findings(lens: Lens, checks: Iterable[Check], most: int | None = None) -> Findings:
    by_person: dict[int, list[Check]] = {}
    for check in in_force(checks):
        by_person.setdefault(check.character_id, []).append(check)
    everyone = lens.faces(lens.state.people[who] for who in sorted(by_person))
    seen = [(person, face) for person, face in everyone if face.details]
    notable = [
        (check, person, face)
        for person, face in seen
        for check in by_person[person.id]
        if _notable(check)
    ]
    notable.sort(key=lambda each: _rank(each[0], each[2]))
    if most and len(notable) > most:
        # In a crowd that must be cut short, those who matter to the story lead.
        notable.sort(
            key=lambda each: not (each[2].is_pc or (each[1].plot and not lens.for_players))
        )
    sick = [check for check, *_ in notable if check.level]
    passers = [
        (face, quiet)
        for person, face in seen
        if (quiet := [check for check in by_person[person.id] if not _notable(check)])
    ]
    return Findings(
        results=[result(lens, *each) for each in notable[:most]],
        passes=[
            Pass(face, ", ".join(_passing_roll(lens.state.rules, check) for check in quiet))
            for face, quiet in passers[:most]
        ],
        checked=len(seen),
        sick=len({check.character_id for check in sick}),
        out_of_action=sum(_is_out(check) for check in sick),
        passed=len(seen) - len({person.id for _, person, _ in notable}),
        more_passes=len(passers[most:]) if most else 0,
        more_results=len(notable[most:]) if most else 0,
    )


def result(lens: Lens, check: Check, person: Person, face: Face) -> Result:
    rules, dice = lens.state.rules, rolls.used(check.dice)
    on_jump, timed = check.track == "jump", face.time_left and check.seconds is not None
    seconds = check.seconds or 0
    bout = _as_it_stands(lens, check, person)
    if check.level:
        wording = bout.wording if bout and bout.level == check.level else check.wording
        shown = ailment(rules, person, face, check.track, check.level, wording)
    else:
        shown = CURED if _cures(check) else Ailment("well", "✓", "No effect", "")
    return Result(
        who=face,
        ailment=shown,
        track=check.track,
        target=f"{rules.edition.stat_label} {check.target}" if on_jump else str(check.target),
        dice=rolls.describe(dice["check"]),
        dm=_modifiers(rules, check),
        verdict=_verdict(check),
        bout_dice="" if check.ruled else _bout_dice(rules, check, person, dice, timed),
        seconds=seconds if timed else None,
        lasts=(f"for {rules.calendar.span(seconds)}" if seconds else "for a moment") * timed,
        ends=rules.date(check.time + seconds) * timed,
        now=_since(lens, check, bout) if timed else "",
        score="" if on_jump else f"{check.target} → {check.score_after}",
        was=check.level_before,
        why=_why(rules, check, dice, timed),
        flag="referee’s ruling"
        if check.ruled
        else "corrected" * (check.event_id != check.occasion),
    )


def _cures(check: Check) -> bool:
    return check.outcome == "critical_success" and check.level_before > 0


def _notable(check: Check) -> bool:
    return bool(check.level) or check.ruled or _cures(check)


def _is_out(check: Check) -> bool:
    return check.track == "jump" and jump.LEVELS[check.level or 1].fitness == jump.OUT


def _rank(check: Check, face: Face) -> tuple[int, ...]:
    seconds = (check.seconds or 0) if face.time_left else 0
    return not check.level, check.track == "void", -(check.level or 0), -seconds


def _passing_roll(rules: TableRules, check: Check) -> str:
    dice, modifiers = rolls.used(check.dice), _modifiers(rules, check)
    track = "Void " * (check.track == "void" and rules.jump_sickness)
    roll = f"{track}{'typed ' * (not dice['check'].faces)}{dice['check'].total}"
    still = f", still at {check.level_before}" * bool(check.level_before)
    first = f", first jump {rolls.describe(dice['first'])}" if "first" in dice else ""
    return f"{roll}{f' ({modifiers})' * bool(modifiers)} vs {check.target}{first}{still}"


def _easier(by: int) -> str:
    return f"{'easier' if by > 0 else 'harder'} by {abs(by)}" if by else ""


def _modifiers(rules: TableRules, check: Check) -> str:
    offset = rules.edition.offset if check.track == "jump" else 0
    parts = (
        offset and signed(offset),
        check.dm and f"DM {signed(check.dm)}",
        _easier(check.easier),
    )
    return ", ".join(part for part in parts if part)


def _verdict(check: Check) -> str:
    if check.ruled:
        return "overruled"
    if check.outcome == "failure":
        return f"failed by {check.margin}"
    return "passed" if check.outcome == "success" else check.outcome.replace("_", " ")


def _bout_dice(
    rules: TableRules, check: Check, person: Person, dice: Mapping[str, Roll], timed: bool
) -> str:
    parts = []
    if "first" in dice:
        parts.append(f"first-jump roll {rolls.describe(dice['first'])} set the score")
    if (severity := dice.get("severity")) and check.track == "void":
        parts.append(f"penalty {rolls.describe(severity)}")
    elif severity:
        count = len(dice["check"].faces) or rules.edition.dice_for(person.dice_count)
        extra = (check.margin or 0) // count
        capped = f", capped at {jump.WORST}" * (severity.total + extra > jump.WORST)
        parts.append(f"severity {rolls.describe(severity)}{f' + {extra}' * bool(extra)}{capped}")
    if timed and (unit := dice.get("unit")):
        total = "+".join(map(str, dice["duration"].faces)) or rolls.describe(dice["duration"])
        size = rules.calendar.span(jump.UNITS[unit.total - 1])
        parts.append(f"duration ({total} − 2) × {size}, unit {rolls.describe(unit)}")
    elif timed and "duration" in dice:
        parts.append(f"hours {rolls.describe(dice['duration'])}")
    return "; ".join(parts)


def _why(rules: TableRules, check: Check, dice: Mapping[str, Roll], timed: bool) -> str:
    if _cures(check) and not check.ruled:
        return f"Was {check.level_before}. A critical success ends a bout at once."
    if check.ruled or not (check.level and check.level_before):
        return ""
    same = check.level == check.level_before
    change = f"Still {check.level}" if same else f"Was {check.level_before}, now {check.level}"
    if not timed:
        return f"{change}: failed while still sick."
    left = rules.calendar.span(check.left_before)
    if (check.seconds or 0) < check.left_before:
        return (
            f"{change}, new duration. It replaces the {left} that were left, so failing ends "
            "this bout sooner, as the rule intends."
        )
    if "unit" in dice and check.seconds != jump.duration(
        dice["duration"].total, dice["unit"].total
    ):
        return f"{change}. By our house rule the {left} that were left still stand."
    return f"{change}, new duration: failed while still sick."


def _as_it_stands(lens: Lens, check: Check, person: Person) -> spans.Span | None:
    running = spans.active(lens.state.spans_of(person), check.track, lens.state.clock)
    return next((span for span in running if span.origin == check.occasion), None)


def _since(lens: Lens, check: Check, bout: spans.Span | None) -> str:
    if bout is None:
        return "over"
    left = bout.end - lens.state.clock
    eased = f"now {bout.level}, " if bout.level != check.level else ""
    if left == check.seconds and not eased:
        return ""
    return f"{eased}{lens.state.rules.calendar.span(left)} left"
