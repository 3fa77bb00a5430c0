"""The two ways to write to a campaign: `perform` an action, or `write_keeping_version`."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, transaction

from campaigns.actions import roll_requests
from campaigns.actions.context import ActionContext, Stale
from campaigns.models import Campaign
from campaigns.models.identities import random_id, random_side_stamp
from campaigns.state.setup import TABLES_OUTSIDE_SETUP
from campaigns.storage.notify import announce

T = TypeVar("T")
WRITTEN_TABLE = re.compile(r'(?:INSERT[A-Z ]* INTO|UPDATE|DELETE FROM) "?(\w+)')


def perform(
    campaign: Campaign,
    action: Callable[[ActionContext], T],
    *,
    version: int | None = None,
    rng: random.Random | None = None,
) -> T:
    """Run an action in one transaction. Raises Stale if `version` is given and out of date."""
    with transaction.atomic():
        locked = _lock(campaign)
        if version is not None and version != locked.version:
            raise Stale
        before = dict(vars(locked))
        context = ActionContext(locked, rng or _dice(locked))
        with _restamping(locked):
            result = action(context)
            roll_requests.follow_up(context)
        if locked.hold:  # After an undo, whatever comes next is held too.
            locked.hold = min(locked.hold, locked.head + 1)
        locked.stamp = random_id()
        locked.version += 1
        changed = {name: value for name, value in vars(locked).items() if value != before[name]}
        Campaign.objects.filter(pk=locked.pk).update(**changed)
        announce(locked.pk)
    # The caller's copy of the campaign is brought up to date, without another query.
    vars(campaign).update(vars(locked))
    return result


def write_keeping_version(campaign: Campaign, write: Callable[[ActionContext], None]) -> None:
    """Save a player's roll or the referee's typing. The version stays, so open forms are valid."""
    with transaction.atomic():
        locked = _lock(campaign)
        write(ActionContext(locked, _dice(locked)))
        locked.side_stamp = random_side_stamp()
        locked.save(update_fields=["side_stamp", "records"])
        announce(locked.pk)
    vars(campaign).update(vars(locked))


def _lock(campaign: Campaign) -> Campaign:
    return Campaign.objects.select_for_update().get(pk=campaign.pk)


def _dice(campaign: Campaign) -> random.Random:
    """Seeded once by the system, which would be slow to ask for each of a crowd's dice."""
    if settings.DICE_SEED is None:
        return random.Random()
    return random.Random(f"{settings.DICE_SEED} {campaign.version} {campaign.records}")


@contextmanager
def _restamping(campaign: Campaign) -> Iterator[None]:
    """Replace the campaign's cache stamps on every SQL write, so that no stale state is read."""

    def restamp(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if written := WRITTEN_TABLE.match(sql):
            campaign.stamp = random_id()
            if written[1] not in TABLES_OUTSIDE_SETUP:
                campaign.setup_stamp = campaign.stamp
                campaign.setup_head = campaign.redo_head
        return execute(sql, *arguments)

    with connection.execute_wrapper(restamp):
        yield
