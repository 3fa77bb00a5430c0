"""A player character's card: how they are, and what the dice just did."""

from typing import NamedTuple

from campaigns.choices import Track
from campaigns.history.latest_checks import LatestChecks, ships_served_on
from campaigns.history.outcomes import Outcome
from campaigns.log.result_line import line
from campaigns.screens.board.row import BoardRow, build_row
from campaigns.screens.party.request_progress import Progress
from campaigns.state import CampaignState, CharacterState, ShipState, rolls
from campaigns.state.condition import Symptom
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.wording import modifiers, roll_text
from campaigns.wording.explanation import explain

MOST_CHECKS_IN_A_JUMP = 10_000


class CardCheck(NamedTuple):
    title: str
    faces: roll_text.Faces
    total: int
    result: str
    failed: bool
    explanation: list[str]
    brief: str
    is_latest: bool  # Made at the latest check of the ship that they are aboard.


class Card(NamedTuple):
    row: BoardRow
    ship_uid: str  # Blank ashore.
    checks_title: str
    checks: list[CardCheck]
    modifiers: list[str]  # Their ship's too.

    @property
    def got_over(self) -> list[Symptom]:
        return [line for line in self.row.lines if line.is_over]

    @property
    def decisive_checks(self) -> list[CardCheck]:
        """What they failed at the latest check, or else the first roll that they made at it."""
        if self.row.lines and not self.row.rolls:
            return []  # No roll is behind an imposed bout.
        latest = [check for check in self.checks if check.is_latest]
        return [check for check in latest if check.failed] or latest[:1]

    @property
    def score_change(self) -> str:
        return self.row.score_change.replace("▼", "down ").replace("▲", "up ")

    @property
    def tone(self) -> str:
        now = self.row.condition
        if [each.track for each in now.symptoms] == [Track.VOID]:
            return "void"
        return now.tone

    @property
    def news(self) -> str:
        """The card as one line. It has no times, so that the clock alone does not change it."""
        now = self.row.condition
        sentences = [f"{each.name}: {each.effect}" for each in now.symptoms] or [now.state]
        if now.score:
            sentences.append(f"Void score {now.score}")
        return ". ".join(sentences) + "."


def player_cards(visibility: Visibility, request: Progress) -> list[Card]:
    state = visibility.state
    party = visibility.characters(state.party)
    if not party:
        return []
    people = [person for person, _ in party]
    by_ship = {
        ship.id: LatestChecks(visibility, ship, people) for ship in ships_served_on(state, people)
    }
    cards = [_card(visibility, person, visible, by_ship) for person, visible in party]
    return [card._replace(row=request.beside(card.row)) for card in cards]


def checks_so_far(state: CampaignState, ship: ShipState) -> int:
    """A number that rises with each of the ship's checks, so that pages know to animate dice."""
    if ship.last is None:
        return 0
    return ship.last.number * MOST_CHECKS_IN_A_JUMP + len(state.crew_checks(ship))


def _card(
    visibility: Visibility,
    person: CharacterState,
    visible: VisibleCharacter,
    by_ship: dict[int, LatestChecks],
) -> Card:
    state = visibility.state
    ship_uid = ""
    if person.ship_id:
        ship_uid = state.ships[person.ship_id].uid
    known = [modifiers.brief(state, each).words for each in visibility.modifiers(person)]
    took_part = [latest for latest in by_ship.values() if latest.first_and_latest(person)]
    if not took_part:
        no_checks = LatestChecks(visibility, next(iter(state.ships.values())), [])
        latest = by_ship.get(person.ship_id or 0, no_checks)
        return Card(build_row(visibility, person, visible, latest), ship_uid, "", [], known)

    latest = max(took_part, key=lambda each: each.events[-1].pk)
    checks = [_check(visibility, outcome, latest) for outcome in latest.first_and_latest(person)]
    last = latest.events[-1]
    title = f"Jump {last.jump_number}"
    if last.ship_id and last.ship_id != person.ship_id:
        title += f", aboard {state.ships[last.ship_id].name}"
    return Card(build_row(visibility, person, visible, latest), ship_uid, title, checks, known)


def _check(visibility: Visibility, outcome: Outcome, latest: LatestChecks) -> CardCheck:
    state = visibility.state
    check = outcome.check
    assert check
    event = next(each for each in latest.all_events if each.pk == check.occasion)
    roll = rolls.used(check.dice)["check"]
    result = line(visibility, outcome).in_words if outcome.level or outcome.cured else "Passed"
    if check.ruled:
        result += ", by the referee’s ruling"
    elif check.level:
        result = f"Failed: {result}"
    ship = state.ships.get(outcome.person.ship_id or 0)
    return CardCheck(
        title=roll_text.check_title(check.track, event),
        faces=roll_text.faces_shown(check.track, roll),
        total=roll.total,
        result=result,
        failed=bool(check.level),
        explanation=explain(state.rules, check, outcome.friend),
        brief=roll_text.brief_roll(state.rules, check),
        is_latest=ship is not None and state.crew_checks(ship)[-1:] == [event],
    )
