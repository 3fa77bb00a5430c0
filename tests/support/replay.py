"""A naive replay of a campaign's log, one event at a time, with none of the app's shortcuts.

It shares no code with campaigns.state, and works out a check's bout from the check itself.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from campaigns.models import Bout, Character, CharacterRevision, Check, ScoreChange
from rules.jump import FIT, IMPAIRED, OUT


@dataclass
class Replayed:
    """One person, as the log leaves them."""

    character: Character
    ship_id: int | None = None
    archived: bool = False
    exempt: str = ""
    score: int = 0
    bout: tuple[int, int] | None = None  # Its level and its end.
    wording: str = ""  # The referee's own name for that bout.
    effects: dict = field(default_factory=dict)  # Penalty and end, by the event that began each.
    spells: list = field(default_factory=list)  # Each level of Jump sickness, from when, to when.

    def sicknesses(self, clock):
        """The level or penalty, and the seconds left, of what applies on each track."""
        found = {}
        if self.bout and self.bout[1] > clock:
            found["jump"] = (self.bout[0], self.bout[1] - clock)
        if running := [effect for effect in self.effects.values() if effect[1] > clock]:
            penalty, end = max(running)
            found["void"] = (penalty, end - clock)
        return found

    def fitness(self, rules, clock):
        now = self.sicknesses(clock)
        fitness = rules.fitness_at(now["jump"][0]) if "jump" in now else FIT
        if fitness != OUT and "void" in now:
            return IMPAIRED
        return fitness


def replay(campaign, head=None, until=None):
    """Everyone by uid, and the clock. `until` stops at a moment, with later corrections applied."""
    campaign.refresh_from_db()
    head = head or campaign.head
    characters = Character.objects.filter(campaign=campaign).in_bulk()
    rows = {"event__campaign": campaign, "event_id__lte": head}
    revisions = _grouped(CharacterRevision.objects.filter(**rows), "event_id")
    rulings = _grouped(Bout.objects.filter(**rows, cause__in=["imposed", "treated"]), "event_id")
    checks = _grouped(Check.objects.filter(**rows), "occasion")
    score_changes = _grouped(ScoreChange.objects.filter(**rows), "occasion")
    people = {}
    clock = 0
    for event in campaign.events.filter(id__lte=head).order_by("id"):
        if until is not None and event.time > until:
            break
        clock = event.time
        for row in revisions[event.pk]:
            person = people.setdefault(row.character_id, Replayed(characters[row.character_id]))
            person.ship_id = row.ship_id
            person.archived = row.archived
            person.exempt = row.exempt
        for row in rulings[event.pk]:
            person = people[row.character_id]
            is_reworded = row.wording != person.wording
            _fall_ill(person, row.track, row.origin, row.level, clock, row.end)
            if row.track == "jump":
                person.wording = row.wording
            if row.track == "jump" and row.cause == "treated" and not is_reworded:
                _join_the_last_two(person.spells, row.level)
        for check in _as_last_corrected(checks[event.pk]):
            # Someone can be added to a check that was made before they joined.
            person = people.setdefault(check.character_id, Replayed(characters[check.character_id]))
            if check.level:
                _fall_ill(person, check.track, event.pk, check.level, clock, clock + check.seconds)
            elif check.track == "jump" and check.outcome == "critical_success":
                _fall_ill(person, "jump", event.pk, 0, clock, clock)
        for row in score_changes[event.pk]:
            people[row.character_id].score += row.change
    by_uid = {person.character.uid: person for person in people.values()}
    return by_uid, clock if until is None else until


def _grouped(rows, column):
    groups = defaultdict(list)
    for row in rows.order_by("id"):
        groups[getattr(row, column)].append(row)
    return groups


def _as_last_corrected(checks):
    return {(row.character_id, row.track): row for row in checks}.values()


def _join_the_last_two(spells, level):
    if level and spells[-2][0] == level:
        spells[-2:] = [(level, spells[-2][1], spells[-1][2])]


def _fall_ill(person, track, origin, level, now, end):
    if track == "jump":
        person.bout = (level, end)
        person.wording = ""
        person.spells = [(old, start, min(until, now)) for old, start, until in person.spells]
        person.spells.append((level, now, end))
    else:
        person.effects[origin] = (level, end)
