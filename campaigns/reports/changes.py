"""What happened to people between events: recoveries, and symptoms seen from outside."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import BoutSpan, CharacterState, spans


class Change(NamedTuple):
    person: CharacterState
    who: VisibleCharacter
    span: BoutSpan


def recoveries(
    visibility: Visibility, everyone: Mapping[int, list[BoutSpan]], after: int, until: int
) -> list[Change]:
    """Sickness that ran its course in (after, until], in order of time."""
    found = [
        Change(person, visible, episode)
        for person, visible, theirs in _seen(visibility, everyone, after)
        for track in ("jump", "void")
        for episode in spans.episodes(theirs, track)
        if after < episode.end <= until and episode.start < episode.end and not episode.cut
    ]
    return sorted(found, key=lambda change: change.span.end)


def onsets(
    visibility: Visibility, everyone: Mapping[int, list[BoutSpan]], since: int
) -> list[Change]:
    """New symptoms, worst first, of those whose checks this viewer cannot see."""
    found = [
        Change(person, visible, span)
        for person, visible, theirs in _seen(visibility, everyone, since)
        if not visible.details
        for span in theirs
        if span.start >= since
    ]
    return sorted(found, key=lambda change: (change.span.track, -change.span.level))


def recovered(visibility: Visibility, changes: Iterable[Change], most: int | None = None) -> str:
    both = visibility.state.rules.jump_sickness and visibility.state.rules.void_sickness
    names = [
        change.who.name + " (Void)" * (both and change.span.track == "void")
        for change in sorted(changes, key=lambda change: not change.who.is_pc)
    ]
    return listed(names, most)


def listed(names: list[str], most: int | None = None) -> str:
    if most and len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _seen(
    visibility: Visibility, everyone: Mapping[int, list[BoutSpan]], since: int
) -> Iterator[tuple[CharacterState, VisibleCharacter, list[BoutSpan]]]:
    for person, visible in visibility.characters(
        visibility.state.people[who] for who in sorted(everyone)
    ):
        yield person, visible, visibility.spans(visible, everyone[person.id], since)
