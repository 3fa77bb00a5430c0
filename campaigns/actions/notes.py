"""Standalone notes in the log. They append no event, so they don't affect undo or redo."""

from campaigns.actions.context import ActionContext, Note
from campaigns.models import LogNote
from campaigns.state.sessions import current_session


def add(context: ActionContext, note: Note) -> None:
    campaign = context.campaign
    context.count(1)
    campaign.notes.create(
        after=campaign.head,
        text=note.text,
        public=note.public,
        held=context.holds(note),
        session=current_session(context.state),
    )


def edit(context: ActionContext, stored: LogNote, note: Note) -> None:
    was_known = stored.public and not stored.held and stored.text == note.text
    held = context.holds(note, was_known=was_known)
    notes = context.campaign.notes.filter(pk=stored.pk)
    notes.update(text=note.text, public=note.public, held=held)


def delete(context: ActionContext, stored: LogNote) -> None:
    deleted, _ = context.campaign.notes.filter(pk=stored.pk).delete()
    context.campaign.records -= deleted
