"""Bouts by the referee's word: imposed, treated or ended."""

from campaigns.actions.play import NO_NOTE, Note, Play, Refused
from campaigns.models import Bout, Event
from campaigns.state import Person, Span, spans
from rules import Dice, jump


def impose(
    play: Play,
    person: Person,
    track: str,
    level: int,
    seconds: int | None = None,
    wording: str = "",
    note: Note = NO_NOTE,
) -> None:
    """With no length given, it is rolled as for Jump sickness."""
    state = play.state
    if seconds is None:
        dice = Dice(play.rng)
        totals = (dice.roll(name, jump.BOUT_THROWS[name]).total for name in ("duration", "unit"))
        seconds = jump.duration(*totals)
    replaced = state.bout(person) if track == "jump" else None
    if track == "void":
        wording = wording or state.rules.effect.wording
    event = play.append(Event.Kind.IMPOSE, note=note, character_id=person.id)
    span = Span(track, level, event.time, event.time + seconds, wording, "imposed", origin=event.pk)
    play.write([_row(event, person, span, replaced)])


def treat(
    play: Play,
    person: Person,
    track: str,
    level: int | None = None,
    seconds: int | None = None,
    wording: str | None = None,
    note: Note = NO_NOTE,
) -> None:
    """Set a bout's level, time left or wording. Level 0 or no time left ends it.

    The worst Void effect takes the new values, and the others are held within them.
    """
    now = play.state.clock
    chief = play.state.bout(person, track)
    if chief is None:
        raise Refused(f"{person.name} has no such bout now.")
    running = spans.active(play.state.spans_of(person), track, now)
    if wording is None and track == "jump" and level not in (None, chief.level):
        wording = ""  # The old words described the old level.
    event = play.append(Event.Kind.TREAT, note=note, character_id=person.id)

    def treated(span: Span) -> Span:
        def within(old: int, new: int | None) -> int:
            return old if new is None else new if span is chief else min(old, new)

        new_level, left = within(span.level, level), within(span.end - now, seconds)
        return span._replace(
            level=new_level if left else 0,
            start=now,
            end=now + left if new_level else now,
            wording=span.wording if wording is None else wording,
            cause="treated",
        )

    play.write(_row(event, person, treated(span), span) for span in running)


def _row(event: Event, person: Person, span: Span, replaced: Span | None) -> Bout:
    return Bout(
        event=event,
        occasion=event.pk,
        campaign_id=event.campaign_id,
        character_id=person.id,
        track=span.track,
        cause=span.cause,
        origin=span.origin,
        level=span.level,
        wording=span.wording,
        start=span.start,
        end=span.end,
        horizon=max(span.end, replaced.end if replaced else 0),
    )
