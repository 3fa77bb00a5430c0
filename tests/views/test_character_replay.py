"""In random games, a character's page equals a naive replay of the log at every step."""

import re
from collections import Counter

import pytest

from campaigns.history import itinerary
from campaigns.models import Check
from campaigns.screens.timeline.sections import timelines
from campaigns.state import visibility
from tests.support.board import text_of
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.views.test_replay import random_game

pytestmark = pytest.mark.slow


def assert_page_equals_replay(page, person, rules, clock):
    sick = person.sicknesses(clock)
    badges = ["V" if track == "void" else str(level) for track, (level, _) in sick.items()]
    left = [rules.calendar.format_brief(seconds) for _, seconds in sick.values()]
    assert re.findall(r'class="badge large \w+">(\w)<', page) == badges
    assert re.findall(r'class="time-left">([^<]+) left<', page) == left
    outlined = re.findall(r'aria-label="Now: .*?, ([^,]+) left"', page)
    assert sorted(outlined) == sorted(left)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    if person.score and rules.void_sickness:
        assert f"<strong>Why {person.score}?</strong>" in page
        at_now = re.findall(r"score-step latest.*?<b>(\d+)", page)
        assert at_now == ([str(person.score)] if 'id="picture"' in page else [])
        told = re.search(r"[Ss]tarted at (.*?)(: \d+ today|, and has not moved)", page)
        account = text_of(told[1]).replace("−", "-")
        assert sum(int(part.split()[0]) for part in account.split(", ")) == person.score


def entries_of_every_page(table, uid):
    """Oldest first. The pages are one jump long, so that short games have several."""
    referees = visibility.for_referee(table.campaign)
    person = next(each for each in referees.state.people.values() if each.uid == uid)
    stays = itinerary.stays(referees, person)
    pages = [
        timelines(referees, [(person, referees.character(person))], stays, page)[0]
        for page in itinerary.pages(stays, referees.state.head, 1)
    ]
    score = 0
    found = []
    for page in reversed(pages):
        for section in page.sections:
            for entry in section.during + section.after:
                found.append(entry)
                if entry.signed_change:
                    score += int(entry.signed_change.replace("−", "-"))
                    assert score == entry.score
                elif entry.score or "untested" in entry.title:
                    score = entry.score or 0
    return found, score


def failed_checks(table, person):
    rows = Check.objects.filter(character=person.character).as_of(table.campaign.head)
    last = {(row.occasion, row.track): row for row in rows}
    return Counter(key for key, row in last.items() if row.level)


@seeds(6)
@pytest.mark.both_databases
def test_a_characters_page_equals_a_replay_of_the_log(owner, referee, seed):
    for table in random_game(owner, seed):
        people, clock = replay(table.campaign)
        for uid, person in list(people.items())[:3]:
            page = referee.get(f"{table.url}crew/{uid}/").text
            assert_page_equals_replay(page, person, table.state.rules, clock)
            entries, score = entries_of_every_page(table, uid)
            assert score == person.score
            rolled = [entry for entry in entries if entry.symptom and entry.explanation]
            shown = Counter((entry.occasion, entry.track) for entry in rolled)
            assert shown == failed_checks(table, person)
