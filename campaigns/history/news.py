"""Recent log entries for some ships, for the "Read aloud" and "For your eyes" panels."""

from dataclasses import replace
from itertools import pairwise

from campaigns.history import merged_clock_moves
from campaigns.history.bouts import BoutRecord, bouts_in
from campaigns.history.entry import RECOVERY, Entry
from campaigns.history.notes import Sessions
from campaigns.history.outcomes import Outcome
from campaigns.history.reader import Reader
from campaigns.history.rows import Rows
from campaigns.history.selection import Selection
from campaigns.history.skip import Skip
from campaigns.models import Event, GameSession, Ship
from campaigns.state import CampaignState, ShipState
from campaigns.state.undo_steps import first_of_action, in_one_action, last_of_action
from campaigns.state.visibility import Group, Visibility

# A ship may sit idle for years. After this many jumps by others, later events are not read.
MOST_OTHER_JUMPS = 20


class News:
    """The events since the ships' latest jump began, within a game session if one is given.

    Both ends of the range depend only on jumps that players see, so they leak no secret.
    """

    def __init__(
        self, state: CampaignState, ships: list[ShipState], session: GameSession | None = None
    ) -> None:
        self.ships = ships
        self.session = session
        checks = state.crew_checks(ships[0])
        # There is no news of a ship from before it was added.
        self.first = checks[0].pk if checks else Ship.objects.get(pk=ships[0].id).event_id
        self.is_one_click = len(checks) == 2 and in_one_action(*checks)
        self.last = _end_of_the_news(state, ships)
        if session:
            self.first = max(self.first, session.after + 1)
        self.events = _events(state, ships, self.first, self.last)
        # Unless a ship is hidden, the referee and the players read the same rows.
        self._rows: dict[CampaignState, Rows] = {}

    def entries(self, visibility: Visibility) -> list[Entry]:
        """Oldest first."""
        state = visibility.state
        selection = Selection.of(state)
        if self.session:
            selection = selection.of_session(state, self.session)
        selection = selection.within(self.first, self.last)
        if len(self.ships) == 1 and len(state.ships) > 1:
            selection = replace(selection, ship_id=self.ships[0].id)
        rows = self._rows.setdefault(state, Rows(state, selection, self.events, every_roll=False))
        sections = Reader(visibility, selection, Sessions([])).read(rows)
        in_view = {"", *(ship.uid for ship in self.ships)}
        ship_entries = [
            each for part in sections for each in part.entries if each.ship_uid in in_view
        ]
        if ship_entries:
            _follow_bouts(visibility, ship_entries)
        return ship_entries

    def skip(self, visibility: Visibility) -> Skip | None:
        """The skip ahead that made the latest jump, if there was one."""
        if not self.events or not self.events[0].joined:
            return None
        opening = first_of_action(self.events[0])
        if opening.kind == Event.Kind.SKIP and opening.ship_id in visibility.state.ships:
            return Skip(visibility, opening.pk)
        return None


def _follow_bouts(visibility: Visibility, entries: list[Entry]) -> None:
    """Attach each outcome's bout record. Passengers are only counted, so theirs are skipped."""
    since = entries[0].time
    everyones = visibility.state.spans_since(since)
    for entry in entries:
        for index, outcome in enumerate(entry.outcomes):
            has_a_bout = outcome.level or entry.kind == RECOVERY
            if has_a_bout and outcome.who.group != Group.PASSENGERS:
                bouts = bouts_in(
                    visibility, outcome.who, everyones.get(outcome.person.id, []), since
                )
                bout = next((each for each in bouts if _is_about(each, outcome, entry)), None)
                entry.outcomes[index] = outcome._replace(bout=bout)


def _is_about(bout: BoutRecord, outcome: Outcome, entry: Entry) -> bool:
    if entry.kind == RECOVERY:
        return (bout.end, bout.first.track) == (entry.time, outcome.track)
    if outcome.check:
        return (bout.first.occasion, bout.first.track) == (outcome.check.occasion, outcome.track)
    spans = (bout.first, *bout.treatments)
    return (entry.time, outcome.track, outcome.level) in (
        (each.start, each.track, each.level) for each in spans
    )


def _end_of_the_news(state: CampaignState, ships: list[ShipState]) -> int:
    others = [ship.id for ship in state.ships.values() if not ship.hidden and ship not in ships]
    checks = state.crew_checks(ships[0])
    if not (others and checks):
        return state.head
    since = state.events().filter(id__gt=checks[-1].pk, ship_id__in=others).jump_starts()
    if since[MOST_OTHER_JUMPS:].exists():
        return last_of_action(checks[-1]).pk
    return state.head


def _events(state: CampaignState, ships: list[ShipState], first: int, last: int) -> list[Event]:
    """The events without other ships' jumps, whose time is added to the next event's `elapsed`."""
    ship_ids = [ship.id for ship in ships] if len(ships) < len(state.ships) else []
    events = list(merged_clock_moves.newest_first(state, first, last, ship_ids))[::-1]
    if events and ship_ids:
        # A note takes its date from the event before it, which may be one that was left out.
        noted = {note.after for note in state.setup.notes if events[0].pk < note.after <= last}
        left_out = Event.objects.filter(pk__in=noted - {event.pk for event in events})
        events += [Event(pk=each.pk, kind=Event.Kind.CLOCK, time=each.time) for each in left_out]
        events.sort(key=lambda event: event.pk)
    if events and last == state.head and events[-1].time < state.clock:
        events.append(Event(pk=last, kind=Event.Kind.CLOCK, time=state.clock))
    for before, event in pairwise(events):
        event.elapsed = event.time - before.time
    return events
