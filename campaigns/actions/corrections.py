"""Superseding one person's check: the same dice judged again, or the referee's ruling."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.actions import personal_dms
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.correction_writer import CorrectionWriter, Ruling
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.actions.revisions import differences, revision
from campaigns.choices import Track
from campaigns.models import Event, Modifier
from campaigns.state import CharacterState
from campaigns.state.roll_requests import players_dice
from rules.table import TableRules

__all__ = ["TOO_LATE", "Correction", "Ruling", "correct", "override", "remove"]

TOO_LATE = (
    "Something has happened to them since this check, so it stands. Put it right from today: "
    "edit the character, treat or impose a bout, or adjust the Void score."
)


@dataclass(frozen=True)
class Correction:
    """What was wrong in a check. Whatever is left out stays as it was."""

    stat: int | None = None
    typed: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # By track and purpose.
    easier: Mapping[str, int] = field(default_factory=dict)
    dm: int | None = None
    dice_count: int | None = None


def correct(
    context: ActionContext, recorded: RecordedCheck, fix: Correction, note: Note = NO_NOTE
) -> None:
    """Fix a roll, add the person to the check, or correct a wrong number for the whole jump."""
    used = _numbers(recorded.rules, recorded.person_then)
    corrected = {}
    for name, old in used.items():
        new = getattr(fix, name)
        if new is not None and new != old:
            corrected[name] = new
    if corrected:
        _correct_jump(context, recorded, fix, corrected, note)
        return
    changed = [track for track in Track.values if _changes(recorded, fix, track)]
    if not recorded.open_tracks or not set(changed) <= set(recorded.open_tracks):
        raise Refused(TOO_LATE)
    tracks = changed
    if not recorded.checks:  # Someone new to the check makes all of it.
        tracks = recorded.open_tracks
        _check_can_be_added(context, recorded)
    if not tracks:
        raise Refused("Nothing was changed.")
    writer = CorrectionWriter(context, recorded, Event.Kind.CORRECTION, note)
    then = recorded.person_then
    if Track.JUMP in tracks and not recorded.checks:
        [then] = personal_dms.roll_missing(context, writer.event, [then])
    if not recorded.checks:
        _use_up_modifiers(context, recorded, tracks, writer.event)
    _judge_again(writer, then, tracks, fix)


def _use_up_modifiers(
    context: ActionContext, recorded: RecordedCheck, tracks: list[str], event: Event
) -> None:
    """End the one-check modifiers of someone who has been added to a check that they missed."""
    left_over = [each for each in recorded.modifiers_then if each in context.state.setup.modifiers]
    own = [each for each in left_over if each.character_id and each.track in tracks]
    context.end([each for each in own if each.lasts == Modifier.Lasts.CHECK], event)


def _check_can_be_added(context: ActionContext, recorded: RecordedCheck) -> None:
    roller = players_dice(context.campaign).rolled.get(recorded.person.id)
    if roller and roller.step == recorded.event.spec.phase:
        raise Refused(
            f"{recorded.person.name} has dice waiting. Discard them, and then type them here."
        )


def remove(context: ActionContext, recorded: RecordedCheck, note: Note = NO_NOTE) -> None:
    if not recorded.checks or not recorded.checks.keys() <= set(recorded.open_tracks):
        raise Refused(TOO_LATE)
    writer = CorrectionWriter(context, recorded, Event.Kind.CORRECTION, note)
    for track in recorded.checks:
        writer.remove(track)


def override(
    context: ActionContext, recorded: RecordedCheck, ruling: Ruling, note: Note = NO_NOTE
) -> None:
    if ruling.track not in recorded.open_tracks or ruling.track not in recorded.checks:
        raise Refused(TOO_LATE)
    CorrectionWriter(context, recorded, Event.Kind.OVERRIDE, note).rule(ruling)


def _correct_jump(
    context: ActionContext,
    recorded: RecordedCheck,
    fix: Correction,
    corrected: dict[str, Any],
    note: Note,
) -> None:
    """Judge their checks of this jump again, in order, as each may build on the one before."""
    if not recorded.correctable_tracks[recorded.event.pk]:
        raise Refused(TOO_LATE)
    mistaken = _numbers(recorded.rules, recorded.person_then)

    def put_right(person: CharacterState) -> CharacterState:
        # A number that no longer equals the mistaken one was edited on purpose, so keep it.
        theirs = _numbers(recorded.rules, person)
        wrong = {name: value for name, value in corrected.items() if theirs[name] == mistaken[name]}
        return person._replace(**wrong)

    begun = False
    for each in recorded.whole_jump:
        tracks = recorded.correctable_tracks[each.event.pk]
        if each.checks:
            tracks = [track for track in tracks if track in each.checks]
        then = put_right(each.person_then)
        if not tracks or (then == each.person_then and not begun):
            continue
        # Reload, because correcting the earlier checks has changed the state.
        current = each.refreshed(context.state)
        if begun:
            writer = CorrectionWriter(context, current, Event.Kind.CORRECTION, NO_NOTE)
        else:
            # The first event carries the note, and the change to the character.
            writer = CorrectionWriter(context, current, Event.Kind.CORRECTION, note)
            _revise(context, writer.event, recorded, put_right(recorded.person))
        if each.event == recorded.event:
            _judge_again(writer, then, tracks, fix)
        else:
            _judge_again(writer, then, tracks, Correction())
        begun = True
    if not begun:
        raise Refused(TOO_LATE)


def _revise(
    context: ActionContext, event: Event, recorded: RecordedCheck, corrected: CharacterState
) -> None:
    detail = differences(recorded.rules, recorded.person, corrected)
    if detail:
        context.write([revision(event, corrected, detail=detail)])


def _judge_again(
    writer: CorrectionWriter, then: CharacterState, tracks: list[str], fix: Correction
) -> None:
    for track in tracks:
        easier = fix.easier.get(track, writer.recorded.easier(track))
        writer.judge_again(then, track, fix.typed.get(track, {}), easier)


def _changes(recorded: RecordedCheck, fix: Correction, track: str) -> bool:
    if fix.typed.get(track):
        return True
    return track in fix.easier and fix.easier[track] != recorded.easier(track)


def _numbers(rules: TableRules, person: CharacterState) -> dict[str, int]:
    """The character's numbers that a check uses, with defaults for those not set."""
    return {
        "stat": person.stat,
        "dm": person.dm or 0,
        "dice_count": rules.edition.dice_for(person.dice_count),
    }
