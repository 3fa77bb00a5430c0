"""Correcting one person's check, by appending an event whose rows replace the old ones."""

from collections.abc import Mapping
from typing import NamedTuple

from campaigns.actions import hidden_ships, scores
from campaigns.actions.checks import CheckBuilder
from campaigns.actions.context import ActionContext, Note
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.choices import Track
from campaigns.models import Bout, Check, Event, ScoreChange
from campaigns.state import CharacterState, CheckRecord, rolls, spans
from rules import Dice
from rules.dice import Roll

# The input columns of a Check. A ruling or a removal copies them unchanged.
INPUTS = (
    *("target", "stat", "dice_count", "dm", "easier", "level_before", "left_before"),
    *("dice", "by_player", "by_a_friend", "friend_id", "missed_roll", "void_checks"),
)


class Ruling(NamedTuple):
    track: str
    level: int  # The severity or Void penalty; 0 is a pass.
    seconds: int = 0
    cured: bool = False  # For a pass: it also ends the bout that they had.


class CorrectionWriter:
    def __init__(
        self, context: ActionContext, recorded: RecordedCheck, kind: Event.Kind, note: Note
    ) -> None:
        ship = context.state.ships[recorded.event.ship_id or 0]
        hidden_ships.check_can_board(ship, [recorded.person._asdict()])
        self.context = context
        self.recorded = recorded
        self.person = recorded.person
        self.head = recorded.state.head
        # Read before this event adds to the log.
        self.old_checks = recorded.checks
        self.old_bouts = recorded.bouts
        self.event = context.append(
            kind,
            note=note,
            ship_id=recorded.event.ship_id,
            jump_number=recorded.event.jump_number,
            character_id=recorded.person.id,
            corrects=recorded.event.pk,
        )
        self.builder = CheckBuilder(self.event, recorded.rules, recorded.event.time, context.rng)

    def judge_again(
        self,
        then: CharacterState,
        track: str,
        typed: Mapping[str, int],
        easier: int,
        *,
        keep_ruling: bool = True,
    ) -> None:
        """Judge the stored dice again with `then`'s numbers, rolling only what is missing."""
        old = self.old_checks.get(track)
        handed: dict[str, int | Roll] = {**self._kept_dice(then, track), **typed}
        dice = Dice(self.builder.rng, **handed)
        start = None
        if track == Track.JUMP:
            check = self._jump_check(then, easier, dice)
        else:
            start = self._start_again(then, old, dice, retested="first" in typed)
            check = self.builder.void_check(self._before_void_check(old), start, easier, dice)
            check.stat = then.stat
        if track in self.recorded.versions:
            theirs = self.recorded.versions[track].by_player.split()
            check.by_player = " ".join(name for name in theirs if name in handed.keys() - typed)
            if "check" not in typed:
                check.by_a_friend = self.recorded.versions[track].by_a_friend
                check.friend_id = self.recorded.versions[track].friend_id
                check.missed_roll = self.recorded.versions[track].missed_roll
        if old and old.ruled and keep_ruling and not typed:
            cured = old.outcome == Check.Outcome.CRITICAL_SUCCESS
            self._overrule(check, Ruling(track, old.level or 0, old.seconds or 0, cured))
        self._supersede(check, start)

    def rule(self, ruling: Ruling) -> None:
        check = self._copy_inputs(ruling.track)
        self._overrule(check, ruling)
        self._supersede(check)

    def remove(self, track: str) -> None:
        check = self._copy_inputs(track)
        check.outcome = Check.Outcome.REMOVED
        if track == Track.VOID:
            check.void_checks = self._before_void_check(self.old_checks[track]).void_checks
            ledger = ScoreChange.objects.as_of(self.head).filter(character=self.person.id)
            had_a_score_before = ledger.exclude(occasion=check.occasion).exists()
            if had_a_score_before:
                check.score_after = check.target
        self._supersede(check)

    def _kept_dice(self, then: CharacterState, track: str) -> dict[str, Roll]:
        kept = self.recorded.kept_dice(track)
        if track == Track.JUMP and kept:
            right_count = self.recorded.rules.edition.dice_for(then.dice_count)
            if self.recorded.versions[track].dice_count != right_count:
                del kept["check"]  # The wrong dice were thrown, so their total means nothing.
        return kept

    def _copy_inputs(self, track: str) -> Check:
        values = {name: getattr(self.old_checks[track], name) for name in INPUTS}
        return self.builder.check(self.person, track, **values)

    def _overrule(self, check: Check, ruling: Ruling) -> None:
        check.ruled = True
        check.margin = None
        if ruling.level:
            check.outcome = Check.Outcome.FAILURE
            check.level = ruling.level
            check.seconds = ruling.seconds
        else:
            check.outcome = Check.Outcome.SUCCESS
            check.level = None
            check.seconds = None
            if ruling.cured:
                check.outcome = Check.Outcome.CRITICAL_SUCCESS
        if check.track == Track.VOID and ruling.level:
            check.wording = self.recorded.rules.effect.wording
            check.score_after = self.recorded.rules.decay.after_failure(check.target)
        elif check.track == Track.VOID:
            check.wording = ""
            check.score_after = check.target

    def _jump_check(self, then: CharacterState, easier: int, dice: Dice) -> Check:
        time = self.builder.time
        earlier = Bout.objects.filter(character=then.id, occasion__lt=self.recorded.event.pk)
        theirs = spans.read(earlier, self.head, time).get(then.id, [])
        return self.builder.jump_check(then, spans.worst(theirs, Track.JUMP, time), easier, dice)

    def _before_void_check(self, old: CheckRecord | None) -> CharacterState:
        if old is None:
            return self.person
        return self.person._replace(score=old.target, void_checks=(old.void_checks or 1) - 1)

    def _start_again(
        self, then: CharacterState, old: CheckRecord | None, dice: Dice, retested: bool
    ) -> ScoreChange | None:
        """A new starting score, if this was their first Void check and its inputs changed."""
        rules = self.recorded.rules
        person = then._replace(void_checks=self._before_void_check(old).void_checks)
        if person.score is None:
            return self.builder.first_score(person, dice)
        rebased = scores.Basis.of(rules, then) != scores.Basis.of(rules, self.recorded.person_then)
        if person.void_checks or not (rebased or retested):
            return None
        start = scores.derived_start(self.head, person)
        if start is None:
            return None
        first = Dice(dice.rng, **{**rolls.with_spares(start.dice), **dice.handed})
        return scores.start(self.event, rules, person, start.reason, first)

    def _supersede(self, check: Check, start: ScoreChange | None = None) -> None:
        if start:
            self.context.write([start])
        elif check.track == Track.VOID:
            self._give_back_score(check)
        bouts = [bout for bout in self.old_bouts if bout.track == check.track]
        horizon = max((bout.horizon for bout in bouts), default=0)
        rows = list(self.builder.outcome(check, horizon))
        had_a_bout = any(bout.occasion == check.occasion for bout in bouts)
        has_a_bout = any(isinstance(row, Bout) for row in rows)
        if had_a_bout and not has_a_bout:
            rows.append(self.builder.bout(check, Bout.Cause.WITHDRAWN, horizon))
        self.context.write(rows)

    def _give_back_score(self, check: Check) -> None:
        """Refund the Void score that the old result cost, so that the changes still add up."""
        old = self.old_checks.get(Track.VOID)
        if old is None:
            return
        score: int | None = check.target
        if check.outcome == Check.Outcome.REMOVED:
            score = check.score_after
        if old.level or score != self.person.score:
            person = self._before_void_check(old)._replace(score=self.person.score)
            reason = ScoreChange.Reason.CORRECTION
            self.context.write([scores.change(self.event, person, reason, score)])
