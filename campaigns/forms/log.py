"""Forms for game sessions and notes, which are not events of the log."""

from campaigns.actions import notes, outside_log
from campaigns.actions.context import ActionContext, Note
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.forms.layout import Button
from campaigns.models import Event, GameSession, LogNote
from campaigns.state.sessions import current_session


class StartSessionForm(ActionForm):
    title = "Start a game session"
    submit = "Start"

    name = fields.Line("Name", help_text="Leave it blank, and it gets a number.")

    def act(self, context: ActionContext) -> None:
        context.start_session(self.cleaned_data["name"])
        self.next_page = self.viewer.url("dashboard")


class SessionForm(ActionForm):
    title = "Rename the game session"

    name = fields.Line("Name", required=True)

    def prepare(self, session: GameSession) -> None:
        self.session = session
        self.initial = {"name": session.name}

    def act(self, context: ActionContext) -> None:
        outside_log.rename_session(context, self.session, self.cleaned_data["name"])


class NoteForm(ActionForm):
    title = "Note"
    intro = "Undo does not change a note back."

    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, event: Event) -> None:
        self.event = event
        self.initial = {"note": event.note, "note_public": event.note_public}

    def act(self, context: ActionContext) -> None:
        outside_log.edit_note(context, self.event, self.typed_note())


class LogNoteForm(ActionForm):
    title = "Add a note"
    submit = "Add the note"

    text = fields.note(required=True)
    public = fields.note_public()

    def prepare(self, note: LogNote | None = None) -> None:
        self.stored = note
        if note:
            self.title = "Note"
            self.submit = "Save"
            self.other_button = Button("delete", "Delete the note")
            self.initial = {"text": note.text, "public": note.public}
        else:
            session = current_session(self.state)
            self.intro = f"It goes into “{session.name}”, at the present game time. Undo leaves it."

    def act(self, context: ActionContext) -> None:
        if self.stored and self.other_button_pressed:
            notes.delete(context, self.stored)
            return
        typed = Note(self.cleaned_data["text"], self.cleaned_data["public"])
        if self.stored:
            notes.edit(context, self.stored, typed)
        else:
            notes.add(context, typed)
