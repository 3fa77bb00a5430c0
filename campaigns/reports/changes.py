"""What happened to people between events: recoveries, and symptoms seen from outside."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from campaigns.reports.lens import Face, Lens
from campaigns.state import Person, Span, spans


class Change(NamedTuple):
    person: Person
    who: Face
    span: Span


def recoveries(
    lens: Lens, everyone: Mapping[int, list[Span]], after: int, until: int
) -> list[Change]:
    """Sickness that ran its course in (after, until], in order of time."""
    found = [
        Change(person, face, episode)
        for person, face, theirs in _seen(lens, everyone, after)
        for track in ("jump", "void")
        for episode in spans.episodes(theirs, track)
        if after < episode.end <= until and episode.start < episode.end and not episode.cut
    ]
    return sorted(found, key=lambda change: change.span.end)


def onsets(lens: Lens, everyone: Mapping[int, list[Span]], since: int) -> list[Change]:
    """New symptoms, worst first, of those whose checks this viewer cannot see."""
    found = [
        Change(person, face, span)
        for person, face, theirs in _seen(lens, everyone, since)
        if not face.details
        for span in theirs
        if span.start >= since
    ]
    return sorted(found, key=lambda change: (change.span.track, -change.span.level))


def recovered(lens: Lens, changes: Iterable[Change], most: int | None = None) -> str:
    both = lens.state.rules.jump_sickness and lens.state.rules.void_sickness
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
    lens: Lens, everyone: Mapping[int, list[Span]], since: int
) -> Iterator[tuple[Person, Face, list[Span]]]:
    for person, face in lens.faces(lens.state.people[who] for who in sorted(everyone)):
        yield person, face, lens.spans(face, everyone[person.id], since)
