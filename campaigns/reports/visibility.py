"""Who is looking. Every report reads people, bouts, jumps and notes through a lens.

PlayersLens is the whole of what players may know: a report can show only what its lens returns.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Kind
from campaigns.state import BoutSpan, CampaignState, CharacterState, JumpState, spans, state_of

KINDS = dict(Kind.choices)


class VisibleCharacter(NamedTuple):
    """A person, as this viewer knows them."""

    uid: str
    name: str
    role: str
    is_pc: bool
    details: bool = True  # Their stat, dice, checks and score.
    time_left: bool = True


@dataclass(frozen=True)
class Visibility:
    """The referee's, which hides nothing."""

    state: CampaignState
    for_players = False

    def character(self, person: CharacterState) -> VisibleCharacter | None:
        return as_referee_knows(person)

    def leg(self, leg: JumpState) -> JumpState:
        return leg

    def note(self, text: str, public: bool) -> str:
        return text

    def spans(
        self, visible: VisibleCharacter, theirs: Iterable[BoutSpan], since: int
    ) -> list[BoutSpan]:
        return [span for span in theirs if span.end >= since]

    def characters(
        self, people: Iterable[CharacterState]
    ) -> list[tuple[CharacterState, VisibleCharacter]]:
        """Those who can be seen, player characters first."""
        seen = [(person, visible) for person in people if (visible := self.character(person))]
        return sorted(seen, key=lambda pair: not pair[1].is_pc)


@dataclass(frozen=True)
class PlayerVisibility(Visibility):
    show_time_left: bool
    for_players = True

    def character(self, person: CharacterState) -> VisibleCharacter | None:
        if person.hidden:
            return None
        details = person.is_pc or bool(person.opened)
        # A false name beside a true station would give the game away.
        station = "" if person.public_name else person.station
        return VisibleCharacter(
            uid=person.uid,
            name=person.public_name or person.name,
            role=person.public_role or station or KINDS[person.kind],
            is_pc=person.is_pc,
            details=details,
            time_left=details and self.show_time_left,
        )

    def leg(self, leg: JumpState) -> JumpState:
        return leg._replace(end=self.state.clock) if leg.under_way else leg

    def note(self, text: str, public: bool) -> str:
        return text if public else ""

    def spans(
        self, visible: VisibleCharacter, theirs: Iterable[BoutSpan], since: int
    ) -> list[BoutSpan]:
        seen = super().spans(visible, theirs, since)
        if not visible.time_left:
            # A bout in progress is known to cover this second, and no more.
            seen = [span._replace(end=min(span.end, self.state.clock + 1)) for span in seen]
        return seen if visible.details else _symptoms_only(seen, since)

    def characters(
        self, people: Iterable[CharacterState]
    ) -> list[tuple[CharacterState, VisibleCharacter]]:
        # By name: the order of arrival would mark out whoever was added by hand.
        seen = super().characters(people)
        return sorted(seen, key=lambda pair: (not pair[1].is_pc, pair[1].name.casefold()))


def as_referee_knows(person: CharacterState) -> VisibleCharacter:
    return VisibleCharacter(
        person.uid, person.name, person.station or KINDS[person.kind], person.is_pc
    )


def for_referee(campaign: Campaign, as_of: int | None = None) -> Visibility:
    return Visibility(state_of(campaign, as_of))


def for_players(campaign: Campaign, as_of: int | None = None) -> Visibility:
    head = campaign.players_head if as_of is None else min(as_of, campaign.players_head)
    return PlayerVisibility(state_of(campaign, head), campaign.show_time_left)


def _symptoms_only(theirs: list[BoutSpan], since: int) -> list[BoutSpan]:
    """What an onlooker could tell: which symptom, from when to when, and never why."""
    # Joined before the fleeting ones go, so that a bout keeps the occasion when it first showed.
    bouts = _joined(_lasting(_joined(span for span in theirs if span.track == "jump")))
    effects = [
        span._replace(level=1, wording="") for span in _lasting(spans.episodes(theirs, "void"))
    ]
    return [
        BoutSpan(
            span.track,
            span.level,
            max(span.start, since - 1),
            span.end,
            span.wording,
            "",
            span.occasion,
        )
        for span in bouts + effects
    ]


def _lasting(theirs: Iterable[BoutSpan]) -> list[BoutSpan]:
    """Without cures, and without what was replaced in the second that it began."""
    return [span for span in theirs if span.level and not (span.cut and span.start == span.end)]


def _joined(bouts: Iterable[BoutSpan]) -> list[BoutSpan]:
    """The same symptom carrying on is one span, whatever was done to it meanwhile."""
    joined: list[BoutSpan] = []
    for span in bouts:
        last = joined[-1] if joined else None
        if last and (last.end, last.level, last.wording) == (span.start, span.level, span.wording):
            joined[-1] = last._replace(end=span.end, cut=span.cut)
        else:
            joined.append(span)
    return joined
