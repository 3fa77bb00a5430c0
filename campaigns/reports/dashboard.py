"""The referee's one screen."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.charts import time as charts
from campaigns.models import Campaign, CharacterRevision, Check, Event
from campaigns.reports import bars, chances, changes, decay, paging, results, stories, voyage
from campaigns.reports.status import Status, status
from campaigns.reports.visibility import Visibility, VisibleCharacter, for_referee
from campaigns.state import CampaignState, CharacterState, ShipState, check_records
from rules.calendars import HOUR

PLACES = {"": "Aboard", "ashore": "Ashore", "archived": "Archived"}
STEPS = {"entry": "Entry", "adjustment": "Adjustment", "exit": "Exit", "transit": "Arrival"}
NAMED = 8


class CrewRow(NamedTuple):
    status: Status
    reveal: str  # The one click that would reveal them: "show", "unmask" or none.
    odds: str
    warning: str
    lane: str
    sparkline: str


class Latest(NamedTuple):
    """A crew check that is still worth reading."""

    event: int
    title: str
    date: str
    note: str
    found: results.Findings
    rows: list[tuple[results.CheckResult, str]]  # Each with its story prompt.


class Dashboard(NamedTuple):
    date: str
    weekday: str
    undo: str
    redo: str
    news: list[str]
    jump_hour: int
    exit_in: str
    exit_due: bool
    exit_ahead: bool
    recovery_ahead: bool
    deserted: bool  # The campaign has nobody in it yet.
    checking: int
    outlook: chances.Outlook | None
    lacking_dms: bool
    latest: list[Latest]
    crew: list[CrewRow]
    paging: paging.Paging
    places: list[tuple[str, str, int]]

    @property
    def dense(self) -> bool:
        """Too many results for two lines each on a laptop's screen."""
        return sum(len(each.rows) for each in self.latest) > 11


def dashboard(campaign: Campaign, ship: ShipState, place: str, search: paging.Search) -> Dashboard:
    visibility = for_referee(campaign)
    state, rules, leg = visibility.state, visibility.state.rules, ship.under_way
    groups = {key: state.at(key, ship) for key in PLACES}
    shown, pages = paging.page_of(visibility, groups[place], search)
    checking = state.checking(ship)
    phase, moment = ("exit", leg.end) if leg else ("entry", state.clock)
    redo = _named(state, undone[-1]) if (undone := campaign.redoable()) else ""
    return Dashboard(
        date=rules.date(state.clock),
        weekday=rules.calendar.weekday(rules.start + state.clock),
        undo="" if state.last_event.kind == Event.Kind.BEGIN else _named(state, state.last_event),
        redo=redo,
        news=_news(visibility, redo),
        jump_hour=(state.clock - leg.start) // HOUR if leg else 0,
        exit_in=rules.calendar.format_duration(moment - state.clock, in_days=True),
        exit_due=leg is not None and leg.end == state.clock,
        exit_ahead=state.next_exit is not None and state.next_exit.end > state.clock,
        recovery_ahead=state.next_recovery is not None,
        deserted=not state.people,
        checking=len(checking),
        outlook=chances.crew(state, checking, phase, moment),
        lacking_dms=rules.uses_dms and any(person.dm is None for person in checking),
        latest=_latest(visibility, ship),
        crew=_crew(visibility, ship, shown),
        paging=pages,
        places=[
            (key, PLACES[key], len(group)) for key, group in groups.items() if group or not key
        ],
    )


def latest_check(state: CampaignState, person: CharacterState) -> Event | None:
    """The last check that they made, on whichever ship."""
    theirs = Check.objects.filter(character=person.id).as_of(state.head)
    latest = (theirs.filter(track=track).last() for track in state.rules.running)
    occasions = [check.occasion for check in latest if check]
    return Event.objects.get(pk=max(occasions)) if occasions else None


def missed_check(state: CampaignState, person: CharacterState, own: Event | None) -> Event | None:
    """Their ship's last check, if it was made without them and they were on no other ship."""
    checks = crew_checks(state, state.ships[person.ship_id]) if person.ship_id else []
    if not checks or (own and own.pk >= checks[-1].pk):
        return None
    earlier = CharacterRevision.objects.filter(character=person.id).as_of(checks[-1].pk).last()
    if earlier and earlier.ship_id not in (None, person.ship_id):
        return None
    return checks[-1]


