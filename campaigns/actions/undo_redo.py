"""Undo and redo. Each changes one event id on the campaign, and no row of the log."""

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event
from campaigns.state.undo_steps import last_of_action, redoable


def undo(context: ActionContext) -> None:
    campaign = context.campaign
    action = context.state.last_action
    if action.kind == Event.Kind.BEGIN:
        raise Refused("There is nothing to undo.")
    campaign.head = campaign.events.filter(id__lt=action.pk).latest("id").pk


def redo(context: ActionContext) -> None:
    undone = redoable(context.campaign)
    if not undone:
        raise Refused("There is nothing to redo.")
    context.campaign.head = last_of_action(undone).pk
