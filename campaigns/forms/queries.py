"""What the address bar asks for: a search, a page, a part of the log."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.forms import fields
from campaigns.reports.log import Selection
from campaigns.reports.paging import Search
from campaigns.reports.visibility import Visibility


def number(query: QueryDict, name: str) -> int:
    """Links make these, not people, so anything odd simply means the default."""
    with suppress(ValueError):
        return fields.whole_number(query.get(name, ""))
    return 0


def search(query: QueryDict) -> Search:
    words = "".join(filter(str.isprintable, query.get("q", "")[: limits.NAME])).strip()
    return Search(words, number(query, "page") or 1)


class LogFilter(forms.Form):
    def __init__(self, query: QueryDict, viewer: Viewer, visibility: Visibility) -> None:
        super().__init__(query)
        self.viewer, self.for_players, state = viewer, visibility.for_players, visibility.state
        self.sessions = {}
        if viewer.is_referee:
            self.sessions = {
                str(each.pk): each for each in viewer.campaign.sessions.order_by("-id")
            }
        self.ships = {ship.uid: ship for ship in state.ships.values()}
        self.people = {
            visible.uid: (person, visible)
            for person, visible in visibility.characters(state.people.values())
        }
        self.options = {
            "session": {key: session.name for key, session in self.sessions.items()},
            "ship": {uid: ship.name for uid, ship in self.ships.items()},
            "who": {uid: visible.name for uid, (_, visible) in self.people.items()},
        }
        for name, options in self.options.items():
            self.fields[name] = forms.ChoiceField(
                choices=list(options.items()),
                required=False,
                error_messages={"invalid_choice": "That is not in this copy of the log."},
            )
        self.fields["first"] = fields.Number("From jump", 1, 2 * limits.JUMP_NUMBER)
        self.fields["last"] = fields.Number("To jump", 1, 2 * limits.JUMP_NUMBER)

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and first > last:
            raise forms.ValidationError(f"Jump {first} comes after jump {last}. Swap them.")
        return self.cleaned_data

    def menus(self) -> list[tuple[str, str, list[tuple[str, str]], str]]:
        """Each choice worth offering: its name, label, options and present value."""
        labels = {"session": "Game session", "ship": "Ship", "who": "Character"}
        return [
            (name, labels[name], list(options.items()), self.data.get(name, ""))
            for name, options in self.options.items()
            if len(options) > 1
        ]

    def session_in_view(self) -> tuple[str, str] | None:
        """The id and name of the session chosen, or else of the latest."""
        sessions, chosen = self.options["session"], self.data.get("session", "")
        return (
            (chosen, sessions[chosen]) if chosen in sessions else next(iter(sessions.items()), None)
        )

    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)

    def selection(self, head: int) -> Selection:
        data, selection = self.cleaned_data, Selection(self.viewer.campaign.pk, head)
        if data["ship"]:
            selection = replace(selection, ship_id=self.ships[data["ship"]].id)
        if data["who"]:
            selection = replace(selection, person_id=self.people[data["who"]][0].id)
        if data["first"] or data["last"]:
            selection = selection.of_jumps(data["first"] or 1, data["last"] or 2**31 - 1)
        return (
            selection.of_session(self.sessions[data["session"]]) if data["session"] else selection
        )

    def description(self) -> str:
        data = self.cleaned_data
        named = ("ship", "who") if self.for_players else self.options  # A session's name may spoil.
        parts = [self.options[name][data[name]] for name in named if data[name]]
        if data["first"] or data["last"]:
            parts.append(
                f"jumps {data['first'] or 'from the first'} to {data['last'] or 'the last'}"
            )
        return ", ".join(parts)
