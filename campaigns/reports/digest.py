"""The players' version number: a digest of what any of their pages may show.

It is built only from what a Visibility returns, and holds no id from the database, so a secret
never changes it. The log only grows and shrinks at its end, so its older rows are left out and
the cost does not grow. What can change in the older part is names and notes, and all of those
are included.
"""

import hashlib
from collections.abc import Iterator

from campaigns.models import Bout, CharacterRevision, Check, Event, LogNote, ScoreChange
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import CharacterState, check_records, rolls
from campaigns.state.characters import SHEET

Facts = Iterator[object]
PersonalFact = tuple[str, object]  # With the character's uid.
Known = dict[int, VisibleCharacter]  # By the character's id.


def digest(visibility: Visibility, campaign_name: str) -> str:
    state = visibility.state
    # In the order of their random ids, which says nothing of when each was added.
    people = sorted(visibility.characters(state.people.values()), key=lambda pair: pair[1].uid)
    known = {person.id: visible for person, visible in people}
    events = _since_the_last_jump_began(visibility)
    facts = [
        campaign_name,
        state.clock,
        state.rules,
        list(_ships(visibility)),
        list(_people(visibility, people, since=events[0].time)),
        list(_public_events(visibility, events)),
        _personal_rows(known, events),
        list(_notes(visibility, known)),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _since_the_last_jump_began(visibility: Visibility) -> list[Event]:
    """Everyone sees a jump begin, so the cut falls alike whatever is secret."""
    state = visibility.state
    in_force = Event.objects.filter(campaign_id=state.campaign_id, id__lte=state.head)
    checks = [event for ship in state.ships.values() for event in state.crew_checks(ship)]
    first = max((event.pk for event in checks if event.facts.starts_jump), default=0)
    return list(in_force.filter(id__gte=first).order_by("id"))


def _ships(visibility: Visibility) -> Facts:
    for ship in visibility.state.ships.values():
        yield ship.uid, ship.name, ship.next_number
        if ship.last:
            yield visibility.leg(ship.last)._replace(ship_id=0, leader_id=None)


def _people(
    visibility: Visibility, people: list[tuple[CharacterState, VisibleCharacter]], since: int
) -> Facts:
    state = visibility.state
    everyones_spans = state.spans_since(since)
    for person, visible in people:
        yield tuple(visible), person.archived, person.disembarked, visibility.exempt(person)
        if person.ship_id:
            yield state.ships[person.ship_id].uid
        if visible.details:
            yield [getattr(person, name) for name in SHEET], person.score
        if person.id in everyones_spans:
            for span in visibility.spans(visible, everyones_spans[person.id], since):
                yield span.track, span.level, span.start, span.end, span.wording


def _public_events(visibility: Visibility, events: list[Event]) -> Facts:
    """Those that are shown whoever took part in them."""
    for event in events:
        if event.kind == Event.Kind.REPLOT and not visibility.sees_replots:
            continue
        if event.facts.describer in ("rules", "ship", "jump", "skip"):
            yield event.kind, event.time, event.jump_number


def _personal_rows(known: Known, events: list[Event]) -> list[PersonalFact]:
    """What these events did to each person. Who came first in one event may be a secret."""
    rulings = {event.pk: event.time for event in events if event.facts.describer == "personal"}
    of_crew = {event.pk: event.time for event in events if event.facts.describer == "roster"}
    checks = [event.pk for event in events if event.facts.phase or event.facts.corrects]
    detailed = {key: visible for key, visible in known.items() if visible.details}
    found = [*_revisions(known, of_crew), *_checks(detailed, checks), *_rulings(detailed, rulings)]
    return sorted(found, key=lambda pair: pair[0])


def _revisions(known: Known, times: dict[int, int]) -> Iterator[PersonalFact]:
    if not times:
        return
    revisions = CharacterRevision.objects.filter(event__in=times).order_by("id")
    columns = ("character_id", "event_id", "change", "detail", "ship__uid", "archived")
    for who, event, change, detail, ship_uid, archived in revisions.values_list(*columns):
        if who not in known:
            continue
        if change != CharacterRevision.Change.EDITED:
            yield known[who].uid, (times[event], ship_uid, archived)
        elif known[who].details:
            yield known[who].uid, (times[event], detail)


def _checks(detailed: Known, events: list[int]) -> Iterator[PersonalFact]:
    for check in check_records(Check.objects.filter(event__in=events, character__in=detailed)):
        visible = detailed[check.character_id]
        dice = rolls.used(check.dice)
        yield visible.uid, (check.track, check.time, check.target, check.dm, check.easier)
        yield visible.uid, (check.outcome, check.ruled, check.level, check.wording)
        yield visible.uid, (dice.get("first"), dice.get("check"), dice.get("severity"))
        if visible.time_left:
            yield visible.uid, (check.seconds, dice.get("duration"), dice.get("unit"))


def _rulings(detailed: Known, times: dict[int, int]) -> Iterator[PersonalFact]:
    if not times:
        return
    for bout in Bout.objects.filter(event__in=times, character__in=detailed).order_by("id"):
        yield detailed[bout.character_id].uid, (bout.cause, bout.start, bout.level, bout.wording)
    for score in ScoreChange.objects.filter(event__in=times, character__in=detailed).order_by("id"):
        yield detailed[score.character_id].uid, (times[score.event_id], score.score)


def _notes(visibility: Visibility, known: Known) -> Facts:
    state = visibility.state
    in_force = Event.objects.filter(campaign_id=state.campaign_id, id__lte=state.head)
    noted = list(in_force.filter(note_public=True).order_by("id"))
    # A note on an event that concerns only hidden people is hidden with them.
    of_crew = [event.pk for event in noted if event.facts.describer == "roster"]
    revised = CharacterRevision.objects.filter(event__in=of_crew)
    seen = {event for event, who in revised.values_list("event_id", "character_id") if who in known}
    hidden = set(of_crew) - seen
    for event in noted:
        about_someone_hidden = event.facts.of_person and event.character_id not in known
        if event.pk not in hidden and not about_someone_hidden:
            yield event.time, visibility.note(event.note, event.note_public)
    for note in LogNote.objects.filter(campaign_id=state.campaign_id).order_by("id"):
        if visibility.shows_log_note(note):
            yield note.text
