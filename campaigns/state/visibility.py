"""What a viewer may know. Reports read people, bouts, jumps and notes through a Visibility.

PlayerVisibility is the whole of what players may know: a report shows only what it returns.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from campaigns.choices import Kind, Track
from campaigns.models import Campaign, Event, LogNote, Modifier
from campaigns.state import (
    BoutSpan,
    CampaignState,
    CharacterState,
    CheckRecord,
    JumpState,
    ShipState,
    modifiers,
    rolls,
    spans,
    state_of,
)
from campaigns.state.characters import OFF_DUTY
from campaigns.text_input import alphabetical

KINDS = dict(Kind.choices)
UNTIMED_DICE = ("first", "check", "severity")


class Group(StrEnum):
    """Where someone is listed. The party and the cast are always named; the rest can be counted."""

    PARTY = "party"
    CAST = "cast"
    CREW = "crew"
    PASSENGERS = "passengers"


GROUP_OF_KIND: dict[str, Group] = {
    Kind.PC: Group.PARTY,
    Kind.CREW: Group.CREW,
    Kind.PASSENGER: Group.PASSENGERS,
}


class VisibleCharacter(NamedTuple):
    """A person, as this viewer knows them."""

    uid: str
    name: str
    role: str
    is_pc: bool
    group: Group
    details: bool = True  # Their stat, dice, checks and score.
    time_left: bool = True


@dataclass(frozen=True)
class Visibility:
    """The referee's view, which hides nothing. PlayerVisibility overrides it."""

    state: CampaignState
    for_players = False  # Only says who is looking. The flags below decide what is shown.

    sees_exit_time = True  # When a jump that is under way is due to end.
    sees_ahead = True  # The ports of a route that no jump has set out for.
    sees_replots = True  # That a jump was changed, which would warn of a new exit time.
    sees_squadrons = True  # Ships joining and parting. A parting would warn of a new exit time too.
    sees_sessions = True  # Game sessions, whose names may spoil.
    sees_event_ids = True  # Gaps between them would betray secret events.
    sees_clock_moves = True  # Each move of the clock, as an entry of the log.
    sees_order_of_arrival = True  # The order in which people were added.

    def secrets(self, person: CharacterState) -> str:
        """What is being kept from the players about someone, in words."""
        secrets = []
        if person.plot:
            secrets.append(person.plot)
        if person.starred:
            secrets.append("starred")
        if person.hidden:
            secrets.append("hidden")
        elif person.public_name:
            secrets.append(f"as {person.public_name}")
        return ", ".join(secrets)

    def exempt(self, person: CharacterState) -> str:
        """Why they do not check."""
        return person.exempt

    def sees(self, person: CharacterState) -> bool:
        return True

    def sees_details(self, person: CharacterState) -> bool:
        return True

    def character(self, person: CharacterState) -> VisibleCharacter | None:
        return as_referee_knows(person)

    def friend(self, check: CheckRecord) -> str:
        """The name of the character whose player rolled for someone else, if it is known."""
        who = check.friend_id and self.character(self.state.people[check.friend_id])
        return who.name if who else ""

    def length(self, who: VisibleCharacter, seconds: int | None) -> int | None:
        """The length, or None if it is hidden. A length of 0 is never hidden."""
        return seconds if who.time_left or seconds == 0 else None

    def check(self, who: VisibleCharacter, check: CheckRecord) -> CheckRecord:
        """The check as the viewer may see it. If time left is hidden, so are the dice for it."""
        if who.time_left:
            return check
        dice = {name: roll for name, roll in rolls.used(check.dice).items() if name in UNTIMED_DICE}
        by_player = " ".join(name for name in check.by_player.split() if name in UNTIMED_DICE)
        seconds = self.length(who, check.seconds)
        return check._replace(
            seconds=seconds, left_before=0, dice=rolls.store(dice), by_player=by_player
        )

    def leg(self, leg: JumpState) -> JumpState:
        return leg

    def ship(self, ship: ShipState) -> ShipState:
        return ship._replace(last=ship.last and self.leg(ship.last))

    def sees_modifier(self, modifier: Modifier) -> bool:
        return True

    def modifiers(self, person: CharacterState) -> list[Modifier]:
        """The modifiers on this person and on their ship that the viewer may see."""
        theirs = modifiers.of_person(self.state.setup.modifiers, person)
        return list(filter(self.sees_modifier, theirs))

    def easier(self, person: CharacterState, track: str) -> int:
        """The total of the visible modifiers for their next check."""
        return modifiers.easier(
            self.state.rules, self.modifiers(person), track, self.state.next_phase(person)
        )

    def lasting_easier(self, person: CharacterState, track: str) -> int:
        """The same total, counting only the modifiers that last until they are removed."""
        theirs = [each for each in self.modifiers(person) if each.lasts == Modifier.Lasts.REMOVED]
        return modifiers.easier(self.state.rules, theirs, track, "entry")

    def note(self, event: Event) -> str:
        return event.note

    def shows_log_note(self, note: LogNote) -> bool:
        return True

    def spans(
        self, visible: VisibleCharacter, theirs: Iterable[BoutSpan], since: int
    ) -> list[BoutSpan]:
        return [span for span in theirs if span.end >= since]

    def characters(
        self, people: Iterable[CharacterState]
    ) -> list[tuple[CharacterState, VisibleCharacter]]:
        """Those who can be seen, player characters first."""
        seen = []
        for person in people:
            visible = self.character(person)
            if visible:
                seen.append((person, visible))
        return sorted(seen, key=lambda pair: not pair[1].is_pc)


