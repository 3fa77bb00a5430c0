"""Rolling personal DMs. With the option on, nobody makes a Jump sickness check without one."""

from collections.abc import Iterable

from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.revisions import revision
from campaigns.models import Event
from campaigns.state import CampaignState, CharacterState, rolls
from rules import Dice, jump


def roll_for_everyone(context: ActionContext) -> None:
    rules = context.state.rules
    if not rules.uses_dms:
        raise Refused("Personal DMs are off. Turn them on in the campaign's rules.")
    people = lacking(context.state)
    if not people:
        raise Refused("Everyone has a personal DM already, so nothing was rolled.")
    roll_missing(context, context.append(Event.Kind.DMS), people)


def lacking(state: CampaignState) -> list[CharacterState]:
    """Who needs a DM now. The archived and disembarked get theirs at their next check."""
    people = state.setup.not_disembarked.values()
    return [each for each in people if each.lacks_dm(state.rules) and not each.archived]


def roll_missing(
    context: ActionContext, event: Event, people: Iterable[CharacterState]
) -> list[CharacterState]:
    """Returns the people, each with a DM if the rules use them."""
    rules = context.state.rules
    ready = []
    rows = []
    for person in people:
        if person.lacks_dm(rules):
            dm, roll = jump.personal_dm(
                edition=rules.game,
                stat=person.stat,
                dice_count=person.dice_count,
                dice=Dice(context.rng),
            )
            dice = f"{rolls.describe(roll)} against {person.stat}"
            person = person._replace(dm=dm)
            rows.append(revision(event, person, detail=f"personal DM {rolls.signed(dm)} ({dice})"))
        ready.append(person)
    if rows:
        context.write(rows)
    return ready
