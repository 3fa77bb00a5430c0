"""The request for the players' dice, and every die that is waiting for its check.

A request reaches the phones at once, even under a hold. Who is asked, and what a phone shows
before rolling, use only what players know. The dice are judged by the true numbers.
"""

from dataclasses import dataclass

from django.db.models import Min
from django.utils.functional import cached_property

from campaigns.choices import Track
from campaigns.models import Campaign, Check, Event, PlayerRoll, RollRequest
from campaigns.state import modifiers, waiting
from campaigns.state.campaign import CampaignState, state_of
from campaigns.state.characters import CharacterState
from campaigns.state.rollers import Roller
from campaigns.state.ships import ShipState
from campaigns.state.visibility import Visibility, for_players


@dataclass(frozen=True)
class PlayersDice:
    campaign: Campaign
    state: CampaignState

    @cached_property
    def players(self) -> Visibility:
        return for_players(self.campaign)

    @cached_property
    def latest_request(self) -> RollRequest | None:
        return waiting.latest_request(self.campaign)

    @cached_property
    def request(self) -> RollRequest | None:
        """The open request, if there is one."""
        row = self.latest_request
        if row and self.campaign.phones_roll and not _has_ended(row, self.state.head):
            return row
        return None

    @cached_property
    def request_on_phones(self) -> RollRequest | None:
        """The request that phones show. It outlasts a held check, so players see their dice."""
        row = self.latest_request
        if row is None or not self.campaign.phones_roll or self._is_cancelled(row):
            return None
        return None if _has_ended(row, self.players.state.head) else row

    @property
    def was_just_cancelled(self) -> bool:
        """Whether the request was cancelled, and players have seen no check since."""
        row = self.latest_request
        if row is None or not self.campaign.phones_roll or not self._is_cancelled(row):
            return False
        known = self.players.state
        since = known.events().filter(id__gt=row.ended_by_id, ship_id__in=known.ships)
        return not since.crew_checks().exists()

    def request_for(self, ship: ShipState) -> RollRequest | None:
        return self.request and self.unanswered_for(ship)

    def unanswered_for(self, ship: ShipState) -> RollRequest | None:
        """The request that this ship's next check will end, even if phone rolling is off."""
        row = self.latest_request
        if row is None or _has_ended(row, self.state.head):
            return None
        return row if any(each.id == row.ship_id for each in self.state.squadron(ship)) else None

    @cached_property
    def rolled(self) -> dict[int, Roller]:
        """Everyone with dice that no check has used, by their id."""
        by_person: dict[int, Roller] = {}
        for row in waiting.rolls(self.campaign):
            by_person.setdefault(
                row.character_id, _roller(self.state, row.character_id, row.step, row)
            )
        return by_person

    @cached_property
    def asked(self) -> list[Roller]:
        request = self.request_on_phones
        if request is None:
            return []
        party = self._party(request)
        checked_at = _first_checks_since(request, party)
        rollers = []
        for person in party:
            check = checked_at.get(person.id)
            if check and check <= self.players.state.head:
                continue  # Their ship had parted, and has made its own check.
            roller = self._roller_at(request, person, check)
            # Their dice cannot be judged until they have a personal DM.
            if not roller.person.lacks_dm(roller.state.rules):
                rollers.append(roller._replace(is_too_late=bool(check or request.ended_by_id)))
        return rollers

    def on_the_card(self, roller: Roller) -> Roller:
        """The roller as their phone shows them: public numbers until they roll, then true ones."""
        if roller.roll:
            return roller
        known = self.players.state
        person = known.people[roller.person.id]
        return roller._replace(state=known, person=person, modifiers=self.players.modifiers(person))

    def wanted(self, roller: Roller) -> list[tuple[str, str]]:
        """The track and purpose of each roll that their phone offers."""
        request = self.request_on_phones
        if request is None or roller.is_too_late or roller.problem(request.step):
            return []
        return self.on_the_card(roller).wanted(timed=self.campaign.show_time_left)

    def character_played(self, uid: str) -> CharacterState | None:
        """The character that a phone claims to play, if it is a visible player character."""
        party = (each for each in self.players.state.people.current.values() if each.uid == uid)
        return next((each for each in party if each.may_roll_by_phone), None)

    def ask_id(self, roller: Roller) -> str:
        """The id that a phone sends with a roll, so a late one cannot answer the next request."""
        assert self.latest_request
        return f"{self.latest_request.uid}{roller.person.uid}"

    def _is_cancelled(self, request: RollRequest) -> bool:
        ending = request.ended_by
        return bool(ending and ending.kind == Event.Kind.CANCEL and ending.pk <= self.state.head)

    def _party(self, request: RollRequest) -> list[CharacterState]:
        """Who players know to be on the ships asked. The squadron is as it was at the request."""
        known = self.players.state
        ships = known.setup_at(min(request.event_id, known.head)).ships
        if request.ship_id not in ships:
            return []
        leader_id = ships[request.ship_id].leader_id or request.ship_id
        asked = [ship for ship in ships.values() if leader_id in (ship.id, ship.leader_id)]
        return [each for ship in asked for each in known.checking(ship) if each.may_roll_by_phone]

    def _roller_at(self, request: RollRequest, person: CharacterState, check: int | None) -> Roller:
        if check is None or check > self.state.head:
            return self.rolled.get(person.id) or _roller(self.state, person.id, request.step, None)
        # Players can't see the check yet, so show the state from just before it.
        theirs = PlayerRoll.objects.filter(campaign=self.campaign, character=person.id)
        roll = theirs.in_force(check - 1).first()
        return _roller(state_of(self.campaign, check - 1), person.id, request.step, roll)


def players_dice(campaign: Campaign) -> PlayersDice:
    return PlayersDice(campaign, state_of(campaign))


def _roller(state: CampaignState, person_id: int, step: str, roll: PlayerRoll | None) -> Roller:
    person = state.people[person_id]
    return Roller(state, person, modifiers.of_person(state.setup.modifiers, person), step, roll)


def _has_ended(request: RollRequest, head: int) -> bool:
    return request.ended_by_id is not None and request.ended_by_id <= head


def _first_checks_since(request: RollRequest, party: list[CharacterState]) -> dict[int, int]:
    """Each one's first check event since the request. Undone ones count, as Redo may return."""
    checks = Check.objects.filter(
        character__in=[person.id for person in party],
        track__in=Track.values,  # With the event, this lets the index skip their past.
        event_id__gt=request.event_id,
        occasion__gt=request.event_id,
    )
    return dict(checks.values_list("character_id").annotate(Min("event_id")))