@dataclass(frozen=True)
class PlayerVisibility(Visibility):
    show_time_left: bool
    obeys_hold: bool = True
    for_players = True

    sees_exit_time = False
    sees_ahead = False
    sees_replots = False
    sees_squadrons = False
    sees_sessions = False
    sees_event_ids = False
    sees_clock_moves = False
    sees_order_of_arrival = False

    def secrets(self, person: CharacterState) -> str:
        return ""

    def exempt(self, person: CharacterState) -> str:
        if person.is_former_passenger:
            return ""
        # Any other reason, such as "robot", might be a stranger's secret.
        plain_to_see = person.exempt.casefold() in OFF_DUTY
        if plain_to_see or self.sees_details(person):
            return person.exempt
        return ""

    def sees(self, person: CharacterState) -> bool:
        return not person.hidden

    def sees_details(self, person: CharacterState) -> bool:
        return person.is_pc or bool(person.details_shown)

    def character(self, person: CharacterState) -> VisibleCharacter | None:
        if not self.sees(person):
            return None
        details = self.sees_details(person)
        station = person.station
        if person.public_name:
            # A false name beside a true station would give the game away.
            station = ""
        return VisibleCharacter(
            uid=person.uid,
            name=person.public_name or person.name,
            role=person.public_role or station or KINDS[person.kind],
            is_pc=person.is_pc,
            group=GROUP_OF_KIND[person.kind],
            details=details,
            time_left=details and self.show_time_left,
        )

    def leg(self, leg: JumpState) -> JumpState:
        leg = leg._replace(planned_port="")
        if not leg.under_way:
            return leg
        if leg.announced is not None:
            leg = leg._replace(destination=leg.announced, announced=None)
        return leg._replace(end=self.state.clock)

    def sees_modifier(self, modifier: Modifier) -> bool:
        if not modifier.public:
            return False
        if modifier.character_id is None:
            return modifier.ship_id in self.state.ships
        person = self.state.people[modifier.character_id]
        return self.sees(person) and self.sees_details(person)

    def note(self, event: Event) -> str:
        if self.state.hidden_ships.hides(event):
            return ""
        if event.note_public and not (event.note_held and self.obeys_hold):
            return event.note
        return ""

    def shows_log_note(self, note: LogNote) -> bool:
        if not note.held:
            return note.public
        # Reveal turns a note private if the results that it follows have been undone.
        return note.public and not self.obeys_hold and note.after <= self.state.head

    def spans(
        self, visible: VisibleCharacter, theirs: Iterable[BoutSpan], since: int
    ) -> list[BoutSpan]:
        seen = super().spans(visible, theirs, since)
        if not visible.time_left:
            # Clip a running bout to the present second, so that its end stays hidden.
            seen = [span._replace(end=min(span.end, self.state.clock + 1)) for span in seen]
        if visible.details:
            return seen
        return _symptoms_only(seen, since)

    def characters(
        self, people: Iterable[CharacterState]
    ) -> list[tuple[CharacterState, VisibleCharacter]]:
        # By name: the order of arrival would mark out whoever was added by hand.
        seen = super().characters(people)
        return sorted(seen, key=lambda pair: (not pair[1].is_pc, alphabetical(pair[1].name)))


def as_referee_knows(person: CharacterState) -> VisibleCharacter:
    is_pc = person.is_pc
    group = GROUP_OF_KIND[person.kind]
    if not is_pc and (person.plot or person.hidden or person.starred):
        group = Group.CAST
    role = person.station or KINDS[person.kind]
    return VisibleCharacter(person.uid, person.name, role, is_pc, group)


def for_referee(campaign: Campaign) -> Visibility:
    return Visibility(state_of(campaign))


def for_players(campaign: Campaign) -> Visibility:
    state = state_of(campaign, campaign.players_head, for_players=True)
    return PlayerVisibility(state, campaign.show_time_left)


def after_reveal(campaign: Campaign) -> Visibility:
    """What the players will know once any held results are revealed."""
    state = state_of(campaign, for_players=True)
    return PlayerVisibility(state, campaign.show_time_left, obeys_hold=False)


def _symptoms_only(theirs: list[BoutSpan], since: int) -> list[BoutSpan]:
    """What an onlooker could tell: which symptom, from when to when, and never why."""
    bouts = _joined(span for span in theirs if span.track == Track.JUMP and span.level)
    # Every Void effect looks the same from outside.
    for episode in spans.episodes(theirs, Track.VOID):
        bouts.append(episode._replace(level=1, wording=""))
    # Built field by field, so that the cause and the origin are left behind.
    return [
        BoutSpan(
            track=span.track,
            level=span.level,
            start=max(span.start, since - 1),
            end=span.end,
            wording=span.wording,
            occasion=span.occasion,
            cut=span.cut and span.start == span.end,
        )
        for span in bouts
    ]


def _joined(bouts: Iterable[BoutSpan]) -> list[BoutSpan]:
    """The same symptom carrying on is one span, whatever was done to it meanwhile."""
    joined: list[BoutSpan] = []
    for span in bouts:
        if joined and _carries_on(joined[-1], span):
            joined[-1] = joined[-1]._replace(end=span.end, cut=span.cut)
        else:
            joined.append(span)
    return joined


def _carries_on(last: BoutSpan, span: BoutSpan) -> bool:
    is_momentary = span.start == span.end and not span.cut
    if last.start == last.end and (is_momentary or not last.cut):
        return False  # Players saw a momentary bout by itself, so it is not merged.
    return last.end == span.start and last.level == span.level and last.wording == span.wording
