"""The hold: a switch that keeps new events and notes from the players until Reveal."""

from campaigns.actions.context import ActionContext, Refused


def hold(context: ActionContext) -> None:
    campaign = context.campaign
    if campaign.held:
        raise Refused("Results are already kept from players.")
    campaign.hold = campaign.head + 1


def reveal(context: ActionContext) -> None:
    campaign = context.campaign
    if not campaign.held:
        raise Refused("Nothing is being held: the phones are up to date.")
    context.withdraw_notes_on_undone_results()
    campaign.notes.filter(held=True).update(held=False)
    campaign.events.filter(note_public=True, note_held=True).update(note_held=False)
    campaign.hold = None
