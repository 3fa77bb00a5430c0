"""Which part of the log is wanted."""

from dataclasses import dataclass, replace
from typing import Self

from django.db.models import QuerySet

from campaigns.models import Event, GameSession


@dataclass(frozen=True)
class Selection:
    campaign_id: int
    last: int
    first: int = 0
    ship_id: int | None = None
    person_id: int | None = None
    jumps: tuple[int, int] | None = None

    def within(self, first: int, last: int) -> Self:
        return replace(self, first=max(self.first, first), last=min(self.last, last))

    def events(self) -> QuerySet[Event]:
        events = Event.objects.filter(campaign_id=self.campaign_id)
        return events.filter(id__range=(self.first, self.last)).order_by("id")

    def of_session(self, session: GameSession) -> Self:
        later = GameSession.objects.filter(campaign_id=self.campaign_id, id__gt=session.pk)
        following = later.order_by("id").first()
        return self.within(session.after + 1, following.after if following else self.last)

    def of_jumps(self, lowest: int, highest: int) -> Self:
        """From the first one's entry, until every ship that made one has begun a later jump."""
        starts = self._starts().filter(jump_number__range=(lowest, highest))
        if (opening := starts.first()) is None:
            return replace(self, first=self.last + 1)
        later = self._starts().filter(id__gt=opening.pk, jump_number__gt=highest)
        ships = starts.filter(id__gte=opening.pk).order_by().values_list("ship_id").distinct()
        following = (later.filter(ship_id=ship).first() for (ship,) in ships)
        last = max(event.pk - 1 if event else self.last for event in following)
        return replace(self.within(opening.pk, last), jumps=(lowest, highest))

    def page(self, back: int, jumps: int) -> tuple[Self, bool]:
        """A page of whole jumps, counted from the latest, and whether there is an earlier one.

        Everyone sees every jump begin, so the pages fall alike whatever is secret.
        """
        skip = back * jumps
        newest_first = self._starts().reverse().values_list("id", flat=True)
        starts = list(newest_first[max(skip - 1, 0) : skip + jumps + 1])
        if back and not starts:
            return replace(self, first=self.last + 1), False
        last = starts.pop(0) - 1 if back else self.last
        earlier = len(starts) > jumps
        return self.within(starts[jumps - 1] if earlier else 0, last), earlier

    def _starts(self) -> QuerySet[Event]:
        kinds = [kind for kind in Event.Kind if kind.facts.starts_jump]
        starts = self.events().filter(kind__in=kinds)
        return starts.filter(ship_id=self.ship_id) if self.ship_id else starts
