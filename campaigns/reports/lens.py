"""Who is looking. Every report reads people, bouts, jumps and notes through a lens.

PlayersLens is the whole of what players may know: a report can show only what its lens returns.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Campaign, Kind
from campaigns.state import Leg, Person, Span, State, spans, state_of

KINDS = dict(Kind.choices)


class Face(NamedTuple):
    """A person, as this viewer knows them."""

    uid: str
    name: str
    role: str
    is_pc: bool
    details: bool = True  # Their stat, dice, checks and score.
    time_left: bool = True


@dataclass(frozen=True)
class Lens:
    """The referee's, which hides nothing."""

    state: State
    for_players = False

    def face(self, person: Person) -> Face | None:
        return true_face(person)

    def leg(self, leg: Leg) -> Leg:
        return leg

    def note(self, text: str, public: bool) -> str:
        return text

    def spans(self, face: Face, theirs: Iterable[Span], since: int) -> list[Span]:
        return [span for span in theirs if span.end >= since]

    def faces(self, people: Iterable[Person]) -> list[tuple[Person, Face]]:
        """Those who can be seen, player characters first."""
        seen = [(person, face) for person in people if (face := self.face(person))]
        return sorted(seen, key=lambda pair: not pair[1].is_pc)


@dataclass(frozen=True)
class PlayersLens(Lens):
    show_time_left: bool
    for_players = True

    def face(self, person: Person) -> Face | None:
        if person.hidden:
            return None
        details = person.is_pc or bool(person.opened)
        # A false name beside a true station would give the game away.
        station = "" if person.public_name else person.station
        return Face(
            uid=person.uid,
            name=person.public_name or person.name,
            role=person.public_role or station or KINDS[person.kind],
            is_pc=person.is_pc,
            details=details,
            time_left=details and self.show_time_left,
        )

    def leg(self, leg: Leg) -> Leg:
        return leg._replace(end=self.state.clock) if leg.under_way else leg

    def note(self, text: str, public: bool) -> str:
        return text if public else ""

    def spans(self, face: Face, theirs: Iterable[Span], since: int) -> list[Span]:
        seen = super().spans(face, theirs, since)
        if not face.time_left:
            # A bout in progress is known to cover this second, and no more.
            seen = [span._replace(end=min(span.end, self.state.clock + 1)) for span in seen]
        return seen if face.details else _symptoms_only(seen, since)

    def faces(self, people: Iterable[Person]) -> list[tuple[Person, Face]]:
        # By name: the order of arrival would mark out whoever was added by hand.
        seen = super().faces(people)
        return sorted(seen, key=lambda pair: (not pair[1].is_pc, pair[1].name.casefold()))


def true_face(person: Person) -> Face:
    return Face(person.uid, person.name, person.station or KINDS[person.kind], person.is_pc)


def referees(campaign: Campaign, as_of: int | None = None) -> Lens:
    return Lens(state_of(campaign, as_of))


def players(campaign: Campaign, as_of: int | None = None) -> Lens:
    head = campaign.players_head if as_of is None else min(as_of, campaign.players_head)
    return PlayersLens(state_of(campaign, head), campaign.show_time_left)


def _symptoms_only(theirs: list[Span], since: int) -> list[Span]:
    """What an onlooker could tell: which symptom, from when to when, and never why."""
    # Joined before the fleeting ones go, so that a bout keeps the occasion when it first showed.
    bouts = _joined(_lasting(_joined(span for span in theirs if span.track == "jump")))
    effects = [
        span._replace(level=1, wording="") for span in _lasting(spans.episodes(theirs, "void"))
    ]
    return [
        Span(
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


def _lasting(theirs: Iterable[Span]) -> list[Span]:
    """Without cures, and without what was replaced in the second that it began."""
    return [span for span in theirs if span.level and not (span.cut and span.start == span.end)]


def _joined(bouts: Iterable[Span]) -> list[Span]:
    """The same symptom carrying on is one span, whatever was done to it meanwhile."""
    joined: list[Span] = []
    for span in bouts:
        last = joined[-1] if joined else None
        if last and (last.end, last.level, last.wording) == (span.start, span.level, span.wording):
            joined[-1] = last._replace(end=span.end, cut=span.cut)
        else:
            joined.append(span)
    return joined
