"""A player's phone, as far as rolling goes."""

from django.test import Client

from campaigns.actions import roll_requests
from campaigns.models import PlayerRoll
from tests.support.tables import words


def ask_phones(table, step="execute", easier=None, **options):
    table.do(roll_requests.set_phones_roll, True)
    table.do(roll_requests.ask, [table.ship()], step, easier or {}, **options)


class Phone:
    """It claims its character at once."""

    def __init__(self, table, name, client=None):
        self.table = table
        self.client = client or Client()
        self.person = table.person(name)
        self.url = f"{table.link}roll/?playing={self.person.uid}"
        self.claimed = self.send("claim")

    @property
    def ask(self):
        row = PlayerRoll.objects.filter(character_id=self.person.id).first()
        return row.uid if row else "gone"

    @property
    def dice(self):
        return PlayerRoll.objects.get(character_id=self.person.id).dice

    def look(self):
        return words(self.client.get(self.url))

    def send(self, do, **data):
        return words(self.client.post(self.url, {"do": do, "ask": self.ask, **data}))

    def roll(self, **data):
        return self.send("roll", **data)

    def type(self, second_tap="", **totals):
        boxes = {name.replace("_", "."): total for name, total in totals.items()}
        return self.send("type", second_tap=second_tap, **boxes)
