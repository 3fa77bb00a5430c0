"""Adding up what makes a check easier or harder."""

from collections.abc import Iterable

from campaigns import limits
from campaigns.choices import Track
from campaigns.models import Modifier
from campaigns.state.characters import CharacterState
from rules.table import TableRules

MOST_EACH: dict[str, int] = {Track.JUMP: limits.DM, Track.VOID: limits.VOID_MODIFIER}
MOST_IN_ALL = {track: 2 * most for track, most in MOST_EACH.items()}


def of_person(modifiers: Iterable[Modifier], person: CharacterState) -> list[Modifier]:
    """The modifiers on this person and on their ship."""
    return [
        each
        for each in modifiers
        if each.character_id == person.id or (each.ship_id and each.ship_id == person.ship_id)
    ]


def applies(modifier: Modifier, phase: str) -> bool:
    return modifier.lasts != Modifier.Lasts.EXIT or phase == "exit"


def easier(rules: TableRules, modifiers: Iterable[Modifier], track: str, phase: str) -> int:
    total = rules.ease(track)
    total += sum(each.easier for each in modifiers if each.track == track and applies(each, phase))
    return min(max(total, -MOST_IN_ALL[track]), MOST_IN_ALL[track])
