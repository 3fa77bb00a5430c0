"""Restoring applies the forms' limits, and whatever the app can build restores."""

import json
import random
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from campaigns import limits
from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    personal_dms,
    routes,
    scores,
    typed,
    undo_redo,
)
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.campaign_file import BadFile, restore_campaign, schema
from campaigns.models import Campaign, RulesRevision
from campaigns.state.setup import store_rules
from rules.calendars import CALENDARS, LONGEST_DURATION
from rules.table import TableRules
from tests.campaign_file import files
from tests.support import moves
from tests.support.exports import export_campaign
from tests.support.seeds import seeds
from tests.support.tables import Table, bout

LINES = [
    (table, column, field.max_length)
    for table in schema.TABLES
    for column, field in schema.columns(table).items()
    if field.get_internal_type() == "CharField" and not field.choices
]


@pytest.fixture
def file(table):
    """Kiera is sick in jump, and ten minutes have passed."""
    table.enter(Kiera=bout(2, 5))
    table.do(clock.advance, 600)
    table.note()
    table.do(routes.plan, table.ship(), ["Efate"])
    return files.downloaded(table)


def edit_rules(file, **changes):
    rules = json.loads(files.rows(file, "rules")[0]["values"])
    files.edit(file, "rules", 0, values=json.dumps(rules | changes))


@pytest.mark.parametrize(("name", "column", "longest"), LINES)
def test_each_line_of_text_has_the_forms_limits(owner, table, file, name, column, longest):
    table.modify(Kiera=1)
    table.do(campaigns.add_ship, "Little Tern")
    table.do(routes.plan, table.ship(1), [], "Regina")
    table.do(typed.keep, table.ship(), {(table.ship(), "note"): "Sabotage"})
    file = files.downloaded(table)
    files.edit(file, name, 0, **{column: "🚀" * longest})
    files.assert_restores(owner, files.restored(owner, file))
    for text in ("x" * (longest + 1), "a\n", "a\x00b", "a\x1bb", "a\x85b", "a\u2028b"):
        files.edit(file, name, 0, **{column: text})
        with pytest.raises(BadFile, match=f"row 1 of the file’s {name}, “{column}”"):
            files.restored(owner, file)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"void_wording": "x" * 200}, "“void_wording” has 200 characters, and the limit is 80"),
        ({"void_wording": " "}, "“void_wording” is blank"),
        ({"void_wording": "a\x00"}, "“void_wording” holds a control"),
        ({"void_penalty": "10" + " " * 80}, "“void_penalty” has 82"),
        ({"void_hours": "1\n"}, "“void_hours” holds a control"),
        ({"void_hours": "99d99"}, "from 1 to 1000"),
        ({"symptoms": ["", "", "", "", "", "x" * 81]}, "“symptoms” has 81"),
        ({"symptoms": ["\x07", "", "", "", "", ""]}, "“symptoms” holds a control"),
        ({"start": -1}, "“start” is not a date"),
        ({"start": 10**30}, "“start” is not a date"),
        ({"jump_seconds": LONGEST_DURATION + 1}, "out of range"),
        ({"void_wordng": "skills"}, "“void_wordng” is not a rule"),
    ],
)
def test_the_rules_have_the_forms_limits(owner, file, changes, reason):
    edit_rules(file, **changes)
    with pytest.raises(BadFile, match=reason):
        files.restored(owner, file)


