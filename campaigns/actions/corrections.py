"""Superseding one person's check: the same dice judged again, or the referee's ruling."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.actions import scores
from campaigns.actions.case import Case
from campaigns.actions.checks import Occasion
from campaigns.actions.play import NO_NOTE, Note, Play, Refused
from campaigns.actions.revisions import differences, revision
from campaigns.models import Bout, Check, Event, LogRow, ScoreChange
from campaigns.state import Person, rolls, spans
from rules import Dice
from rules.dice import Roll

TOO_LATE = (
    "Something has happened to them since this check, so it stands. Put it right from today: "
    "edit the character, treat or impose a bout, or adjust the Void score."
)


class Ruling(NamedTuple):
    track: str
    level: int  # The severity or Void penalty; 0 is a pass.
    seconds: int = 0
    cured: bool = False  # For a pass: it also ends the bout that they had.


@dataclass(frozen=True)
class Fix:
    stat: int | None = None
    typed: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # By track and purpose.
    easier: Mapping[str, int] = field(default_factory=dict)


def correct(play: Play, case: Case, fix: Fix, note: Note = NO_NOTE) -> None:
    """Fix a stat or a roll, or add the person to the check."""
    if not case.open_tracks:
        raise Refused(TOO_LATE)
    stat = None if fix.stat == case.person_then.stat else fix.stat
    easier = {track: fix.easier.get(track, case.easier(track)) for track in case.open_tracks}
    tracks = [
        track
        for track in case.open_tracks
        if stat is not None
        or fix.typed.get(track)
        or not case.checks
        or easier[track] != case.easier(track)
    ]
    if not tracks:
        raise Refused("Nothing was changed.")
    amendment = _Amendment(play, case, Event.Kind.CORRECTION, note)
    if stat is not None:
        play.write(amendment.restate(stat))
    for track in tracks:
        play.write(amendment.judge_again(track, fix.typed.get(track, {}), easier[track]))


def remove(play: Play, case: Case, note: Note = NO_NOTE) -> None:
    if not case.checks or not case.checks.keys() <= set(case.open_tracks):
        raise Refused(TOO_LATE)
    amendment = _Amendment(play, case, Event.Kind.CORRECTION, note)
    play.write(row for track in case.checks for row in amendment.remove(track))


def override(play: Play, case: Case, ruling: Ruling, note: Note = NO_NOTE) -> None:
    if ruling.track not in case.open_tracks or ruling.track not in case.checks:
        raise Refused(TOO_LATE)
    play.write(_Amendment(play, case, Event.Kind.OVERRIDE, note).rule(ruling))


class _Amendment:
    """The rows of one correcting event."""

    def __init__(self, play: Play, case: Case, kind: str, note: Note) -> None:
        self.case, self.person, self.head = case, case.person, case.campaign.head
        self.then = case.person_then
        self.event = play.append(
            kind,
            note=note,
            ship_id=case.event.ship_id,
            jump_number=case.event.jump_number,
            character_id=case.person.id,
            corrects=case.event.pk,
        )
        self.occasion = Occasion(self.event, case.rules, case.event.time, play.rng)

    def restate(self, stat: int) -> Iterator[LogRow]:
        mistaken, self.then = self.then.stat, self.then._replace(stat=stat)
        # A stat that has been edited since is today's truth, and stays.
        if self.person.stat == mistaken:
            fixed = self.person._replace(stat=stat)
            yield revision(
                self.event, fixed, detail=differences(self.case.rules, self.person, fixed)
            )

    def judge_again(self, track: str, typed: Mapping[str, int], easier: int) -> Iterator[LogRow]:
        old = self.case.checks.get(track)
        handed: dict[str, int | Roll] = {**self.case.kept_dice(track), **typed}
        dice = Dice(self.occasion.rng, **handed)
        if track == "jump":
            check, start = self._jump_check(easier, dice), None
        else:
            start = self._start_again(old, dice, retested="first" in typed)
            check = self.occasion.void_check(self._before(old), start, easier, dice)
        if old and old.ruled and not typed:
            cured = old.outcome == "critical_success"
            self._overrule(check, Ruling(track, old.level or 0, old.seconds or 0, cured))
        yield from self._supersede(check, start)

    def rule(self, ruling: Ruling) -> Iterator[LogRow]:
        check = self._copy(ruling.track)
        self._overrule(check, ruling)
        return self._supersede(check)

    def remove(self, track: str) -> Iterator[LogRow]:
        check = self._copy(track)
        check.outcome, check.ruled = "removed", False
        check.margin = check.level = check.seconds = None
        if track == "void":
            check.career = self._before(self.case.checks[track]).career
            ledger = ScoreChange.objects.as_of(self.head).filter(character=self.person.id)
            first_tested_here = not ledger.exclude(occasion=check.occasion).exists()
            check.score_after = None if first_tested_here else check.target
        return self._supersede(check)

    def _copy(self, track: str) -> Check:
        names = ("target", "dm", "easier", "level_before", "left_before", "dice", "career")
        values = {name: getattr(self.case.checks[track], name) for name in (*names, "dice_count")}
        return self.occasion.check(self.person, track, **values)

    def _overrule(self, check: Check, ruling: Ruling) -> None:
        check.ruled, check.margin = True, None
        passed = "critical_success" if ruling.cured else "success"
        check.outcome = "failure" if ruling.level else passed
        check.level, check.seconds = (
            (ruling.level, ruling.seconds) if ruling.level else (None, None)
        )
        if check.track == "void":
            rules = self.case.rules
            check.wording = rules.effect.wording if ruling.level else ""
            lowered = rules.decay.after_failure(check.target)
            check.score_after = lowered if ruling.level else check.target

    def _jump_check(self, easier: int, dice: Dice) -> Check:
        person, time = self.then, self.occasion.time
        earlier = Bout.objects.filter(character=person.id).exclude(occasion=self.case.event.pk)
        theirs = spans.resolve(earlier, self.head, time).get(person.id, [])
        return self.occasion.jump_check(person, spans.worst(theirs, "jump", time), easier, dice)

    def _before(self, old: Check | None) -> Person:
        """The person as they went into the Void check."""
        if old is None:
            return self.person
        return self.person._replace(score=old.target, career=(old.career or 1) - 1)

    def _start_again(self, old: Check | None, dice: Dice, retested: bool) -> ScoreChange | None:
        person = self._before(old)._replace(score=self.person.score, stat=self.then.stat)
        restated = self.then.stat != self.case.person_then.stat
        if person.score is None:
            return self.occasion.first_score(person, dice)
        start = scores.derived_start(self.head, person)
        if person.career or start is None or not (restated or retested):
            return None
        first = Dice(dice.rng, **{**rolls.kept(start.dice), **dice.handed})
        return scores.start(self.event, self.case.rules, person, start.reason, first)

    def _supersede(self, check: Check, start: ScoreChange | None = None) -> Iterator[LogRow]:
        bouts = [bout for bout in self.case.bouts if bout.track == check.track]
        horizon = max((bout.horizon for bout in bouts), default=0)
        old = self.case.checks.get(check.track)
        if start:
            yield start
        elif check.track == "void" and old:
            # Give back what the old result took, so that the ledger still adds up.
            score = check.score_after if check.outcome == "removed" else check.target
            if old.level or score != self.person.score:
                person = self._before(old)._replace(score=self.person.score)
                yield scores.change(self.event, person, "correction", score)
        rows = list(self.occasion.outcome(self.person, check, horizon))
        yield from rows
        began_one = any(bout.occasion == check.occasion for bout in bouts)
        if began_one and not any(isinstance(row, Bout) for row in rows):
            yield self.occasion.bout(check, "withdrawn", horizon)
