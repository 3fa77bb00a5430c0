"""Who is in the campaign, where they are, and their numbers."""

from collections.abc import Iterator, Sequence

from campaigns import limits
from campaigns.actions import hidden_ships, passengers, scores
from campaigns.actions.context import NO_NOTE, ActionContext, Note, Refused
from campaigns.actions.newcomer import Newcomer
from campaigns.actions.revisions import differences, revision
from campaigns.models import (
    Character,
    CharacterRevision,
    Event,
    LogRow,
    ScoreChange,
    bulk,
)
from campaigns.models.identities import random_id
from campaigns.state import CharacterState, ShipState
from campaigns.state.characters import AWAY, EDITABLE, IDENTITY
from rules import Dice
from rules.table import TableRules

__all__ = ["Newcomer"]


def add(
    context: ActionContext,
    ship: ShipState | None,
    newcomers: Sequence[Newcomer],
    returning: Sequence[CharacterState] = (),
) -> None:
    """Put new people aboard or ashore, together with any who are in the campaign already."""
    state = context.state
    ship_id = None
    if ship:
        ship_id = ship.id
        make_room(context, ship, len(newcomers) + len(returning))
        hidden_ships.check_can_board(ship, (each.fields for each in newcomers))
        hidden_ships.check_can_board(ship, (each._asdict() for each in returning))
    if len(state.people) + len(newcomers) > limits.CHARACTERS:
        raise Refused(f"A campaign has at most {limits.CHARACTERS:,} characters.")
    event = context.append(Event.Kind.ROSTER, ship_id=ship_id)
    context.count(len(newcomers))
    characters = _create_characters(event, newcomers)
    rows: list[LogRow] = []
    for character, newcomer in zip(characters, newcomers, strict=True):
        person = _person(character, newcomer, ship)
        rows.extend(_arrival(context, event, state.rules, person, newcomer))
    for person in returning:
        rows.append(revision(event, person.moved(ship_id), CharacterRevision.Change.MOVED))
    context.write(rows)


def generate_passengers(context: ActionContext, ship: ShipState, count: int) -> None:
    make_room(context, ship, count)
    add(context, ship, passengers.generate(context, count))


def edit(
    context: ActionContext,
    before: CharacterState,
    after: CharacterState,
    start: str = "",
    note: Note = NO_NOTE,
) -> None:
    """Change a character's numbers. Before any Void check, `start` picks how their score starts."""
    rules = context.state.rules
    head = context.campaign.head
    detail = differences(rules, before, after)
    if before.void_checks:
        start = ""
    basis = scores.Basis.of(rules, before)
    score_follows = scores.must_follow(head, rules, after, basis)
    if not (detail or start or score_follows or note.text):
        return
    event = context.append(Event.Kind.ROSTER, note=note, character_id=before.id)
    context.write([revision(event, after, detail=detail)])
    if scores.must_age(head, rules, before, after, restarts=bool(start)):
        context.write(scores.age_again(event, head, rules, after, start, context.rng))
    elif start:
        context.write([scores.start(event, rules, after, start, Dice(context.rng))])
    elif score_follows:
        context.write([scores.follow(event, head, rules, after, basis)])


def move(
    context: ActionContext,
    people: Sequence[CharacterState],
    ship: ShipState | None,
    *,
    archived: bool = False,
    note: Note = NO_NOTE,
) -> None:
    """Put people aboard a ship, ashore (no ship), or in the archive."""
    ship_id = None
    if ship:
        ship_id = ship.id
    moving = [each for each in people if each.moved(ship_id, archived=archived) != each]
    if not moving:
        raise Refused("They are there already.")
    if ship:
        make_room(context, ship, len(moving))
        hidden_ships.check_can_board(ship, (each._asdict() for each in moving))
    event = roster_event(context, moving, note)
    moved = [person.moved(ship_id, archived=archived) for person in moving]
    context.write(revision(event, person, CharacterRevision.Change.MOVED) for person in moved)


