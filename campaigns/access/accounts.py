"""The laptop's one referee, who has no password and signs in by one-use links."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User, update_last_login
from django.core.management import CommandError
from django.db import transaction
from django.urls import reverse
from sesame.utils import get_query_string, get_token, get_user

LOCAL_REFEREE = "referee"
# A token for another device is signed apart, so that it cannot pass as a longer-lived one.
DEVICE_SCOPE = "device"
DEVICE_LINK_LIFE = timedelta(minutes=5)


def local_referee() -> User:
    existing = User.objects.filter(username=LOCAL_REFEREE).first()
    return existing or User.objects.create_user(LOCAL_REFEREE)


def signin_link(origin: str) -> str:
    return f"{origin}{reverse('signin')}{get_query_string(local_referee())}"


def device_link(origin: str, referee: User) -> str:
    return origin + reverse("signin", query={"device": get_token(referee, DEVICE_SCOPE)})


def withdraw_links(referee: User) -> None:
    """Tokens are signed with the time of the last sign-in, so updating it invalidates them."""
    update_last_login(User, referee)


def end_signins_in(file: Path) -> None:
    """Sign every browser out of a copy of the database, and withdraw every sign-in link."""
    now = f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S.%f}"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM django_session")
        db.execute("UPDATE auth_user SET last_login = ?", [now])


def spend_token(token: str, *, for_device: bool) -> User | None:
    """The user whom a link's token signs in, if it is valid. A token works only once."""
    if not token.isascii():
        return None
    # In one transaction, so that two requests at the same moment cannot both find it unused.
    with transaction.atomic():
        referee: User | None
        if for_device:
            referee = get_user(token, DEVICE_SCOPE, DEVICE_LINK_LIFE)
        else:
            referee = get_user(token)
    return referee


def owner_named(name: str | None) -> User:
    """The account that a command's --referee names. A laptop has only one."""
    if not name and not settings.PUBLIC_URL:
        return local_referee()
    try:
        return User.objects.get(username=name)
    except User.DoesNotExist as error:
        raise CommandError("Name an existing account with --referee NAME.") from error