def crew_checks(state: CampaignState, ship: ShipState) -> list[Event]:
    """The checks of the ship's latest jump, oldest first."""
    if ship.last is None:
        return []
    events = Event.objects.filter(ship_id=ship.id, jump_number=ship.last.number).order_by("id")
    return [event for event in events if event.kind in Event.PHASES and event.pk <= state.head]


def _named(state: CampaignState, event: Event) -> str:
    """An action, by its last event."""
    if event.joined and not event.corrects:
        what = f"all of jump {event.jump_number}" if event.jump_number else "entry checks"
    elif event.kind == Event.Kind.CLOCK:
        what = f"+{state.rules.calendar.format_duration(event.elapsed, in_days=True)}"
    else:
        what = event.get_kind_display() + f" {event.jump_number}" * (
            event.kind == Event.Kind.TRANSIT
        )
    ship = state.ships.get(event.ship_id or 0) if len(state.ships) > 1 else None
    whose = state.people.get(event.character_id or 0) or ship
    return f"{what} ({whose.name})" if whose else what


def _news(visibility: Visibility, undone: str) -> list[str]:
    """What the last action brought about that its results do not show."""
    state, event = visibility.state, visibility.state.last_event
    news = []
    if undone:
        news.append(f"Taken back: {undone}.")
    elif event.elapsed:
        well = changes.recoveries(
            visibility, state.recent, state.clock - event.elapsed, state.clock
        )
        news += [f"Recovered: {changes.recovered(visibility, well, NAMED)}."] * bool(well)
    elif event.kind == Event.Kind.ROSTER:
        added = (p for p in state.people.values() if p.added == event.pk and not p.exempt)
        risks = [f"{p.name} risks {words}" for p in added if (words := chances.warning(state, p))]
        news += [f"Startling odds: {changes.listed(risks, 1)}."] * bool(risks)
    elif event.kind == Event.Kind.DMS:
        news.append("Personal DMs are rolled, and shown under each name. Negative is good.")
    if (leg := state.next_exit) and leg.end == state.clock:
        ship = state.ships[leg.ship_id].name
        news.append(
            f"The clock has stopped at {ship}’s exit. Press “Exit jump” for the exit check."
        )
    return news


def _latest(visibility: Visibility, ship: ShipState) -> list[Latest]:
    state, events = visibility.state, crew_checks(visibility.state, ship)
    if not events:
        return []
    # A whole jump made in one click has two checks to read out.
    events = events[-2:] if events[-1].joined else events[-1:]
    checks = check_records(Check.objects.filter(occasion__in=[event.pk for event in events]))
    people = {person.uid: person for person in state.people.values()}
    latest = []
    for event in events:
        theirs = (c for c in checks if c.occasion == event.pk and c.event_id <= state.head)
        found = results.findings(visibility, theirs, paging.CROWD)
        rows = list(zip(found.results, stories.prompts(people, found.results), strict=True))
        title = f"{STEPS[event.kind]}: {found.summary}"
        latest.append(
            Latest(event.pk, title, state.rules.date(event.time), event.note, found, rows)
        )
    return latest


def _crew(
    visibility: Visibility,
    ship: ShipState,
    shown: Sequence[tuple[CharacterState, VisibleCharacter]],
) -> list[CrewRow]:
    state, lanes = visibility.state, _lanes(visibility, ship, shown)
    scored = [person for person, _ in shown] if state.rules.void_sickness else []
    sparklines = decay.sparklines(state, ship, scored)
    rows = []
    for person, visible in shown:
        odds = warning = ""
        if state.rules.jump_sickness and not person.exempt:
            found = chances.jump_odds(state, person, state.clock)
            odds, warning = chances.percent(found.sick), chances.coma_warning(found)
        rows.append(
            CrewRow(
                status=status(visibility, person, visible),
                reveal="show_character" if person.hidden else "unmask" * bool(person.public_name),
                odds=odds,
                warning=warning,
                lane=lanes.get(person.id, ""),
                sparkline=sparklines.get(person.id, ""),
            )
        )
    return rows


def _lanes(
    visibility: Visibility,
    ship: ShipState,
    shown: Sequence[tuple[CharacterState, VisibleCharacter]],
) -> dict[int, SafeString]:
    if (leg := ship.last) is None:
        return {}
    everyone = visibility.state.spans_since(leg.start)
    drawn = {
        person.id: bars.bars(
            visibility, person, visible, voyage.during(leg, everyone.get(person.id, [])), leg.start
        )
        for person, visible in shown
    }
    window = voyage.window_for(visibility, leg, drawn.values())
    return {who: charts.lane(window, theirs, small=True) for who, theirs in drawn.items()}
