"""“Read aloud”: the latest jump as one story. Give it the players' visibility."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from campaigns.event_kinds import SPECS, EventKind
from campaigns.history.entry import RECOVERY, SYMPTOMS, Entry
from campaigns.history.news import News
from campaigns.history.outcomes import Outcome
from campaigns.log.story_lines import StoryLine, StoryWriter, is_brief, sentence
from campaigns.state import CampaignState
from campaigns.state.condition import running_spans
from campaigns.state.visibility import Group, Visibility, VisibleCharacter
from campaigns.wording import spoken
from campaigns.wording.lines import LineChooser
from rules.calendars import HOUR

MOST_SCENES = 8
MOST_RECOVERIES = 3  # Of those since the latest check, only the last few have a line each.


class Scene(NamedTuple):
    time: int
    heading: str
    lines: list[StoryLine]
    is_check: bool = False
    key: str = ""  # A stable id, so that the page fades in only new scenes.


def read_aloud(players: Visibility, news: News) -> list[Scene]:
    """The scenes of the latest jump, oldest first."""
    leader = players.state.ships.get(news.ships[0].id)
    if leader is None or leader.hidden:
        return []
    chooser = LineChooser(leader.name, leader.last.number if leader.last else 0)
    scenes = Scenes(players, news, StoryWriter(players.state.rules, chooser))
    kept = [scene for scene in scenes.in_order() if scene.lines]
    # To save room, drop the older scenes that are not checks first.
    spare = [scene for scene in kept if not scene.is_check][: -MOST_SCENES // 2]
    kept = [scene for scene in kept if not any(scene is each for each in spare)]
    # Key by time and position, because gaps in event ids would reveal secret events.
    return [
        scene._replace(key=f"{time}-{place}")
        for time, at_once in groupby(kept[-MOST_SCENES:], key=lambda scene: scene.time)
        for place, scene in enumerate(at_once)
    ]


def when(state: CampaignState, time: int) -> str:
    """Today is named, because a bare time under an earlier date would seem to be on that day."""
    rules = state.rules
    day = rules.calendar.day
    if (rules.start + time) // day == (rules.start + state.clock) // day:
        return f"{rules.calendar.time_of_day(rules.start + time)} today"
    return rules.date(time)


class Scenes:
    def __init__(self, players: Visibility, news: News, writer: StoryWriter) -> None:
        self.players = players
        self.news = news
        self.writer = writer

    def in_order(self) -> Iterator[Scene]:
        if skip := self.news.skip(self.players):
            jumps = spoken.number(len(skip.arrivals)).capitalize()
            if len(skip.arrivals) > 1:
                yield Scene(
                    skip.first.time, "", [StoryLine([f"{jumps} jumps go by. On the last:"])]
                )
        recoveries: list[Entry] = []
        for group in _grouped_by_step(self.news.entries(self.players)):
            entry = group[0]
            if entry.kind == RECOVERY:
                recoveries += _without_passengers_ashore(entry)
            elif entry.is_check or entry.kind == EventKind.CLOSE:
                yield self._check(group, recoveries)
                recoveries = []
            elif lines := self._lines(entry) + _notes(group):
                yield from self._recoveries(recoveries)
                recoveries = []
                yield Scene(entry.time, when(self.players.state, entry.time), lines)
        yield from self._recoveries(recoveries)

    def _check(self, checks: list[Entry], recoveries: list[Entry]) -> Scene:
        entry = checks[0]
        phase = SPECS[entry.kind].phase or "exit"
        lines = []
        # After one click for the whole jump, the entry's lines have said how long each bout took.
        if not self.news.is_one_click and (well := self._well_again(recoveries)):
            lines = [
                StoryLine([str(self.writer.of_people("on_the_way", well))], "aside", is_over=True)
            ]
        lines += self.writer.opening(phase)
        outcomes = [outcome for each in checks for outcome in each.outcomes]
        lines += self.writer.check(outcomes, [who for each in checks for who in each.present])
        return Scene(entry.time, _heading(entry), lines + _notes(checks), is_check=True)

    def _recoveries(self, entries: list[Entry]) -> Iterator[Scene]:
        if not entries:
            return
        moments = [list(each) for _, each in groupby(entries, key=lambda entry: entry.time)]
        earlier = [entry for moment in moments[: 1 - MOST_RECOVERIES] for entry in moment]
        batches = [earlier, *moments[1 - MOST_RECOVERIES :]]
        lines = [line for each in batches for line in self._recovered(each)]
        yield Scene(entries[-1].time, f"By {when(self.players.state, entries[-1].time)}", lines)

    def _well_again(self, entries: list[Entry]) -> list[VisibleCharacter]:
        """Those of the party and the crew who have got over a bout that mattered."""
        return [
            outcome.who
            for entry in entries
            for outcome in entry.outcomes
            if outcome.who.group != Group.PASSENGERS and not is_brief(outcome)
            if not self._is_still_ill(outcome, entries[-1].time)
        ]

    def _recovered(self, entries: list[Entry]) -> Iterator[StoryLine]:
        turns = defaultdict(list)
        for outcome in (each for entry in entries for each in entry.outcomes):
            is_still_ill = self._is_still_ill(outcome, entries[-1].time)
            turns["improves" if is_still_ill else "recovers"].append(outcome.who)
        return (self.writer.of_people(turn, people) for turn, people in turns.items())

    def _is_still_ill(self, outcome: Outcome, moment: int) -> bool:
        """Someone who had both sicknesses may be over only one."""
        running = running_spans(self.players, outcome.person, outcome.who)
        return any(span.start < moment for span in running)

    def _lines(self, entry: Entry) -> list[StoryLine]:
        """The lines for an entry that is not a check. Bookkeeping entries have none."""
        if entry.kind in (SYMPTOMS, EventKind.IMPOSE):
            return self.writer.onsets(entry.outcomes)
        if entry.kind == EventKind.TREAT and entry.outcomes:
            worst = max(entry.outcomes, key=lambda each: each.level)
            return [self.writer.treatment(worst), *(StoryLine([by], "aside") for by in entry.lines)]
        if entry.kind == EventKind.WARNING:
            return [StoryLine(entry.lines[:1], "note")]
        return [
            sentence(move.spoken, people, ship=move.ship)
            for move, people in entry.movers.items()
            if move.spoken
        ]


def _without_passengers_ashore(recovery: Entry) -> list[Entry]:
    """Nobody aboard would see a passenger get well after leaving."""
    seen = [
        each for each in recovery.outcomes if recovery.ship or each.who.group != Group.PASSENGERS
    ]
    return [replace(recovery, outcomes=seen)] if seen else []


def _grouped_by_step(entries: list[Entry]) -> Iterator[list[Entry]]:
    """Each entry by itself, except that a squadron's ships take each step of a jump as one."""
    group: list[Entry] = []
    for entry in entries:
        is_same_step = entry.leg and all(
            (each.kind, each.time) == (entry.kind, entry.time) and each.ship_uid != entry.ship_uid
            for each in group
        )
        if group and not is_same_step:
            yield group
            group = []
        group.append(entry)
    if group:
        yield group


def _heading(step: Entry) -> str:
    assert step.leg
    port = step.leg.destination
    if step.kind == EventKind.ENTRY:
        return "Into jump"
    if step.kind == EventKind.ADJUSTMENT:
        return f"In jump, hour {(step.time - step.leg.start) // HOUR}"
    if step.kind == EventKind.TRANSIT:
        return f"Through the Void, to {port}" if port else "Through the Void"
    return f"Out, at {port}" if port else "Out of jump"


def _notes(entries: list[Entry]) -> list[StoryLine]:
    notes = dict.fromkeys(entry.note for entry in entries if entry.note)
    return [StoryLine([note], "note") for note in notes]
