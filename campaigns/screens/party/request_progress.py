"""What the players are told of an open request: who has rolled, or why it is off."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.crypto import salted_hmac

from campaigns.choices import Track
from campaigns.screens.board.row import BoardRow, ShownRoll
from campaigns.state.roll_requests import PlayersDice, players_dice
from campaigns.state.rollers import Roller
from campaigns.state.visibility import VisibleCharacter
from campaigns.wording import roll_text

if TYPE_CHECKING:
    from campaigns.models import Campaign

CANCELLED = "The referee cancelled that roll."
WAITING = ShownRoll((), "waiting…", failed=False)
TOO_LATE = ShownRoll((), "did not roll", failed=False)


class Progress(NamedTuple):
    notice: str
    rolls: dict[str, ShownRoll]  # By the character's uid.
    cards_key: str  # Changes whenever a phone may have new roll cards to fetch.

    def beside(self, row: BoardRow) -> BoardRow:
        return row._replace(progress=self.rolls.get(row.condition.who.uid))

    @property
    def awaited(self) -> list[str]:
        """The uids of those who have yet to roll."""
        return [uid for uid, roll in self.rolls.items() if roll == WAITING]

    @property
    def have_all_rolled(self) -> bool:
        return not any(roll in (WAITING, TOO_LATE) for roll in self.rolls.values())


def progress(campaign: Campaign) -> Progress:
    dice = players_dice(campaign)
    if dice.request_on_phones is None:
        return Progress(CANCELLED if dice.was_just_cancelled else "", {}, "")
    rolls = {}
    inputs = []
    for roller, who in party(dice):
        rolls[who.uid] = _shown(roller, is_held=campaign.held)
        inputs.append((dice.ask_id(roller), _card_inputs(dice.on_the_card(roller))))
    # Signed, so that nobody can work out another player's true numbers from it.
    key = salted_hmac("cards", repr((dice.players.state.clock, inputs)), algorithm="sha256")
    return Progress("", rolls, key.hexdigest()[:12])


def party(dice: PlayersDice) -> list[tuple[Roller, VisibleCharacter]]:
    by_id = {roller.person.id: roller for roller in dice.asked}
    seen = dice.players.characters(roller.person for roller in dice.asked)
    return [(by_id[person.id], who) for person, who in seen]


def _card_inputs(roller: Roller) -> list[object]:
    """Everything that their roll card depends on, except the dice that their phone sends."""
    person = roller.person
    bout = roller.state.bout(person)
    return [
        *(roller.state.rules, person.check_numbers, person.dm, bout and bout.level),
        *(bool(roller.roll), roller.is_too_late, *map(roller.easier, Track.values)),
    ]


def _shown(roller: Roller, *, is_held: bool) -> ShownRoll:
    if roller.roll is None:
        return TOO_LATE if roller.is_too_late else WAITING
    verdicts = {track: roller.verdict(track) for track in roller.tracks}
    if is_held or not verdicts or None in verdicts.values():
        return ShownRoll((), "has rolled", failed=False)
    first, *others = verdicts
    failed = [track for track, verdict in verdicts.items() if verdict and verdict.failed]
    roll = roller.dice(first)["check"]
    words = "failed" if first in failed else "passed"
    faces = roll_text.faces_shown(first, roll)
    if not faces:
        words = f"{roll.total}, {words}"
    if not roll.faces:
        words = f"typed {words}"
    if others and Track.VOID in failed:
        words += "; Void-sick"
    return ShownRoll(faces, words, bool(failed))
