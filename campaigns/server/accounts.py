"""The laptop's one referee, who has no password."""

from django.contrib.auth.models import User
from django.urls import reverse
from sesame.utils import get_query_string

LOCAL_REFEREE = "referee"


def local_referee() -> User:
    found = User.objects.filter(username=LOCAL_REFEREE).first()
    return found or User.objects.create_user(LOCAL_REFEREE)


def signin_link(origin: str) -> str:
    return f"{origin}{reverse('signin')}{get_query_string(local_referee())}"
