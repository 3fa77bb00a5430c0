"""The dashboard's account of the game session: what to read aloud, and what to keep quiet."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from campaigns.history.news import News
from campaigns.log.read_aloud import Scene, read_aloud
from campaigns.screens.dashboard.for_your_eyes import PrivateNews, for_your_eyes
from campaigns.screens.dashboard.last_time import LastTime, last_time, secrets_of_last_time
from campaigns.state import ShipState, sessions, visibility

if TYPE_CHECKING:
    from campaigns.models import Campaign


class LatestNews(NamedTuple):
    aloud: list[Scene]
    private: list[PrivateNews]
    last_time: LastTime | None = None
    started: str = ""  # The name of a session that has had no play yet.


def latest_news(campaign: Campaign, ship: ShipState) -> LatestNews:
    """Includes the “Last time” recap after a break, and in a session with no play yet."""
    referee = visibility.for_referee(campaign)
    players = visibility.after_reveal(campaign)
    state = referee.state
    session = sessions.current_session(state)

    def latest() -> LatestNews:
        news = News(state, state.sharing_news_with(ship), session)
        return LatestNews(read_aloud(players, news), for_your_eyes(referee, players, news))

    if not sessions.has_been_played(state, session):
        shown = state.cached(("news", ship.id), latest)._replace(started=session.name)
        recapped = sessions.previous_session(state)
    elif ship.last and sessions.is_after_a_break(campaign):
        shown = LatestNews([], [])
        recapped = session
    else:
        return state.cached(("news", ship.id), latest)
    if secrets := secrets_of_last_time(referee, recapped, ship):
        shown = shown._replace(private=[*shown.private, PrivateNews(recapped.name, secrets)])
    return shown._replace(last_time=last_time(players, recapped, ship))
