"""Which game session is under way, and which was the one before."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign, GameSession
from campaigns.state.campaign import CampaignState

# After this long without play, the referee is reminded of the last session.
BREAK = timedelta(days=2)


def current_session(state: CampaignState) -> GameSession:
    """The session to which new play and notes belong."""
    return state.setup.sessions[-1]


def has_been_played(state: CampaignState, session: GameSession) -> bool:
    return session.after < state.head


def is_after_a_break(campaign: Campaign) -> bool:
    return campaign.played_at is not None and timezone.now() - campaign.played_at >= BREAK


def previous_session(state: CampaignState) -> GameSession:
    """The latest earlier session with play or notes. Call it only while the current is unplayed."""
    with_notes = {note.session_id for note in state.setup.notes}
    earlier = reversed(state.setup.sessions[:-1])
    return next(each for each in earlier if has_been_played(state, each) or each.pk in with_notes)


def last_event_of(state: CampaignState, session: GameSession) -> int:
    later = (each.after for each in state.setup.sessions if each.pk > session.pk)
    return next(later, state.head)
