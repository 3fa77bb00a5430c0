"""A crew's checks, worst first, ready to be read aloud."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.reports import check_text
from campaigns.reports.status import Ailment, ailment
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import CharacterState, CheckRecord, rolls, spans
from rules import jump
from rules.table import TableRules

CURED = Ailment("cure", "✚", "Cured", "recovers at once")


class CheckResult(NamedTuple):
    who: VisibleCharacter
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
    who: VisibleCharacter
    rolls: str


class Findings(NamedTuple):
    """One crew check. `results` and `passes` may be cut short; the counts never are."""

    results: list[CheckResult]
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


def in_force(checks: Iterable[CheckRecord]) -> list[CheckRecord]:
    """From rows in log order, each check as it was last corrected."""
    latest = {(check.occasion, check.character_id, check.track): check for check in checks}
    return [check for check in latest.values() if check.outcome != "removed"]


def findings(
    visibility: Visibility, checks: Iterable[CheckRecord], most: int | None = None
) -> Findings:
    by_person: dict[int, list[CheckRecord]] = {}
    for check in in_force(checks):
        by_person.setdefault(check.character_id, []).append(check)
    everyone = visibility.characters(visibility.state.people[who] for who in sorted(by_person))
    seen = [(person, visible) for person, visible in everyone if visible.details]
    notable = [
        (check, person, visible)
        for person, visible in seen
        for check in by_person[person.id]
        if _notable(check)
    ]
    notable.sort(key=lambda each: _rank(each[0], each[2]))
    if most and len(notable) > most:
        # In a crowd that must be cut short, those who matter to the story lead.
        notable.sort(key=lambda each: not (each[2].is_pc or visibility.plot(each[1])))
    sick = [check for check, *_ in notable if check.level]
    passers = [
        (visible, quiet)
        for person, visible in seen
        if (quiet := [check for check in by_person[person.id] if not _notable(check)])
    ]
    return Findings(
        results=[result(visibility, *each) for each in notable[:most]],
        passes=[
            Pass(
                visible,
                ", ".join(check_text.roll(visibility.state.rules, check) for check in quiet),
            )
            for visible, quiet in passers[:most]
        ],
        checked=len(seen),
        sick=len({check.character_id for check in sick}),
        out_of_action=sum(_is_out(visibility.state.rules, check) for check in sick),
        passed=len(seen) - len({person.id for _, person, _ in notable}),
        more_passes=len(passers[most:]) if most else 0,
        more_results=len(notable[most:]) if most else 0,
    )


def result(
    visibility: Visibility, check: CheckRecord, person: CharacterState, visible: VisibleCharacter
) -> CheckResult:
    rules, dice = visibility.state.rules, rolls.used(check.dice)
    on_jump, timed = check.track == "jump", visible.time_left and check.seconds is not None
    seconds = check.seconds or 0
    bout = _as_it_stands(visibility, check, person)
    if check.level:
        wording = bout.wording if bout and bout.level == check.level else check.wording
        shown = ailment(rules, person, visible, check.track, check.level, wording)
    else:
        shown = CURED if check_text.cures(check) else Ailment("well", "✓", "No effect", "")
    return CheckResult(
        who=visible,
        ailment=shown,
        track=check.track,
        target=f"{rules.edition.stat_label} {check.target}" if on_jump else str(check.target),
        dice=rolls.describe(dice["check"]),
        dm=check_text.modifiers(rules, check),
        verdict=check_text.verdict(check),
        bout_dice="" if check.ruled else check_text.bout_dice(rules, check, dice, timed),
        seconds=seconds if timed else None,
        lasts=(f"for {rules.calendar.format_duration(seconds)}" if seconds else "for a moment")
        * timed,
        ends=rules.date(check.time + seconds) * timed,
        now=_since(visibility, check, bout) if timed else "",
        score="" if on_jump else f"{check.target} → {check.score_after}",
        was=check.level_before,
        why=check_text.why(rules, check, dice, timed),
        flag="referee’s ruling"
        if check.ruled
        else "corrected" * (check.event_id != check.occasion),
    )


def _notable(check: CheckRecord) -> bool:
    return bool(check.level) or check.ruled or check_text.cures(check)


def _is_out(rules: TableRules, check: CheckRecord) -> bool:
    return (
        check.track == "jump"
        and rules.fitness_at(check.level or 1) == jump.OUT
        and bool(check.seconds)
    )


def _rank(check: CheckRecord, visible: VisibleCharacter) -> tuple[int, ...]:
    seconds = (check.seconds or 0) if visible.time_left else 0
    return not check.level, check.track == "void", -(check.level or 0), -seconds


def _as_it_stands(
    visibility: Visibility, check: CheckRecord, person: CharacterState
) -> spans.BoutSpan | None:
    running = spans.active(visibility.state.spans_of(person), check.track, visibility.state.clock)
    return next((span for span in running if span.origin == check.occasion), None)


def _since(visibility: Visibility, check: CheckRecord, bout: spans.BoutSpan | None) -> str:
    if bout is None:
        return "over"
    left = bout.end - visibility.state.clock
    eased = f"now {bout.level}, " if bout.level != check.level else ""
    if left == check.seconds and not eased:
        return ""
    return f"{eased}{visibility.state.rules.calendar.format_duration(left)} left"
