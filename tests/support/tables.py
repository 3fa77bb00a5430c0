"""A campaign to play in a test."""

import html
import re
from dataclasses import replace

from campaigns import history
from campaigns.actions import campaigns, crew, hold, jumps, modifiers, squadrons
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.actions.modifiers import NewModifier
from campaigns.demo.referee import ScriptedReferee
from campaigns.state import state_of, visibility
from rules.table import TableRules
from tests.support import seeds

PASSING = {"jump": {"check": 3}, "void": {"check": 1, "first": 1}}


def bout(severity, hours, check=8):
    """Dice that just fail against a stat of 7."""
    return {"check": check, "severity": severity, "duration": hours + 2, "unit": 5}


def words(response):
    """A page's text, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Table(ScriptedReferee):
    @classmethod
    def start(cls, owner, game="mongoose", seed=seeds.FIRST + 1, **rules):
        chosen = replace(TableRules.usual(game), **rules)
        return cls(campaigns.create(owner, "The Long Haul", "Far Horizon", chosen), seed)

    def with_crew(self, kind="pc", **stats):
        self.add(*(Newcomer(name, stat, kind) for name, stat in stats.items()))
        return self

    def add(self, *newcomers, ship=0):
        self.do(crew.add, self.ship(ship), newcomers)

    @property
    def state(self):
        self.campaign.refresh_from_db()
        return state_of(self.campaign)

    @property
    def url(self):
        return f"/c/{self.campaign.pk}/"

    @property
    def link(self):
        return f"/p/{self.campaign.code}/"

    def sheet(self, void=None, **on_jump):
        """These people's dice, and a pass for everyone else."""
        given = {"jump": on_jump, "void": void or {}}
        typed = {
            (person.id, track): given[track].get(person.name, PASSING[track])
            for person in self.state.people.values()
            for track in PASSING
        }
        return TableInput(typed)

    def modify(self, track="jump", lasts="check", *, label="", public=False, **easier):
        """By these people's names, or for `everyone` aboard the first ship."""
        owners = {name: self.ship() if name == "everyone" else self.person(name) for name in easier}
        adding = [
            NewModifier(owners[name], track, amount, lasts, label, public)
            for name, amount in easier.items()
            if amount
        ]
        self.do(modifiers.change, adding)

    def hold(self):
        self.do(hold.hold)

    def reveal(self):
        self.do(hold.reveal)

    def join(self, *numbers):
        """These ships become a squadron, led by the first."""
        leader, *others = map(self.ship, numbers)
        self.do(squadrons.join, leader, others)

    def enter(self, ship=0, hours=None, **dice):
        course = jumps.Course(seconds=hours and hours * 3600)
        self.do(jumps.execute, self.ship(ship), course, self.sheet(**dice))

    def adjust(self, **dice):
        self.do(jumps.adjust, self.ship(), self.sheet(**dice))

    def leave(self, ship=0, **dice):
        self.do(jumps.exit_jump, self.ship(ship), self.sheet(**dice))

    def sickness(self, name, track="jump"):
        """Their level and the seconds left, or None."""
        span = self.state.bout(self.person(name), track)
        return span and (span.level, span.end - self.state.clock)

    def note(self):
        """A free note in the log. It is made without an action, so that the version stays."""
        defaults = {
            "after": self.campaign.events.earliest("id").pk,
            "session": self.campaign.sessions.earliest("id"),
        }
        return self.campaign.notes.get_or_create(text="A private note", defaults=defaults)[0]

    def forget_what_is_cached(self):
        self.do(lambda context: setattr(context.campaign, "part_stamps", {}))

    def entries(self, look=visibility.for_referee, **options):
        whole = history.Selection.of(look(self.campaign).state)
        return history.entries(look(self.campaign), whole, **options)

    def post(self, client, route, **data):
        self.campaign.refresh_from_db()
        response = client.post(self.url + route, {"version": self.campaign.version, **data})
        self.campaign.refresh_from_db()
        return response
