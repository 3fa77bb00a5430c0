"""Each kind of event put into words, as far as the viewer may know it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaigns.models import Bout, CharacterRevision, Event, ScoreChange
from campaigns.reports import results, rulebook
from campaigns.reports.lens import Face, Lens
from campaigns.reports.log.entry import Entry
from campaigns.reports.log.rows import Rows
from campaigns.reports.log.selection import STARTS
from campaigns.reports.status import ailment
from campaigns.state import Leg, Person
from campaigns.state.moment import read_rules
from campaigns.state.rolls import signed

Kind = Event.Kind
STEPS = {
    "entry": "entry",
    "adjustment": "adjustment",
    "exit": "exit",
    "transit": "through the Void",
    "close": "exit without checks",
    "replot": "changed",
}


@dataclass(frozen=True)
class Teller:
    lens: Lens
    rows: Rows
    most: int | None  # How many of a crowd to name.

    def tell(self, event: Event) -> Entry | None:
        note = self.lens.note(event.note, event.note_public)
        entry = Entry(self.lens.state.rules.date(event.time), "", note=note, jump=event.jump_number)
        if not self._selected(event) or not TELLERS[event.kind](self, event, entry):
            return None
        if event.ship_id:
            ship = self.lens.state.ships[event.ship_id]
            entry.ship, entry.ship_uid = ship.name, ship.uid
        if not self.lens.for_players:
            entry.event, entry.private = event.pk, bool(note) and not event.note_public
        return entry

    def concerns(self, person: Person, event: int) -> bool:
        selection = self.rows.selection
        if selection.person_id not in (None, person.id):
            return False
        return not selection.ship_id or self.rows.ship_before(person.id, event) == selection.ship_id

    def _selected(self, event: Event) -> bool:
        selection = self.rows.selection
        if event.jump_number is not None and selection.jumps:
            lowest, highest = selection.jumps
            if not lowest <= event.jump_number <= highest:
                return False
        if event.ship_id and selection.ship_id not in (None, event.ship_id):
            return False
        if event.kind in STEPS and selection.person_id:
            aboard = self.rows.ship_before(selection.person_id, event.pk) == event.ship_id
            return aboard or (self._open(selection.person_id) and bool(self.rows.checks[event.pk]))
        return True

    def _open(self, person_id: int) -> bool:
        face = self.lens.face(self.lens.state.people[person_id])
        return face is not None and face.details

    def _subject(self, event: Event) -> tuple[Person, Face] | None:
        person = self.lens.state.people[event.character_id or 0]
        face = self.lens.face(person)
        return (person, face) if face and self.concerns(person, event.pk) else None

    def rules(self, event: Event, entry: Entry) -> bool:
        *earlier, now = (
            read_rules(row.values) for row in self.rows.rules if row.event_id <= event.pk
        )
        if earlier:
            entry.title, entry.lines = "Rules changed", rulebook.differences(earlier[-1], now)
        else:
            entry.title = "The campaign begins"
        return True

    def ship(self, event: Event, entry: Entry) -> bool:
        selection, row = self.rows.selection, self.rows.ships[event.pk][0]
        entry.title = self.lens.state.ships[row.ship_id].name
        joins = "" if event.ship_id else "Joins the campaign. "
        entry.lines = [f"{joins}Its next jump is number {row.first_jump}."]
        return not selection.person_id and selection.ship_id in (None, row.ship_id)

    def clock(self, event: Event, entry: Entry) -> bool:
        entry.title = f"+{self.lens.state.rules.calendar.span(event.elapsed, in_days=True)}"
        entry.routine = not entry.note
        return not self.lens.for_players and not self.rows.selection.person_id

    def jump(self, event: Event, entry: Entry) -> bool:
        state = self.lens.state
        ship = f"{state.ships[event.ship_id or 0].name}, jump" if len(state.ships) > 1 else "Jump"
        entry.title = f"{ship} {event.jump_number} {STEPS[event.kind]}"
        entry.begins_jump = event.kind in STARTS
        if event.kind == Kind.REPLOT and self.lens.for_players:
            # That the jump was changed at all would warn them of a new exit time.
            entry.title = f"{ship} {event.jump_number}"
            return bool(entry.note)
        for row in self.rows.jumps[event.pk]:
            entry.lines.append(self._course(Leg._make(getattr(row, f) for f in Leg._fields)))
        if event.kind in Event.PHASES:
            found = results.findings(self.lens, self.rows.checks[event.pk], self.most)
            entry.is_check, entry.results, entry.passes = True, found.results, found.passes
            entry.more = found.more_results
            if not self.lens.for_players and not self.rows.selection.person_id:
                entry.title += f": {found.summary}"
        entry.lines = list(filter(None, entry.lines))
        return True

    def _course(self, leg: Leg) -> str:
        rules = self.lens.state.rules
        length = rules.jump_span(leg.end - leg.start)
        if not leg.under_way:
            times = f"left {rules.date(leg.start)}, took {length}"
        else:
            times = (
                "" if self.lens.for_players else f"due out {rules.date(leg.end)}, after {length}"
            )
        return ", ".join(filter(None, (leg.route, times)))

    def personal(self, event: Event, entry: Entry) -> bool:
        if (subject := self._subject(event)) is None:
            return False
        person, face = subject
        entry.title = face.name
        if not face.details:
            entry.jump = None
            return bool(entry.note)
        if event.corrects:
            entry.lines = list(self._corrections(event, person, face))
        elif event.kind == Kind.SCORE:
            entry.lines = [_score(row) for row in self.rows.scores[event.pk]]
        else:
            entry.lines = [self._ruling(row, person, face) for row in self.rows.rulings[event.pk]]
        return True

    def _corrections(self, event: Event, person: Person, face: Face) -> Iterator[str]:
        theirs = [c for c in self.rows.checks[event.corrects or 0] if c.character_id == person.id]
        yield from (f"Corrected: {row.detail}." for row in self.rows.revisions[event.pk])
        what = "Referee’s ruling" if event.kind == Kind.OVERRIDE else "Judged again"
        for new in (check for check in theirs if check.event_id == event.pk):
            old = results.in_force(c for c in theirs if c.track == new.track and c.id < new.id)
            same = [(c.dice, c.easier, c.outcome) for c in old] == [
                (new.dice, new.easier, "success")
            ]
            if same and new.outcome == "success" and not new.ruled:
                continue  # The same dice pass as they did.
            was = "".join(
                f" Was: {results.result(self.lens, c, person, face).sentence}." for c in old
            )
            if new.outcome == "removed":
                yield f"Taken out of the check.{was}"
            else:
                now = results.result(self.lens, new, person, face).sentence
                yield f"{what if old else 'Added to the check'}: {now}.{was}"

    def _ruling(self, row: Bout, person: Person, face: Face) -> str:
        rules = self.lens.state.rules
        if not row.level:
            return f"Treated: the {'bout' if row.track == 'jump' else 'Void effect'} is over."
        shown = ailment(rules, person, face, row.track, row.level, row.wording)
        lasts = f" for {rules.calendar.span(row.end - row.start)}, until {rules.date(row.end)}"
        what = "Referee’s ruling" if row.cause == "imposed" else "Treated"
        return f"{what}: {shown.label}{lasts * face.time_left}."

    def roster(self, event: Event, entry: Entry) -> bool:
        rows = {row.character_id: row for row in self.rows.revisions[event.pk]}
        scores = {row.character_id: row for row in self.rows.scores[event.pk]}
        ship_id = self.rows.selection.ship_id
        seen = [
            (person, face)
            for person, face in self.lens.faces(self.lens.state.people[who] for who in rows)
            if self.concerns(person, event.pk)
            or (
                ship_id == rows[person.id].ship_id
                and self.rows.selection.person_id in (None, person.id)
            )
        ]
        for person, face in seen:
            row = rows[person.id]
            if row.change != "edited":
                entry.moves.setdefault(self._movement(row), []).append(face.name)
                continue
            edits = [row.detail] if row.detail else []
            if person.id in scores:
                edits.append(_score(scores[person.id]).removesuffix("."))
            if edits and face.details:
                entry.lines.append(f"{face.name}: {'. '.join(edits)}.")
            elif entry.note:
                entry.lines.append(f"{face.name}.")
        entry.title = "Personal DMs" if event.kind == Kind.DMS else "Crew"
        return bool(entry.lines or entry.moves or (seen and entry.note))

    def _movement(self, row: CharacterRevision) -> str:
        ships = self.lens.state.ships
        left = (
            None if row.change == "added" else self.rows.ship_before(row.character_id, row.event_id)
        )
        if row.ship_id:
            to = ships[row.ship_id].name
            return f"Moved from {ships[left].name} to {to}" if left else f"Came aboard {to}"
        if row.archived:
            return "Archived"
        return f"Left {ships[left].name}" if left else "Restored, ashore"


def _score(row: ScoreChange) -> str:
    if row.reason != ScoreChange.Reason.ADJUSTMENT:
        return f"Void score set to {row.score or 'untested'}."
    return f"Void score {(row.score or 0) - row.change} → {row.score} ({signed(row.change)})."


TELLERS: dict[str, Callable[[Teller, Event, Entry], bool]] = {
    **dict.fromkeys(STEPS, Teller.jump),
    **dict.fromkeys((Kind.BEGIN, Kind.RULES), Teller.rules),
    **dict.fromkeys((Kind.ROSTER, Kind.DMS), Teller.roster),
    **dict.fromkeys(
        (Kind.CORRECTION, Kind.OVERRIDE, Kind.IMPOSE, Kind.TREAT, Kind.SCORE), Teller.personal
    ),
    Kind.SHIP: Teller.ship,
    Kind.CLOCK: Teller.clock,
}
