"""The summary of a skip ahead: its jumps, and each person before and after them."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count
from django.template.defaultfilters import pluralize

from campaigns.history.bouts import bouts_in
from campaigns.history.entry import LinkToJumps
from campaigns.history.outcomes import Outcome, of_span
from campaigns.models import Event, Jump, ScoreChange
from campaigns.state import BoutSpan, CharacterState, JumpState, spans, tally
from campaigns.state.condition import VERY_LOW_SCORE, worst_bout
from campaigns.state.past import state_after
from campaigns.state.undo_steps import last_of_action
from campaigns.state.visibility import Group, Visibility, VisibleCharacter
from campaigns.text_input import alphabetical
from campaigns.wording.lists import listed

NAMED = (Group.PARTY, Group.CAST)


class BeforeAndAfter(NamedTuple):
    person: CharacterState
    who: VisibleCharacter
    before: int | None  # Void scores. For someone untested, before is the one that they were given.
    after: int | None
    bouts: int
    worst: Outcome | None

    @property
    def lost(self) -> int:
        if self.before is None or self.after is None:
            return 0
        return self.before - self.after

    @property
    def in_words(self) -> str:
        """A remark to show beside their worst bout."""
        words = f"worst of {self.bouts:,} bouts"
        if self.bouts == 1:
            words = "their only bout"
        if self.lost:
            words += f"; score {self.before} → {self.after}"
        return words


class Crowd(NamedTuple):
    title: str
    members: list[BeforeAndAfter]

    @property
    def bouts(self) -> int:
        return sum(each.bouts for each in self.members)

    @property
    def in_words(self) -> str:
        bouts = f"{self.bouts:,} bout{pluralize(self.bouts)}"
        return f"{self.title} ({len(self.members):,}): {bouts} between them."


class Skip:
    """One skip ahead. It lists only the people whose dice the viewer may see."""

    def __init__(self, visibility: Visibility, event_id: int) -> None:
        self.visibility = visibility
        self.state = visibility.state
        self.first = Event.objects.get(pk=event_id)
        self.last = last_of_action(self.first)

    @cached_property
    def legs(self) -> list[JumpState]:
        """The skip's jumps, as they were when it ended."""
        rows = Jump.objects.between(self.state.campaign_id, self.first.pk, self.last.pk)
        legs = map(JumpState._make, rows.values_list(*JumpState._fields))
        return list({(leg.ship_id, leg.number): leg for leg in legs}.values())

    @cached_property
    def _by_ship(self) -> dict[int, list[JumpState]]:
        by_ship = defaultdict(list)
        for leg in self.legs:
            by_ship[leg.ship_id].append(leg)
        return by_ship

    @property
    def arrivals(self) -> list[JumpState]:
        return [leg for leg in self._by_ship.get(self.first.ship_id or 0, []) if not leg.under_way]

    @property
    def summary(self) -> str:
        names = [self.state.ships[ship_id].name for ship_id in self._by_ship]
        arrivals = self.arrivals
        if not arrivals:
            return "No jump was finished."
        route = arrivals[0]._replace(destination=arrivals[-1].destination).route
        jumps = f"{listed(names)} made {len(arrivals):,} jump{pluralize(len(arrivals))}"
        since = f"since {self.state.rules.date(self.first.time)}"
        return ", ".join(filter(None, (f"{jumps} {since}", route))) + "."

    @property
    def why_it_stopped(self) -> list[str]:
        """A sentence, if it was cut short. Players learn of an exit only when it comes."""
        if len(self.arrivals) == self.first.planned or not self.visibility.sees_exit_time:
            return []
        then = self.state.as_of(self.last.pk)
        if then.next_exit is None:
            return []
        name = then.ships[then.next_exit.ship_id].name
        return [f"It stopped short of {self.first.planned}, because {name} was due to leave jump."]

    @property
    def links(self) -> list[LinkToJumps]:
        links = []
        for ship_id, legs in self._by_ship.items():
            ship = self.state.ships[ship_id]
            label = "Open these jumps"
            if len(self._by_ship) > 1:
                label = f"Open {ship.name}’s jumps"
            links.append(LinkToJumps(label, ship.uid, legs[0].number, legs[-1].number))
        return links

    @cached_property
    def scores(self) -> list[BeforeAndAfter]:
        """Everyone who took part, without their bouts, which take far longer to read."""
        before = self.state.as_of(self.first.pk)
        after = self.state.people
        if self.last.pk < self.state.head:
            after = state_after(self.state, self.last).people
        took_part = [
            person for ship_id in self._by_ship for person in before.checking(before.ships[ship_id])
        ]
        scores = {person.id: person.score for person in took_part}
        if None in scores.values():
            scores |= self._starting_scores()
        return [
            BeforeAndAfter(person, who, scores[person.id], after[person.id].score, 0, None)
            for person, who in self.visibility.characters(took_part)
            if who.details
        ]

    @cached_property
    def worn_out(self) -> list[CharacterState]:
        """Those still in play, passengers aside, who now have a very low score. Lowest first."""
        if not self.state.rules.void_sickness:
            return []
        current = self.state.people.current
        ids = [row.person.id for row in self.scores if row.who.group != Group.PASSENGERS]
        people = [current[each] for each in ids if each in current]
        low = [
            person
            for person in people
            if not person.archived and person.score and person.score < VERY_LOW_SCORE
        ]
        return sorted(low, key=lambda person: (person.score, alphabetical(person.name)))

    def _starting_scores(self) -> dict[int, int | None]:
        """Starting Void scores set within the skip, by person, as last corrected."""
        since = ScoreChange.objects.between(self.state.campaign_id, self.first.pk, self.state.head)
        starts = since.filter(
            reason__in=ScoreChange.DERIVED, occasion__range=(self.first.pk, self.last.pk)
        )
        return dict(starts.values_list("character_id", "score"))

    def table(self) -> tuple[list[BeforeAndAfter], list[Crowd]]:
        """The named, and the crowds, grouped as on the board. A crowd's bouts are only counted."""
        named = []
        in_crowds = {}
        for group, theirs in tally.grouped_by(self.scores, lambda row: row.who.group).items():
            if group in NAMED:
                named += theirs
            else:
                in_crowds[tally.GROUP_TITLES[group]] = theirs
        crowds = [Crowd(title, self._counted(members)) for title, members in in_crowds.items()]
        return self.with_bouts(named), crowds

    def with_bouts(self, rows: list[BeforeAndAfter]) -> list[BeforeAndAfter]:
        """The same rows, with the number of their bouts and the worst of them."""
        since = self.first.time
        written = self.state.bouts().filter(character__in=[row.person.id for row in rows])
        spans_by_person = spans.read_until(written, self.state.head, since, self.last.time)
        filled = []
        for row in rows:
            theirs = bouts_in(
                self.visibility, row.who, spans_by_person.get(row.person.id, []), since
            )
            bouts = [bout.first for bout in theirs if self._began_in_it(bout.first)]
            filled.append(row._replace(bouts=len(bouts), worst=self._worst(row, bouts)))
        return filled

    def _began_in_it(self, span: BoutSpan) -> bool:
        return self.first.pk <= span.occasion <= self.last.pk

    def _counted(self, rows: list[BeforeAndAfter]) -> list[BeforeAndAfter]:
        """A crowd has tens of thousands of bouts, so the database counts all that it can."""
        as_written = []
        others = []
        for row in rows:
            if row.who.time_left and row.person.id not in self._corrected:
                as_written.append(row._replace(bouts=self._bouts_written.get(row.person.id, 0)))
            else:
                others.append(row)
        return as_written + self.with_bouts(others)

    @cached_property
    def _bouts_written(self) -> dict[int, int]:
        begun = self.state.bouts().between(self.state.campaign_id, self.first.pk, self.last.pk)
        people = begun.filter(level__gt=0).order_by().values_list("character_id")
        return dict(people.annotate(Count("id")))

    @cached_property
    def _corrected(self) -> set[int | None]:
        """The ids of people with a correction since the skip, whose bout rows may be outdated."""
        since = self.state.events().filter(id__gt=self.last.pk)
        return set(since.exclude(corrects=None).values_list("character_id", flat=True))

    def _worst(self, row: BeforeAndAfter, bouts: list[BoutSpan]) -> Outcome | None:
        span = worst_bout(self.state.rules, bouts)
        return span and of_span(self.visibility, row.person, row.who, span)