@pytest.mark.parametrize(
    ("name", "index", "values", "reason"),
    [
        ("characters", 0, {"name": "  "}, "is blank"),
        ("characters", 0, {"notes": "x" * 5001}, "limit is 5,000"),
        ("characters", 0, {"notes": "\x00"}, "control character"),
        ("character_revisions", 0, {"stat": 101}, "is 101, and must be from 0 to 100"),
        ("character_revisions", 0, {"jumps_before": 2**30}, "count of jumps"),
        ("character_revisions", 0, {"archived": True}, "impossible place"),
        ("ship_revisions", 0, {"first_jump": 0}, "“first_jump” is 0"),
        ("ship_revisions", 0, {"first_jump": 2**30}, "“first_jump”"),
        ("sessions", 0, {"after": 2}, "no game session"),
        ("events", 0, {"joined": True}, "does not follow"),
        ("events", 3, {"time": 2**52, "elapsed": 2**52}, "“elapsed”"),
        ("events", 3, {"time": 10**6, "elapsed": 10**6}, "does not fit the jumps"),
        ("jumps", 0, {"end": 2**52}, "impossible times"),
        ("jumps", 0, {"under_way": False}, "does not fit the jumps"),
        ("bouts", 0, {"end": 2**52, "horizon": 2**52}, "impossible level or times"),
        ("checks", 0, {"dice_count": None}, "has dice"),
        ("checks", 0, {"dice_count": 3}, "has dice"),
        ("checks", 0, {"dice": '{"check":[13,[]]}'}, "has dice"),
        ("checks", 0, {"dice": '{"check":[8,[1,1]]}'}, "has dice"),
        ("checks", 0, {"dice": '{"check":[8,[7,1]]}'}, "has dice"),
        ("checks", 0, {"dice": '{"check":[8,[]],"luck":[1,[]]}'}, "has dice"),
        ("checks", 0, {"easier": 41}, "modifier"),
        ("checks", 0, {"seconds": None}, "result"),
        ("checks", 1, {"dice_count": 1}, "has dice"),
        ("checks", 1, {"career": 2**30}, "result"),
        ("score_changes", 0, {"dice": '{"first":[101,[]]}'}, "has dice"),
    ],
)
def test_a_value_that_play_cannot_give_is_refused(owner, file, name, index, values, reason):
    files.edit(file, name, index, **values)
    with pytest.raises(BadFile, match=reason):
        files.restored(owner, file)
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"name": "Two\nlines"}, "name holds a control"),
        ({"name": "x" * 81}, "name has 81"),
        ({"played_at": "0001-01-01T00:00:00+14:00"}, "before 1970"),
        ({"played_at": "last Friday"}, "played_at"),
        ({"hold": 3}, "its hold"),
    ],
)
def test_the_campaigns_own_values_have_limits(owner, values, reason):
    with pytest.raises(BadFile, match=reason):
        files.restored(owner, files.downloaded(Table.start(owner)) | values)


def test_a_ship_holds_no_more_than_the_limit(owner, file, monkeypatch):
    monkeypatch.setattr(limits, "ABOARD", 2)
    files.restored(owner, file)
    monkeypatch.setattr(limits, "ABOARD", 1)
    with pytest.raises(BadFile, match="over 1 on one ship"):
        files.restored(owner, file)


def test_the_game_cannot_change_after_a_jump(owner, table):
    table.enter()
    table.do(campaigns.change_rules, replace(table.state.rules, never_shorter=True))
    file = files.downloaded(table)
    edit_rules(file, game="classic")
    with pytest.raises(BadFile, match="changes the game"):
        files.restored(owner, file)


def test_a_stat_left_by_a_change_of_game_and_its_rolled_dm_restore(owner):
    table = Table.start(owner, "d100")
    table.add(Newcomer("Rusk", 100, dice_count=1), Newcomer("Tik", 0, dice_count=8, factor=100))
    table.do(campaigns.change_rules, replace(TableRules.usual("t5"), personal_dms=True))
    table.do(personal_dms.roll_for_everyone)
    assert abs(table.person("Rusk").dm) > limits.DM
    table.do(jumps.execute_and_arrive, table.ship())
    files.assert_restores(owner, table)


@pytest.mark.parametrize(
    ("calendar", "date"),
    [("imperial", "365-999999 23:59"), ("galactic", "999999.400"), ("plain", "Day 99999999")],
)
def test_the_largest_numbers_that_can_be_typed_restore(owner, calendar, date):
    start = CALENDARS[calendar].read_date(date)
    table = Table.start(owner, calendar_key=calendar, start=start, void_model="margin")
    table.do(campaigns.edit_ship, table.ship(), "Far Horizon", limits.JUMP_NUMBER)
    table.add(Newcomer("Kiera", 0, void_score=1, notes="\t\x07\r\n🚀" * 1000))
    kiera = table.person("Kiera")
    for _ in range(3):
        table.modify("jump", "removed", Kiera=-limits.DM)
        table.modify("void", "removed", Kiera=-limits.VOID_MODIFIER)
    sheet = TableInput({(kiera.id, "void"): {"check": 100}})
    for _ in range(3):
        table.do(clock.advance, LONGEST_DURATION)
        table.do(bouts.impose, kiera, "jump", 6, LONGEST_DURATION)
        table.do(
            jumps.execute_and_arrive, table.ship(), jumps.Course(seconds=LONGEST_DURATION), sheet
        )
    table.add(Newcomer("Oskar", 9, void_score=100))
    assert table.person("Oskar").jumps_before > limits.JUMP_NUMBER
    files.assert_restores(owner, table)


