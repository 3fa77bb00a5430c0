"""In random games, the four forms of the log agree with each other and with a naive replay."""

import csv
import io
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from campaigns.history import reader
from campaigns.models import Check
from campaigns.state import visibility
from tests.support.board import text_of
from tests.support.replay import replay
from tests.support.seeds import seeds
from tests.support.tables import bout
from tests.views.test_replay import random_game

pytestmark = pytest.mark.slow
RESULT = re.compile(
    r'"result-name">(.*?)</strong>\s*<span class="result-what"><span.*?</span>(.*?)</span>\s*'
    r'<span class="result-length">(.*?)</span>\s*<small'
)
CHECK_TITLE = r"(?!Result changed|Referee’s ruling).*ump \d+ "
TOLD = re.compile(r'<span class="sentences">(.*?)</span>')


def now_and_then(owner, seed):
    for step, table in enumerate(random_game(owner, seed)):
        if step % 5 == 4:
            yield table


def results_in(page):
    """Such as "Kiera: Dizziness, 5 h"."""
    return [
        f"{text_of(name)}: {text_of(label)}, {text_of(length)}".removesuffix(", ")
        for name, label, length in RESULT.findall(page)
    ]


def whole_screen(referee, url):
    pages = [referee.get(url)]
    while pages[-1].context["earlier"]:
        pages.append(referee.get(f"{url}&back={len(pages)}"))
    return "".join(page.text for page in pages)


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@seeds(4)
def test_screen_paper_markdown_and_csv_tell_the_same(owner, referee, seed):
    for table in now_and_then(owner, seed):
        session = table.campaign.sessions.first().pk
        choices = ("", "&rolls=on", "&first=1&last=1", f"&session={session}")
        for query in (f"?copy={copy}{more}" for copy in ("referee", "players") for more in choices):
            url = table.url + "log/"
            screen = whole_screen(referee, url + query)
            paper = referee.get(f"{url}print/{query}").text.split('id="stopped"')[0]
            results = results_in(paper)
            assert Counter(results_in(screen)) == Counter(results)
            assert Counter(TOLD.findall(screen)) == Counter(TOLD.findall(paper))

            markdown = referee.get(f"{url}markdown/{query}").text.split("## Where we stopped")[0]
            drawn = MarkdownIt().render(markdown)
            items = [text_of(item) for item in re.findall("<li>(.*?)</li>", drawn)]
            assert len(items) == len(results)
            assert all(map(str.startswith, items, results))
            assert all(text_of(told) in text_of(drawn) for told in TOLD.findall(paper))

            if "rolls" in query:
                rows = [row for row in csv_rows(referee.get(f"{url}csv/{query}")) if row["Name"]]
                assert len(rows) == len(results)
                for row, result in zip(rows, results, strict=True):
                    assert result.startswith(row["Name"].removeprefix("'"))
                    assert (row["Result"] == "Passed") == (": Passed" in result)


@seeds(4)
@pytest.mark.both_databases
def test_the_log_equals_a_replay(owner, referee, seed):
    for table in now_and_then(owner, seed):
        head = table.campaign.head
        events = table.campaign.events.filter(id__lte=head).crew_checks()
        entries = {entry.event: entry for entry in table.entries() if entry.is_check}
        assert entries.keys() == {event.pk for event in events}
        expected = Counter()
        for event in events:
            rows = Check.objects.filter(occasion=event.pk, event_id__lte=head).order_by("id")
            latest = {(row.character_id, row.track): row for row in rows}.values()
            checks = [check for check in latest if check.outcome != "removed"]
            present = {who.uid for who in entries[event.pk].present}
            assert present == {check.character.uid for check in checks}
            for check in checks:
                expected[check.character.name, check.seconds if check.level else None] += 1
        rows = csv_rows(referee.get(table.url + "log/csv/?copy=referee"))
        rolled = [row for row in rows if row["Dice"] and re.match(CHECK_TITLE, row["Event"])]
        listed = [(row["Name"], int(row["Seconds"]) if row["Seconds"] else None) for row in rolled]
        assert Counter(listed) == expected

        people, clock = replay(table.campaign)
        brief = table.state.rules.calendar.format_brief
        stopped = referee.get(table.url + "log/print/?copy=referee").context["stopped"]
        named = [each for group in stopped.groups for each in group.named]
        party = {
            uid for uid, each in people.items() if each.character.kind == "pc" and each.ship_id
        }
        assert party <= {each.who.uid for each in named}
        for each in named:
            sick = people[each.who.uid].sicknesses(clock)
            lefts = {track: brief(left) for track, (_, left) in sick.items()}
            assert {symptom.track: symptom.left for symptom in each.symptoms} == lefts


@seeds(4)
def test_how_much_is_read_at_once_changes_no_entry(owner, seed, monkeypatch):
    *_, table = random_game(owner, seed)
    looks = (visibility.for_referee, visibility.for_players)
    at_once = [table.entries(look) for look in looks]
    monkeypatch.setattr(reader, "MOST_JUMPS_AT_ONCE", 1)
    assert [table.entries(look) for look in looks] == at_once


def test_players_get_the_symptoms_at_a_check_in_order_of_name(table):
    table.with_crew("crew", Zeno=7, Ansa=7)
    table.enter(Zeno=bout(2, 5), Ansa=bout(2, 5))
    entry = table.entries(visibility.for_players)[-1]
    assert [each.who.name for each in entry.outcomes] == ["Ansa", "Zeno"]
