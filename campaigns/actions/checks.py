"""One person's check: judge the dice, and list the rows that follow from the result."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.actions import personal_dms, scores
from campaigns.actions.context import ActionContext
from campaigns.actions.crew_input import CrewInput
from campaigns.choices import Track
from campaigns.models import Bout, Check, Event, LogRow, ScoreChange, bulk
from campaigns.state import (
    BoutSpan,
    CampaignState,
    CharacterState,
    ShipState,
    judging,
    rolls,
    spans,
)
from rules import Dice, void
from rules.dice import Roll
from rules.table import TableRules

# As plain strings: a crew's check writes thousands of these, and SQLite binds enums more slowly.
JUMP = Track.JUMP.value
VOID = Track.VOID.value
SUCCESS = Check.Outcome.SUCCESS.value
FAILURE = Check.Outcome.FAILURE.value
FROM_CHECK = Bout.Cause.CHECK.value
ESCALATION = Bout.Cause.ESCALATION.value


@dataclass(frozen=True)
class CheckBuilder:
    """Builds the rows of the checks made at one moment. For a correction, `event` is later."""

    event: Event
    rules: TableRules
    time: int
    rng: random.Random

    @cached_property
    def _of_every_check(self) -> dict[str, int]:
        occasion = self.event.corrects or self.event.pk
        return {"event_id": self.event.pk, "occasion": occasion, "time": self.time}

    @cached_property
    def _of_every_bout(self) -> dict[str, int]:
        occasion = self.event.corrects or self.event.pk
        return {
            "event_id": self.event.pk,
            "campaign_id": self.event.campaign_id,
            "occasion": occasion,
            "origin": occasion,
            "start": self.time,
        }

    @cached_property
    def _all_rolled(self) -> Dice:
        return Dice(self.rng)

    def dice(self, typed: Mapping[str, int | Roll] | None) -> Dice:
        if typed:
            return Dice(self.rng, **typed)
        return self._all_rolled

    def check(self, person: CharacterState, track: str, **values: Any) -> Check:
        whose = {"character_id": person.id, "track": track}
        return bulk.build(Check, self._of_every_check, whose, values)

    def jump_check(
        self, person: CharacterState, bout: BoutSpan | None, easier: int, dice: Dice
    ) -> Check:
        result = judging.jump_result(self.rules, person, easier, dice, bout, self.time)
        return self.check(
            person,
            JUMP,
            target=person.stat,
            dice_count=self.rules.edition.dice_for(person.dice_count),
            dm=person.dm_under(self.rules),
            easier=easier,
            level_before=bout.level if bout else 0,
            left_before=bout.end - self.time if bout else 0,
            dice=rolls.store(result.rolls, dice.handed),
            outcome=result.outcome,
            margin=result.margin,
            level=result.level,
            seconds=result.seconds,
        )

    def void_check(
        self, person: CharacterState, start: ScoreChange | None, easier: int, dice: Dice
    ) -> Check:
        """`start` is the row that sets their first Void score at this check, if there is one."""
        score = person.score or 0
        first = {}
        if start:
            score = start.score or 0
            first = rolls.used(start.dice)
        effect = self.rules.effect
        result = void.check(
            score=score, bonus=easier, effect=effect, decay=self.rules.decay, dice=dice
        )
        if result.sick:
            outcome = FAILURE
            wording = effect.wording
        else:
            outcome = SUCCESS
            wording = ""
        return self.check(
            person,
            VOID,
            target=score,
            easier=easier,
            dice=rolls.store({**first, **result.rolls}, dice.handed),
            outcome=outcome,
            margin=result.margin,
            level=result.penalty,
            seconds=result.seconds,
            wording=wording,
            score_after=result.score_after,
            void_checks=person.void_checks + 1,
        )

    def first_score(self, person: CharacterState, dice: Dice) -> ScoreChange | None:
        if person.score is not None:
            return None
        how = scores.usual_start(self.rules, person)
        return scores.start(self.event, self.rules, person, how, dice)

    def bout(self, check: Check, cause: str, horizon: int) -> Bout:
        end = self.time + (check.seconds or 0)
        values = {
            "character_id": check.character_id,
            "track": check.track,
            "cause": cause,
            "level": check.level or 0,
            "wording": check.wording,
            "end": end,
            "horizon": max(end, horizon),
        }
        return bulk.build(Bout, self._of_every_bout, values)

    def outcome(self, check: Check, horizon: int = 0) -> Iterator[LogRow]:
        """The check, and the bout and loss of score that it brings."""
        yield check
        if check.level and check.level_before:
            yield self.bout(check, ESCALATION, horizon)
        elif check.level:
            yield self.bout(check, FROM_CHECK, horizon)
        elif check.level_before and check.outcome == Check.Outcome.CRITICAL_SUCCESS:
            yield self.bout(check, Bout.Cause.CURE, horizon)
        if check.level and check.track == VOID:
            yield scores.loss(self.event, check)


def check_crew(
    context: ActionContext,
    before: CampaignState,
    event: Event,
    ship: ShipState,
    given: CrewInput,
) -> None:
    """Roll for everyone aboard who is not exempt. `before` is the state just before `event`."""
    builder = CheckBuilder(event, before.rules, event.time, context.rng)
    phase = event.spec.phase
    tracks = before.rules.tracks(phase)
    people = before.checking(ship)
    if JUMP in tracks:
        people = personal_dms.roll_missing(context, event, people)
    rows: list[LogRow] = []
    for person in people:
        theirs = before.spans_of(person)
        for track in tracks:
            easier = before.easier(person, track, phase)
            rows.extend(_roll(builder, person, track, easier, theirs, given))
    context.write(rows)


def _roll(
    builder: CheckBuilder,
    person: CharacterState,
    track: str,
    easier: int,
    theirs: Sequence[BoutSpan],
    given: CrewInput,
) -> Iterator[LogRow]:
    dice = builder.dice(given.dice(person, track))
    horizon = 0
    if track == JUMP:
        bout = spans.worst(theirs, track, builder.time)
        check = builder.jump_check(person, bout, easier, dice)
        if bout:
            horizon = bout.end
    else:
        start = builder.first_score(person, dice)
        if start:
            yield start
        check = builder.void_check(person, start, easier, dice)
    given.credit(check)
    yield from builder.outcome(check, horizon)
