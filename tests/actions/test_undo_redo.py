from dataclasses import replace
from itertools import pairwise

import hypothesis
import pytest
from django.db.models import Sum
from django.forms import model_to_dict
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.actions import undo_redo
from campaigns.models import Bout, Event, ScoreChange
from campaigns.state import CampaignState, spans, visibility
from campaigns.state.routes import ports_visited
from tests.support import moves
from tests.support.seeds import seeds
from tests.support.tables import Table


def all_spans(state):
    return spans.read(Bout.objects.filter(campaign=state.campaign_id), state.head, 0)


def everything(table):
    state = table.state
    log = [replace(entry, session="") for entry in table.entries(every_roll=True)]
    return state.clock, state.rules, state.ships, state.people, all_spans(state), log


@seeds(3)
@pytest.mark.slow
def test_any_sequence_of_actions_can_be_undone_and_redone_exactly(owner, seed):
    @hypothesis.seed(seed)
    class Evening(RuleBasedStateMachine):
        @initialize(game=st.sampled_from(moves.GAMES), seed=st.integers(0, 999))
        def sit_down(self, game, seed):
            self.table = Table.start(owner, game, seed).with_crew(Kiera=7, Oskar=4)
            self.past = [everything(self.table)]

        @rule(move=st.sampled_from(moves.ACTIONS), seed=st.integers(0, 999))
        def act(self, move, seed):
            head = self.table.campaign.head
            moves.attempt(move, self.table, seed)
            if self.table.campaign.head != head:
                self.past.append(everything(self.table))
            else:
                assert everything(self.table) == self.past[-1]

        @rule(move=st.sampled_from(moves.ACTIONS), seed=st.integers(0, 999))
        def act_and_think_better_of_it(self, move, seed):
            steps = len(self.past)
            self.act(move, seed)
            if len(self.past) > steps:
                self.past.pop()
                self.table.do(undo_redo.undo)
                assert everything(self.table) == self.past[-1]

        @invariant()
        def the_cached_state_is_the_stored_one(self):
            cached = self.table.state
            stored = CampaignState(cached.campaign_id, cached.head)
            for part in ("clock", "rules", "ships", "recent"):
                assert getattr(cached, part) == getattr(stored, part)
            assert cached.people.current == stored.people.current
            for ship in stored.ships.values():
                assert cached.ports_ahead(ship) == stored.ports_ahead(ship)
                assert ports_visited(cached, ship) == ports_visited(stored, ship)
                steps = Event.objects.of_jump(ship.id, ship.last.number if ship.last else 0)
                assert cached.crew_checks(ship) == list(steps.crew_checks().as_of(stored.head))
            for part in ("sessions", "notes", "modifiers"):
                rows = [
                    list(map(model_to_dict, getattr(each.setup, part))) for each in (cached, stored)
                ]
                assert rows[0] == rows[1]

        @invariant()
        def every_ledger_adds_up(self):
            state = self.table.state
            rows = ScoreChange.objects.filter(character__in=state.people, event_id__lte=state.head)
            sums = dict(rows.values_list("character").annotate(Sum("change")))
            for person in state.people.values():
                assert sums.get(person.id, 0) == (person.score or 0)

        @invariant()
        def nobody_has_two_bouts_at_once(self):
            state = self.table.state
            for who, theirs in all_spans(state).items():
                bouts = [span for span in theirs if span.track == "jump"]
                assert all(span.start <= span.end for span in theirs)
                assert all(first.end <= second.start for first, second in pairwise(bouts))
                for track in ("jump", "void"):  # The quick reading of now agrees with the full one.
                    quick = state.bout(state.people[who], track)
                    assert quick == spans.worst(theirs, track, state.clock)

        def teardown(self):
            if not hasattr(self, "past"):
                return
            self.table.entries(visibility.for_players)
            for earlier in reversed(self.past[:-1]):
                self.table.do(undo_redo.undo)
                assert everything(self.table) == earlier
            for later in self.past[1:]:
                self.table.do(undo_redo.redo)
                assert everything(self.table) == later

    run_state_machine_as_test(Evening, settings=settings(max_examples=3, stateful_step_count=40))
