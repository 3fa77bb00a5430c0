"""The odds of the next check, for one person and for a crew."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.state import CampaignState, CharacterState, spans
from rules import jump, odds
from rules.table import TableRules

# Odds from which the referee is warned.
STARTLING_COMA = 0.1
STARTLING_SICKNESS = 0.8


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
    levels = [(n, state.rules.symptom(n), percent(found.levels[n])) for n in jump.LEVELS]
    coma = f"1 in {round(1 / found.coma):,}"
    return Chances(percent(found.sick), coma, levels, jump_warning(found))


def jump_odds(state: CampaignState, person: CharacterState, moment: int) -> odds.JumpOdds:
    bout = spans.worst(state.spans_of(person), "jump", moment)
    current_level = 0
    if bout:
        current_level = bout.level
    return odds.jump_check(
        edition=state.rules.game,
        stat=person.stat,
        dice_count=person.dice_count,
        dm=person.dm_under(state.rules),
        current_level=current_level,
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
    if found.coma < STARTLING_COMA:
        return ""
    return f"a 100-hour coma on one check in {round(1 / found.coma)}"


def jump_warning(found: odds.JumpOdds) -> str:
    if found.coma >= STARTLING_COMA:
        return coma_warning(found)
    if found.sick >= STARTLING_SICKNESS:
        return f"Jump sickness on {percent(found.sick)} of checks"
    return ""


def warning(state: CampaignState, person: CharacterState) -> str:
    """What is startling about their odds, if anything."""
    if state.rules.jump_sickness:
        words = jump_warning(jump_odds(state, person, state.clock))
        if words:
            return words
    if state.rules.void_sickness:
        risk = void_odds(state, person)
        if risk >= STARTLING_SICKNESS:
            return f"Void sickness on {percent(risk)} of jumps"
    return ""


def crew(
    state: CampaignState, people: Sequence[CharacterState], phase: str, moment: int
) -> Outlook | None:
    """How many are expected to fall sick, and the chance that anyone is out of action."""
    tracks = state.rules.tracks(phase)
    if not people or not tracks:
        return None
    stays_well = [1.0 for _ in people]
    anyone_out = ""
    if "jump" in tracks:
        crew_odds = [jump_odds(state, person, moment) for person in people]
        stays_well = [1 - each.sick for each in crew_odds]
        anyone_out = percent(_chance_anyone_is_out(state.rules, crew_odds))
    if "void" in tracks:
        for index, person in enumerate(people):
            stays_well[index] *= 1 - void_odds(state, person)
    expected = len(people) - sum(stays_well)
    if expected < 1:
        return Outlook(f"{expected:.1f}", anyone_out)
    return Outlook(f"{expected:,.0f}", anyone_out)


def _chance_anyone_is_out(rules: TableRules, crew_odds: list[odds.JumpOdds]) -> float:
    out_levels = [level for level in jump.LEVELS if rules.fitness_at(level) == jump.OUT]
    nobody_out = 1.0
    for each in crew_odds:
        out = 0.0
        for level in out_levels:
            out += each.levels[level]
        nobody_out *= 1 - out
    return 1 - nobody_out


def percent(chance: float) -> str:
    if 0 < chance < 0.005:
        return "under 1%"
    if chance >= 0.995:
        return "over 99%"
    return f"{chance:.0%}"
