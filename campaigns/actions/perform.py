"""The two ways to write to a campaign: `perform` an action, or `write_keeping_version`."""

import random
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, transaction

from campaigns.actions import roll_requests
from campaigns.actions.context import ActionContext, Stale
from campaigns.models import Campaign
from campaigns.models.identities import random_id
from campaigns.state.stamps import MODELS_OF, Part, restamp
from campaigns.storage.notify import announce

T = TypeVar("T")
WRITTEN_TABLE = re.compile(r'(?:INSERT[A-Z ]* INTO|UPDATE|DELETE FROM) "?(\w+)')
PART_OF_TABLE = {model._meta.db_table: part for part in Part for model in MODELS_OF[part]}


def perform(
    campaign: Campaign,
    action: Callable[[ActionContext], T],
    *,
    version: int | None = None,
    rng: random.Random | None = None,
) -> T:
    """Run an action in one transaction. Raises Stale if `version` is given and out of date."""
    with _writing(campaign) as locked:
        if version is not None and version != locked.version:
            raise Stale
        context = ActionContext(locked, rng or _dice(locked))
        result = action(context)
        roll_requests.follow_up(context)
        if locked.hold:  # After an undo, whatever comes next is held too.
            locked.hold = min(locked.hold, locked.head + 1)
        locked.stamp = random_id()
        locked.version += 1
    return result


def write_keeping_version(campaign: Campaign, write: Callable[[ActionContext], None]) -> None:
    """Save a player's roll or the referee's typing. The version stays, so open forms are valid."""
    with _writing(campaign) as locked:
        write(ActionContext(locked, _dice(locked)))


@contextmanager
def _writing(campaign: Campaign) -> Iterator[Campaign]:
    """Lock a campaign, and afterwards save what has changed in it and tell the open pages."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update().get(pk=campaign.pk)
        before = dict(vars(locked))
        for part in set(Part) - locked.part_stamps.keys():
            restamp(locked, part)
        with connection.execute_wrapper(partial(_notice_writes, locked)):
            yield locked
        changed = {name: value for name, value in vars(locked).items() if value != before[name]}
        Campaign.objects.filter(pk=locked.pk).update(**changed)
        announce(locked.pk)
    # The caller's copy of the campaign is brought up to date, without another query.
    vars(campaign).update(vars(locked))


def _notice_writes(campaign: Campaign, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """Replace the stamps at every SQL write, so that no action can read a stale state."""
    if written := WRITTEN_TABLE.match(sql):
        part = PART_OF_TABLE.get(written[1])
        if part:
            restamp(campaign, part)
        if part not in (Part.DICE, Part.TYPED):  # A state holds neither of these.
            campaign.stamp = random_id()
    return execute(sql, *rest)


def _dice(campaign: Campaign) -> random.Random:
    """Seeded once by the system, which would be slow to ask for each of a crowd's dice."""
    if settings.DICE_SEED is None:
        return random.Random()
    return random.Random(f"{settings.DICE_SEED} {campaign.version} {campaign.records}")
