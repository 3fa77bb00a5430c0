"""Void scores: how they start, and the ledger rows that change them."""

import random
from typing import NamedTuple

from campaigns.actions.context import ActionContext, Note, Refused
from campaigns.models import Check, Event, ScoreChange, bulk
from campaigns.state import CharacterState, rolls
from rules import Dice, void
from rules.table import TableRules

Reason = ScoreChange.Reason


def change(event: Event, person: CharacterState, reason: str, score: int | None) -> ScoreChange:
    """The ledger row that takes a person from their score to another."""
    return _row(
        event, person.id, reason, before=person.score, after=score, void_checks=person.void_checks
    )


def loss(event: Event, failed: Check) -> ScoreChange:
    """The ledger row for a failed Void check."""
    return _row(
        event,
        failed.character_id,
        Reason.FAILURE,
        before=failed.target,
        after=failed.score_after,
        void_checks=failed.void_checks or 0,
    )


def _row(
    event: Event,
    character_id: int,
    reason: str,
    *,
    before: int | None,
    after: int | None,
    void_checks: int,
) -> ScoreChange:
    values = {
        "event_id": event.id,
        "occasion": event.corrects or event.id,
        "character_id": character_id,
        "reason": reason,
        "change": (after or 0) - (before or 0),
        "score": after,
        "void_checks": void_checks,
    }
    return bulk.build(ScoreChange, values)


def usual_start(rules: TableRules, person: CharacterState) -> str:
    if person.starts_high(rules):
        return Reason.GIVEN
    return Reason.TESTED


def start(
    event: Event, rules: TableRules, person: CharacterState, how: str, dice: Dice
) -> ScoreChange:
    """Derive a starting score from the stat."""
    stat = person.stat
    factor = person.void_factor(rules)
    if how != Reason.TESTED:
        score = void.starting_score(stat=stat, factor=factor, passed=how != Reason.FAILED)
        return change(event, person, how, score)
    first = void.first_jump(stat=stat, factor=factor, dice=dice)
    row = change(event, person, how, first.score)
    row.dice = rolls.store({"first": first.roll})
    return row


def old_hand(
    event: Event, rules: TableRules, person: CharacterState, how: str, dice: Dice
) -> list[ScoreChange]:
    """A veteran's starting score, and one row for all that their earlier jumps took from it."""
    first = start(event, rules, person, how, dice)
    if not person.jumps_before:
        return [first]
    score = void.aged(
        score=first.score or 0,
        jumps=person.jumps_before,
        decay=rules.decay,
        bonus=rules.void_ease,
        rng=dice.rng,
    )
    return [first, change(event, person._replace(score=first.score), Reason.AGED, score)]


def must_age(
    head: int, rules: TableRules, before: CharacterState, after: CharacterState, *, restarts: bool
) -> bool:
    """Whether an edit means rolling a veteran's earlier jumps again. Never after a Void check."""
    if (
        after.void_checks
        or not rules.void_sickness
        or not (before.jumps_before or after.jumps_before)
    ):
        return False
    if restarts:
        return True
    same_basis = Basis.of(rules, before) == Basis.of(rules, after)
    if same_basis and before.jumps_before == after.jumps_before:
        return False
    return after.score is None or derived_start(head, after, even_aged=True) is not None


def age_again(
    event: Event, head: int, rules: TableRules, person: CharacterState, how: str, rng: random.Random
) -> list[ScoreChange]:
    """Roll a veteran's earlier jumps again. With `how` blank, keep their first-jump result."""
    old = derived_start(head, person, even_aged=True)
    if old and not how:
        return old_hand(event, rules, person, old.reason, Dice(rng, **rolls.with_spares(old.dice)))
    return old_hand(event, rules, person, how or usual_start(rules, person), Dice(rng))


def derived_start(
    head: int, person: CharacterState, *, even_aged: bool = False
) -> ScoreChange | None:
    """The row that derived their starting score, unless it has since been aged or set by hand."""
    if person.score is None:
        return None
    setters = [*ScoreChange.DERIVED, Reason.TYPED, Reason.ADJUSTMENT]
    if not even_aged:
        setters.append(Reason.AGED)
    theirs = ScoreChange.objects.filter(character=person.id).as_of(head)
    last_set = theirs.filter(reason__in=setters).last()
    if last_set and last_set.reason in ScoreChange.DERIVED:
        return last_set
    return None


class Basis(NamedTuple):
    """Everything that a starting score is derived from."""

    base: int
    starts_high: bool

    @classmethod
    def of(cls, rules: TableRules, person: CharacterState) -> "Basis":
        return cls(person.stat * person.void_factor(rules), person.starts_high(rules))


def must_follow(head: int, rules: TableRules, person: CharacterState, before: Basis) -> bool:
    """Whether a change of rules or of character has left their starting score out of date.

    A score follows such changes until a jump has used it, unless it was typed or adjusted.
    """
    if person.void_checks:
        return False
    if person.score is None:
        return rules.void_sickness and person.starts_high(rules)
    return Basis.of(rules, person) != before and derived_start(head, person) is not None


def follow(
    event: Event, head: int, rules: TableRules, person: CharacterState, before: Basis
) -> ScoreChange:
    """Derive a starting score afresh, with the same first-jump result if that still counts."""
    old = derived_start(head, person)
    if old is None or (person.starts_high(rules) and not before.starts_high):
        return start(event, rules, person, Reason.GIVEN, Dice())
    if old.reason == Reason.GIVEN and not person.starts_high(rules):
        return change(event, person, Reason.CORRECTION, None)
    return start(event, rules, person, old.reason, Dice(None, **rolls.with_spares(old.dice)))


def adjust(context: ActionContext, person: CharacterState, score: int, note: Note) -> None:
    if score == person.score:
        raise Refused(f"The score is {score} already.")
    event = context.append(Event.Kind.SCORE, note=note, character_id=person.id)
    reason = Reason.ADJUSTMENT
    if person.score is None:
        reason = Reason.TYPED
    context.write([change(event, person, reason, void.valid_score(score))])
