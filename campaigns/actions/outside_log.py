"""Changes that stand outside the log, which undo leaves alone: names, notes and secrets."""

from typing import Any

from campaigns.actions.context import ActionContext, Note
from campaigns.models import Character, Event, GameSession
from campaigns.models.identities import random_id
from campaigns.state import CharacterState


def rename_campaign(context: ActionContext, name: str) -> None:
    context.campaign.name = name


def set_in_bin(context: ActionContext, in_bin: bool) -> None:
    context.campaign.in_bin = in_bin


def rename_session(context: ActionContext, session: GameSession, name: str) -> None:
    context.campaign.sessions.filter(pk=session.pk).update(name=name)


def edit_note(context: ActionContext, event: Event, note: Note) -> None:
    public = note.public and bool(note.text)
    context.campaign.events.filter(pk=event.pk).update(note=note.text, note_public=public)


def edit_identity(context: ActionContext, person: CharacterState, **fields: Any) -> None:
    """Change fields of the Character model: their name, kind, station, notes or secrets."""
    Character.objects.filter(campaign=context.campaign, pk=person.id).update(**fields)


def replace_link(context: ActionContext) -> None:
    context.campaign.code = random_id()
    context.campaign.claims.all().delete()


def set_link_on(context: ActionContext, on: bool) -> None:
    context.campaign.link_on = on


def set_show_time_left(context: ActionContext, show: bool) -> None:
    context.campaign.show_time_left = show


def set_players_may_type(context: ActionContext, may: bool) -> None:
    context.campaign.players_may_type = may
