"""“Last time”: the recap with which the dashboard opens after a break, or in a new session."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from campaigns import history
from campaigns.history.entry import NOTE
from campaigns.log.recap import Recap
from campaigns.log.stopped import in_words, where_we_stopped
from campaigns.state import ShipState
from campaigns.state.visibility import Visibility

if TYPE_CHECKING:
    from campaigns.models import GameSession

MOST_JUMPS = 10  # Of a session, which otherwise might be the whole campaign.
MOST_NOTES = 5


class LastTime(NamedTuple):
    summary: str
    notes: list[str]
    date: str
    place: str
    unwell: list[str]


def last_time(players: Visibility, session: GameSession, ship: ShipState) -> LastTime | None:
    """The recap to read aloud. None for a hidden ship."""
    if ship.id not in players.state.ships:
        return None
    ships = players.state.sharing_news_with(ship)
    in_view = {"", *(each.uid for each in ships)}
    selection = _selection(players, session, ships)
    leaders, _ = replace(selection, ship_id=ships[0].id).page(0, MOST_JUMPS)
    latest = selection.within(leaders.first, leaders.last)
    recap = Recap(players.state.rules)
    notes = []
    for section in history.sections(players, latest):
        entries = [entry for entry in section.entries if entry.ship_uid in in_view]
        recap.add(section._replace(entries=entries))
        notes += [entry.note for entry in entries if entry.kind == NOTE]

    stopped = where_we_stopped(players, selection, ships)
    unwell = []
    for group in stopped.groups:
        ill = [each for each in group.named if each.symptoms]
        unwell += [f"{each.who.name}: {in_words(each)}." for each in ill]
        whose = f"{group.name}: " if len(ships) > 1 else ""
        unwell += [whose + count for count in group.counts]
    place = stopped.groups[0].place if stopped.groups else ""
    return LastTime(recap.summary, notes[-MOST_NOTES:], stopped.date, place, unwell)


def secrets_of_last_time(referee: Visibility, session: GameSession, ship: ShipState) -> list[str]:
    private = [
        f"Private note: {note.text}"
        for note in referee.state.setup.notes
        if note.session_id == session.pk and not note.public
    ]
    ships = referee.state.sharing_news_with(ship)
    stopped = where_we_stopped(referee, _selection(referee, session, ships), ships)
    unwell = [
        f"{each.who.name}: {in_words(each)}."
        for group in stopped.groups
        for each in group.named
        if each.symptoms and (each.secrets or ship.hidden)
    ]
    return private[-MOST_NOTES:] + unwell


def _selection(
    visibility: Visibility, session: GameSession, ships: list[ShipState]
) -> history.Selection:
    selection = history.Selection.of(visibility.state)
    if len(ships) == 1:
        selection = replace(selection, ship_id=ships[0].id)
    return selection.of_session(visibility.state, session)
