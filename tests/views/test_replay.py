"""In random games, what the pages show equals a naive replay of the log at every step."""

import random

import pytest

from campaigns.actions import undo_redo
from tests.support import board, moves
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import Table

pytestmark = pytest.mark.slow
STEPS = 35


def random_game(owner, seed):
    """Yields the table after each move that was not refused, undo and redo among them."""
    rng = random.Random(seed)
    table = Table.start(owner, moves.GAMES[seed % len(moves.GAMES)], seed)
    table.with_crew(Kiera=7, Oskar=4)
    back_and_forth = [
        lambda table, _, step=step: table.do(step) for step in (undo_redo.undo, undo_redo.redo)
    ]
    every_move = moves.ACTIONS + moves.OUTSIDE_THE_LOG + back_and_forth
    for _ in range(STEPS):
        move = rng.choice(every_move) if table.state.people else moves.add
        version = table.campaign.version
        moves.attempt(move, table, rng.random())
        if table.campaign.version != version:
            yield table


@seeds(6)
@pytest.mark.both_databases
def test_the_board_equals_a_replay_of_the_log(owner, referee, seed):
    for table in random_game(owner, seed):
        people, clock = replay(table.campaign)
        for ship in table.state.ships.values():
            page = referee.get(table.url, {"ship": ship.uid, "open": "passengers"}).text
            ships = {each.id for each in table.state.squadron(ship)}
            aboard = {uid: each for uid, each in people.items() if each.ship_id in ships}
            board.assert_equals_replay(page, aboard, table.state.rules, clock)
        for uid in list(people)[-2:]:
            opened = referee.get(table.url, {"row": uid, "dice": "table"})
            assert opened.status_code == 200
