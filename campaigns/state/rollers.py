"""One character's part in a request to roll: what they must throw, and what their dice come to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.choices import Step, Track
from campaigns.models import Modifier, PlayerRoll
from campaigns.state import judging, modifiers, rolls
from campaigns.state.campaign import CampaignState
from campaigns.state.characters import CharacterState
from campaigns.state.judging import CHECK_DICE, LENGTH_DICE, Verdict
from rules.dice import Roll, Throw

TOO_LATE = "It is too late to roll for this check. Wait for the referee."


class Roller(NamedTuple):
    """A character who has been asked to roll, or has rolled."""

    state: CampaignState  # The state that their dice are judged by.
    person: CharacterState
    modifiers: Sequence[Modifier]
    step: str
    roll: PlayerRoll | None = None
    is_too_late: bool = False  # A held or undone event has ended the request.

    @property
    def tracks(self) -> tuple[str, ...]:
        return self.state.rules.tracks(self.step)

    @property
    def waits_for_exit(self) -> bool:
        """Whether their result depends on the exit time, which is a secret."""
        return self.step == Step.EXIT and self.state.bout(self.person) is not None

    def is_open_to(self, phone: str, playing: CharacterState | None) -> bool:
        """Only the phone that began may roll on, or its player's if that phone was forgotten."""
        if self.roll is None or self.roll.phone == phone:
            return True
        player_id = self.roll.player_id or self.person.id
        return not self.roll.phone and playing is not None and playing.id == player_id

    def dice(self, track: str) -> dict[str, Roll]:
        return rolls.used(self._stored(track))

    def throws(self, track: str) -> Mapping[str, Throw]:
        return judging.throws(self.state.rules, self.person, track)

    def easier(self, track: str) -> int:
        return modifiers.easier(self.state.rules, self.modifiers, track, self.step)

    def problem(self, step: str) -> str:
        """Why their dice cannot go into a check, if they cannot."""
        name = self.person.name
        if self.roll and self.step != step:
            return f"{name} has rolled for {Step(self.step).label}."
        for track in filter(self._stored, Track.values):
            if track not in self.tracks or not rolls.fit(self._stored(track), self.throws(track)):
                return f"The check has changed, and the dice that {name} rolled no longer fit it."
        return ""

    def verdict(self, track: str) -> Verdict | None:
        """The result of their dice so far, or None if these cannot be judged yet."""
        if self.problem(self.step):
            return None
        state = self.state
        verdict = judging.judge(
            state.rules,
            self.person,
            track,
            self.dice(track),
            self.easier(track),
            bout=state.bout(self.person),
            moment=state.clock,
        )
        if verdict and track == Track.JUMP and self.waits_for_exit:
            return verdict._replace(level=None, seconds=None)
        return verdict

    def wanted(self, *, timed: bool) -> list[tuple[str, str]]:
        """The track and purpose of each roll for the next tap. With `timed` off, no lengths."""
        missing = []
        for track in self.tracks:
            verdict = self.verdict(track)
            needs = CHECK_DICE if verdict is None else verdict.needs
            for purpose in needs:
                is_missing = purpose in self.throws(track) and purpose not in self.dice(track)
                if is_missing and (timed or purpose not in LENGTH_DICE):
                    missing.append((track, purpose))
        return missing

    def _stored(self, track: str) -> str:
        return self.roll.dice(track) if self.roll else ""
