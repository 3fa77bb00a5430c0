"""Undo, redo and reveal. Each only moves a marker along the log."""

from campaigns.actions.play import Play, Refused
from campaigns.models import Event


def undo(play: Play) -> None:
    in_force = play.campaign.events.filter(id__lte=play.campaign.head)
    action = in_force.filter(joined=False).latest("id")
    if action.kind == Event.Kind.BEGIN:
        raise Refused("There is nothing to undo.")
    play.campaign.head = in_force.filter(id__lt=action.pk).latest("id").pk


def redo(play: Play) -> None:
    if not (undone := play.campaign.redoable()):
        raise Refused("There is nothing to redo.")
    play.campaign.head = undone[-1].pk


def reveal(play: Play) -> None:
    if not play.campaign.held:
        raise Refused("Nothing is being held: the phones are up to date.")
    play.campaign.hold = None
