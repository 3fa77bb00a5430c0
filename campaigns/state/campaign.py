"""A whole campaign as of an event."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar, cast

from django.utils.functional import cached_property

from campaigns.choices import Kind, Track
from campaigns.models import Bout, Campaign, Event, Modifier, PlannedPort
from campaigns.models.querysets import BoutQuerySet, EventQuerySet
from campaigns.state import modifiers, spans
from campaigns.state.characters import CharacterState
from campaigns.state.hidden_ships import NO_HIDDEN_SHIPS, HiddenShips
from campaigns.state.people import People
from campaigns.state.setup import Setup
from campaigns.state.ships import JumpState, ShipState, with_latest_jumps
from campaigns.state.spans import BoutSpan
from campaigns.state.stamps import Part, Stamps, shared, stamps_of
from campaigns.state.undo_steps import first_of_action
from rules.table import TableRules

T = TypeVar("T")
CACHE_SIZE = 200
LATEST_EVENTS = 32


class Recovery(NamedTuple):
    moment: int
    people: list[CharacterState]
    is_full: bool  # None of them has another sickness that goes on.


@dataclass(frozen=True)
class CampaignState:
    """Each part is read when first asked for, and never changes afterwards."""

    campaign_id: int
    head: int
    hidden_ships: HiddenShips = field(default=NO_HIDDEN_SHIPS, kw_only=True)
    # With these, it shares what it reads with the states before and after it.
    stamps: Stamps = field(default_factory=dict, kw_only=True, compare=False)

    @property
    def up_to(self) -> int:
        """The last event that has happened. Only a PastState knows of any after it."""
        return self.head

    @cached_property
    def setup(self) -> Setup:
        return Setup(self.campaign_id, self.up_to, self.hidden_ships, self.stamps)

    @cached_property
    def without_hidden_ships(self) -> "CampaignState":
        hidden = self.setup.ships_to_hide
        return replace(self, hidden_ships=hidden) if hidden.ids else self

    def as_of(self, event: int) -> "CampaignState":
        return CampaignState(
            self.campaign_id, event, hidden_ships=self.hidden_ships, stamps=self.stamps
        )

    def setup_at(self, event: int) -> Setup:
        return replace(self.setup, as_of=event)

    def events(self) -> EventQuerySet:
        """The events that have happened, oldest first."""
        return Event.objects.filter(campaign_id=self.campaign_id).as_of(self.up_to)

    def bouts(self) -> BoutQuerySet:
        """Bout rows of all campaigns. The caller must filter by campaign or by character."""
        return self.hidden_ships.bouts(Bout.objects.all())

    @cached_property
    def latest_events(self) -> list[Event]:
        """The last few, newest first. They usually hold the whole of the latest jump."""
        return list(self.events().reverse()[:LATEST_EVENTS])

    @property
    def last_event(self) -> Event:
        return self.latest_events[0]

    @cached_property
    def last_action(self) -> Event:
        """The first event of the last action."""
        starts = (event for event in self.latest_events if not event.joined)
        return next(starts, None) or first_of_action(self.last_event)

    @cached_property
    def clock(self) -> int:
        return self.last_event.time

    @cached_property
    def rules(self) -> TableRules:
        return self.setup.rules_at(self.up_to)

    def tracks_at(self, event: Event) -> tuple[str, ...]:
        """The sicknesses that were checked at an event. A house rule can leave it none."""
        return tuple(self.setup.rules_at(event.pk).tracks(event.spec.phase))

    @cached_property
    def ships(self) -> dict[int, ShipState]:
        read = partial(with_latest_jumps, self.setup.ships, self.up_to)
        return self.cached("ships", read, Part.SHIPS, Part.JUMPS)

    @cached_property
    def people(self) -> People:
        read = partial(People, self.setup, self.up_to)
        return self.cached("people", read, Part.PEOPLE, Part.CHECKS)

    @cached_property
    def recent_from(self) -> int:
        """When `recent` starts: before the last event, or the latest jump if they overlap.

        Older jumps are ignored, because an idle ship's last jump may be years back.
        """
        before = self.clock - self.last_event.elapsed
        legs = [ship.last for ship in self.ships.values() if ship.last]
        latest = max(legs, key=lambda leg: leg.start, default=None)
        if latest and latest.end >= before:
            return min(before, latest.start)
        return before

    @cached_property
    def recent(self) -> dict[int, list[BoutSpan]]:
        return self._spans_between(self.recent_from, None)

    def spans_since(self, moment: int, until: int | None = None) -> dict[int, list[BoutSpan]]:
        """Everyone's spans from a moment on, and perhaps some earlier ones."""
        if moment >= self.recent_from:
            return self.recent
        return self._spans_between(moment, until)

    def _spans_between(self, moment: int, until: int | None) -> dict[int, list[BoutSpan]]:
        def read() -> dict[int, list[BoutSpan]]:
            everyones = self.bouts().filter(campaign_id=self.campaign_id)
            return spans.read_until(everyones, self.head, moment, until)

        return self.cached(("spans", moment, until), read, Part.BOUTS)

    def spans_for(self, people: list[int], since: int) -> dict[int, list[BoutSpan]]:
        """These people's spans from a moment on, and perhaps others too."""
        if since >= self.recent_from:
            return self.recent

        def read() -> dict[int, list[BoutSpan]]:
            return spans.read(self.bouts().filter(character__in=people), self.head, since)

        return self.cached(("their spans", frozenset(people), since), read, Part.BOUTS)

    def spans_of(self, person: CharacterState) -> list[BoutSpan]:
        return self.recent.get(person.id, [])

    def bout(self, person: CharacterState, track: str = Track.JUMP) -> BoutSpan | None:
        return spans.worst(self.spans_of(person), track, self.clock)

    def running(self, person: CharacterState) -> list[BoutSpan]:
        return [span for track in Track.values if (span := self.bout(person, track))]

    def easier(self, person: CharacterState, track: str, phase: str) -> int:
        """The sum of their modifiers for a check, and of the house rule's."""
        if not self.setup.modifiers:
            return self.rules.ease(track)
        theirs = modifiers.of_person(self.setup.modifiers, person)
        return modifiers.easier(self.rules, theirs, track, phase)

    def modifiers_of_squadron(self, ship: ShipState) -> list[Modifier]:
        """The modifiers on the squadron's ships and on the people aboard."""
        ship_ids = {each.id for each in self.squadron(ship)}
        return [each for each in self.setup.modifiers if self.ship_of(each) in ship_ids]

    def ship_of(self, modifier: Modifier) -> int | None:
        if modifier.character_id:
            return self.people[modifier.character_id].ship_id
        return modifier.ship_id

    def next_phase(self, person: CharacterState) -> str:
        """The check that they will make next, unless the referee calls for one in mid-jump."""
        if person.ship_id and self.ships[person.ship_id].under_way:
            return "exit"
        return "entry"

    def aboard(self, ship: ShipState) -> list[CharacterState]:
        return self._by_ship.get(ship.id, [])

    @cached_property
    def _by_ship(self) -> dict[int | None, list[CharacterState]]:
        grouped: dict[int | None, list[CharacterState]] = {}
        for person in self.people.current.values():
            grouped.setdefault(person.ship_id, []).append(person)
        return grouped

    def ashore_with_recent_bouts(self) -> list[CharacterState]:
        """Passengers pile up ashore, so this finds any who are ill without reading the rest."""
        recent = (self.people[character_id] for character_id in self.recent)
        return [person for person in recent if not person.ship_id and not person.archived]

    def crew_checks(self, ship: ShipState) -> list[Event]:
        """The checks of the ship's latest jump, oldest first."""
        leg = ship.last
        if leg is None:
            return []

        def read() -> list[Event]:
            its = (each for each in reversed(self.latest_events) if each.ship_id == ship.id)
            steps = [each for each in its if each.jump_number == leg.number]
            if not (steps and steps[0].spec.starts_jump):
                steps = list(Event.objects.of_jump(ship.id, leg.number).as_of(self.up_to))
            return [each for each in steps if each.spec.phase]

        return self.cached(("crew checks", ship.id), read)

    def ports_ahead(self, ship: ShipState) -> list[PlannedPort]:
        """A squadron has one route, which is its leader's."""
        leader_id = ship.leader_id or ship.id

        def read() -> list[PlannedPort]:
            return list(PlannedPort.objects.filter(ship_id=leader_id).ahead(self.up_to))

        return self.cached(("ports", leader_id), read, Part.PORTS)

    def cached(self, key: Hashable, compute: Callable[[], T], *parts: Part) -> T:
        """Memoise a value. If it depends only on some `parts`, other states share it too."""
        if key in self._cache:
            return cast("T", self._cache[key])
        value = shared(self.stamps, self.head, (key, self.hidden_ships), compute, *parts)
        if len(self._cache) < CACHE_SIZE:
            self._cache[key] = value
        return value

    @cached_property
    def _cache(self) -> dict[Hashable, object]:
        return {}

    @cached_property
    def ship_in_play(self) -> ShipState:
        """The ship on which something last happened."""
        latest = next((each for each in self.latest_events if each.ship_id), None)
        latest = latest or self.events().exclude(ship_id=None).last()
        if latest is None or latest.ship_id is None:
            return next(iter(self.ships.values()))
        return self.squadron(self.ships[latest.ship_id])[0]

    def squadron(self, ship: ShipState) -> list[ShipState]:
        """The ships of this ship's squadron, the leader first. A lone ship gives just itself."""
        ship = self.ships[ship.id]
        if ship.leader_id is None:
            return [ship]
        members = [each for each in self.ships.values() if each.leader_id == ship.leader_id]
        return sorted(members, key=lambda each: each.id != each.leader_id)

    def in_company(self, ship: ShipState) -> list[ShipState]:
        """The ships that made this ship's latest jump with it, the leader first.

        Players are not told when ships join or part, so to them this is the squadron.
        """
        ship = self.ships[ship.id]
        leg = ship.last
        if leg is None or leg.leader_id is None:
            return [ship]
        together = [each for each in self.ships.values() if each.last and leg.is_with(each.last)]
        return sorted(together, key=lambda each: each.id != leg.leader_id)

    @property
    def party(self) -> list[CharacterState]:
        """The player characters who are in play, aboard or ashore."""
        return [each for each in self.people.current.values() if each.is_pc and not each.archived]

    def sharing_news_with(self, ship: ShipState) -> list[ShipState]:
        """The ships that share this one's news, including any that secretly parted from it."""
        return list(dict.fromkeys([*self.in_company(ship), *self.squadron(ship)]))

    def squadrons(self) -> list[list[ShipState]]:
        leaders = (ship for ship in self.ships.values() if ship.leader_id in (None, ship.id))
        return [self.squadron(ship) for ship in leaders]

    def checking_in_squadron(self, ship: ShipState) -> list[CharacterState]:
        return [person for each in self.squadron(ship) for person in self.checking(each)]

    def checking(self, ship: ShipState) -> list[CharacterState]:
        return [person for person in self.aboard(ship) if not person.exempt]

    @property
    def next_exit(self) -> JumpState | None:
        under_way = [ship.under_way for ship in self.ships.values() if ship.under_way]
        return min(under_way, key=lambda leg: leg.end, default=None)

    def next_recovery(self, ship: ShipState) -> Recovery | None:
        """The squadron's next recovery. Passengers count only when nobody else is ill.

        The players see where the clock stops. So hidden people are skipped, and a passenger with
        a part in the plot counts as any other.
        """
        ship_ids = {each.id for each in self.squadron(ship)}
        ends = []
        for character_id, theirs in self.recent.items():
            person = self.people[character_id]
            if person.ship_id in ship_ids and not person.hidden:
                episodes = (
                    each for track in Track.values for each in spans.episodes(theirs, track)
                )
                ends += [(each.end, person) for each in episodes if each.end > self.clock]
        ends = [(end, person) for end, person in ends if person.kind != Kind.PASSENGER] or ends
        if not ends:
            return None
        moment = min(end for end, _ in ends)
        people = sorted({person for end, person in ends if end == moment})
        return Recovery(
            moment, people, not any(end > moment and who in people for end, who in ends)
        )


def state_of(
    campaign: Campaign, head: int | None = None, *, for_players: bool = False
) -> CampaignState:
    state = _cached_state(campaign, campaign.head if head is None else head, campaign.stamp)
    return state.without_hidden_ships if for_players else state


# `stamp` is there only as a cache key. Writes replace it, so nothing needs invalidating.
@lru_cache(maxsize=16)
def _cached_state(campaign: Campaign, head: int, stamp: str) -> CampaignState:
    return CampaignState(campaign.pk, head, stamps=stamps_of(campaign))
