"""A summary of a stretch of the log in a sentence or two, built up a section at a time."""

from campaigns.choices import Track
from campaigns.event_kinds import EventKind
from campaigns.history.entry import Entry, Section
from campaigns.history.event_entries import by_name
from campaigns.history.outcomes import Outcome
from campaigns.state import JumpState
from campaigns.state.condition import BRIEF, bout_order
from campaigns.state.visibility import Group, VisibleCharacter
from campaigns.wording import spoken
from campaigns.wording.lists import listed
from rules.table import TableRules

MOST_SPELT_OUT = 10
MOST_PORTS = 6
MOST_SCORES = 3


class Recap:
    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.since: int | None = None
        self.until = 0
        self._legs: dict[tuple[object, ...], JumpState] = {}
        self._worst: Outcome | None = None
        self._first_scores: dict[VisibleCharacter, int] = {}
        self._last_scores: dict[VisibleCharacter, int] = {}

    def add(self, section: Section) -> None:
        for entry in section.entries:
            if self.since is None:
                self.since = entry.time
            self.until = entry.time
            for leg in filter(None, (entry.leg, *entry.legs)):
                self._add_leg(leg)
            self._add_outcomes(entry)
            for adjustment in entry.adjustments:
                # From a skip, count only player characters' scores, as for single jumps.
                if self._is_named(adjustment.who) and (adjustment.who.is_pc or not entry.legs):
                    self._add_score(*adjustment)

    def _add_leg(self, leg: JumpState) -> None:
        """A jump that ships made together counts once, as the leader's, unless one went astray."""
        together = (leg.leader_id, leg.start, leg.destination)
        if leg.leader_id is None:
            self._legs[leg.ship_id, leg.number] = leg
        elif leg.leader_id == leg.ship_id:
            self._legs[together] = leg
        else:
            self._legs.setdefault(together, leg)

    @property
    def legs(self) -> list[JumpState]:
        return list(self._legs.values())

    def _is_named(self, who: VisibleCharacter) -> bool:
        return who.group != Group.PASSENGERS

    def _add_outcomes(self, entry: Entry) -> None:
        # Checks come already corrected, and a treatment is not a new sickness.
        if entry.kind in (EventKind.CORRECTION, EventKind.OVERRIDE, EventKind.TREAT):
            return
        for outcome in entry.outcomes:
            who = outcome.who
            if not outcome.level or not self._is_named(who):
                continue
            if self._worst is None or self._rank(outcome) < self._rank(self._worst):
                self._worst = outcome
            check = outcome.check
            if who.is_pc and check and check.track == Track.VOID:
                self._add_score(who, check.target, check.score_after or check.target)

    def _add_score(self, who: VisibleCharacter, before: int, after: int) -> None:
        self._first_scores.setdefault(who, before)
        self._last_scores[who] = after

    @property
    def _scores(self) -> dict[VisibleCharacter, int]:
        """The scores that ended lower than they began."""
        ended = self._last_scores.items()
        return {who: score for who, score in ended if score < self._first_scores[who]}

    def _rank(self, outcome: Outcome) -> tuple[object, ...]:
        """A sort key: the party first, then the worst bout. An unknown length is not brief."""
        seconds = outcome.seconds
        if seconds is None:
            seconds = BRIEF
        order = bout_order(self.rules, outcome.track, outcome.level, seconds)
        return outcome.is_momentary, not outcome.who.is_pc, order, by_name(outcome.who)

    @property
    def summary(self) -> str:
        sentences = [self._journey()]
        if self._worst:
            sentences.append(f"{self._worst.who.name} had the worst of it.")
        if self._scores:
            sentences.append(self._decay())
        return " ".join(sentences)

    def _journey(self) -> str:
        legs = self.legs
        count = f"{len(legs):,}"
        if len(legs) <= MOST_SPELT_OUT:
            count = spoken.number(len(legs)).capitalize()
        words = f"{count} jumps"
        if len(legs) == 1:
            words = "One jump"
        if len({leg.ship_id for leg in legs}) != 1:
            return f"{words}."
        ports = [legs[0].origin, *(leg.destination for leg in legs)]
        if len(ports) > MOST_PORTS or not all(ports):
            route = legs[0]._replace(destination=legs[-1].destination).route
        else:
            route = " → ".join(ports)
        return ", ".join(filter(None, (words, route))) + "."

    def _decay(self) -> str:
        people = sorted(self._scores, key=by_name)
        if len(people) == 1:
            return f"{people[0].name}’s Void score fell to {self._scores[people[0]]}."
        falls = [f"{who.name} (to {self._scores[who]})" for who in people]
        return f"Void scores fell for {listed(falls, MOST_SCORES)}."