def test_game_sessions_whose_starts_were_undone_restore(owner, table):
    for _ in range(20):
        table.do(clock.advance, 60)
        table.do(lambda context: context.start_session("Two  spaces "))
        table.do(undo_redo.undo)
    assert table.campaign.sessions.count() > table.campaign.events.count()
    files.assert_restores(owner, table)


def test_a_file_too_big_to_upload_restores_by_the_command(owner, table, tmp_path, monkeypatch):
    content = export_campaign(table.campaign)
    path = tmp_path / "big.jumpsick.json"
    path.write_bytes(content)
    monkeypatch.setattr(limits, "CAMPAIGN_FILE", len(content) - 1)
    monkeypatch.setattr("campaigns.storage.database.prepare", lambda: None)
    with pytest.raises(BadFile, match="restore_campaign FILE"):
        restore_campaign(owner, content)
    call_command("restore_campaign", path)
    assert [export_campaign(each) for each in Campaign.objects.filter(owner=owner)] == [
        content,
        content,
    ]

    with pytest.raises(CommandError, match="existing account"):
        call_command("restore_campaign", path, referee="nobody")
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("restore_campaign", tmp_path / "missing")
    path.write_bytes(content[:-9])
    with pytest.raises(CommandError, match="cut short"):
        call_command("restore_campaign", path)


def test_one_action_may_be_many_events(owner, table):
    table.enter(Kiera=bout(2, 5))

    def correct_three_times(context):
        for stat in (3, 4, 5):
            recorded = Table(context.campaign, 0).recorded("Kiera")
            corrections.correct(context, recorded, corrections.Correction(stat))

    table.do(correct_three_times)
    file = files.downloaded(table)
    assert [event["joined"] for event in files.rows(file, "events")[-3:]] == [False, True, True]
    files.assert_restores(owner, table)
    with pytest.raises(BadFile, match="middle of an action"):
        files.restored(owner, file | {"head": file["head"] - 1})
    table.do(undo_redo.undo)
    files.assert_restores(owner, table)


def test_a_change_of_rules_may_take_a_starting_score_away(owner, table):
    def untick(context):
        values = store_rules(replace(context.state.rules, pcs_start_high=False))
        kiera = table.person("Kiera")
        event = context.append("rules")
        context.write([RulesRevision(event=event, campaign=context.campaign, values=values)])
        context.write([scores.change(event, kiera, "correction", None)])

    table.do(untick)
    assert files.restored(owner, files.downloaded(table)).person("Kiera").score is None


def test_one_roster_may_add_people_and_bring_others_aboard(owner, table):
    table.do(crew.move, [table.person("Oskar")], None, note=Note("Shore leave"))
    table.do(crew.add, table.ship(), [Newcomer("Yan", 6)], [table.person("Oskar")])
    copy = files.restored(owner, files.downloaded(table))
    assert [person.name for person in copy.state.aboard(copy.ship())] == ["Kiera", "Oskar", "Yan"]


@seeds(4)
@pytest.mark.slow
def test_an_edited_file_that_is_accepted_plays_on_and_restores_again(owner, referee, seed):
    content = export_campaign(moves.generated(owner, seed).campaign)
    rng = random.Random(seed)
    accepted = 0
    while accepted < 8:
        file = json.loads(content)
        rows = rng.choice([table["rows"] for table in file["tables"].values() if table["rows"]])
        row = rng.choice(rows)
        index = rng.randrange(len(row))
        edges = [None, 0, 1, 8, 100, 1000, 10**6, LONGEST_DURATION, "x" * 80, True, False]
        value = rng.choice([*edges, rng.choice(rows)[index]])
        if value == row[index]:
            continue
        row[index] = value
        try:
            table = files.restored(owner, file)
        except BadFile:
            continue
        accepted += 1
        for _ in range(12):
            moves.attempt(rng.choice(moves.ACTIONS), table, rng.random())
        for url in (table.url, table.url + "log/print/?copy=referee", table.link):
            assert referee.get(url).status_code == 200
        files.assert_restores(owner, table)
