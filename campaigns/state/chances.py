"""The odds of the next check, for one person and for a crew."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.state import CampaignState, CharacterState, spans
from campaigns.state.condition import Symptom, symptom
from campaigns.state.visibility import Visibility, VisibleCharacter
from rules import jump, odds

# Odds from which the referee is warned.
STARTLING_COMA = 0.1
STARTLING_SICKNESS = 0.8


class Chances(NamedTuple):
    sick: str
    coma: str
    levels: list[tuple[Symptom, str]]
    warning: str


def personal(visibility: Visibility, person: CharacterState, visible: VisibleCharacter) -> Chances:
    """Their Jump sickness odds, were they to check now."""
    state = visibility.state
    next_odds = next_jump_odds(visibility, person)
    levels = [
        (symptom(state.rules, person, visible, Track.JUMP, level), percent(next_odds.levels[level]))
        for level in jump.LEVELS
    ]
    coma = f"1 in {round(1 / next_odds.coma):,}"
    return Chances(percent(next_odds.sick), coma, levels, jump_warning(next_odds))


def next_jump_odds(visibility: Visibility, person: CharacterState) -> odds.JumpOdds:
    state = visibility.state
    return jump_odds(state, person, state.clock, visibility.easier(person, Track.JUMP))


def jump_odds(
    state: CampaignState, person: CharacterState, moment: int, easier: int = 0
) -> odds.JumpOdds:
    bout = spans.worst(state.spans_of(person), "jump", moment)
    current_level = 0
    if bout:
        current_level = bout.level
    return odds.jump_check(
        edition=state.rules.game,
        stat=person.stat,
        dice_count=person.dice_count,
        dm=person.dm_under(state.rules) - easier,
        current_level=current_level,
        house=state.rules.house,
    )


def coma_warning(check_odds: odds.JumpOdds) -> str:
    if check_odds.coma < STARTLING_COMA:
        return ""
    return f"a 100-hour coma on one check in {round(1 / check_odds.coma)}"


def jump_warning(check_odds: odds.JumpOdds) -> str:
    if check_odds.coma >= STARTLING_COMA:
        return coma_warning(check_odds)
    if check_odds.sick >= STARTLING_SICKNESS:
        return f"Jump sickness on {percent(check_odds.sick)} of checks"
    return ""


def percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "under 1%"
    if chance >= 0.995:
        return "over 99%"
    return f"{chance:.0%}"
