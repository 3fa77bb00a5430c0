"""One jump as the log has it: its events, the jumps on either side, and who was aboard."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from campaigns.models import CharacterRevision, Event
from campaigns.state.campaign import CampaignState
from campaigns.state.ships import JumpState, load_jumps
from campaigns.state.undo_steps import first_of_action, last_of_action
from rules.table import TableRules


class Presence(NamedTuple):
    """Where someone was from a moment on, and why they did not check."""

    since: int
    ship_id: int | None
    exempt: str


@dataclass(frozen=True)
class VoyageState:
    state: CampaignState
    leg: JumpState
    entry_id: int  # The event that began it.

    @cached_property
    def events(self) -> list[Event]:
        return list(Event.objects.of_jump(self.leg.ship_id, self.leg.number).as_of(self.state.head))

    @cached_property
    def previous_number(self) -> int | None:
        earlier = Event.objects.filter(ship_id=self.leg.ship_id, jump_number__lt=self.leg.number)
        return earlier.order_by("jump_number").values_list("jump_number", flat=True).last()

    @cached_property
    def next_entry(self) -> Event | None:
        later = Event.objects.filter(ship_id=self.leg.ship_id, jump_number__gt=self.leg.number)
        entry = later.order_by("jump_number", "id").first()
        if entry and entry.pk <= self.state.head:
            return entry
        return None

    @property
    def before_next_entry(self) -> int:
        """The last event that can belong to this jump, or to the stay in port after it."""
        if self.next_entry:
            return self.next_entry.pk - 1
        return self.state.head

    @cached_property
    def exit_id(self) -> int:
        """The event that ended it. While it is under way, the head."""
        for event in self.events:
            if event.spec.moves_clock:
                return event.pk
        return self.state.head

    @cached_property
    def rules(self) -> TableRules:
        """The rules in force when the jump ended."""
        return self.state.setup.rules_at(self.exit_id)

    @cached_property
    def whereabouts(self) -> dict[int, list[Presence]]:
        """For everyone who was aboard for some of the jump, each change from its entry on."""
        campaign_id = self.state.campaign_id
        start = self.leg.start
        changes = {}
        for person in self.state.setup_at(self.entry_id).current_characters.values():
            if person.ship_id == self.leg.ship_id:
                changes[person.id] = [Presence(start, person.ship_id, person.exempt)]
        events = Event.objects.filter(
            campaign_id=campaign_id, id__range=(self.entry_id, self.exit_id)
        )
        revisions = CharacterRevision.objects.filter(event__in=events).order_by("event_id", "id")
        rows = revisions.values_list("character_id", "event__time", "ship_id", "exempt")
        for character_id, time, ship_id, exempt in rows:
            if ship_id == self.leg.ship_id or character_id in changes:
                theirs = changes.setdefault(character_id, [Presence(start, None, "")])
                theirs.append(Presence(time, ship_id, exempt))
        return changes


def load_voyage(state: CampaignState, ship_id: int, number: int) -> VoyageState | None:
    legs = load_jumps(state.head, {ship_id: (number, number)})
    if not legs:
        return None
    [(entry_id, leg)] = legs.items()
    return VoyageState(state, leg, entry_id)


def made_together(voyage: VoyageState, *, sees_squadrons: bool) -> list[VoyageState]:
    """This voyage, and then those of the ships that entered jump or left it in the same action."""
    state = voyage.state
    leg = voyage.leg
    numbers: dict[int, int] = {}
    for event in voyage.events if len(state.ships) > 1 else ():
        if event.spec.starts_jump or event.spec.moves_clock:
            first = first_of_action(event)
            steps = state.events().between(first.pk, last_of_action(first).pk)
            alike = steps.filter(kind=event.kind, time=event.time)
            numbers |= {each.ship_id or 0: each.jump_number or 0 for each in alike}
    if leg.under_way and sees_squadrons:  # Add ships that joined the squadron in mid-jump.
        squadron = state.squadron(state.ships[leg.ship_id])
        numbers |= {ship.id: ship.last.number for ship in squadron if ship.last}
    others = [pair for pair in numbers.items() if pair[0] != leg.ship_id and pair[0] in state.ships]
    return [voyage, *filter(None, (load_voyage(state, *pair) for pair in others))]
