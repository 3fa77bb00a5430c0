"""Campaigns to measure, played through the real actions. A program, to have its own Django."""

import json
import random
import subprocess
import sys
from dataclasses import replace

from tests.support.servers import ROOT


def build(server, seed, *sizes):
    """One campaign for each (aboard, jumps). Returns their base URLs."""
    program = [sys.executable, "-m", __name__, json.dumps([seed, sizes])]
    return json.loads(subprocess.check_output(program, cwd=ROOT, env=server.environment))


def _build_campaign(seed, aboard, count):
    from campaigns.actions import campaigns, clock, crew, jumps, scores
    from campaigns.actions.context import NO_NOTE
    from campaigns.demo.referee import ScriptedReferee
    from campaigns.server.accounts import local_referee
    from campaigns.state import state_of
    from rules.table import TableRules

    # A floor, or after 2,000 jumps everyone would be at 1 and the two ages could not be compared.
    rules = replace(TableRules.usual("mongoose"), void_floor=50)
    table = ScriptedReferee(
        campaigns.create(local_referee(), "Benchmark", "Far Horizon", rules), seed
    )
    rng = random.Random(seed)
    players = [crew.Newcomer(f"Player {n}", rng.randint(5, 9)) for n in range(5)]
    table.do(crew.add, table.ship(), players)
    table.do(crew.generate_passengers, table.ship(), aboard - 5)
    first_scores = {}
    for number in range(count):
        if number == count - 20 and first_scores:
            # The last twenty jumps start from the same scores and dice, however old the campaign.
            for person in state_of(table.campaign).people.values():
                if person.score != first_scores[person.id]:
                    table.do(scores.adjust, person, first_scores[person.id], NO_NOTE)
        table.rng.seed(f"{seed} {count - number}")
        table.do(jumps.execute_and_arrive, table.ship(), jumps.Course(destination=f"Port {number}"))
        table.do(clock.advance, 120 * 3600)
        if not first_scores and aboard < 100:
            first_scores = {p.id: p.score for p in state_of(table.campaign).people.values()}
    return f"/c/{table.campaign.pk}/"


if __name__ == "__main__":
    import os

    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.settings"
    django.setup()
    from django.db import transaction

    from campaigns.server import database

    database.prepare()
    seed, sizes = json.loads(sys.argv[1])
    with transaction.atomic():
        print(json.dumps([_build_campaign(seed, *size) for size in sizes]))
