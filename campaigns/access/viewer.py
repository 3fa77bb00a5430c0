"""Who is looking at a campaign, and every look-up of something that a URL names."""

from dataclasses import dataclass

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Character, Event, GameSession, LogNote
from campaigns.state import CampaignState, CharacterState, ShipState, visibility
from campaigns.state.visibility import Visibility, VisibleCharacter
from campaigns.web.links import Links


@dataclass(frozen=True)
class Viewer:
    """The campaign's referee, or a player who has its link."""

    campaign: Campaign
    is_referee: bool
    ship_uid: str = ""

    @property
    def links(self) -> Links:
        """Pages that both may see have the same name in each namespace."""
        if self.is_referee:
            return Links("referee", self.campaign.pk)
        return Links("player", self.campaign.code)

    def url(self, name: str, *args: object) -> str:
        return self.links.url(name, *args)

    def visibility(self, *, for_players: bool = False) -> Visibility:
        if self.is_referee and not for_players:
            return visibility.for_referee(self.campaign)
        return visibility.for_players(self.campaign)

    @property
    def state(self) -> CampaignState:
        return self.visibility().state

    @property
    def ship(self) -> ShipState:
        """The ship asked for, or else the one on which something last happened."""
        ships = self.state.ships
        for ship in ships.values():
            if ship.uid == self.ship_uid or len(ships) == 1:
                return ship
        return self.state.ship_in_play

    def find_ship(self, uid: str) -> ShipState:
        for ship in self.state.ships.values():
            if ship.uid == uid:
                return ship
        raise Http404

    def find_person(
        self, uid: str, through: Visibility | None = None
    ) -> tuple[CharacterState, VisibleCharacter]:
        through = through or self.visibility()
        person = through.state.people.with_uid(uid)
        visible = through.character(person) if person else None
        if person is None or visible is None:
            raise Http404
        return person, visible

    def find_character_row(self, person: CharacterState) -> Character:
        """The model, which also has their private notes."""
        return Character.objects.get(campaign=self.campaign, pk=person.id)

    def find_event(self, pk: int) -> Event:
        return get_object_or_404(self.campaign.events, pk=pk)

    def find_crew_check(self, pk: int) -> Event:
        return get_object_or_404(self.state.events().crew_checks(), pk=pk)

    def find_skip(self, pk: int) -> Event:
        return get_object_or_404(self.state.events(), pk=pk, kind=Event.Kind.SKIP)

    def find_session(self, pk: int) -> GameSession:
        return get_object_or_404(self.campaign.sessions, pk=pk)

    def find_note(self, pk: int) -> LogNote:
        return get_object_or_404(self.campaign.notes, pk=pk)
