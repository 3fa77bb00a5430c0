"""Remarks on a Void score that has just become low. A slow decay is easy to miss."""

from collections.abc import Sequence

from campaigns.choices import Track
from campaigns.history.entry import Entry, ScoreAdjustment
from campaigns.log.summariser import Summariser
from campaigns.state.condition import LOW_SCORE, VERY_LOW_SCORE
from campaigns.state.visibility import Group
from rules.table import TableRules


def changes_in(entry: Entry) -> list[ScoreAdjustment]:
    changes = list(entry.adjustments)
    for outcome in entry.outcomes:
        check = outcome.check
        if check and check.track == Track.VOID and check.score_after and not outcome.stands:
            changes.append(ScoreAdjustment(outcome.who, check.target, check.score_after))
    return changes


def remarks(rules: TableRules, changes: Sequence[ScoreAdjustment]) -> list[str]:
    """Each person is mentioned once, for the lowest threshold that their score fell below."""
    summariser = Summariser(rules)
    waiting = [change for change in changes if change.who.group != Group.PASSENGERS]
    sentences = []
    for mark in (VERY_LOW_SCORE, LOW_SCORE):
        passed = [change for change in waiting if change.after < mark <= change.before]
        waiting = [change for change in waiting if change not in passed]
        if passed:
            people = summariser.people([change.who for change in passed])
            sentences.append(f"The Void score of {people} is now under {mark}.")
    return sentences
