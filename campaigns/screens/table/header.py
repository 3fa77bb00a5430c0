"""The top of the table screen: the ship, its leg and the date."""

from typing import NamedTuple

from campaigns.state import JumpState, ShipState
from campaigns.state.visibility import Visibility
from campaigns.wording.ships import whereabouts
from rules.table import TableRules

# The progress bar stops here, short of the port, if a jump lasts longer than usual.
FURTHEST_PERCENT = 92


class TableHeader(NamedTuple):
    name: str
    whereabouts: str
    leg: JumpState | None
    percent_gone: int
    time: str
    day: str


def header(players: Visibility, ship: ShipState, in_company: int) -> TableHeader:
    rules = players.state.rules
    clock = players.state.clock
    ship = players.ship(ship)
    where = whereabouts(ship)
    percent_gone = 100
    if leg := ship.under_way:
        where = f"In jump {leg.number}, day {(clock - leg.start) // rules.calendar.day + 1:,}"
        percent_gone = _percent_of_a_usual_jump(rules, clock - leg.start)
    if in_company > 1:
        where += f" · {in_company} ships"
    calendar = rules.calendar
    now = rules.start + clock
    day = f"{calendar.weekday(now)} {calendar.day_of(now)}".strip()
    return TableHeader(ship.name, where, ship.last, percent_gone, calendar.time_of_day(now), day)


def _percent_of_a_usual_jump(rules: TableRules, elapsed: int) -> int:
    """Measured against the usual length, because this jump's own is the referee's secret."""
    return min(100 * elapsed // max(rules.jump_seconds, 1), FURTHEST_PERCENT)
