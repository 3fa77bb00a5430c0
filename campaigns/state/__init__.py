"""What is true as of an event. Actions and reports both start here."""

from campaigns.state.moment import State, state_of
from campaigns.state.people import Person
from campaigns.state.ships import Leg, Vessel
from campaigns.state.spans import Span

__all__ = ["Leg", "Person", "Span", "State", "Vessel", "state_of"]
