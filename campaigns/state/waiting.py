"""The rows that wait for a check: the request, the players' rolls and the referee's typing.

These instances are cached and shared, so copy one before changing it.
"""

from campaigns.models import Campaign, PlayerRoll, RollRequest, TypedValue
from campaigns.state.stamps import Part, shared, stamps_of


def latest_request(campaign: Campaign) -> RollRequest | None:
    """The last request, even if it has ended or rolling by phone has been turned off."""

    def read() -> RollRequest | None:
        return RollRequest.objects.filter(campaign=campaign.pk).as_of(campaign.head).last()

    return shared(stamps_of(campaign), campaign.head, "request", read, Part.DICE)


def rolls(campaign: Campaign) -> list[PlayerRoll]:
    def read() -> list[PlayerRoll]:
        return list(PlayerRoll.objects.filter(campaign=campaign.pk).in_force(campaign.head))

    return shared(stamps_of(campaign), campaign.head, "rolls", read, Part.DICE)


def typed(campaign: Campaign) -> list[TypedValue]:
    def read() -> list[TypedValue]:
        return list(TypedValue.objects.filter(campaign=campaign.pk).in_force(campaign.head))

    return shared(stamps_of(campaign), campaign.head, "typed", read, Part.TYPED)
