"""Giving a secret away. Undo cannot take that back, so each of these asks first."""

from campaigns.actions import outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms.base import ActionForm
from campaigns.state import CharacterState


class UnmaskForm(ActionForm):
    submit = "Unmask"

    def prepare(self, person: CharacterState) -> None:
        self.person = person
        self.title = f"Unmask {person.name}?"
        if not person.public_name:
            self.refuse("Players know them by that name already.")
            return
        self.intro = (
            f"Every phone will show {person.public_name} as {person.name}, in past entries too. "
            "Undo does not take this back."
        )

    def act(self, context: ActionContext) -> None:
        outside_log.edit_identity(context, self.person, public_name="", public_role="")


class ShowForm(ActionForm):
    submit = "Show to players"

    def prepare(self, person: CharacterState) -> None:
        self.person = person
        self.title = f"Show {person.name} to the players?"
        if not person.hidden:
            self.refuse("Players can see them already.")
            return
        self.intro = (
            f"Every phone will list {person.public_name or person.name}, in past entries too. "
            "Undo does not take this back."
        )

    def act(self, context: ActionContext) -> None:
        outside_log.edit_identity(context, self.person, hidden=False)
