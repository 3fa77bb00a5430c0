"""What no event records: recoveries, and the symptoms of those whose checks are not seen."""

from collections import defaultdict, deque
from collections.abc import Mapping

from campaigns.choices import Track
from campaigns.history.entry import RECOVERY, Entry
from campaigns.history.event_entries import by_name
from campaigns.history.outcomes import Outcome, of_span
from campaigns.history.whereabouts import Whereabouts
from campaigns.models import Event
from campaigns.state import BoutSpan, spans
from campaigns.state.visibility import Visibility


class Symptoms:
    """The onsets and recoveries in a stretch of time, handed out as the log reaches each."""

    def __init__(
        self,
        visibility: Visibility,
        whereabouts: Whereabouts,
        everyone: Mapping[int, list[BoutSpan]],
        since: int,
    ) -> None:
        self.whereabouts = whereabouts
        self._onsets: defaultdict[int, list[Outcome]] = defaultdict(list)
        recoveries = []
        for person_id, theirs in everyone.items():
            visible = whereabouts.visible(person_id)
            if visible is None:
                continue
            person = visibility.state.people[person_id]
            seen = visibility.spans(visible, theirs, since)
            for episode in _ran_their_course(seen, since, visibility.state.clock):
                well = Outcome(person, visible, episode.track, 0, cured=True)
                recoveries.append((episode.end, well))
            if visible.details:
                continue
            for span in seen:
                if span.start >= since:
                    onset = of_span(visibility, person, visible, span)
                    self._onsets[span.occasion].append(onset)
        recoveries.sort(key=lambda each: (each[0], by_name(each[1].who), each[1].track))
        self._recoveries = deque(recoveries)

    def recoveries_before(self, event: Event) -> list[Entry]:
        """Those who got well in the time that an event took: an entry for each moment and ship."""
        entries: dict[tuple[int, int | None], Entry] = {}
        while self._recoveries and self._recoveries[0][0] <= event.time:
            time, outcome = self._recoveries.popleft()
            if self.whereabouts.is_covered(outcome.person.id, event.pk):
                key = (time, self.whereabouts.ship_of(outcome.person.id))
                if key not in entries:
                    entries[key] = self._recovery(*key)
                entries[key].outcomes.append(outcome)
        return list(entries.values())

    def _recovery(self, time: int, ship_id: int | None) -> Entry:
        entry = Entry(RECOVERY, time, "Recovered")
        if ship_id:
            ship = self.whereabouts.visibility.state.ships[ship_id]
            entry.ship = ship.name
            entry.ship_uid = ship.uid
        return entry

    def onsets_at(self, event: Event) -> list[Outcome]:
        """By name, because the order of the rows would tell who came aboard first."""
        onsets = sorted(self._onsets.get(event.pk, []), key=lambda each: by_name(each.who))
        return [each for each in onsets if self.whereabouts.is_covered(each.person.id, event.pk)]


def _ran_their_course(theirs: list[BoutSpan], since: int, now: int) -> list[BoutSpan]:
    if not any(since < span.end <= now for span in theirs):
        return []
    episodes = spans.episodes(theirs, Track.JUMP) + spans.episodes(theirs, Track.VOID)
    # A bout that a check or a treatment ended is shown by that event, not as a recovery.
    cut_short = {(span.track, span.end) for span in theirs if span.cut}
    return [
        each
        for each in episodes
        if max(since, each.start) < each.end and (each.track, each.end) not in cut_short
    ]
