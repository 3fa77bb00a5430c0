"""Choosing from lines.toml. Choices depend only on public facts, so every screen agrees."""

import hashlib
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from campaigns.choices import Kind, Track
from campaigns.state import BoutSpan, CampaignState, CharacterState
from campaigns.state.condition import BRIEF

LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_NEEDED_ABOARD = re.compile("passenger|medic|steward|pilot")


class LineChooser:
    """The lines for one jump. None of them was used in the jump before."""

    def __init__(self, ship_name: str, jump_number: int) -> None:
        self.ship_name = ship_name
        self.jump_number = jump_number
        self._used: set[str] = set()

    def choose(self, lines: Sequence[str]) -> str:
        """Pick a line. Successive jumps use different slices, each reshuffled once used up."""
        shares = 3 if len(lines) >= 9 else 2
        share = lines[self.jump_number % shares :: shares]
        shuffles, turn = divmod(self.jump_number // shares, len(share))
        order = sorted(share, key=lambda line: _hashed(f"{self.ship_name} {shuffles} {line}"))
        line = min(order[turn:] + order[:turn], key=lambda each: each in self._used)
        self._used.add(line)
        return line


def _hashed(words: str) -> bytes:
    return hashlib.sha256(words.encode()).digest()


def sickness(track: str, level: int) -> str:
    return "void" if track == Track.VOID else str(level)


def plot(state: CampaignState, person: CharacterState, bout: BoutSpan) -> str:
    """A plot hook for the referee. Only the party and plot characters get one, if not brief."""
    of_role = LINES["plot"].get(person.plot or person.kind)
    if of_role is None or bout.end - bout.start < BRIEF:
        return ""
    ship = state.ships.get(person.ship_id or 0)
    aboard = state.aboard(ship) if ship else []
    others = " ".join(
        Kind.PASSENGER if each.kind == Kind.PASSENGER else each.station.casefold()
        for each in aboard
        if each.id != person.id
    )
    lines = [
        line
        for line in of_role[sickness(bout.track, bout.level)]
        if all(needed in others for needed in _NEEDED_ABOARD.findall(line))
    ]
    leg = ship.last if ship else None
    # Add 2 after the entry, so that the line differs from the entry's and the next jump's.
    turn = leg.number + 2 * (bout.start > leg.start) if leg else 0
    return str(lines[turn % len(lines)])
