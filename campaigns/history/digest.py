"""The players' version number: a hash of their history, with no id from the database in it.

The log changes only at its end, so hashing the latest jump is enough. In the older part, only
notes and names can change: notes are hashed too, and `Campaign.public_edits` counts renames.
"""

import hashlib
from collections.abc import Iterator

from campaigns.history.entry import Entry
from campaigns.history.outcomes import Outcome
from campaigns.history.reader import entries
from campaigns.history.selection import Selection
from campaigns.models import Campaign
from campaigns.state import spans
from campaigns.state.revisions import revisions_at
from campaigns.state.visibility import Visibility, for_players


def digest(campaign: Campaign) -> str:
    players = for_players(campaign)
    state = players.state
    # The start of a visible ship's jump is public, so cutting there leaks no secret.
    latest, _ = Selection.of(state).page(0, 1)
    facts = [
        (campaign.name, campaign.public_edits, state.clock, state.rules),
        [(ship.uid, ship.name, ship.next_number, ship.place) for ship in state.ships.values()],
        sorted(_people(players)),
        [_without_ids(entry) for entry in entries(players, latest, every_roll=True)],
        sorted(_corrected_symptoms(players, latest)),
        list(_notes(players)),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _people(players: Visibility) -> Iterator[tuple[object, ...]]:
    state = players.state
    for person, who in players.characters(state.people.current.values()):
        if person.ship_id:
            yield who, state.ships[person.ship_id].uid, players.exempt(person)


def _without_ids(entry: Entry) -> tuple[object, ...]:
    leg = entry.leg and entry.leg._replace(ship_id=0, leader_id=None)
    people = (entry.present, entry.movers, entry.remarks, sorted(map(_facts, entry.outcomes)))
    return entry.kind, entry.time, entry.title, entry.ship, entry.lines, leg, people


def _facts(outcome: Outcome) -> str:
    check = outcome.check
    if check:
        check = check._replace(id=0, event_id=0, character_id=0, occasion=0, friend_id=None)
    return repr(
        (outcome.who, outcome.track, outcome.level, outcome.seconds, outcome.wording, check)
    )


def _corrected_symptoms(players: Visibility, latest: Selection) -> Iterator[tuple[object, ...]]:
    """Past symptoms changed by a recent correction, which the latest entries may not show."""
    state = players.state
    corrections = latest.events().filter(corrects__lt=latest.first)
    for person in state.people.with_ids(list({each.character_id or 0 for each in corrections})):
        if who := players.character(person):
            rows = state.bouts().filter(character=person.id, occasion__lt=latest.first)
            seen = []
            for head in (latest.first, state.head):
                theirs = players.spans(who, spans.read(rows, head, 0).get(person.id, []), 0)
                seen.append([(each.track, each.level, each.start, each.end) for each in theirs])
            if seen[0] != seen[1]:
                yield who.uid, seen[1]


def _notes(players: Visibility) -> Iterator[object]:
    state = players.state
    noted = list(filter(players.note, state.events().filter(note_public=True)))
    # A note on an event that concerns only hidden people is hidden with them.
    of_crew = [event.pk for event in noted if event.spec.describer == "roster"]
    rows = state.hidden_ships.revisions(revisions_at(of_crew))
    shown = {row.event_id for row in rows if players.sees(state.people[row.character_id])}
    for event in noted:
        if event.spec.describer == "roster" and event.pk not in shown:
            continue
        if not event.spec.of_person or players.sees(state.people[event.character_id or 0]):
            yield event.time, event.note
    yield [note.text for note in state.setup.notes if players.shows_log_note(note)]
