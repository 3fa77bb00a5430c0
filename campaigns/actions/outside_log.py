"""Changes that append no event, so undo leaves them alone: names, notes and secrets."""

from collections.abc import Sequence
from typing import Any

from campaigns.actions import hidden_ships
from campaigns.actions.context import ActionContext, Note
from campaigns.choices import Kind
from campaigns.models import Campaign, Character, Event, GameSession
from campaigns.models.ashore import mark_who_is_ashore
from campaigns.models.identities import random_id
from campaigns.state import CharacterState, visibility
from campaigns.state.visibility import VisibleCharacter


def edit_campaign(context: ActionContext, **fields: str | bool) -> None:
    """Change the campaign's name, or one of its switches."""
    for name, value in fields.items():
        setattr(context.campaign, name, value)


def rename_session(context: ActionContext, session: GameSession, name: str) -> None:
    context.campaign.sessions.filter(pk=session.pk).update(name=name)


def edit_note(context: ActionContext, event: Event, note: Note) -> None:
    public = note.public and bool(note.text)
    was_known = event.note_public and not event.note_held and event.note == note.text
    held = context.holds(note, was_known=was_known)
    events = context.campaign.events.filter(pk=event.pk)
    events.update(note=note.text, note_public=public, note_held=held)


def edit_identity(context: ActionContext, person: CharacterState, **fields: Any) -> None:
    edit_identities(context, [person], **fields)


def edit_identities(
    context: ActionContext, people: Sequence[CharacterState], **fields: Any
) -> None:
    """Change fields of the Character model: their name, kind, station, notes or secrets."""
    campaign = context.campaign
    ids = [person.id for person in people]
    if fields.get("kind") == Kind.PC or fields.get("details_shown"):
        hidden_ships.check_can_be_followed(ids)
    before = _as_players_know(campaign, ids)
    Character.objects.filter(campaign=campaign, pk__in=ids).update(**fields)
    mark_who_is_ashore(ids)
    if _as_players_know(campaign, ids) != before:
        campaign.public_edits += 1


def _as_players_know(campaign: Campaign, ids: list[int]) -> list[VisibleCharacter | None]:
    players = visibility.for_players(campaign)
    characters = Character.objects.as_of(campaign.pk, players.state.head).filter(pk__in=ids)
    return [players.character(each) for each in players.state.setup.read(characters).values()]


def replace_link(context: ActionContext) -> None:
    context.campaign.code = random_id()
    # The old link may have leaked through the table screen, so don't show the new one there.
    context.campaign.code_on_screen = False
    # Phones' cookies are tied to the old link, so forget which phone made each roll.
    context.campaign.player_rolls.update(phone="")
