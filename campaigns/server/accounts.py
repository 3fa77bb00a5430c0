"""The laptop's one referee, who has no password."""

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.urls import reverse
from sesame.utils import get_query_string

LOCAL_REFEREE = "referee"


def local_referee() -> User:
    found = User.objects.filter(username=LOCAL_REFEREE).first()
    return found or User.objects.create_user(LOCAL_REFEREE)


def signin_link(origin: str) -> str:
    return f"{origin}{reverse('signin')}{get_query_string(local_referee())}"


def owner_named(name: str | None) -> User:
    """The account that a command's --referee names. A laptop has only one."""
    if not name and not settings.PUBLIC_URL:
        return local_referee()
    try:
        return User.objects.get(username=name)
    except User.DoesNotExist as error:
        raise CommandError("Name an existing account with --referee NAME.") from error
