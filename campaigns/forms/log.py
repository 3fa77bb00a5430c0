"""The words in the log that can be edited afterwards: a session's name and an event's note."""

from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms.base import NOTE_FIELDS, ActionModelForm
from campaigns.models import Event, GameSession


class SessionForm(ActionModelForm):
    title = "Rename the game session"

    class Meta(ActionModelForm.Meta):
        model = GameSession
        fields = ["name"]

    def prepare(self, session: GameSession) -> None:
        self.session = session
        self.start_from(session)

    def act(self, context: ActionContext) -> None:
        outside_log.rename_session(context, self.session, self.cleaned_data["name"])


class NoteForm(ActionModelForm):
    title = "Note"
    intro = "Undo does not change a note back."

    class Meta(ActionModelForm.Meta):
        model = Event
        fields = NOTE_FIELDS
        labels = {"note_public": "Players may read this"}

    def prepare(self, event: Event) -> None:
        self.event = event
        self.start_from(event)

    def act(self, context: ActionContext) -> None:
        outside_log.edit_note(context, self.event, self.typed_note())
