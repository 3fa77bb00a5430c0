"""The players' version number: a digest of what any of their pages may show.

It is built only from what a Visibility returns, and holds no id from the database, so a secret
never changes it. The log only grows and shrinks at its end, so its older rows are left out and
the cost does not grow. What can change in the older part is names and notes. The notes are
included, and `Campaign.public_edits` stands for the names.
"""

import hashlib
from collections.abc import Iterator

from campaigns.models import (
    Bout,
    Campaign,
    CharacterRevision,
    Check,
    Event,
    Modifier,
    ScoreChange,
)
from campaigns.state import check_records, rolls, spans
from campaigns.state.characters import EDITABLE
from campaigns.state.revisions import revisions_at
from campaigns.state.visibility import Visibility, VisibleCharacter, for_players

Values = Iterator[object]
PersonalFact = tuple[str, object]  # With the character's uid.
Known = dict[int, VisibleCharacter]  # By the character's id.


def digest(campaign: Campaign) -> str:
    visibility = for_players(campaign)
    state = visibility.state
    detailed = _detailed(visibility)
    events = _since_the_last_jump_began(visibility)
    personal = [
        *_details(visibility, detailed),
        *_exemptions(visibility),
        *_symptoms(visibility, since=events[0].time),
        *_earlier_symptoms(visibility, events),
        *_personal_rows(visibility, detailed, events),
    ]
    facts = [
        campaign.name,
        campaign.public_edits,
        state.clock,
        state.rules,
        list(_ships(visibility)),
        list(_public_events(visibility, events)),
        # In the order of their random ids, which says nothing of when each was added.
        sorted(personal, key=lambda pair: pair[0]),
        list(_notes(visibility)),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _known(visibility: Visibility, person_id: int) -> VisibleCharacter | None:
    return visibility.character(visibility.state.people[person_id])


def _detailed(visibility: Visibility) -> Known:
    """Those whose dice are shown."""
    people = filter(visibility.sees_details, visibility.state.people.current.values())
    return {person.id: visible for person, visible in visibility.characters(people)}


def _since_the_last_jump_began(visibility: Visibility) -> list[Event]:
    """Everyone sees a visible ship's jump begin, so the cut falls alike whatever is secret."""
    # The clock is a fact of its own, and there can be thousands of its moves.
    newest_first = visibility.state.events().exclude(kind=Event.Kind.CLOCK).reverse()
    events = []
    for event in newest_first.iterator(chunk_size=8):
        events.append(event)
        if event.spec.starts_jump and event.ship_id in visibility.state.ships:
            break
    return events[::-1]


def _ships(visibility: Visibility) -> Values:
    for ship in visibility.state.ships.values():
        yield ship.uid, ship.name, ship.next_number, ship.place
        yield sorted(each.uid for each in visibility.state.aboard(ship) if visibility.sees(each))
        if ship.last:
            yield visibility.leg(ship.last)._replace(ship_id=0, leader_id=None)


def _details(visibility: Visibility, detailed: Known) -> Iterator[PersonalFact]:
    state = visibility.state
    for person_id, visible in detailed.items():
        person = state.people[person_id]
        yield visible.uid, (tuple(visible), person.archived, person.disembarked, person.score)
        yield visible.uid, [getattr(person, name) for name in EDITABLE]


def _exemptions(visibility: Visibility) -> Iterator[PersonalFact]:
    for person in visibility.state.people.current.values():
        if person.exempt and visibility.exempt(person) and visibility.sees(person):
            yield person.uid, visibility.exempt(person)


def _symptoms(visibility: Visibility, since: int) -> Iterator[PersonalFact]:
    for person_id, theirs in visibility.state.spans_since(since).items():
        visible = _known(visibility, person_id)
        if visible:
            for span in visibility.spans(visible, theirs, since):
                yield visible.uid, (span.track, span.level, span.start, span.end, span.wording)


def _earlier_symptoms(visibility: Visibility, events: list[Event]) -> Iterator[PersonalFact]:
    """A correction to another ship's jump can change what was seen before these events."""
    corrected = {event.character_id or 0 for event in events if event.spec.corrects}
    for person_id in corrected:
        if visible := _known(visibility, person_id):
            now = _seen_before(visibility, person_id, events[0].time, visibility.state.head)
            if now != _seen_before(visibility, person_id, events[0].time, events[0].pk):
                yield visible.uid, now


def _seen_before(visibility: Visibility, person_id: int, moment: int, head: int) -> list[object]:
    visible = _known(visibility, person_id)
    rows = visibility.state.bouts().filter(character=person_id)
    theirs = spans.read(rows, head, 0).get(person_id, [])
    seen = visibility.spans(visible, theirs, 0) if visible else []
    return [
        (span.track, span.level, span.start, min(span.end, moment), span.wording)
        for span in seen
        if span.start < moment
    ]


def _public_events(visibility: Visibility, events: list[Event]) -> Values:
    """Those that are shown whoever took part in them."""
    ships = visibility.state.ships
    for event in events:
        if event.kind == Event.Kind.MODIFIER:
            for each in filter(visibility.sees_modifier, Modifier.objects.changed_at(event.pk)):
                yield event.time, each.track, each.easier, each.lasts, each.label
        elif event.kind == Event.Kind.REPLOT and not visibility.sees_replots:
            continue
        elif event.spec.describer == "rules":
            yield event.kind, event.time
        elif event.spec.describer in ("ship", "jump", "skip") and event.ship_id in ships:
            yield event.kind, event.time, event.jump_number


def _personal_rows(
    visibility: Visibility, detailed: Known, events: list[Event]
) -> Iterator[PersonalFact]:
    """What these events did to each person."""
    rulings = {event.pk: event.time for event in events if event.spec.describer == "personal"}
    of_crew = {event.pk: event.time for event in events if event.spec.describer == "roster"}
    checks = [event.pk for event in events if event.spec.phase or event.spec.corrects]
    yield from _revisions(visibility, of_crew)
    yield from _checks(visibility, detailed, checks)
    yield from _rulings(detailed, rulings)


def _revisions(visibility: Visibility, times: dict[int, int]) -> Iterator[PersonalFact]:
    for row in visibility.state.hidden_ships.revisions(revisions_at(times)):
        visible = _known(visibility, row.character_id)
        if visible is None:
            continue
        if row.change in CharacterRevision.MOVES:
            ship = visibility.state.ships.get(row.ship_id or 0)
            yield (
                visible.uid,
                (
                    times[row.event_id],
                    ship and ship.uid,
                    row.archived,
                    row.change == CharacterRevision.Change.RETIRED,
                ),
            )
        elif visible.details:
            yield visible.uid, (times[row.event_id], row.detail)


def _checks(visibility: Visibility, detailed: Known, events: list[int]) -> Iterator[PersonalFact]:
    for check in check_records(Check.objects.filter(event__in=events, character__in=detailed)):
        visible = detailed[check.character_id]
        dice = rolls.used(check.dice)
        yield visible.uid, (check.track, check.time, check.target, check.dm, check.easier)
        yield visible.uid, (check.outcome, check.ruled, check.level, check.wording)
        yield visible.uid, (check.by_a_friend, visibility.friend(check), check.missed_roll)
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


def _notes(visibility: Visibility) -> Values:
    state = visibility.state
    noted = list(filter(visibility.note, state.events().filter(note_public=True)))
    # A note on an event that concerns only hidden people is hidden with them.
    of_crew = [event.pk for event in noted if event.spec.describer == "roster"]
    rows = state.hidden_ships.revisions(revisions_at(of_crew))
    shown = {row.event_id for row in rows if _known(visibility, row.character_id)}
    hidden = set(of_crew) - shown
    for event in noted:
        if event.spec.of_person and not _known(visibility, event.character_id or 0):
            hidden.add(event.pk)
        if event.pk not in hidden:
            yield event.time, visibility.note(event)
    for note in state.setup.notes:
        if visibility.shows_log_note(note):
            yield note.text
