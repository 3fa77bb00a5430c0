from typing import Any

from django.conf import settings
from django.core.management import CommandError

from campaigns.access import accounts
from campaigns.server import instance
from campaigns.storage import database
from campaigns.storage.diagnosis import command


class Command(database.StorageCommand):
    help = "Print a new one-use sign-in link for the referee."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.PUBLIC_URL:
            raise CommandError(f"Hosted referees use passwords: run `{command()} referee NAME`.")
        server = instance.claim_or_find()
        if server is None or server.hosted:
            raise CommandError(f"Start Jumpsick first, with `{command()}`. It prints a link.")
        self.stdout.write(f"Referee: {accounts.signin_link(server.origin)}")
