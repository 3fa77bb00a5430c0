"""Each kind of event put into words, as far as the viewer may know it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from campaigns.models import Bout, CharacterRevision, Check, Event, ScoreChange, Track
from campaigns.reports import check_text, results, rules_text
from campaigns.reports.log.entry import Entry, Outcome
from campaigns.reports.log.rows import Rows
from campaigns.reports.status import ailment
from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import CharacterState, CheckRecord, JumpState
from campaigns.state.campaign import read_rules
from campaigns.state.rolls import signed

Kind = Event.Kind


@dataclass(frozen=True)
class EventText:
    visibility: Visibility
    rows: Rows
    most: int | None  # How many of a crowd to name.
    with_dice: bool = True  # Without them a check has only its outcomes, which is much quicker.

    def describe(self, event: Event) -> Entry | None:
        note = self.visibility.note(event.note, event.note_public)
        entry = Entry(
            self.visibility.state.rules.date(event.time), "", note=note, jump=event.jump_number
        )
        entry.time = event.time
        entry.kind = event.kind
        # Each describer fills in the entry, and says whether the viewer is shown it.
        describer: Callable[[Event, Entry], bool] = getattr(self, event.facts.describer)
        if not self._selected(event) or not describer(event, entry):
            return None
        if event.ship_id:
            ship = self.visibility.state.ships[event.ship_id]
            entry.ship, entry.ship_uid = ship.name, ship.uid
        if self.visibility.sees_event_ids:
            entry.event, entry.private = event.pk, bool(note) and not event.note_public
        return entry

    def concerns(self, person: CharacterState, event: int) -> bool:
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
        if event.facts.describer == "jump" and selection.person_id:
            aboard = self.rows.ship_before(selection.person_id, event.pk) == event.ship_id
            return aboard or (self._open(selection.person_id) and bool(self.rows.checks[event.pk]))
        return True

    def _open(self, person_id: int) -> bool:
        visible = self.visibility.character(self.visibility.state.people[person_id])
        return visible is not None and visible.details

    def _subject(self, event: Event) -> tuple[CharacterState, VisibleCharacter] | None:
        person = self.visibility.state.people[event.character_id or 0]
        visible = self.visibility.character(person)
        return (person, visible) if visible and self.concerns(person, event.pk) else None

    def rules(self, event: Event, entry: Entry) -> bool:
        *earlier, now = (
            read_rules(row.values) for row in self.rows.rules if row.event_id <= event.pk
        )
        entry.title = event.facts.title
        if earlier:
            entry.lines = rules_text.differences(earlier[-1], now)
        return True

    def ship(self, event: Event, entry: Entry) -> bool:
        selection, row = self.rows.selection, self.rows.ships[event.pk][0]
        entry.title = self.visibility.state.ships[row.ship_id].name
        joins = "" if event.ship_id else "Joins the campaign. "
        entry.lines = [f"{joins}Its next jump is number {row.first_jump}."]
        return not selection.person_id and selection.ship_id in (None, row.ship_id)

    def clock(self, event: Event, entry: Entry) -> bool:
        entry.title = (
            f"+{self.visibility.state.rules.calendar.format_duration(event.elapsed, in_days=True)}"
        )
        entry.routine = not entry.note
        return self.visibility.sees_clock_moves and not self.rows.selection.person_id

    def jump(self, event: Event, entry: Entry) -> bool:
        state = self.visibility.state
        ship = f"{state.ships[event.ship_id or 0].name}, jump" if len(state.ships) > 1 else "Jump"
        entry.title = f"{ship} {event.jump_number} {event.facts.title}"
        entry.begins_jump = event.facts.starts_jump
        if event.kind == Kind.REPLOT and not self.visibility.sees_replots:
            entry.title = f"{ship} {event.jump_number}"
            return bool(entry.note)
        for row in self.rows.jumps[event.pk]:
            entry.destination = row.destination
            entry.lines.append(
                self._course(JumpState._make(getattr(row, f) for f in JumpState._fields))
            )
        if event.kind in Event.PHASES and not self.with_dice:
            entry.is_check = True
            entry.outcomes = self._outcomes(self.rows.checks[event.pk])
        elif event.kind in Event.PHASES:
            found = results.findings(self.visibility, self.rows.checks[event.pk], self.most)
            entry.is_check, entry.results, entry.passes = True, found.results, found.passes
            entry.more = found.more_results
            if self.visibility.sees_check_totals and not self.rows.selection.person_id:
                entry.title += f": {found.summary}"
        entry.lines = list(filter(None, entry.lines))
        return True

    def _outcomes(self, checks: Iterable[CheckRecord]) -> list[Outcome]:
        people = self.visibility.state.people
        outcomes = []
        for check in results.in_force(checks):
            visible = self.visibility.character(people[check.character_id])
            if visible and visible.details:
                outcomes.append(
                    Outcome(
                        visible,
                        check.track,
                        check.level or 0,
                        check.seconds or 0,
                        level_before=check.level_before,
                        seconds_before=check.left_before,
                        cured=check_text.cures(check),
                    )
                )
        return outcomes

    def _rulings(self, event: Event, visible: VisibleCharacter) -> list[Outcome]:
        if event.corrects:
            checks = self.rows.checks[event.corrects]
            return self._outcomes(check for check in checks if check.event_id == event.pk)
        return [
            Outcome(visible, row.track, row.level, row.end - row.start, row.wording)
            for row in self.rows.rulings[event.pk]
        ]

    def _course(self, leg: JumpState) -> str:
        rules = self.visibility.state.rules
        length = rules.format_jump_length(leg.end - leg.start)
        if not leg.under_way:
            times = f"left {rules.date(leg.start)}, took {length}"
        elif self.visibility.sees_exit_time:
            times = f"due out {rules.date(leg.end)}, after {length}"
        else:
            times = ""
        return ", ".join(filter(None, (leg.route, times)))

    def personal(self, event: Event, entry: Entry) -> bool:
        if (subject := self._subject(event)) is None:
            return False
        person, visible = subject
        entry.title = visible.name
        if not visible.details:
            entry.jump = None
            return bool(entry.note)
        if not self.with_dice and event.kind != Kind.SCORE:
            entry.outcomes = self._rulings(event, visible)
            if not entry.outcomes:
                entry.remarks = [(visible, "taken out of the check")]
        elif event.corrects:
            entry.lines = list(self._corrections(event, person, visible))
        elif event.kind == Kind.SCORE:
            entry.lines = [_score(row) for row in self.rows.scores[event.pk]]
            entry.remarks = [(visible, line.removesuffix(".")) for line in entry.lines]
        else:
            entry.lines = [
                self._ruling(row, person, visible) for row in self.rows.rulings[event.pk]
            ]
        return True

    def _corrections(
        self, event: Event, person: CharacterState, visible: VisibleCharacter
    ) -> Iterator[str]:
        theirs = [c for c in self.rows.checks[event.corrects or 0] if c.character_id == person.id]
        yield from (f"Corrected: {row.detail}." for row in self.rows.revisions[event.pk])
        what = "Referee’s ruling" if event.kind == Kind.OVERRIDE else "Judged again"
        for new in (check for check in theirs if check.event_id == event.pk):
            old = results.in_force(c for c in theirs if c.track == new.track and c.id < new.id)
            same = [(c.dice, c.easier, c.outcome) for c in old] == [
                (new.dice, new.easier, Check.Outcome.SUCCESS)
            ]
            if same and new.outcome == Check.Outcome.SUCCESS and not new.ruled:
                continue  # The same dice pass as they did.
            was = "".join(
                f" Was: {results.result(self.visibility, c, person, visible).sentence}."
                for c in old
            )
            if new.outcome == Check.Outcome.REMOVED:
                yield f"Taken out of the check.{was}"
            else:
                now = results.result(self.visibility, new, person, visible).sentence
                yield f"{what if old else 'Added to the check'}: {now}.{was}"

    def _ruling(self, row: Bout, person: CharacterState, visible: VisibleCharacter) -> str:
        rules = self.visibility.state.rules
        if not row.level:
            return f"Treated: the {'bout' if row.track == Track.JUMP else 'Void effect'} is over."
        shown = ailment(rules, person, visible, row.track, row.level, row.wording)
        length = rules.calendar.format_duration(row.end - row.start)
        lasts = f" for {length}, until {rules.date(row.end)}"
        what = "Referee’s ruling" if row.cause == Bout.Cause.IMPOSED else "Treated"
        if visible.time_left:
            return f"{what}: {shown.label}{lasts}."
        return f"{what}: {shown.label}."

    def roster(self, event: Event, entry: Entry) -> bool:
        rows = {row.character_id: row for row in self.rows.revisions[event.pk]}
        scores = {row.character_id: row for row in self.rows.scores[event.pk]}
        ship_id = self.rows.selection.ship_id
        seen = [
            (person, visible)
            for person, visible in self.visibility.characters(
                self.visibility.state.people[who] for who in rows
            )
            if self.concerns(person, event.pk)
            or (
                ship_id == rows[person.id].ship_id
                and self.rows.selection.person_id in (None, person.id)
            )
        ]
        for person, visible in seen:
            row = rows[person.id]
            if row.change != CharacterRevision.Change.EDITED:
                entry.moves.setdefault(self._movement(row), []).append(visible.name)
                entry.movers.setdefault(self._movement(row), []).append(visible)
                continue
            edits = [row.detail] if row.detail else []
            if person.id in scores:
                edits.append(_score(scores[person.id]).removesuffix("."))
            if edits and visible.details:
                entry.remarks.append((visible, ". ".join(edits)))
                entry.lines.append(f"{visible.name}: {'. '.join(edits)}.")
            elif entry.note:
                entry.lines.append(f"{visible.name}.")
        entry.title = event.facts.title
        return bool(entry.lines or entry.moves or (seen and entry.note))

    def _movement(self, row: CharacterRevision) -> str:
        ships = self.visibility.state.ships
        left = (
            None
            if row.change == CharacterRevision.Change.ADDED
            else self.rows.ship_before(row.character_id, row.event_id)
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
