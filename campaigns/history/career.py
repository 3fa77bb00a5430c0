"""What happened to chosen people in a stretch of the log, without reading anyone else's rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.event_kinds import EventKind
from campaigns.history import ledger, outcomes
from campaigns.history.bouts import BoutRecord, Cause, bouts_in
from campaigns.history.outcomes import Outcome
from campaigns.models import CharacterRevision, Check, Event
from campaigns.state import BoutSpan, CharacterState, check_records, spans
from campaigns.state.condition import worst_bout
from campaigns.state.revisions import Revision
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import roll_text

Change = CharacterRevision.Change
Known = tuple[CharacterState, VisibleCharacter]


class Happening(NamedTuple):
    """One thing that happened to someone. It has an outcome, a score, a move or an edit."""

    occasion: int  # The event id, for sorting only. It is never shown.
    time: int = 0
    kind: EventKind | None = None  # None for a symptom whose cause is not seen.
    outcome: Outcome | None = None
    score: ledger.Change | None = None  # With an outcome, it is what the failure cost.
    move: str = ""
    edit: str = ""
    note: str = ""
    is_private: bool = False  # Whether the note is private.
    skipped_bouts: int | None = None  # If it is a whole skip, how many bouts they had in it.


class Skipped(NamedTuple):
    """A skip ahead, to be shown as a single Happening. Its checks are not read."""

    first_event: int
    last_event: int
    end: int
    before_next: int  # The last event before the next jump.

    def has(self, span: BoutSpan, who: VisibleCharacter) -> bool:
        if span.occasion <= self.last_event:
            return self.first_event <= span.occasion
        # Without `details`, a bout imposed just after the last exit must look rolled at it.
        return not who.details and span.start == self.end and span.occasion <= self.before_next


class Career(NamedTuple):
    score_before: int | None
    happenings: list[Happening]  # Oldest first.


def careers(
    visibility: Visibility,
    people: Sequence[Known],
    events: range,
    since: int,
    skips: Sequence[Skipped] = (),
) -> dict[int, Career]:
    """Each person's career, by id. `since` is a game time no later than the first event."""
    first, last = events.start, events.stop - 1
    state = visibility.state
    ids = [person.id for person, _ in people]
    with_dice = [person.id for person, who in people if who.details]
    everyones = spans.read(state.bouts().filter(character__in=ids), state.head, since)
    checks = Check.objects.made_since(with_dice, first, state.head).filter(occasion__lte=last)
    for skip in skips:
        checks = checks.exclude(occasion__range=(skip.first_event, skip.last_event))
    checked = defaultdict(list)
    for outcome in outcomes.of_checks(visibility, check_records(checks)):
        checked[outcome.person.id].append(outcome)
    revisions = CharacterRevision.objects.filter(character__in=ids, event_id__gte=first).as_of(last)
    rows = map(Revision._make, revisions.values_list(*Revision._fields))
    revised = defaultdict(list)
    for row in state.hidden_ships.revisions(rows):
        revised[row.character_id].append(row)
    changes = ledger.since(with_dice, first, state.head)

    by_person = {}
    for person, who in people:
        bouts = bouts_in(visibility, who, everyones.get(person.id, []), since)
        scores = changes.get(person.id, [])
        theirs = [_of_revision(visibility, who, row) for row in revised[person.id]]
        for skip in skips:
            theirs.append(_of_skip(visibility, (person, who), skip, bouts, scores))
            # A bout that was treated afterwards is kept for its treatments.
            bouts = [bout for bout in bouts if bout.treatments or not skip.has(bout.first, who)]
            scores = [each for each in scores if not _is_in(skip, each.occasion)]
        losses = {each.occasion: each for each in scores if each.stands_beside_check}
        theirs += [
            Happening(each.occasion, score=each) for each in scores if not each.stands_beside_check
        ]
        theirs += _of_bouts(visibility, (person, who), checked[person.id], bouts)
        by_person[person.id] = [
            _with_loss(each, losses)
            for each in sorted(theirs, key=lambda each: each.occasion)
            if each.occasion in events and any((each.outcome, each.score, each.move, each.edit))
        ]
    dated = _with_events(visibility, by_person)
    return {
        person.id: Career(_score_before(person, who, changes.get(person.id)), dated[person.id])
        for person, who in people
    }


def _score_before(
    person: CharacterState, who: VisibleCharacter, changes: list[ledger.Change] | None
) -> int | None:
    if not who.details:
        return None
    if not changes:
        return person.score
    return (changes[0].score or 0) - changes[0].change or None


def _is_in(skip: Skipped, occasion: int) -> bool:
    return skip.first_event <= occasion <= skip.last_event


def _of_skip(
    visibility: Visibility,
    known: Known,
    skip: Skipped,
    bouts: list[BoutRecord],
    scores: list[ledger.Change],
) -> Happening:
    """A skip as one Happening: the person's worst bout in it, and their total loss of score."""
    person, who = known
    begun = {bout.first: bout for bout in bouts if skip.has(bout.first, who)}
    happening = Happening(skip.first_event, skipped_bouts=len(begun))
    if worst := worst_bout(visibility.state.rules, list(begun)):
        outcome = outcomes.of_span(visibility, person, who, worst)._replace(bout=begun[worst])
        happening = happening._replace(outcome=outcome)
    if moves := [each for each in scores if _is_in(skip, each.occasion)]:
        losses = [each.change for each in moves if each.reason == ledger.Reason.FAILURE]
        happening = happening._replace(score=moves[-1]._replace(change=sum(losses)))
    return happening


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
    visibility: Visibility, known: Known, checked: list[Outcome], bouts: list[BoutRecord]
) -> Iterator[Happening]:
    """Their checks, and then the bouts and treatments that no check accounts for."""
    person, who = known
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
    visibility: Visibility, by_person: dict[int, list[Happening]]
) -> dict[int, list[Happening]]:
    happenings = [each for theirs in by_person.values() for each in theirs]
    events = Event.objects.in_bulk({pk for each in happenings for pk in _event_ids(each)})

    def dated(happening: Happening) -> Happening:
        is_symptom = happening.outcome and not happening.outcome.who.details
        if is_symptom or happening.skipped_bouts is not None:
            return happening
        event = events[happening.occasion]
        # A correction's note takes the place of the check's.
        noted = [events[pk] for pk in _event_ids(happening) if visibility.note(events[pk])]
        happening = happening._replace(time=event.time, kind=EventKind[event.kind.upper()])
        if not noted:
            return happening
        return happening._replace(note=noted[-1].note, is_private=not noted[-1].note_public)

    return {person_id: list(map(dated, theirs)) for person_id, theirs in by_person.items()}


def _event_ids(happening: Happening) -> list[int]:
    if check := happening.outcome and happening.outcome.check:
        return [happening.occasion, check.event_id]
    return [happening.occasion]
