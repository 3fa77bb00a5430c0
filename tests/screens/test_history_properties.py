"""In games with many treatments, and no time between jumps, the past is told truly and stays so."""

import random

import pytest

from campaigns.actions import jumps
from campaigns.history import itinerary
from campaigns.screens.board.board import board
from campaigns.screens.party.card import player_cards
from campaigns.screens.party.request_progress import progress
from campaigns.screens.timeline.sections import timelines
from campaigns.state import visibility
from tests.support import moves
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import Table

pytestmark = pytest.mark.slow


def step(table, _):
    ship = table.ship()
    table.do(jumps.exit_jump if ship.under_way else jumps.execute, ship)


def hurried_game(owner, seed, *more_moves):
    rng = random.Random(seed)
    table = Table.start(owner, moves.GAMES[seed % len(moves.GAMES)], seed)
    table.with_crew(Kiera=4, Oskar=6).with_crew("crew", Mo=3, Tam=5)
    table.with_crew("passenger", Ashe=4)
    choices = [*[step] * 5, *[moves.treat] * 3, moves.impose, moves.wait_for_something, *more_moves]
    for _ in range(30):
        moves.attempt(rng.choice(choices), table, rng.random())
        yield table


def symptoms_shown(table, viewer):
    """Each symptom on the board, the cards and the characters' pages, with whose it is."""
    rows = board(viewer, viewer.state.ships[table.ship().id]).rows
    rows += [card.row for card in player_cards(viewer, progress(table.campaign))]
    for row in rows:
        for symptom in row.lines:  # A row gives the time left of a running bout, not its length.
            yield row.condition.who, symptom if symptom.is_over else symptom._replace(length=None)
    for person, who in viewer.characters(viewer.state.people.values()):
        stays = itinerary.stays(viewer, person)
        page = itinerary.page(stays, viewer.state.head, 0)
        for section in timelines(viewer, [(person, who)], stays, page)[0].sections:
            entries = section.during + section.after
            yield from ((who, each.symptom) for each in entries if each.symptom)


@seeds(8)
def test_every_level_and_length_agrees_with_the_replay(owner, seed):
    for number, table in enumerate(hurried_game(owner, seed, moves.correct)):
        if number % 3:
            continue
        people, clock = replay(table.campaign)
        brief = table.state.rules.calendar.format_brief
        for look in (visibility.for_referee, visibility.for_players):
            for who, symptom in symptoms_shown(table, look(table.campaign)):
                if symptom.track == "jump" and who.details and symptom.length is not None:
                    spells = {
                        (
                            str(level),
                            brief(end - start) if end > start else "a moment",
                            end <= clock,
                        )
                        for level, start, end in people[who.uid].spells
                    }
                    assert (symptom.badge, symptom.length, symptom.is_over) in spells
                elif not symptom.is_over:
                    level, left = people[who.uid].sicknesses(clock)[symptom.track]
                    assert symptom.badge in ("V", str(level))
                    if symptom.track == "jump" and who.details:
                        assert symptom.left == brief(left)


@seeds(8)
def test_the_players_entry_for_a_check_keeps_who_fell_ill(owner, seed):
    told = []
    for table in hurried_game(owner, seed):
        checks = [entry for entry in table.entries(visibility.for_players) if entry.is_check]
        now = [
            {
                (each.who.uid, each.track, each.level, each.check and each.check.dice)
                for each in entry.outcomes
            }
            for entry in checks
        ]
        # A ruling in the same second adds to it, because it must look like a roll.
        assert all(before <= after for before, after in zip(told, now[: len(told)], strict=True))
        told = now
    assert any(told)
