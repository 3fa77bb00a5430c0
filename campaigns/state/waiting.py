"""The rows that wait for a check: the request, the players' rolls and the referee's typing."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.functional import cached_property

from campaigns.models import Campaign, PlayerRoll, RollRequest, TypedValue


@dataclass(frozen=True)
class Waiting:
    """Each part is read when first asked for. Requests share the rows, so copy one to change it."""

    campaign_id: int
    head: int
    has_rows: bool  # False until someone first asks or types, which saves three queries.

    @cached_property
    def latest_request(self) -> RollRequest | None:
        """The last request, even if it has ended or rolling by phone has been turned off."""
        if not self.has_rows:
            return None
        return RollRequest.objects.filter(campaign=self.campaign_id).as_of(self.head).last()

    @cached_property
    def rolls(self) -> list[PlayerRoll]:
        if not self.has_rows:
            return []
        return list(PlayerRoll.objects.filter(campaign=self.campaign_id).in_force(self.head))

    @cached_property
    def typed(self) -> list[TypedValue]:
        if not self.has_rows:
            return []
        return list(TypedValue.objects.filter(campaign=self.campaign_id).in_force(self.head))


def waiting(campaign: Campaign) -> Waiting:
    return _cached(campaign.pk, campaign.head, campaign.stamp, campaign.side_stamp)


# Every write changes `stamp` or `side_stamp`, so nothing needs invalidating.
@lru_cache(maxsize=16)
def _cached(campaign_id: int, head: int, stamp: str, side_stamp: int) -> Waiting:
    return Waiting(campaign_id, head, has_rows=side_stamp > 0)
