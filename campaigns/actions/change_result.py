"""A correction and the referee's rulings on one person's check, taken as one action."""

from collections.abc import Mapping

from campaigns.actions import corrections
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.correction_writer import CorrectionWriter, Ruling
from campaigns.actions.corrections import Correction
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.models import Check, Event
from campaigns.state import CheckRecord


def ruling_in(check: CheckRecord) -> Ruling | None:
    """The ruling that decided this check, or None if the dice did."""
    if not check.ruled:
        return None
    cured = check.outcome == Check.Outcome.CRITICAL_SUCCESS
    return Ruling(check.track, check.level or 0, check.seconds or 0, cured)


def change_result(
    context: ActionContext,
    recorded: RecordedCheck,
    fix: Correction,
    rulings: Mapping[str, Ruling | None],
    note: Note = NO_NOTE,
) -> None:
    """`rulings` has a ruling for each track, or None to let the dice decide it."""
    head_before = context.campaign.head

    def unused_note() -> Note:
        """The note goes on the first event only."""
        if context.campaign.head == head_before:
            return note
        return NO_NOTE

    # Rulings come first, because a corrected stat judges the later checks, which build on them.
    for track, ruling in rulings.items():
        if track not in fix.typed:
            _decide(context, recorded.refreshed(context.state), track, ruling, unused_note())
    if fix != Correction():
        corrections.correct(context, recorded.refreshed(context.state), fix, unused_note())
    # Newly typed dice cancel a ruling, so rulings on those tracks are applied last.
    for track, ruling in rulings.items():
        if track in fix.typed:
            _decide(context, recorded.refreshed(context.state), track, ruling, unused_note())
    if context.campaign.head == head_before:
        raise Refused("Nothing was changed.")


def _decide(
    context: ActionContext, recorded: RecordedCheck, track: str, ruling: Ruling | None, note: Note
) -> None:
    if ruling == ruling_in(recorded.checks[track]):
        return
    if ruling:
        corrections.override(context, recorded, ruling, note)
        return
    if track not in recorded.open_tracks:
        raise Refused(corrections.TOO_LATE)
    writer = CorrectionWriter(context, recorded, Event.Kind.CORRECTION, note)
    easier = recorded.easier(track)
    writer.judge_again(recorded.person_then, track, {}, easier, keep_ruling=False)
