"""“Copy for chat” and “Last time”."""

import html
import re
from datetime import timedelta

import pytest
from django.db.models import F
from markdown_it import MarkdownIt

from campaigns.actions import clock, jumps, notes
from campaigns.actions.context import Note
from campaigns.actions.crew import Newcomer
from campaigns.models import Campaign
from tests.support import board
from tests.support.tables import bout, words


def chat(referee, table, query=""):
    page = referee.get(f"{table.url}log/chat/?{query}").getvalue().decode()
    return html.unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", page, re.DOTALL)[1])


def test_the_last_check_is_copied_as_the_players_know_it(table, referee):
    table.add(Newcomer("Drax", 7, "crew", public_name="Pell"), Newcomer("Wren", 7, hidden=True))
    table.enter(Kiera=bout(2, 5), Drax=bout(1, 5), Wren=bout(1, 5))
    table.do(clock.advance, 2 * 3600)
    story, now = chat(referee, table, "check=last&copy=referee").split("**Now** ")
    assert "**Kiera**" in story
    assert "**Pell**" in story
    assert "Drax" not in story
    assert "Wren" not in story
    assert now == (
        "(001-1105 02:00)\n"
        "- **Kiera**: Dizziness (DM −1), 3 h left. Entry 8 v END 7; Void check 1 v 76.\n"
        "- **Oskar**: Fit. Entry 3 v END 9; Void check 1 v 92."
    )


def test_under_a_hold_the_referee_copies_the_held_check_and_players_cannot(table, referee, client):
    table.enter(Kiera=bout(2, 5))
    table.hold()
    table.adjust(Oskar={"check": 12})
    assert "**Oskar**: Unconscious" in chat(referee, table, "check=last")
    assert "Unconscious" not in client.get(f"{table.link}log/chat/?check=last").text


def test_under_a_hold_a_recap_says_what_it_leaves_out(table, referee):
    table.enter(Kiera=bout(2, 5))
    assert "data-copy" in referee.get(table.url + "log/").text
    table.hold()
    table.adjust(Oskar={"check": 12})
    assert "data-copy" not in referee.get(table.url + "log/").text
    dialog = words(referee.get(table.url + "log/chat/"))
    assert "It stops where the hold began" in dialog
    assert "Unconscious" not in dialog
    table.reveal()
    assert "It stops" not in words(referee.get(table.url + "log/chat/"))


@pytest.mark.parametrize("choice", ["who", "ship"])
def test_a_recap_of_a_character_or_a_ship_has_every_session(table, referee, choice):
    for _ in range(2):
        table.enter()
        table.leave()
    table.post(referee, "sessions/start/")
    table.do(clock.advance, 60)
    uid = {"who": table.person("Kiera").uid, "ship": table.ship().uid}[choice]
    assert "Two jumps." in chat(referee, table, f"{choice}={uid}")


def test_a_whole_jump_in_one_click_is_copied_whole(table, referee):
    table.do(jumps.execute_and_arrive, table.ship())
    text = chat(referee, table, "check=last")
    assert text.index("Into jump") < text.index("Out of jump")


def test_the_recap_is_of_the_latest_session(table, referee):
    table.enter(Oskar={"check": 12})
    table.leave()
    table.post(referee, "sessions/start/")
    sheet = table.sheet(Kiera=bout(3, 5), void={"Kiera": {"check": 99}})
    table.do(jumps.execute, table.ship(), jumps.Course("Roup", "Regina"), sheet)
    assert chat(referee, table).split("\n")[1] == (
        "One jump, Roup → Regina. Kiera had the worst of it. Kiera’s Void score fell to 75."
    )


@pytest.mark.parametrize(
    ("name", "live"),
    [
        ("@everyone", "@everyone"),
        ("<@&123>", "@&123"),
        ("<!channel>", "<!channel"),
        ("https://example.com/x", "://"),
        ("[me](www.example.com)", "example.com"),
    ],
)
def test_a_name_pings_nobody_and_links_nowhere(table, referee, name, live):
    table.add(Newcomer(name, 7))
    table.enter(**{name: bout(2, 5)})
    for query in ("", "check=last"):
        drawn = MarkdownIt().render(chat(referee, table, query))
        assert "<a " not in drawn
        assert live not in board.text_of(drawn)
        assert name in board.text_of(drawn).replace("\u200b", "")


def test_chat_text_fits_however_much_happened(table, referee):
    for _ in range(30):
        table.enter(Kiera=bout(2, 5))
        table.leave()
    recap = chat(referee, table)
    assert 1500 < len(recap) <= 2000
    assert ["**Jump 1**" in recap, "**Jump 30**" in recap] == [False, True]
    assert "Where we stopped" in recap
    names = [f"{'*' * 70} {n}" for n in range(40)]
    table.add(*(Newcomer(name, 7) for name in names))
    table.enter(**{name: bout(2, 5) for name in names})
    for query in ("", "check=last"):
        assert 1500 < len(chat(referee, table, query)) <= 2000


def test_after_a_break_the_dashboard_opens_with_last_time_until_the_first_action(table, referee):
    table.add(Newcomer("Wren", 7, hidden=True))
    table.enter(Kiera=bout(2, 5), Wren={"check": 12})
    table.do(notes.add, Note("The hijack begins"))
    assert "Last time" not in words(referee.get(table.url))
    Campaign.objects.update(played_at=F("played_at") - timedelta(days=14))
    page = referee.get(table.url).text
    assert board.text_of(board.region(page, "read-aloud")).endswith(
        "Last time One jump. Kiera had the worst of it. Where we stopped · 001-1105 00:00 In jump. "
        "Kiera: Dizziness (DM −1), 5 h left."
    )
    assert "Session 1 Private note: The hijack begins Wren: Unconscious" in board.for_your_eyes(
        page
    )
    table.do(clock.advance, 60)
    assert "Last time" not in words(referee.get(table.url))


def test_a_note_shows_in_this_session(table, referee):
    table.post(referee, "log/notes/add/", text="The hijack begins")
    table.post(referee, "log/notes/add/", text="The lights go out", public="on")
    page = referee.get(table.url).text
    assert board.news(page)[0] == "00:00 today The lights go out"
    assert board.for_your_eyes(page) == "For your eyes 00:00 today Private note: The hijack begins"
