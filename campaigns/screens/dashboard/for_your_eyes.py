"""“For your eyes”: the news of the latest jump that Read aloud leaves out."""

from operator import itemgetter
from typing import NamedTuple

from campaigns.event_kinds import EventKind
from campaigns.history.entry import RECOVERY, Entry, ScoreAdjustment
from campaigns.history.news import News
from campaigns.history.outcomes import Outcome
from campaigns.history.skip import Skip
from campaigns.log.read_aloud import when
from campaigns.log.result_line import line
from campaigns.log.story_lines import is_brief
from campaigns.log.summariser import Summariser
from campaigns.screens.dashboard import low_scores
from campaigns.state.condition import bout_order, severity_order
from campaigns.state.visibility import Group, Visibility, VisibleCharacter
from campaigns.wording import lines

MOST_ITEMS = 8
NEVER_READ_ALOUD = (EventKind.REPLOT, EventKind.SQUADRON)


class PrivateNews(NamedTuple):
    when: str
    sentences: list[str]
    skip: int | None = None  # The id of a skip's event, to link to its before-and-after table.
    plot: str = ""
    is_kept: bool = False  # Whether the plot line has been saved as a note.


def for_your_eyes(referee: Visibility, players: Visibility, news: News) -> list[PrivateNews]:
    """Newest first."""
    items = []
    if skip := news.skip(referee):
        items.append(_of_skip(referee, skip))
    secrets = Secrets(referee, players)
    entries = news.entries(referee)
    plots = [secrets.plot_line(entry) for entry in entries]
    notes = {entry.note for entry in entries}
    checked_at = max((entry.time for entry in entries if entry.is_check), default=0)
    for entry, plot in reversed(list(zip(entries, plots, strict=True))):
        is_old_news = entry.kind == RECOVERY and entry.time <= checked_at
        if is_old_news or (entry.note and entry.note in plots):
            continue
        if (sentences := secrets.of(entry)) or plot:
            items.append(
                PrivateNews(when(referee.state, entry.time), sentences, None, plot, plot in notes)
            )
    return items[:MOST_ITEMS]


def _of_skip(referee: Visibility, skip: Skip) -> PrivateNews:
    changes = [ScoreAdjustment(row.who, row.before or 0, row.after or 0) for row in skip.scores]
    sentences = skip.why_it_stopped + low_scores.remarks(referee.state.rules, changes)
    return PrivateNews(when(referee.state, skip.last.time), sentences, skip.first.pk)


class Secrets:
    def __init__(self, referee: Visibility, players: Visibility) -> None:
        self.referee = referee
        self.players = players
        self.rules = referee.state.rules
        self.summariser = Summariser(self.rules)

    def of(self, entry: Entry) -> list[str]:
        ships = self.referee.state.ships.values()
        is_hidden = any(ship.hidden and ship.uid == entry.ship_uid for ship in ships)
        sentences = []
        if entry.note and (entry.private or is_hidden):
            sentences.append(f"Private note: {entry.note}")
        # Outside a check, Read aloud covers only people whose details the players can see.
        is_told = self._is_no_secret
        if entry.event and not entry.is_check:
            is_told = self._has_details_shown
        unspoken = [
            each
            for each in entry.outcomes
            if is_hidden or not is_told(each.who) or self._sounds_worse_than_it_is(each)
        ]
        sentences += self._outcomes(entry, unspoken)
        movers = {
            move: [who for who in people if is_hidden or not self._is_no_secret(who)]
            for move, people in entry.movers.items()
        }
        remarks = [remark for remark in entry.remarks if not is_told(remark[0])]
        if entry.is_check:
            sentences += self.summariser.surprises(
                each for each in entry.outcomes if each.who.is_pc
            )
            remarks = [each for each in entry.remarks if each[0].group in (Group.PARTY, Group.CAST)]
        sentences += self.summariser.comings_and_goings(movers, remarks)
        if entry.kind == EventKind.REPLOT and len(ships) > 1:
            sentences.append(f"{entry.ship}:")
        if entry.is_check or entry.kind in NEVER_READ_ALOUD:
            sentences += entry.lines
        return sentences + low_scores.remarks(self.rules, low_scores.changes_in(entry))

    def _outcomes(self, entry: Entry, outcomes: list[Outcome]) -> list[str]:
        if entry.kind == RECOVERY:
            return self.summariser.recoveries(outcomes)
        if not entry.is_check:
            results = (line(self.referee, each) for each in outcomes)
            return [f"{entry.title}: {each.name}, {each.in_words.lower()}." for each in results]
        crowds = self.summariser.crowds_at(outcomes, [])
        ill = [each for each in outcomes if each.level and each.who.group not in crowds]
        ill.sort(key=lambda each: severity_order(self.rules, each.track, each.level))
        named = [f"{each.who.name}: {line(self.referee, each).in_words}." for each in ill]
        return named + self.summariser.counts(
            outcomes, self.summariser.crowds_at(outcomes, entry.present) if crowds else {}
        )

    def _as_players_know(self, who: VisibleCharacter) -> VisibleCharacter | None:
        person = self.players.state.people.with_uid(who.uid)
        return self.players.character(person) if person else None

    def _is_no_secret(self, who: VisibleCharacter) -> bool:
        if who.is_pc:
            return self._as_players_know(who) is not None
        return who.group != Group.CAST

    def _has_details_shown(self, who: VisibleCharacter) -> bool:
        known = self._as_players_know(who)
        return known is not None and known.details

    def _sounds_worse_than_it_is(self, outcome: Outcome) -> bool:
        """While a bout runs, Read aloud can call it brief only if players may know its length."""
        is_running = outcome.bout is not None and not outcome.bout.is_over
        return is_running and is_brief(outcome) and not self._has_details_shown(outcome.who)

    def plot_line(self, entry: Entry) -> str:
        """A story prompt for the most important person whom this check made ill."""
        candidates = []
        for outcome in entry.outcomes if entry.is_check else ():
            person = outcome.person
            if outcome.bout and (person.plot or person.is_pc):
                badness = bout_order(self.rules, outcome.track, outcome.level, outcome.seconds or 0)
                candidates.append(((not person.plot, badness), person, outcome.bout.first))
        for _, person, bout in sorted(candidates, key=itemgetter(0)):
            if words := lines.plot(self.referee.state, person, bout):
                return f"{person.name}: {words}"
        return ""
