"""Superseding one person's check: the same dice judged again, or the referee's ruling."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.actions.amendment import Amendment, Ruling
from campaigns.actions.case import Case
from campaigns.actions.play import NO_NOTE, Note, Play, Refused
from campaigns.actions.revisions import differences, revision
from campaigns.models import Event, Track
from campaigns.state import Person
from rules.table import TableRules

__all__ = ["TOO_LATE", "Fix", "Ruling", "correct", "override", "remove"]

TOO_LATE = (
    "Something has happened to them since this check, so it stands. Put it right from today: "
    "edit the character, treat or impose a bout, or adjust the Void score."
)


@dataclass(frozen=True)
class Fix:
    """What was wrong in a check. Whatever is left out stays as it was."""

    stat: int | None = None
    typed: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # By track and purpose.
    easier: Mapping[str, int] = field(default_factory=dict)
    dm: int | None = None
    dice_count: int | None = None


def correct(play: Play, case: Case, fix: Fix, note: Note = NO_NOTE) -> None:
    """Fix a roll, add the person to the check, or mend a wrong number for the whole jump."""
    used = _numbers(case.rules, case.person_then)
    mended = {
        name: getattr(fix, name)
        for name, value in used.items()
        if getattr(fix, name) not in (None, value)
    }
    if mended:
        _mend_jump(play, case, fix, mended, note)
        return
    asked = [track for track in Track.values if _changes(case, fix, track)]
    if not case.open_tracks or not set(asked) <= set(case.open_tracks):
        raise Refused(TOO_LATE)
    tracks = asked if case.checks else case.open_tracks
    if not tracks:
        raise Refused("Nothing was changed.")
    amendment = Amendment(play, case, Event.Kind.CORRECTION, note)
    _judge_again(amendment, case.person_then, tracks, fix)


def remove(play: Play, case: Case, note: Note = NO_NOTE) -> None:
    if not case.checks or not case.checks.keys() <= set(case.open_tracks):
        raise Refused(TOO_LATE)
    amendment = Amendment(play, case, Event.Kind.CORRECTION, note)
    for track in case.checks:
        amendment.remove(track)


def override(play: Play, case: Case, ruling: Ruling, note: Note = NO_NOTE) -> None:
    if ruling.track not in case.open_tracks or ruling.track not in case.checks:
        raise Refused(TOO_LATE)
    Amendment(play, case, Event.Kind.OVERRIDE, note).rule(ruling)


def _mend_jump(play: Play, case: Case, fix: Fix, mended: dict[str, Any], note: Note) -> None:
    """Judge their checks of this jump again, in order, as each may build on the one before."""
    if not case.mendable_tracks[case.event.pk]:
        raise Refused(TOO_LATE)
    mistaken = _numbers(case.rules, case.person_then)

    def put_right(person: Person) -> Person:
        # A number that differs from the mistaken one was changed on purpose, and stays.
        theirs = _numbers(case.rules, person)
        wrong = {name: value for name, value in mended.items() if theirs[name] == mistaken[name]}
        return person._replace(**wrong)

    begun = False
    for each in case.whole_jump:
        is_the_one_asked = each.event == case.event
        tracks = case.mendable_tracks[each.event.pk]
        if each.checks:
            tracks = [track for track in tracks if track in each.checks]
        then = put_right(each.person_then)
        if not tracks or (then == each.person_then and not begun):
            continue
        # Read afresh, so that it sees what the earlier checks have just become.
        current = Case(play.campaign, each.event, play.state.people[case.person.id])
        amendment = Amendment(play, current, Event.Kind.CORRECTION, NO_NOTE if begun else note)
        if not begun:
            _revise(play, amendment.event, case, put_right(case.person))
        _judge_again(amendment, then, tracks, fix if is_the_one_asked else Fix())
        begun = True
    if not begun:
        raise Refused(TOO_LATE)


def _revise(play: Play, event: Event, case: Case, mended: Person) -> None:
    if detail := differences(case.rules, case.person, mended):
        play.write([revision(event, mended, detail=detail)])


def _judge_again(amendment: Amendment, then: Person, tracks: list[str], fix: Fix) -> None:
    for track in tracks:
        easier = fix.easier.get(track, amendment.case.easier(track))
        amendment.judge_again(then, track, fix.typed.get(track, {}), easier)


def _changes(case: Case, fix: Fix, track: str) -> bool:
    if fix.typed.get(track):
        return True
    return track in fix.easier and fix.easier[track] != case.easier(track)


def _numbers(rules: TableRules, person: Person) -> dict[str, int]:
    """What a check takes from the character, with the blanks filled in."""
    return {
        "stat": person.stat,
        "dm": person.dm or 0,
        "dice_count": rules.edition.dice_for(person.dice_count),
    }
