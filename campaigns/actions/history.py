"""Undo, redo and reveal. Each changes one event id on the campaign, and no row of the log."""

from campaigns.actions.context import ActionContext, Refused
from campaigns.models import Event


def undo(context: ActionContext) -> None:
    in_force = context.campaign.events.filter(id__lte=context.campaign.head)
    action = in_force.filter(joined=False).latest("id")
    if action.kind == Event.Kind.BEGIN:
        raise Refused("There is nothing to undo.")
    context.campaign.head = in_force.filter(id__lt=action.pk).latest("id").pk


def redo(context: ActionContext) -> None:
    undone = context.campaign.redoable()
    if not undone:
        raise Refused("There is nothing to redo.")
    context.campaign.head = undone.pk


def reveal(context: ActionContext) -> None:
    if not context.campaign.held:
        raise Refused("Nothing is being held: the phones are up to date.")
    context.campaign.hold = None
