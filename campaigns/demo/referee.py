"""A stand-in for the referee, for the examples, the tests and the benchmark."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from campaigns.actions.crew_input import TableInput
from campaigns.actions.perform import perform
from campaigns.actions.recorded_check import RecordedCheck
from campaigns.choices import Track
from campaigns.models import Campaign
from campaigns.state import CharacterState, ShipState, state_of
from rules.dice import Roll


class ScriptedReferee:
    """Plays one campaign by calling actions, and finds its people and ships by name."""

    def __init__(self, campaign: Campaign, seed: int) -> None:
        self.campaign = campaign
        self.rng = random.Random(seed)

    def do(self, action: Callable[..., object], *arguments: Any, **options: Any) -> None:
        perform(self.campaign, lambda context: action(context, *arguments, **options), rng=self.rng)

    def ship(self, number: int = 0) -> ShipState:
        return list(state_of(self.campaign).ships.values())[number]

    def person(self, name: str) -> CharacterState:
        return next(each for each in state_of(self.campaign).people.values() if each.name == name)

    def dice(self, track: str = Track.JUMP, **by_name: Mapping[str, int | Roll]) -> TableInput:
        typed = {}
        for name, totals in by_name.items():
            person = self.person(name.replace("_", " "))
            typed[person.id, track] = totals
        return TableInput(typed)

    def recorded(self, name: str) -> RecordedCheck:
        checks = self.campaign.events.filter(id__lte=self.campaign.head)
        event = checks.crew_checks().latest("id")
        return RecordedCheck(state_of(self.campaign), event, self.person(name))
