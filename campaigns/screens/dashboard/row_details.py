"""What a row of the referee's board opens to: its dice, its story prompt and its odds."""

from campaigns.choices import Track
from campaigns.history.latest_checks import OwnChecks
from campaigns.state import CampaignState, CharacterState, chances
from campaigns.state.condition import Condition
from campaigns.state.visibility import Visibility
from campaigns.wording import lines
from campaigns.wording.arithmetic import ArithmeticLine, arithmetic


def check_that_did_it(state: CampaignState, person: CharacterState, own: OwnChecks) -> int | None:
    """The event that made them ill, or else their latest check."""
    origins = {span.origin for span in state.running(person)}
    made = [event.pk for event in own.events]
    return max(origins.intersection(made) or made, default=None)


def arithmetic_of_checks(visibility: Visibility, own: OwnChecks) -> list[list[ArithmeticLine]]:
    events = {event.pk: event for event in own.events}
    checks = [(each.check, each.friend) for each in own.outcomes if each.check]
    return [
        arithmetic(visibility.state.rules, check, events[check.occasion], friend)
        for check, friend in sorted(checks, key=lambda each: (each[0].occasion, each[0].track))
    ]


def story_prompt(state: CampaignState, person: CharacterState) -> str:
    for track in Track.values:
        if bout := state.bout(person, track):
            return lines.plot(state, person, bout)
    return ""


def facts(visibility: Visibility, person: CharacterState, now: Condition) -> list[str]:
    """When each symptom ends, their numbers, and their odds at the next check."""
    phrases = [f"{symptom.name} until {symptom.ends}" for symptom in now.symptoms]
    phrases.append(now.stat)
    if now.dm:
        phrases.append(f"personal DM {now.dm}")
    if visibility.state.rules.jump_sickness and not person.exempt:
        odds = chances.next_jump_odds(visibility, person)
        phrases.append(f"fails {chances.percent(odds.sick)} of checks")
    if now.score:
        phrases.append(f"Void score {now.score}")
    return phrases
