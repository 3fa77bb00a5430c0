"""What no event records: recoveries, and the symptoms of those whose checks are not seen."""

from collections import defaultdict, deque
from collections.abc import Mapping

from campaigns.models import Event, Track
from campaigns.reports.log.entry import RECOVERY, Entry, Outcome
from campaigns.reports.log.event_text import by_name, known_length
from campaigns.reports.log.whereabouts import Whereabouts
from campaigns.reports.visibility import Visibility
from campaigns.state import BoutSpan, spans


class Symptoms:
    """The changes in a stretch of time, handed out as the log reaches each."""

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
                    seconds = known_length(visible, span.end - span.start)
                    onset = Outcome(person, visible, span.track, span.level, seconds, span.wording)
                    self._onsets[span.occasion].append(onset)
        recoveries.sort(key=lambda each: (each[0], by_name(each[1].who), each[1].track))
        self._recoveries = deque(recoveries)

    def recoveries_before(self, event: Event) -> Entry | None:
        """Those who got well in the time that an event took."""
        entry = Entry(RECOVERY, event.time, "Recovered")
        while self._recoveries and self._recoveries[0][0] <= event.time:
            time, outcome = self._recoveries.popleft()
            if self.whereabouts.is_covered(outcome.person.id, event.pk):
                entry.time = time
                entry.outcomes.append(outcome)
        if entry.outcomes:
            return entry
        return None

    def onsets_at(self, event: Event) -> list[Outcome]:
        onsets = self._onsets.get(event.pk, [])
        return [each for each in onsets if self.whereabouts.is_covered(each.person.id, event.pk)]


def _ran_their_course(theirs: list[BoutSpan], since: int, now: int) -> list[BoutSpan]:
    if not any(since < span.end <= now for span in theirs):
        return []
    episodes = spans.episodes(theirs, Track.JUMP) + spans.episodes(theirs, Track.VOID)
    return [each for each in episodes if max(since, each.start) < each.end and not each.cut]
