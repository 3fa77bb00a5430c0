"""An open request for the players' dice, as the jump panel sees it."""

from collections.abc import Mapping, Set

from campaigns.actions.context import Refused
from campaigns.reports.changes import listed
from campaigns.state.roll_requests import Asked, OpenRequest
from rules.dice import Roll


class PanelRequest:
    """A modifier exists only in the referee's panel, so only the panel can tell if it changed."""

    def __init__(
        self, request: OpenRequest, checking: Set[int], easier: Mapping[tuple[int, str], int]
    ) -> None:
        self.request = request
        self.step = request.row.step
        self.hold = request.row.hold
        self.current: list[Asked] = []
        self.out_of_date: list[Asked] = []
        for asked in request.asked:
            same_modifiers = all(
                asked.easier(track) == easier.get((asked.person.id, track), 0)
                for track in request.tracks
            )
            if asked.is_current and same_modifiers and asked.person.id in checking:
                self.current.append(asked)
            else:
                self.out_of_date.append(asked)

    @property
    def dice(self) -> dict[tuple[int, str], dict[str, Roll]]:
        tracks = self.request.tracks
        return {
            (each.person.id, track): each.dice(track) for each in self.current for track in tracks
        }

    @property
    def status(self) -> str:
        rolled = sum(1 for asked in self.current if asked.row.dice)
        words = f"{rolled} of {len(self.request.asked)} have rolled."
        if rolled < len(self.current):
            words += " Jumpsick rolls for the rest."
        if self.hold:
            words += " The results will be held."
        return words

    @property
    def problem(self) -> str:
        if not self.request.is_current:
            return "The game has moved on since you asked, so the players’ dice do not count."
        if self.out_of_date:
            names = listed([asked.person.name for asked in self.out_of_date])
            return f"The check has changed for {names} since you asked."
        return ""

    def check_can_execute(self, step: str) -> None:
        """Nobody's roll is used for another check, or set aside, unless the referee says so."""
        if any(asked.row.dice for asked in self.out_of_date):
            raise Refused(f"{self.problem} Ask again, or cancel the request.")
        if step != self.step and any(asked.row.dice for asked in self.current):
            raise Refused("The players rolled for another check. Execute that, or cancel it.")
