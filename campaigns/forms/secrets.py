"""Revealing a secret, and hiding a ship. Undo reverses neither, so each form confirms first."""

from campaigns.actions import hidden_ships, outside_log
from campaigns.actions.context import ActionContext
from campaigns.forms.base import ActionForm
from campaigns.state import CharacterState
from campaigns.wording.ships import ship_names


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


class ShipSecretForm(ActionForm):
    hides: bool

    def prepare(self) -> None:
        ship = self.viewer.ship
        together = hidden_ships.with_its_squadrons(self.state, ship)
        self.names = ship_names([each for each in self.state.ships.values() if each.id in together])

    def act(self, context: ActionContext) -> None:
        hidden_ships.set_hidden(context, self.viewer.ship, self.hides)


class ShowShipForm(ShipSecretForm):
    hides = False
    submit = "Show to players"
    intro = (
        "Every phone will list its jumps and the people aboard, in past entries too. Anyone who is "
        "hidden stays hidden. Undo does not take this back."
    )

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Show {self.names} to the players?"
        if not self.viewer.ship.hidden:
            self.refuse("Players can see it already.")


class HideShipForm(ShipSecretForm):
    hides = True
    submit = "Hide from players"
    intro = "The phones will show nothing of it, or of what happened aboard, until you show it."

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Hide {self.names} from the players?"
        if reason := hidden_ships.why_not_hide(self.state, self.viewer.ship):
            self.refuse(reason)
