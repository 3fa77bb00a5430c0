"""What happened to some people in a stretch of the log. The crowd around them is not read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.event_kinds import EventKind
from campaigns.history import ledger, outcomes
from campaigns.history.bouts import Cause, bouts_in
from campaigns.history.outcomes import Outcome
from campaigns.models import CharacterRevision, Check, Event
from campaigns.state import BoutSpan, CharacterState, check_records, spans
from campaigns.state.revisions import Revision
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import roll_text

Change = CharacterRevision.Change
Known = tuple[CharacterState, VisibleCharacter]


class Happening(NamedTuple):
    """One thing that happened to someone. It has an outcome, a score, a move or an edit."""

    occasion: int  # Only for placing it: event ids are never shown.
    time: int = 0
    kind: EventKind | None = None  # None for a symptom whose cause is not seen.
    outcome: Outcome | None = None
    score: ledger.Change | None = None  # With an outcome, it is what the failure cost.
    move: str = ""
    edit: str = ""
    note: str = ""
    is_private: bool = False  # Of the note.


def careers(
    visibility: Visibility, people: Sequence[Known], first: int, last: int, since: int
) -> dict[int, list[Happening]]:
    """By the person's id, oldest first. Nothing at these events happened before `since`."""
    state = visibility.state
    ids = [person.id for person, _ in people]
    with_dice = [person.id for person, who in people if who.details]
    everyones = spans.read(state.bouts().filter(character__in=ids), state.head, since)
    checks = Check.objects.made_since(with_dice, first, state.head).filter(occasion__lte=last)
    checked = defaultdict(list)
    for outcome in outcomes.of_checks(visibility, check_records(checks)):
        checked[outcome.person.id].append(outcome)
    revisions = CharacterRevision.objects.filter(character__in=ids, event_id__gte=first).as_of(last)
    rows = map(Revision._make, revisions.values_list(*Revision._fields))
    revised = list(state.hidden_ships.revisions(rows))
    changes = ledger.since(with_dice, first, state.head)

    found = {}
    for person, who in people:
        scores = changes.get(person.id, [])
        losses = {each.occasion: each for each in scores if each.stands_beside_check}
        theirs = [
            *(
                _of_revision(visibility, who, row)
                for row in revised
                if row.character_id == person.id
            ),
            *(
                Happening(each.occasion, score=each)
                for each in scores
                if not each.stands_beside_check
            ),
            *_of_bouts(
                visibility, (person, who), checked[person.id], everyones.get(person.id, []), since
            ),
        ]
        found[person.id] = [
            _with_loss(each, losses)
            for each in sorted(theirs, key=lambda each: each.occasion)
            if first <= each.occasion <= last
            and any((each.outcome, each.score, each.move, each.edit))
        ]
    return _with_events(visibility, found)


def _of_revision(visibility: Visibility, who: VisibleCharacter, row: Revision) -> Happening:
    edit = roll_text.revision_remark(row) if who.details else ""
    if row.change not in CharacterRevision.MOVES:
        return Happening(row.event_id, edit=edit)
    move = "Went ashore"
    if row.ship_id:
        move = f"Came aboard {visibility.state.ships[row.ship_id].name}"
    elif row.change == Change.RETIRED:
        move = "Retired"
    elif row.archived:
        move = "Archived"
    elif row.disembarked:
        move = "Disembarked"
    elif row.change == Change.ADDED:
        move = "Joined the story, ashore"
    return Happening(row.event_id, move=move, edit=edit)


def _of_bouts(
    visibility: Visibility, known: Known, checked: list[Outcome], theirs: list[BoutSpan], since: int
) -> Iterator[Happening]:
    """Their checks, and then the bouts and treatments that no check accounts for."""
    person, who = known
    bouts = bouts_in(visibility, who, theirs, since)
    begun = {(bout.first.occasion, bout.first.track): bout for bout in bouts}
    for outcome in sorted(checked, key=lambda each: each.track):
        assert outcome.check
        occasion = outcome.check.occasion
        yield Happening(
            occasion, outcome=outcome._replace(bout=begun.get((occasion, outcome.track)))
        )
    for bout in bouts:
        rulings = bout.treatments
        if not who.details or bout.first.cause in (Cause.IMPOSED, Cause.TREATED):
            rulings = [bout.first, *rulings]
        for span in rulings:
            outcome = outcomes.of_span(visibility, person, who, span)._replace(bout=bout)
            yield Happening(span.occasion, span.start, outcome=outcome)


def _with_loss(happening: Happening, losses: dict[int, ledger.Change]) -> Happening:
    check = happening.outcome and happening.outcome.check
    if check and check.void_checks:
        return happening._replace(score=losses.get(happening.occasion))
    return happening


def _with_events(
    visibility: Visibility, found: dict[int, list[Happening]]
) -> dict[int, list[Happening]]:
    happenings = [each for theirs in found.values() for each in theirs]
    events = Event.objects.in_bulk({pk for each in happenings for pk in _event_ids(each)})

    def dated(happening: Happening) -> Happening:
        if happening.outcome and not happening.outcome.who.details:
            return happening
        event = events[happening.occasion]
        # A correction's note takes the place of the check's.
        noted = [events[pk] for pk in _event_ids(happening) if visibility.note(events[pk])]
        happening = happening._replace(time=event.time, kind=EventKind[event.kind.upper()])
        if not noted:
            return happening
        return happening._replace(note=noted[-1].note, is_private=not noted[-1].note_public)

    return {person_id: list(map(dated, theirs)) for person_id, theirs in found.items()}


def _event_ids(happening: Happening) -> list[int]:
    if check := happening.outcome and happening.outcome.check:
        return [happening.occasion, check.event_id]
    return [happening.occasion]