def set_exemption(
    context: ActionContext, people: Sequence[CharacterState], reason: str, note: Note = NO_NOTE
) -> None:
    """Exempt these people from checks. A blank `reason` ends their exemption.

    An existing reason is kept. Otherwise a robot put in a low berth would check once it left.
    """
    changing = [person for person in people if bool(person.exempt) != bool(reason)]
    if not changing and reason:
        raise Refused("They have a reason not to check already.")
    if not changing:
        raise Refused("They are checking already.")
    _write_exemptions(context, dict.fromkeys(changing, reason), note)


def say_who_is_here(
    context: ActionContext, here: Sequence[CharacterState], away: Sequence[CharacterState]
) -> None:
    """Set or clear the "away" exemption. Exemptions for any other reason are left alone."""
    changes = {person: AWAY for person in away if not person.exempt}
    changes |= {person: "" for person in here if person.exempt.casefold() == AWAY}
    if changes:
        _write_exemptions(context, changes, NO_NOTE)


def _write_exemptions(
    context: ActionContext, reasons: dict[CharacterState, str], note: Note
) -> None:
    rules = context.state.rules
    event = roster_event(context, list(reasons), note)
    rows = []
    for before, reason in reasons.items():
        after = before._replace(exempt=reason)
        rows.append(revision(event, after, detail=differences(rules, before, after)))
    context.write(rows)


def end_exemption(
    context: ActionContext, people: Sequence[CharacterState], reason: str, note: Note = NO_NOTE
) -> None:
    """Of these people, only those who were exempt for this reason check again."""
    exempt = [person for person in people if person.exempt.casefold() == reason]
    if not exempt:
        raise Refused(f"Nobody selected is marked “{reason}”.")
    set_exemption(context, exempt, "", note)


def roster_event(context: ActionContext, people: Sequence[CharacterState], note: Note) -> Event:
    """Append the event. If it is about one person, record who, for the Undo button's label."""
    character_id = None
    if len(people) == 1:
        character_id = people[0].id
    return context.append(Event.Kind.ROSTER, note=note, character_id=character_id)


def _create_characters(event: Event, newcomers: Sequence[Newcomer]) -> list[Character]:
    rows = []
    for newcomer in newcomers:
        whose = {"campaign_id": event.campaign_id, "event_id": event.id, "uid": random_id()}
        rows.append(bulk.build(Character, whose, newcomer.values(*IDENTITY, "notes")))
    if rows:
        bulk.insert(rows)
    ids = dict(Character.objects.filter(event=event).values_list("uid", "id"))
    for row in rows:
        row.id = ids[row.uid]
    return rows


def _person(character: Character, newcomer: Newcomer, ship: ShipState | None) -> CharacterState:
    values = newcomer.values(*IDENTITY, *EDITABLE)
    if values["jumps_before"] is None:
        values["jumps_before"] = 0
        # A typed Void score means that they played the ship's earlier jumps on paper.
        if newcomer.void_score and ship and ship.first_jump > 1:
            values["jumps_before"] = ship.next_number - 1
    return CharacterState(
        id=character.pk,
        added=character.event_id,
        uid=character.uid,
        ship_id=ship.id if ship else None,
        archived=False,
        disembarked=False,
        score=None,
        void_checks=0,
        **values,
    )


def _arrival(
    context: ActionContext,
    event: Event,
    rules: TableRules,
    person: CharacterState,
    newcomer: Newcomer,
) -> Iterator[LogRow]:
    yield revision(event, person, CharacterRevision.Change.ADDED)
    if newcomer.void_score:
        yield scores.change(event, person, ScoreChange.Reason.TYPED, newcomer.void_score)
    elif rules.void_sickness:
        how = newcomer.void_start or scores.usual_start(rules, person)
        if person.jumps_before:
            yield from scores.old_hand(event, rules, person, how, Dice(context.rng))
        # Unless asked for now, the first-jump check waits for the first jump.
        elif newcomer.void_start or how != ScoreChange.Reason.TESTED:
            yield scores.start(event, rules, person, how, Dice(context.rng))


def make_room(context: ActionContext, ship: ShipState, more: int) -> None:
    aboard = len(context.state.aboard(ship))
    if aboard + more > limits.ABOARD:
        raise Refused(
            f"A ship holds at most {limits.ABOARD:,} people, and {ship.name} has {aboard:,}."
        )
