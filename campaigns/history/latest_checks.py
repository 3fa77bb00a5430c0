"""The checks of the jump that is under way or just over, and the bouts that came of them."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.history import outcomes
from campaigns.history.bouts import BoutRecord, bouts_in
from campaigns.history.outcomes import Outcome
from campaigns.models import CharacterRevision, Check, Event
from campaigns.state import BoutSpan, CampaignState, CharacterState, ShipState, check_records
from campaigns.state.stamps import Part
from campaigns.state.undo_steps import in_one_action
from campaigns.state.visibility import Visibility, VisibleCharacter


class LatestChecks:
    """What some people rolled in their ship's latest jump."""

    def __init__(
        self, visibility: Visibility, ship: ShipState, people: Sequence[CharacterState]
    ) -> None:
        self.visibility = visibility
        self.state = state = visibility.state
        self.all_events = [event for event in state.crew_checks(ship) if state.tracks_at(event)]
        self.events = _made_at_last(self.all_events)
        self._outcomes: dict[tuple[int, int, str], Outcome] = {}
        self._spans: dict[int, list[BoutSpan]] = {}
        if not (self.events and people):
            return
        self._since = min(self.all_events[0].time, state.recent_from)
        self._spans = state.spans_for([person.id for person in people], self._since)
        ids = frozenset(person.id for person in people if visibility.sees_details(person))
        occasions = {event.pk for event in self.all_events[:1] + self.events}
        # Someone may still be ill from an earlier check.
        occasions |= {span.origin for person in people for span in state.running(person)}
        rows = state.cached(
            ("latest checks", frozenset(occasions), ids),
            lambda: check_records(Check.objects.filter(occasion__in=occasions, character__in=ids)),
            Part.CHECKS,
        )
        for outcome in outcomes.of_checks(visibility, rows):
            if outcome.check and not outcome.was_taken_out:
                self._outcomes[outcome.person.id, outcome.check.occasion, outcome.track] = outcome

    def at(self, person: CharacterState, occasion: int, track: str) -> Outcome | None:
        return self._outcomes.get((person.id, occasion, track))

    def all_at(self, person: CharacterState, events: Sequence[Event]) -> list[Outcome]:
        results = (self.at(person, event.pk, track) for event in events for track in Track.values)
        return list(filter(None, results))

    def first_and_latest(self, person: CharacterState) -> list[Outcome]:
        """Their checks at the start of the jump and at its latest step, oldest first."""
        return self.all_at(person, list(dict.fromkeys(self.all_events[:1] + self.events)))

    def ended(self, person: CharacterState, who: VisibleCharacter) -> list[BoutRecord]:
        """Their bouts that have ended since the latest check, or were cured at it."""
        theirs = self._spans.get(person.id)
        if not theirs:
            return []
        check = self.events[0]
        return [
            bout
            for bout in bouts_in(self.visibility, who, theirs, self._since)
            if bout.is_over
            if bout.first.occasion >= check.pk
            or bout.end > check.time
            or (bout.end == check.time and bout.was_cured)
        ]


def _made_at_last(checks: list[Event]) -> list[Event]:
    """The checks of the latest action: two if a whole jump was made in one click, else one."""
    if len(checks) > 1 and in_one_action(*checks[-2:]):
        return checks[-2:]
    return checks[-1:]


def has_been_warned(state: CampaignState, ship: ShipState) -> bool:
    """Whether the players were told that the jump under way has gone wrong."""
    if ship.under_way is None:
        return False
    steps = Event.objects.of_jump(ship.id, ship.under_way.number).as_of(state.head)
    return steps.filter(kind=Event.Kind.WARNING).exists()


def ships_served_on(state: CampaignState, people: list[CharacterState]) -> list[ShipState]:
    """Every ship that these people have been on, as their last check may be on one they left."""
    if len(state.ships) == 1:
        return list(state.ships.values())
    revisions = CharacterRevision.objects.filter(character__in=[each.id for each in people])
    served_on = set(revisions.values_list("ship_id", flat=True).distinct())
    return [ship for ship in state.ships.values() if ship.id in served_on]


class OwnChecks(NamedTuple):
    """The checks that someone made in their own latest jump, on whichever ship."""

    events: list[Event]
    outcomes: list[Outcome]  # Without the earlier Jump sickness checks that they passed.
    missed: Event | None  # Their ship's last check, if it was made without them.


def own_checks(visibility: Visibility, person: CharacterState) -> OwnChecks:
    state = visibility.state
    recent = [occasion for track in Track.values for occasion in _occasions(state, person, track)]
    if not recent:
        return OwnChecks([], [], _missed(state, person, 0))
    last = Event.objects.get(pk=max(recent))
    events = list(
        Event.objects.of_jump(last.ship_id, last.jump_number).crew_checks().as_of(last.pk)
    )
    rows = Check.objects.made_since([person.id], events[0].pk, state.head)
    latest = {event.pk for event in _made_at_last(events)}
    made = {last.pk}
    notable = []
    for outcome in outcomes.of_checks(
        visibility, check_records(rows.filter(occasion__in=[each.pk for each in events]))
    ):
        if outcome.check and not outcome.was_taken_out:
            made.add(outcome.check.occasion)
            if outcome.check.occasion in latest or outcome.track == Track.VOID or outcome.level:
                notable.append(outcome)
    theirs = [event for event in events if event.pk in made]
    return OwnChecks(theirs, notable, _missed(state, person, last.pk))


def _occasions(state: CampaignState, person: CharacterState, track: str) -> list[int]:
    """The event ids of their last few checks. The last row alone may correct an older check."""
    checks = Check.objects.filter(character=person.id, track=track).as_of(state.head)
    return list(checks.reverse().values_list("occasion", flat=True)[:8])


def _missed(state: CampaignState, person: CharacterState, their_last: int) -> Event | None:
    """Their ship's last check if they missed it, unless they were on another ship at the time."""
    checks = state.crew_checks(state.ships[person.ship_id]) if person.ship_id else []
    if not checks or their_last >= checks[-1].pk or not state.rules.tracks(checks[-1].spec.phase):
        return None
    then = CharacterRevision.objects.filter(character=person.id).as_of(checks[-1].pk).last()
    return None if then and then.ship_id not in (None, person.ship_id) else checks[-1]
