"""A player's phone, as far as rolling goes."""

from copy import copy

from django.test import Client

from campaigns.actions import roll_requests
from campaigns.state.roll_requests import players_dice
from tests.support.tables import words


def ask_phones(table, step="entry", ship=0):
    table.do(roll_requests.set_phones_roll, True)
    table.do(roll_requests.ask, table.ship(ship), step)


def dice_of(roller):
    """As they are stored, by track."""
    return {track: dice for track in ("jump", "void") if (dice := roller.roll.dice(track))}


class Phone:
    def __init__(self, table, name, client=None):
        self.table = table
        self.client = client or Client()
        self.person = table.person(name)
        self.url = f"{table.link}roll/?playing={self.person.uid}"
        self.look()  # That gives it its cookie.

    @property
    def ask(self):
        self.table.campaign.refresh_from_db()
        request = players_dice(self.table.campaign).latest_request
        return f"{request.uid}{self.person.uid}" if request else "gone"

    @property
    def dice(self):
        """Those that are waiting for a check."""
        self.table.campaign.refresh_from_db()
        roller = players_dice(self.table.campaign).rolled.get(self.person.id)
        return dice_of(roller) if roller else {}

    def for_friend(self, name):
        """The same phone, on a friend's card."""
        friend = copy(self)
        friend.person = self.table.person(name)
        return friend

    def look(self):
        return words(self.client.get(self.url))

    def send(self, do, **data):
        return words(self.client.post(self.url, {"do": do, "ask": self.ask, **data}))

    def roll(self, **data):
        return self.send("roll", **data)

    def type(self, second_tap="", **totals):
        boxes = {name.replace("_", "."): total for name, total in totals.items()}
        return self.send("type", second_tap=second_tap, **boxes)
