"""“This session”: one ship's latest entries of the log, newest first, to be read aloud."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaigns.models import Campaign, Event, Track
from campaigns.reports import log, stories
from campaigns.reports.condition import severity_order
from campaigns.reports.log.entry import Entry, Outcome
from campaigns.reports.narration import Narrator
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import ShipState

Kind = Event.Kind

# How far back it goes, in events other than moves of the clock. A crowd's checks take longer to
# read from the database, so it gets fewer.
MOST_EVENTS = 8
FEWEST_EVENTS = 2
MOST_PEOPLE_IN_ALL = 400
MOST_ITEMS = 12
MOST_REMARKS = 8

TITLES: dict[str, str] = {
    Kind.ENTRY: "Entered jump {jump}",
    Kind.ADJUSTMENT: "Check in mid-jump",
    Kind.EXIT: "Left jump {jump}",
    Kind.TRANSIT: "Jump {jump}",
    Kind.CLOSE: "Left jump {jump}",
    Kind.REPLOT: "Jump {jump} changed",
    Kind.CORRECTION: "Result changed",
    Kind.OVERRIDE: "Referee’s ruling",
    Kind.IMPOSE: "Referee’s ruling",
    Kind.RULES: "Rules changed",
    Kind.DMS: "Personal DMs (negative is good)",
}


class NewsItem(NamedTuple):
    key: str
    when: str
    title: str
    sentences: list[str]
    note: str  # Only a public one: a private note is not to be read aloud.
    prompts: list[str]  # For the referee's eyes: private notes, hidden people, a line of plot.


def session_news(visibility: Visibility, campaign: Campaign, ship: ShipState) -> list[NewsItem]:
    entries = log.entries(visibility, _selection(visibility, campaign, ship), with_dice=False)
    items: list[NewsItem] = []
    for entry in reversed(entries):
        if entry.routine or entry.kind == Kind.BEGIN:
            continue
        item = _item(visibility, entry)
        if item.sentences or item.prompts or item.note:
            items.append(item)
        if len(items) == MOST_ITEMS:
            break
    return items


def _selection(visibility: Visibility, campaign: Campaign, ship: ShipState) -> log.Selection:
    state = visibility.state
    selection = log.Selection(campaign.pk, state.head)
    if len(state.ships) > 1:
        selection = replace(selection, ship_id=ship.id)
    session = campaign.sessions.filter(after__lt=state.head).order_by("id").last()
    if session:
        selection = selection.within(session.after + 1, state.head)
    aboard = max(len(state.aboard(ship)), 1)
    count = min(max(MOST_PEOPLE_IN_ALL // aboard, FEWEST_EVENTS), MOST_EVENTS)
    events = selection.events().exclude(kind=Kind.CLOCK)
    if len(state.ships) > 1:
        events = events.exclude(ship_id__in=state.ships.keys() - {ship.id})
    oldest = list(events.reverse().values_list("id", flat=True)[count - 1 : count])
    if oldest:
        return selection.within(oldest[0], state.head)
    return selection


def _item(visibility: Visibility, entry: Entry) -> NewsItem:
    rules = visibility.state.rules
    aloud = Narrator(rules, lambda who: who.spoken_name)
    aside = Narrator(rules, lambda who: who.name)
    seen = [outcome for outcome in entry.outcomes if outcome.who.spoken_name]
    sentences = _tell_of_people(aloud, entry, hidden=False) + _tell_the_rest(aloud, entry, seen)
    prompts = []
    if unseen := _tell_of_people(aside, entry, hidden=True):
        prompts.append(f"Hidden: {' '.join(unseen)}")
    if entry.is_check:
        prompts += _story_prompt(visibility, entry)
    title = TITLES.get(entry.kind, "").format(jump=entry.jump)
    if entry.kind in (Kind.EXIT, Kind.CLOSE, Kind.TRANSIT) and entry.destination:
        title += f", at {entry.destination}"
    key = f"event-{entry.event}" if entry.event else f"time-{entry.time}"
    note = entry.note
    if entry.private:
        prompts.insert(0, f"Private note: {note}")
        note = ""
    return NewsItem(key, _when(visibility, entry.time), title, sentences, note, prompts)


def _tell(narrator: Narrator, entry: Entry, outcomes: Sequence[Outcome]) -> list[str]:
    """What became of these people."""
    if not outcomes:
        return []
    tellers: dict[str, Callable[[Sequence[Outcome]], list[str]]] = {
        "": narrator.recoveries,
        Kind.TREAT: narrator.treatment,
        Kind.IMPOSE: narrator.onsets,
    }
    if entry.kind in tellers:
        return tellers[entry.kind](outcomes)
    if entry.is_check:
        return narrator.check(outcomes)
    name = narrator.name(outcomes[0].who)
    if any(outcome.cured for outcome in outcomes):
        return [f"{name} is well again after all."]
    return narrator.onsets(outcomes) or [f"{name} is unharmed by that check."]


def _tell_the_rest(narrator: Narrator, entry: Entry, outcomes: Sequence[Outcome]) -> list[str]:
    """What an entry has to say besides its outcomes."""
    if entry.is_check:
        return narrator.passes(outcomes) if entry.outcomes else ["There is no check."]
    if entry.kind == Kind.CLOSE:
        return ["There is no check."]
    if entry.kind == Kind.SHIP:
        return [f"{entry.title}:", *entry.lines]
    if entry.kind in (Kind.RULES, Kind.REPLOT):
        return [f"{line}." for line in entry.lines]
    return []


def _tell_of_people(narrator: Narrator, entry: Entry, *, hidden: bool) -> list[str]:
    """Everything that an entry says of the hidden people, or of the others."""

    def wanted(who: VisibleCharacter) -> bool:
        return hidden == (not who.spoken_name)

    sentences = _tell(narrator, entry, [each for each in entry.outcomes if wanted(each.who)])
    for what, movers in entry.movers.items():
        if people := list(filter(wanted, movers)):
            sentences.append(f"{what}: {narrator.people(people)}.")
    alike = defaultdict(list)
    for who, remark in entry.remarks:
        if wanted(who):
            alike[remark].append(who)
    for remark, people in list(alike.items())[:MOST_REMARKS]:
        sentences.append(f"{narrator.people(people)}: {remark}.")
    if len(alike) > MOST_REMARKS:
        sentences.append("The rest is in the log.")
    return sentences


def _story_prompt(visibility: Visibility, entry: Entry) -> list[str]:
    """One line of plot, for whoever matters most among those who are still laid low."""
    state = visibility.state
    people = {person.uid: person for person in state.people.values()}
    found = []
    for outcome in entry.outcomes:
        if not outcome.level:
            continue
        person = people[outcome.who.uid]
        words = stories.prompt(person, outcome.track, outcome.level)
        bout = state.bout(person, Track(outcome.track)) if words else None
        if bout and bout.origin == entry.event and bout.level == outcome.level:
            order = (not person.plot, severity_order(state.rules, outcome.track, outcome.level))
            found.append((order, f"{person.name}: {words}"))
    return [min(found)[1]] if found else []


def _when(visibility: Visibility, time: int) -> str:
    """The time of day, with the date unless it is today's."""
    rules = visibility.state.rules
    day = rules.calendar.day
    if (rules.start + time) // day == (rules.start + visibility.state.clock) // day:
        return rules.calendar.time_of_day(rules.start + time)
    return rules.date(time)
