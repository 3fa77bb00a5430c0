"""The odds of the next check, for one person and for a crew."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.state import CampaignState, CharacterState, spans
from rules import odds

STARTLING_COMA, STARTLING_SICKNESS = 0.1, 0.8


class Chances(NamedTuple):
    sick: str
    coma: str
    levels: list[tuple[int, str, str]]  # Level, symptom, chance.
    warning: str


class Outlook(NamedTuple):
    sick: str
    out_of_action: str


def personal(state: CampaignState, person: CharacterState) -> Chances:
    """Their Jump sickness odds, were they to check now."""
    found = jump_odds(state, person, state.clock)
    levels = [(n, state.rules.symptom(n), percent(found.levels[n])) for n in range(1, 7)]
    coma = f"1 in {round(1 / found.coma):,}"
    return Chances(percent(found.sick), coma, levels, jump_warning(found))


def jump_odds(state: CampaignState, person: CharacterState, moment: int) -> odds.JumpOdds:
    bout = spans.worst(state.spans_of(person), "jump", moment)
    return odds.jump_check(
        edition=state.rules.game,
        stat=person.stat,
        dice_count=person.dice_count,
        dm=person.dm_under(state.rules),
        current_level=bout.level if bout else 0,
        house=state.rules.house,
    )


def void_odds(state: CampaignState, person: CharacterState) -> float:
    if person.score is not None:
        return odds.void_check(person.score)
    return odds.untested_void_check(
        stat=person.stat,
        factor=person.void_factor(state.rules),
        sure_pass=person.starts_high(state.rules),
    )


def coma_warning(found: odds.JumpOdds) -> str:
    startling = found.coma >= STARTLING_COMA
    return f"a 100-hour coma on one check in {round(1 / found.coma)}" if startling else ""


def jump_warning(found: odds.JumpOdds) -> str:
    often = f"Jump sickness on {percent(found.sick)} of checks"
    return coma_warning(found) or (often if found.sick >= STARTLING_SICKNESS else "")


def warning(state: CampaignState, person: CharacterState) -> str:
    """What is startling about their odds, if anything."""
    rules = state.rules
    if rules.jump_sickness and (words := jump_warning(jump_odds(state, person, state.clock))):
        return words
    risk = void_odds(state, person) if rules.void_sickness else 0
    return f"Void sickness on {percent(risk)} of jumps" * (risk >= STARTLING_SICKNESS)


def crew(
    state: CampaignState, people: Sequence[CharacterState], phase: str, moment: int
) -> Outlook | None:
    tracks = state.rules.tracks(phase)
    if not people or not tracks:
        return None
    well, anyone_out = [1.0] * len(people), ""
    if "jump" in tracks:
        found = [jump_odds(state, person, moment) for person in people]
        well = [1 - each.sick for each in found]
        anyone_out = percent(1 - math.prod(1 - each.out_of_action for each in found))
    if "void" in tracks:
        well = [so * (1 - void_odds(state, who)) for so, who in zip(well, people, strict=True)]
    expected = len(people) - sum(well)
    return Outlook(f"{expected:.1f}" if expected < 1 else f"{expected:,.0f}", anyone_out)


def percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if chance >= 0.995 else f"{chance:.0%}"
