"""Campaigns, their rules and their ships."""

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import limits
from campaigns.actions import scores
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.perform import perform
from campaigns.actions.revisions import revision
from campaigns.models import Campaign, Event, RulesRevision, ScoreChange, Ship, ShipRevision
from campaigns.state import ShipState
from campaigns.state.setup import store_rules
from rules.table import TableRules


@transaction.atomic
def create(owner: User, name: str, ship: str, rules: TableRules) -> Campaign:
    campaign = Campaign.objects.create(owner=owner, name=name)

    def begin(context: ActionContext) -> None:
        event = context.append(Event.Kind.BEGIN)
        context.write([RulesRevision(event=event, campaign=campaign, values=store_rules(rules))])
        _launch(context, event, ship, 1)

    perform(campaign, begin)
    return campaign


def change_rules(context: ActionContext, rules: TableRules) -> None:
    state = context.state
    if rules == state.rules:
        return
    if rules.game != state.rules.game and any(ship.last for ship in state.ships.values()):
        raise Refused("The game cannot change once a ship has jumped.")
    event = context.append(Event.Kind.RULES)
    context.write(
        [RulesRevision(event=event, campaign=context.campaign, values=store_rules(rules))]
    )
    # Of all the rules, only the game bears on a former passenger's starting score.
    people = state.people.current if rules.game == state.rules.game else state.people
    for person in people.values():
        before = scores.Basis.of(state.rules, person)
        if scores.must_follow(state.head, rules, person, before):
            context.write([scores.follow(event, state.head, rules, person, before)])


def add_ship(
    context: ActionContext, name: str, first_jump: int = 1, *, hidden: bool = False
) -> Ship:
    if len(context.state.ships) >= limits.SHIPS:
        raise Refused(f"A campaign has at most {limits.SHIPS} ships.")
    return _launch(context, context.append(Event.Kind.SHIP), name, first_jump, hidden=hidden)


def edit_ship(context: ActionContext, ship: ShipState, name: str, next_jump: int) -> None:
    Ship.objects.filter(pk=ship.id).update(name=name)
    if next_jump == ship.next_number:
        return
    if ship.last and next_jump <= ship.last.number:
        raise Refused(f"This ship has made jump {ship.last.number}: the next must be higher.")
    # A typed Void score means that the character played the earlier jumps on paper.
    untried = {person.id: person for person in context.state.aboard(ship) if not person.void_checks}
    typed = ScoreChange.objects.as_of(context.campaign.head).filter(
        character__in=untried, reason=ScoreChange.Reason.TYPED
    )
    veteran_ids = set(typed.values_list("character_id", flat=True))
    veterans = [untried[character_id] for character_id in sorted(veteran_ids)]
    event = context.append(Event.Kind.SHIP, ship_id=ship.id)
    context.write([ShipRevision(event=event, ship_id=ship.id, first_jump=next_jump)])
    context.write(
        revision(event, person._replace(jumps_before=next_jump - 1)) for person in veterans
    )


def _launch(
    context: ActionContext, event: Event, name: str, first_jump: int, *, hidden: bool = False
) -> Ship:
    ship = Ship.objects.create(campaign=context.campaign, event=event, name=name, hidden=hidden)
    context.count(1)
    context.write([ShipRevision(event=event, ship=ship, first_jump=first_jump)])
    return ship
