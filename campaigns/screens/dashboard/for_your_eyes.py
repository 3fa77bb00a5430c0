"""“For your eyes”: the latest news that Read aloud leaves out."""

from collections import defaultdict
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.event_kinds import EventKind
from campaigns.history.entry import Entry, ScoreAdjustment
from campaigns.history.news import News
from campaigns.history.outcomes import Outcome
from campaigns.history.skip import Skip
from campaigns.log.items import MOST_ITEMS, newest_first, of_people, when
from campaigns.log.lines import line
from campaigns.log.narration import Narrator
from campaigns.screens.dashboard import low_scores
from campaigns.state.condition import severity_order
from campaigns.state.visibility import Group, Visibility, VisibleCharacter
from campaigns.wording import lines

NEVER_READ_ALOUD = (EventKind.REPLOT, EventKind.SQUADRON)


class Aside(NamedTuple):
    when: str
    sentences: list[str]
    skip: int | None = None  # The event whose before-and-after table it links to.


def for_your_eyes(referee: Visibility, players: Visibility, news: News) -> list[Aside]:
    """Newest first."""
    found = []
    if skip := news.skip(referee):
        found.append(_of_skip(referee, skip))
    secrets = Secrets(referee, players)
    for entry in newest_first(referee, news):
        if sentences := secrets.of(entry):
            found.append(Aside(when(referee.state, entry.time), sentences))
    return found[:MOST_ITEMS]


def _of_skip(referee: Visibility, skip: Skip) -> Aside:
    changes = [ScoreAdjustment(row.who, row.before or 0, row.after or 0) for row in skip.scores]
    sentences = skip.why_it_stopped + low_scores.remarks(referee.state.rules, changes)
    return Aside(when(referee.state, skip.last.time), sentences, skip.first.pk)


class Secrets:
    def __init__(self, referee: Visibility, players: Visibility) -> None:
        self.referee = referee
        self.players = players
        self.rules = referee.state.rules
        self.narrator = Narrator(self.rules)

    def of(self, entry: Entry) -> list[str]:
        sentences = []
        if entry.note and (entry.private or self._is_on_a_hidden_ship(entry)):
            sentences.append(f"Private note: {entry.note}")
        if entry.is_check:
            sentences += self._of_check(entry) + entry.lines
        else:
            sentences += of_people(self.narrator, self._unspoken_part(entry))
        if entry.kind == EventKind.REPLOT and len(self.referee.state.ships) > 1:
            sentences.append(f"{entry.ship}:")
        if entry.kind in NEVER_READ_ALOUD:
            sentences += entry.lines
        return sentences + low_scores.remarks(self.rules, low_scores.changes_in(entry))

    def _of_check(self, entry: Entry) -> list[str]:
        by_person = defaultdict(list)
        sentences = []
        if self._is_on_a_hidden_ship(entry):
            sentences = of_people(self.narrator, entry)
        else:
            for outcome in self._of_the_cast(entry):
                by_person[outcome.who].append(f"{line(self.referee, outcome).in_words}.")
            sentences = self._small_print(entry)
        for who, words in self._plot_line(entry):
            by_person[who].append(words)
        return sentences + [f"{who.name}: {' '.join(words)}" for who, words in by_person.items()]

    def _small_print(self, entry: Entry) -> list[str]:
        """What Read aloud has no room for: a bout cut short, or a personal DM just rolled."""
        named = (Group.PARTY, Group.CAST)
        remarks = [(who, remark) for who, remark in entry.remarks if who.group in named]
        surprises = self.narrator.surprises(each for each in entry.outcomes if each.who.is_pc)
        return surprises + self.narrator.comings_and_goings({}, remarks)

    def _is_on_a_hidden_ship(self, entry: Entry) -> bool:
        ships = self.referee.state.ships.values()
        return any(ship.hidden and ship.uid == entry.ship_uid for ship in ships)

    def _of_the_cast(self, entry: Entry) -> list[Outcome]:
        """Read aloud counts them with the crowd, or leaves them out."""
        ill = [each for each in entry.outcomes if each.level and self._is_secret(each.who)]
        return sorted(ill, key=lambda each: severity_order(self.rules, each.track, each.level))

    def _unspoken_part(self, entry: Entry) -> Entry:
        """Of strangers, the players learn neither a number nor why a symptom changed."""
        if self._is_on_a_hidden_ship(entry):
            return entry
        is_told = self._has_details_shown if entry.event else self._is_no_secret
        return replace(
            entry,
            outcomes=[outcome for outcome in entry.outcomes if not is_told(outcome.who)],
            movers={key: list(filter(self._is_secret, who)) for key, who in entry.movers.items()},
            remarks=[remark for remark in entry.remarks if not is_told(remark[0])],
        )

    def _as_players_know(self, who: VisibleCharacter) -> VisibleCharacter | None:
        person = self.players.state.people.with_uid(who.uid)
        return self.players.character(person) if person else None

    def _is_secret(self, who: VisibleCharacter) -> bool:
        if who.is_pc:
            return self._as_players_know(who) is None
        return who.group == Group.CAST

    def _is_no_secret(self, who: VisibleCharacter) -> bool:
        return not self._is_secret(who)

    def _has_details_shown(self, who: VisibleCharacter) -> bool:
        known = self._as_players_know(who)
        return known is not None and known.details

    def _plot_line(self, entry: Entry) -> list[tuple[VisibleCharacter, str]]:
        """One, for whoever matters most among those who are still laid low."""
        state = self.referee.state
        found = []
        for outcome in entry.outcomes:
            person = outcome.person
            bout = state.bout(person, Track(outcome.track))
            is_laid_low = bout and bout.origin == entry.event and bout.level == outcome.level
            if bout and is_laid_low and (person.plot or person.is_pc):
                order = (not person.plot, severity_order(self.rules, outcome.track, outcome.level))
                found.append((order, outcome.who, person, bout))
        worst = sorted(found, key=itemgetter(0, 1))[:1]
        return [(who, lines.plot(state, person, bout)) for _, who, person, bout in worst]
