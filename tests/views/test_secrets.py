"""Two campaigns that differ only in secrets must give players the same bytes."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from django.test import Client

from campaigns.actions import (
    bouts,
    campaigns,
    clock,
    corrections,
    crew,
    jumps,
    misjump,
    modifiers,
    notes,
    outside_log,
    port_call,
    scores,
    skip_ahead,
    squadrons,
    undo_redo,
)
from campaigns.actions import routes as route
from campaigns.actions.context import Note, Refused
from campaigns.actions.crew import Newcomer
from campaigns.actions.crew_input import TableInput
from campaigns.actions.modifiers import NewModifier
from campaigns.models import Character, Check, RollRequest, Ship
from campaigns.models.identities import random_id
from campaigns.screens.phone import pushed_page
from tests.support import board, routes
from tests.support.phones import Phone, ask_phones
from tests.support.seeds import seeds
from tests.support.tables import Table, bout, words

HOUR = 3600
OTHERS = ("Pell", "Adaeze", "Tobias")
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
PCS = ("Kiera", "Oskar")
PIRATE = 2
SHOWN_IDS = re.compile(r'href="[^"]*"')


def make_ids_alike(context):
    """Random ids are the one difference allowed."""
    for person in context.state.people.values():
        Character.objects.filter(pk=person.id).update(uid=person.public_name or person.name)
    for n, ship in enumerate(context.state.ships.values()):
        Ship.objects.filter(pk=ship.id).update(uid=f"ship{n}")


class Twins:
    """`plain` has no secrets. `secret` has every kind, and the same public story."""

    def __init__(self, owner, seed, show_time_left):
        self.rng = random.Random(seed)
        self.both = self.plain, self.secret = Table.start(owner), Table.start(owner)
        self.phones = {table: Client() for table in self.both}
        self.secret.add(Newcomer("Wren", 2, "pc", hidden=True))
        for table in self.both:
            table.with_crew(Kiera=7, Oskar=5)
            table.do(campaigns.add_ship, "Little Tern")
        # Passengers are counted, and a small crew is named.
        kinds = {"Pell": "passenger", "Adaeze": "passenger", "Tobias": "crew"}
        self.plain.add(*(Newcomer(name, 6, kinds[name]) for name in OTHERS))
        disguised = (
            Newcomer(
                f"True {name}",
                15,
                kinds[name],
                "Spy",
                plot="antagonist",
                public_name=name,
                starred=True,
            )
            for name in OTHERS
        )
        self.secret.add(*reversed(list(disguised)), Newcomer("Aaron", 3, "crew", hidden=True))
        for table in self.both:
            table.with_crew("passenger", Yara=7)
        self.secret.do(campaigns.add_ship, "Black Widow", hidden=True)
        self.secret.add(Newcomer("Vex", 2, "crew"), Newcomer("Mole", 2, "passenger"), ship=PIRATE)
        for table in self.both:
            table.do(outside_log.edit_campaign, show_time_left=show_time_left)
            table.do(make_ids_alike)

    def who(self, table, uid):
        return next(person for person in table.state.people.values() if person.uid == uid)

    def check(self):
        rng, number = self.rng, self.rng.choice([0, 0, 0, 1])
        step = rng.choice([jumps.adjust, jumps.exit_jump])
        dice = {
            name: {
                "jump": {
                    **bout(rng.randint(1, 6), rng.randint(0, 10), rng.randint(2, 12)),
                    "unit": rng.choice([2, 5, 6]),
                },
                "void": {
                    "check": rng.randint(1, 100),
                    "severity": 9,
                    "duration": rng.randint(1, 6),
                    "first": 5,
                },
            }
            for name in PCS + OTHERS
        }
        passing = {"jump": {"check": 7}, "void": {"check": 2, "first": 1}}
        head = self.plain.campaign.head
        for table in self.both:
            typed = {
                (self.who(table, name).id, track): rolls
                for name in dice
                for track, rolls in (
                    passing if table is self.secret and name in OTHERS else dice[name]
                ).items()
            }
            typed |= {(table.person("Yara").id, track): passing[track] for track in passing}
            sheet = TableInput(typed, note=Note("Private" * (table is self.secret)))
            ship = table.ship(number)
            with suppress(Refused):
                if ship.under_way:
                    table.do(step, ship, sheet)
                else:
                    table.do(jumps.execute, ship, jumps.Course(destination="Efate"), sheet)
        # What the dice did to the others in one campaign, the referee does by hand in its twin.
        for check in Check.objects.filter(event_id__gt=head, event__campaign=self.plain.campaign):
            name = self.plain.state.people[check.character_id].uid
            twin = self.who(self.secret, name)
            if name in OTHERS and check.level:
                level = check.level if check.track == "jump" else 33
                self.secret.do(
                    bouts.impose, twin, check.track, level, check.seconds, note=Note("Poison")
                )
            elif name in OTHERS and check.level_before and check.outcome == "critical_success":
                self.secret.do(bouts.treat, twin, "jump", level=0)

    def public_move(self):
        rng = self.rng
        name, pc, seconds = (
            rng.choice(PCS + OTHERS),
            rng.choice(PCS),
            rng.choice([6, HOUR, 30 * HOUR]),
        )
        berth, score = rng.choice([None, 0, 0, 1]), rng.randint(1, 100)
        move = rng.choice(
            [
                lambda t: t.do(clock.advance, seconds),
                lambda t: t.do(clock.advance, seconds),
                lambda t: t.do(
                    crew.move, [self.who(t, name)], None if berth is None else t.ship(berth)
                ),
                lambda t: t.do(
                    port_call.port_call,
                    t.ship(),
                    seconds,
                    port_call.may_leave(t.state, t.ship()),
                    awake=0,
                ),
                lambda t: t.join(0, 1),
                lambda t: t.do(squadrons.part, t.ship(1)),
                lambda t: t.do(bouts.treat, self.who(t, name), "jump", wording="Hives"),
                lambda t: t.do(scores.adjust, t.person(pc), score, Note("Clinic", public=True)),
                lambda t: t.do(notes.add, Note(f"A knock on door {score}", public=True)),
                lambda t: t.do(campaigns.change_rules, replace(t.state.rules, void_floor=score)),
            ]
        )
        for table in self.both:
            with suppress(Refused):
                move(table)

    def pirates_move(self):
        """In the plain campaign, the clock only moves, and Yara only goes ashore and returns."""
        table, rng = self.secret, self.rng
        pirate, yara = table.ship(PIRATE), table.person("Yara")
        heard = Note("Even this", public=True)

        def visit():
            if yara.ship_id != pirate.id and yara.ship_id:
                self.plain.do(crew.move, [self.plain.person("Yara")], None)
                table.do(crew.move, [yara], pirate)
            elif not any(table.state.bout(yara, track) for track in ("jump", "void")):
                for each in self.both:
                    each.do(crew.move, [each.person("Yara")], each.ship())

        def jump():
            table.do(jumps.execute, pirate, jumps.Course(None, "Ambush", 10**4 * HOUR))
            table.do(jumps.adjust, pirate, TableInput(note=heard))
            table.do(jumps.close, pirate, now=True)

        def skip():
            if not table.state.next_exit:
                table.do(skip_ahead.skip_ahead, pirate, 2, 0)
                self.plain.do(clock.advance, 2 * 168 * HOUR)

        def aboard():
            for person in table.state.aboard(pirate):
                table.do(bouts.impose, person, "jump", 4, 500 * HOUR, note=heard)
                # Never below 7, or Yara would fail her checks in this campaign alone.
                table.do(crew.edit, person, person._replace(stat=rng.randint(7, 9)), note=heard)
            table.do(modifiers.change, [NewModifier(pirate, "jump", -2, label="Leak", public=True)])

        def passengers():
            table.do(port_call.port_call, pirate, 0, [table.person("Mole")], awake=0)
            table.do(crew.move, [table.person("Mole")], pirate)

        with suppress(Refused):
            rng.choice([visit, visit, jump, skip, aboard, passengers])()

    def misjump(self):
        table = self.secret
        if table.ship().under_way:
            course = jumps.Course(destination="Deep space", seconds=999 * HOUR)
            table.do(misjump.replot, table.ship(), course, easier=-3)

    def play(self, moves):
        for _ in range(moves):
            self.rng.choice([self.check, self.public_move, self.secret_move, self.pirates_move])()

    def secret_move(self):
        table, rng = self.secret, self.rng
        wren, pell = table.person("Wren"), self.who(table, "Pell")

        def undone():
            table.do(bouts.impose, table.person("Kiera"), "jump", 6, HOUR)
            table.do(undo_redo.undo)

        def exit_time():
            if leg := table.ship().under_way:
                before = self.digest()
                course = jumps.Course(destination=leg.destination, seconds=999 * HOUR)
                table.do(misjump.replot, table.ship(), course, Note("Misjump"))
                assert self.digest() == before
                table.do(misjump.replot, table.ship(), course._replace(seconds=leg.end - leg.start))

        def time_left():
            if span := table.state.bout(pell):
                before = self.digest()
                table.do(bouts.treat, pell, "jump", seconds=500 * HOUR)
                assert self.digest() == before
                table.do(bouts.treat, pell, "jump", seconds=span.end - table.state.clock)

        def corrected():
            if table.ship().last:
                table.do(
                    corrections.correct,
                    table.recorded("Wren"),
                    corrections.Correction(rng.randint(1, 12)),
                )

        moves = [
            *(undone, exit_time, time_left, corrected),
            lambda: table.do(bouts.impose, wren, "jump", 5, note=Note("Even this", public=True)),
            lambda: table.do(crew.move, [wren], rng.choice([None, table.ship(), table.ship(1)])),
            lambda: table.do(scores.adjust, pell, rng.randint(50, 100), Note("Private")),
            lambda: table.do(crew.edit, pell, pell._replace(stat=rng.randint(12, 20))),
            lambda: table.add(*(Newcomer("Stowaway", 2, hidden=True) for _ in range(16))),
            lambda: table.do(notes.add, Note("The hijack begins")),
            lambda: table.do(route.plan, table.ship(1), ["Secret base", "Pirate haven"]),
            lambda: table.do(crew.add, None, [Newcomer("Fixer", 5, hidden=True, jumps_before=90)]),
            lambda: table.do(modifiers.change, [NewModifier(wren, "jump", -2, public=True)]),
        ]
        before = self.digest()
        with suppress(Refused):
            rng.choice(moves)()
        assert self.digest() == before  # So no phone is woken.

    def digest(self):
        return pushed_page.front(self.secret.campaign).digest

    def ask_for_rolls(self):
        """Kiera types a failure, and the game goes on in secret."""
        hold = self.rng.random() < 0.5
        for table in self.both:
            ship = table.ship()
            step = "adjustment" if ship.under_way else "entry"
            table.do(crew.move, [table.person("Kiera")], None, archived=True)
            table.do(crew.move, [table.person("Kiera")], ship)
            if hold:
                table.hold()
            ask_phones(table, step)
            RollRequest.objects.filter(campaign=table.campaign).update(uid="request")
            kiera = Phone(table, "Kiera", self.phones[table])
            assert "failed by 2" in kiera.type(jump_check=9, void_check=1)
            table.campaign.refresh_from_db()
        for _ in range(3):
            self.secret_move()

    def hold_something_back(self):
        table = self.secret
        step = jumps.adjust if table.ship().under_way else jumps.execute
        table.hold()
        table.do(step, table.ship())
        table.add(Newcomer("Latecomer", 7))
        table.do(notes.add, Note("Written under the hold", public=True))
        with suppress(Refused):
            table.do(clock.advance, HOUR)

    def seen_by_players(self, table):
        def recode(code):
            table.do(lambda context: setattr(context.campaign, "code", code))

        recode("a" * 12)
        queries = {
            "/p/<code>/": ["", "?open=passengers&q=spy", "?open=passengers&page=2"],
            "/p/<code>/crew/<uid>/": ["", "?back=1", "?jump=ship0-1", "?jump=ship1-1"],
            "/p/<code>/voyage/<ship>/<number>/": ["", "?at=10", "?at=168", "?ill=spy"],
            "/p/<code>/timelines/": [
                "",
                "?open=crew&jump=ship0-1",
                "?open=cast",
                "?ship=ship1&open=crew",
                "?ship=ship2",
            ],
            "/p/<code>/log/": [
                "",
                "?back=1",
                "?who=Pell",
                "?who=Kiera",
                "?ship=ship1",
                "?who=Wren",
                "?who=Yara",
                "?ship=ship2",
                "?rolls=on",
            ],
            "/p/<code>/log/print/": ["?copy=referee&charts=1", "?first=1&last=1", "?first=2"],
            "/p/<code>/log/chat/": ["", "?first=1", "?check=last", "?check=last&ship=ship1"],
        }
        urls = {
            routes.filled(pattern, table, uid=uid, number=number) + query
            for pattern in routes.under("/p/")
            for query in queries.get(pattern, ["", "?copy=referee"])
            for uid in ("Kiera", "Pell", "Wren", "Yara", "Vex")[: 5 if "<uid>" in pattern else 1]
            for number in (1, 2)[: 2 if "<number>" in pattern else 1]
            if not pattern.endswith("stream/")  # It carries the front page, and nothing else.
        }
        urls.add(f"/p/{'a' * 12}/roll/?playing=Kiera")
        urls.add(f"/p/{'a' * 12}/voyage/ship{PIRATE}/1/")
        pages = {url: self.phones[table].get(url) for url in urls}
        recode(random_id())
        return {
            url: (page.status_code, dict(page.headers), TOKEN.sub("", page.text))
            for url, page in pages.items()
        }

    def copied_by_the_referee(self, table):
        referee = Client()
        referee.force_login(table.campaign.owner)
        queries = {"recap": "?first=1&copy=referee", "check": "?check=last&copy=referee"}
        return {
            name: referee.get(f"{table.url}log/chat/{query}").context["text"]
            for name, query in queries.items()
        }

    def read_aloud(self, table):
        """Now, and as “Last time” in the next game session."""
        referee = Client()
        referee.force_login(table.campaign.owner)
        pages = [referee.get(table.url, {"ship": "ship0"})]
        table.do(lambda context: context.start_session())
        pages.append(referee.get(table.url, {"ship": "ship0"}))
        return [SHOWN_IDS.sub("", board.region(page.text, "read-aloud")) for page in pages]


@seeds(10, few=4)
@pytest.mark.slow
def test_secrets_change_no_byte_that_players_get(owner, seed):
    show_time_left, held = bool(seed & 1), bool(seed & 2)
    twins = Twins(owner, seed, show_time_left)
    twins.play(twins.rng.randint(10, 36))
    twins.misjump()
    if held:
        twins.secret.do(lambda context: context.start_session("Prepared in private"))
        twins.hold_something_back()
    plain, secret = map(twins.seen_by_players, twins.both)
    assert sum(status == 200 for status, *_ in plain.values()) > 20
    assert plain[f"/p/{'a' * 12}/screen/"][0] == 200
    for url, (status, headers, text) in plain.items():
        assert secret[url][2].split("<") == text.split("<"), url
        assert secret[url][:2] == (status, headers), url
    copied = [twins.copied_by_the_referee(table) for table in twins.both]
    assert copied[0]["recap"] == copied[1]["recap"]
    if not held:
        assert twins.read_aloud(twins.secret) == twins.read_aloud(twins.plain)
        # Under a hold it is the held check, which may by chance read like the one before.
        assert copied[0]["check"] == copied[1]["check"]


class SameDie(random.Random):
    """Everyone throws alike, so a hidden person's throws do not change the next person's."""

    def __init__(self, share):
        super().__init__()
        self.share = share

    def randrange(self, sides):
        return int(sides * self.share)


@pytest.mark.parametrize("show_time_left", [True, False])
@pytest.mark.parametrize("share", [0.7, pytest.param(0.99, marks=pytest.mark.extended)])
@pytest.mark.slow
def test_a_skip_ahead_shows_players_no_secret(owner, share, show_time_left):
    twins = Twins(owner, 1, show_time_left)
    for table in twins.both:
        table.rng = SameDie(share)
        # Their stats differ between the twins, and here nobody makes up for that by hand.
        table.do(
            crew.set_exemption, [twins.who(table, name) for name in (*OTHERS, "Yara")], "low berth"
        )
        table.do(route.plan, table.ship(), ["Efate", "Alell", "Uakye"])
    twins.secret.do(route.plan, twins.secret.ship(), ["Efate", "Alell", "Uakye", "Secret base"])
    for table in twins.both:
        table.join(0, 1)
        table.do(skip_ahead.skip_ahead, table.ship(), 3, 24 * HOUR)
    twins.secret.hold()
    twins.secret.do(skip_ahead.skip_ahead, twins.secret.ship(), 2, HOUR)
    plain, secret = map(twins.seen_by_players, twins.both)
    assert "Far Horizon and Little Tern made 3 jumps" in plain[f"/p/{'a' * 12}/log/"][2]
    assert secret == plain


@pytest.mark.slow
@seeds(4)
@pytest.mark.both_databases
def test_an_open_request_shows_players_no_secret(owner, seed):
    twins = Twins(owner, seed, show_time_left=bool(seed % 2))
    twins.play(3 * (seed % 4))
    twins.ask_for_rolls()
    plain, secret = map(twins.seen_by_players, twins.both)
    assert "failed by 2" in plain[f"/p/{'a' * 12}/roll/?playing=Kiera"][2]
    assert secret == plain


def test_hidden_time_remaining_hides_duration_dice_end_dates_and_bar_lengths(owner, client):
    def seen(hours):
        table = Table.start(owner).with_crew(Kiera=7)
        table.do(outside_log.edit_campaign, show_time_left=False)
        table.enter(
            Kiera=bout(2, hours), void={"Kiera": {"check": 99, "severity": 9, "duration": hours}}
        )
        table.do(clock.advance, HOUR)
        table.adjust(Kiera=bout(2, 7 - hours))
        text = "".join(client.get(routes.filled(each, table)).text for each in routes.under("/p/"))
        ids = (table.campaign.code, table.person("Kiera").uid, table.ship().uid)
        for each in (*ids, pushed_page.front(table.campaign).digest):
            text = text.replace(each, "")
        return text

    assert "Minor seizure" in seen(2)
    assert seen(2) == seen(6)


def test_a_hold_survives_undo_and_redo_and_ends_with_reveal(table, client):
    table.hold()
    table.enter(Kiera={"check": 12})
    table.do(undo_redo.undo)
    assert table.campaign.held
    table.do(undo_redo.redo)
    assert "Unconscious" not in words(client.get(table.link))
    table.reveal()
    assert "Unconscious" in words(client.get(table.link))


def test_undoing_past_the_hold_rewinds_the_phones_and_leaves_it_on(table, client):
    table.enter(Kiera=bout(2, 5))
    table.hold()
    table.do(undo_redo.undo)
    assert "Dizziness" not in words(client.get(table.link))
    table.enter(Kiera={"check": 12})
    assert "Unconscious" not in words(client.get(table.link))


def test_what_is_redone_under_a_hold_waits_for_reveal(table, client):
    table.enter(Kiera=bout(2, 5))
    table.hold()
    table.do(undo_redo.undo)
    table.do(undo_redo.redo)
    assert "Dizziness" not in words(client.get(table.link))
    table.reveal()
    assert "Dizziness" in words(client.get(table.link))


def test_undo_unmasks_nobody(table, referee, client):
    table.add(Newcomer("Drax", 8))
    url = f"crew/{table.person('Drax').uid}/"
    table.post(referee, url + "edit/", name="Drax", stat=9, kind="passenger", public_name="Pell")
    table.do(undo_redo.undo)
    assert table.person("Drax").stat == 8
    assert "Drax" not in words(client.get(table.link + "log/"))
    table.post(referee, url + "unmask/")
    assert "Drax" in words(client.get(table.link + "log/"))


def test_opening_someone_shows_their_dice_and_an_override_reads_as_a_ruling(table, client):
    table.add(Newcomer("Ashe", 7, "passenger", details_shown=True))
    table.enter(Ashe={"check": 12})
    table.do(corrections.override, table.recorded("Ashe"), corrections.Ruling("jump", 1, HOUR))
    page = words(client.get(table.link + "log/?rolls=on"))
    assert "Ashe 1 Headache 1 h 12 against END 7; referee’s ruling" in page


def test_the_players_log_marks_nobody_out_and_names_no_session(table, referee):
    table.do(campaigns.add_ship, "Little Tern")
    table.add(Newcomer("Zeno", 7, "passenger"), Newcomer("Ansa", 7, "passenger"), ship=1)
    table.add(Newcomer("Drax", 7, "passenger", public_name="Pell"), ship=1)
    table.enter()
    table.do(bouts.impose, table.person("Drax"), "jump", 4, HOUR)
    session = table.campaign.sessions.get()
    table.post(referee, f"sessions/{session.pk}/", name="Pell is Drax")
    page = words(referee.get(f"{table.url}log/print/?session={session.pk}"))
    assert "Came aboard Little Tern: 3 passengers." in page
    assert "Symptoms. 1 passenger fell ill." in page
    assert "Drax" not in page
    page = words(referee.get(f"{table.url}log/print/?session={session.pk}&rolls=on"))
    assert "Came aboard Little Tern: Ansa, Pell and Zeno." in page
    assert page.index("Symptoms") < page.index("Pell 4 Vomiting")
    assert "Drax" not in page


def test_withdrawing_something_public_wakes_phones_on_other_pages(table, referee):
    table.add(Newcomer("Ansa", 7, "passenger"))
    table.do(crew.move, [table.person("Ansa")], None, note=Note("To meet Drax", public=True))
    note = table.campaign.head
    table.enter()
    digests = [pushed_page.front(table.campaign).digest]
    table.post(referee, f"notes/{note}/", note="To meet Drax")
    digests.append(pushed_page.front(table.campaign).digest)
    table.do(outside_log.edit_identity, table.person("Ansa"), hidden=True)
    assert len({*digests, pushed_page.front(table.campaign).digest}) == 3
