"""What a row of the referee's board opens to: its dice, its story prompt and its odds."""

from typing import NamedTuple

from campaigns.models import CharacterRevision, Check, Event, Track
from campaigns.state import CampaignState, CharacterState, CheckRecord, chances, check_records
from campaigns.state.checks import in_force
from campaigns.state.condition import Condition
from campaigns.state.joined import in_one_action
from campaigns.state.visibility import Visibility
from campaigns.wording import lines
from campaigns.wording.working import Step, working


class OwnChecks(NamedTuple):
    """The checks that someone made in their latest jump."""

    events: list[Event]
    checks: list[CheckRecord]  # Without the earlier Jump sickness checks that they passed.


def own_checks(state: CampaignState, person: CharacterState) -> OwnChecks:
    recent = [occasion for track in Track.values for occasion in _occasions(state, person, track)]
    if not recent:
        return OwnChecks([], [])
    last = Event.objects.get(pk=max(recent))
    of_jump = Event.objects.of_jump(last.ship_id, last.jump_number)
    events = list(of_jump.crew_checks().as_of(last.pk))
    rows = check_records(Check.objects.made_since(person.id, events[0].pk, state.head))
    checks = in_force(row for row in rows if row.occasion in {event.pk for event in events})
    latest = {last.pk}
    if len(events) > 1 and in_one_action(events[-2], last):
        latest.add(events[-2].pk)
    made = {last.pk, *(check.occasion for check in checks)}
    notable = [
        check
        for check in checks
        if check.occasion in latest or check.track == Track.VOID or check.level
    ]
    return OwnChecks([event for event in events if event.pk in made], notable)


def _occasions(state: CampaignState, person: CharacterState, track: str) -> list[int]:
    """A correction is a later row for an earlier check, so the latest is among the last few."""
    checks = Check.objects.filter(character=person.id, track=track).as_of(state.head)
    return list(checks.reverse().values_list("occasion", flat=True)[:8])


def check_that_did_it(state: CampaignState, person: CharacterState, own: OwnChecks) -> Event | None:
    """The one that made them ill, or else their latest."""
    origins = {span.origin for track in Track.values if (span := state.bout(person, track))}
    culprits = [event for event in own.events if event.pk in origins]
    return next(reversed(culprits or own.events), None)


def missed_check(state: CampaignState, person: CharacterState, own: OwnChecks) -> Event | None:
    """Their ship's last check, if it was made without them and they were on no other ship."""
    if not person.ship_id:
        return None
    ships_checks = state.crew_checks(state.ships[person.ship_id])
    if not ships_checks or (own.events and own.events[-1].pk >= ships_checks[-1].pk):
        return None
    missed = ships_checks[-1]
    if not state.rules.tracks(missed.spec.phase):
        return None
    then = CharacterRevision.objects.filter(character=person.id).as_of(missed.pk).last()
    if then and then.ship_id not in (None, person.ship_id):
        return None
    return missed


def workings(visibility: Visibility, own: OwnChecks) -> list[list[Step]]:
    events = {event.pk: event for event in own.events}
    checks = sorted(own.checks, key=lambda check: (check.occasion, check.track))
    return [
        working(visibility.state.rules, check, events[check.occasion], visibility.friend(check))
        for check in checks
    ]


def story_prompt(state: CampaignState, person: CharacterState) -> str:
    for track in Track.values:
        if bout := state.bout(person, track):
            return lines.plot(state, person, bout)
    return ""


def facts(visibility: Visibility, person: CharacterState, now: Condition) -> list[str]:
    """When each symptom ends, their numbers, and their odds at the next check."""
    found = [f"{symptom.name} until {symptom.ends}" for symptom in now.symptoms]
    found.append(now.stat)
    if now.dm:
        found.append(f"personal DM {now.dm}")
    if visibility.state.rules.jump_sickness and not person.exempt:
        odds = chances.next_jump_odds(visibility, person)
        found.append(f"fails {chances.percent(odds.sick)} of checks")
    if now.score:
        found.append(f"Void score {now.score}")
    return found
