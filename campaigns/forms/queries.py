"""What the address bar asks for: a search, a page, a part of the log."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404, QueryDict

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.forms import fields
from campaigns.forms.base import Form
from campaigns.history import Selection
from campaigns.log.formatter import LogFormatter
from campaigns.screens.board.paging import Search
from campaigns.state.visibility import Group, Visibility
from campaigns.text_input import one_line, whole_number

HIGHEST_JUMP = 2**31 - 1  # The most that the database's column holds.
LONGEST_MENU = 200  # With more people than this, it lists only the party and the cast.


def number(query: QueryDict, name: str) -> int:
    """Only our links set these parameters, so a bad value just means the default."""
    value = whole_number(query.get(name, ""))
    if value is None or value < 0:
        return 0
    return value


def search(query: QueryDict) -> Search:
    words = one_line(query.get("q", "")[: limits.NAME])
    return Search(words, number(query, "page") or 1)


def _menu(label: str) -> forms.ChoiceField:
    errors = {"invalid_choice": "That is not in this copy of the log."}
    return forms.ChoiceField(label=label, required=False, error_messages=errors)


class LogFilter(Form):
    session = _menu("Game session")
    ship = _menu("Ship")
    who = _menu("Character")
    first = fields.Number("From jump", 1, 2 * limits.JUMP_NUMBER)
    last = fields.Number("To jump", 1, 2 * limits.JUMP_NUMBER)
    rolls = forms.BooleanField(label="Every roll", required=False)

    def __init__(self, query: QueryDict, viewer: Viewer, visibility: Visibility) -> None:
        super().__init__(query)
        self.viewer = viewer
        self.visibility = visibility
        state = visibility.state
        self.sessions = {}
        if viewer.is_referee:
            self.sessions = {str(each.pk): each for each in reversed(state.setup.sessions)}
        self.ships = {ship.uid: ship for ship in state.ships.values()}
        people = list(state.people.current.values())
        # A former passenger is not on the menu. Their own page links to their log.
        chosen = state.people.with_uid(query.get("who", ""))
        if chosen and chosen.is_former_passenger:
            people.append(chosen)
        self.people = {
            visible.uid: (person, visible) for person, visible in visibility.characters(people)
        }
        if not viewer.is_referee and query.get("who") and query["who"] not in self.people:
            raise Http404  # So that a phone leaves the log of someone who has just been hidden.
        self.options = {
            "session": {key: session.name for key, session in self.sessions.items()},
            "ship": {uid: ship.name for uid, ship in self.ships.items()},
            "who": {uid: visible.name for uid, (_, visible) in self.people.items()},
        }
        for name, options in self.options.items():
            self.set_choices(name, list(options.items()))

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("first")
        last = self.cleaned_data.get("last")
        if first and last and first > last:
            raise forms.ValidationError(f"Jump {first} comes after jump {last}. Swap them.")
        return self.cleaned_data

    def menus(self) -> list[tuple[str, str, list[tuple[str, str]], str]]:
        """Each choice worth offering: its name, label, options and present value."""
        offered = self.options | {"who": self._people_offered()}
        return [
            (name, str(self[name].label), list(options.items()), self.data.get(name, ""))
            for name, options in offered.items()
            if len(self.options[name]) > 1
        ]

    def _people_offered(self) -> dict[str, str]:
        if len(self.people) <= LONGEST_MENU:
            return self.options["who"]
        return {
            uid: visible.name
            for uid, (_, visible) in self.people.items()
            if visible.group in (Group.PARTY, Group.CAST) or uid == self.data.get("who")
        }

    def session_in_view(self) -> tuple[str, str] | None:
        """The id and name of the session chosen, or else of the latest."""
        sessions = self.options["session"]
        chosen = self.data.get("session", "")
        if chosen in sessions:
            return chosen, sessions[chosen]
        return next(iter(sessions.items()), None)

    def as_query(self) -> QueryDict:
        """What was chosen, for links to the same part of the log in another form."""
        chosen = QueryDict(mutable=True)
        for name in self.fields:
            if self.data.get(name):
                chosen[name] = self.data[name]
        return chosen

    def players_query(self) -> QueryDict:
        """The same choice in the players' copy, without a character or a ship that it lacks."""
        chosen = self.as_query()
        chosen["copy"] = "players"
        if "who" in chosen or "ship" in chosen:
            theirs = LogFilter(chosen.copy(), self.viewer, self.viewer.visibility(for_players=True))
            for name in ("who", "ship"):
                if name in theirs.errors:
                    del chosen[name]
        return chosen

    def unknown_to_players(self) -> list[str]:
        """The chosen character or ship, if the players' copy lacks them."""
        lacking = self.as_query().keys() - self.players_query().keys()
        return [self.options[name].get(self.data[name], "") for name in sorted(lacking)]

    def formatter(self) -> LogFormatter:
        data = self.cleaned_data
        return LogFormatter(self.visibility, every_roll=data["rolls"], one_person=bool(data["who"]))

    @cached_property
    def selection(self) -> Selection:
        data = self.cleaned_data
        selection = Selection.of(self.visibility.state)
        if data["ship"]:
            selection = replace(selection, ship_id=self.ships[data["ship"]].id)
        if data["who"]:
            person, _ = self.people[data["who"]]
            selection = replace(selection, person_id=person.id)
        if data["first"] or data["last"]:
            selection = selection.of_jumps(data["first"] or 1, data["last"] or HIGHEST_JUMP)
        if not any(data[name] for name in ("ship", "who", "first", "last", "rolls")):
            selection = replace(selection, folds_skips=True)
        if data["session"]:
            selection = selection.of_session(self.visibility.state, self.sessions[data["session"]])
        return selection

    def description(self) -> str:
        data = self.cleaned_data
        named = list(self.options)
        if self.visibility.for_players:
            named.remove("session")  # A session's name may give the plot away.
        parts = [self.options[name][data[name]] for name in named if data[name]]
        if data["first"] or data["last"]:
            first = data["first"] or "from the first"
            last = data["last"] or "the last"
            parts.append(f"jumps {first} to {last}")
        return ", ".join(parts)
