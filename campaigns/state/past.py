"""A campaign at a moment of game time, as it is now known to have been."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.models import Event, ScoreChange
from campaigns.models.querysets import BoutQuerySet
from campaigns.state.campaign import CampaignState, T
from campaigns.state.people import People
from campaigns.state.stamps import Part


@dataclass(frozen=True)
class PastState(CampaignState):
    """Events after the moment have not happened, but their corrections to earlier checks apply."""

    moment: int
    last_by_then: int

    @property
    def up_to(self) -> int:
        return self.last_by_then

    @cached_property
    def clock(self) -> int:
        return self.moment

    @cached_property
    def recent_from(self) -> int:
        return self.moment

    def cached(self, key: Hashable, compute: Callable[[], T], *parts: Part) -> T:
        """No other state knows the past in the same way, so none shares its values."""
        return super().cached(key, compute)

    def bouts(self) -> BoutQuerySet:
        # A correction has the occasion of the check that it corrects. A treatment has its own.
        return super().bouts().filter(occasion__lte=self.up_to)

    @cached_property
    def people(self) -> People:
        corrections = Event.objects.filter(
            campaign_id=self.campaign_id,
            id__range=(self.up_to + 1, self.head),
            corrects__lte=self.up_to,
        )
        # A check is correctable only until the score next changes, so the last correction wins.
        changes = ScoreChange.objects.filter(event__in=corrections).order_by("id")
        scores = dict(changes.values_list("character_id", "score"))
        return People(self.setup, self.up_to, scores)


def state_after(state: CampaignState, event: Event) -> PastState:
    return PastState(
        state.campaign_id,
        state.head,
        event.time,
        event.pk,
        hidden_ships=state.hidden_ships,
        stamps=state.stamps,
    )
