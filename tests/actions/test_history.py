from dataclasses import replace
from itertools import pairwise

import pytest
from django.db.models import Sum
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.actions import history
from campaigns.models import ScoreChange
from campaigns.reports import visibility
from campaigns.state import spans
from tests.support import moves
from tests.support.tables import Table


def all_spans(state):
    return spans.read(state.head, 0, campaign=state.campaign_id)


def everything(table):
    state = table.state
    log = [replace(entry, session="") for entry in table.entries(every_roll=True)]
    return state.clock, state.rules, state.ships, state.people, all_spans(state), log


@pytest.mark.slow
def test_any_sequence_of_actions_can_be_undone_and_redone_exactly(owner):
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
                self.table.do(history.undo)
                assert everything(self.table) == self.past[-1]

        @rule(move=st.sampled_from(moves.ACTIONS), seed=st.integers(0, 999))
        def the_state_that_an_action_carries_forward_is_the_stored_one(self, move, seed):
            carried = []
            do = self.table.do

            def watched(action, *arguments, **options):
                def act(context):
                    action(context, *arguments, **options)
                    carried.append(context.state)

                do(act)

            self.table.do = watched
            self.act(move, seed)
            del self.table.do
            for state in carried:
                stored = self.table.state
                for part in ("clock", "rules", "ships", "people", "recent"):
                    assert getattr(state, part) == getattr(stored, part)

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
                self.table.do(history.undo)
                assert everything(self.table) == earlier
            for later in self.past[1:]:
                self.table.do(history.redo)
                assert everything(self.table) == later

    run_state_machine_as_test(Evening, settings=settings(max_examples=20, stateful_step_count=40))
