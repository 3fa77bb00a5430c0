"""Each kind of event as an entry, as far as the viewer may know it."""

from collections import defaultdict
from collections.abc import Callable
from operator import attrgetter

from campaigns.choices import Track
from campaigns.history import outcomes
from campaigns.history.entry import Entry, Move, ScoreAdjustment
from campaigns.history.outcomes import Outcome
from campaigns.history.rows import Rows
from campaigns.history.skip import Skip
from campaigns.history.whereabouts import Whereabouts
from campaigns.models import CharacterRevision, Event, Modifier, ScoreChange
from campaigns.state import CheckRecord, JumpState
from campaigns.state.revisions import Revision
from campaigns.state.rolls import signed
from campaigns.state.visibility import Group, Visibility, VisibleCharacter
from campaigns.text_input import alphabetical
from campaigns.wording import modifiers, roll_text, rules_text
from campaigns.wording.lists import listed

Kind = Event.Kind
WARNING = "The jump is not going as planned."


class EventEntries:
    """Turns events into entries. Keep `whereabouts` as it was just before the event described."""

    def __init__(self, visibility: Visibility, rows: Rows, whereabouts: Whereabouts) -> None:
        self.visibility = visibility
        self.state = visibility.state
        self.rows = rows
        self.selection = rows.selection
        self.whereabouts = whereabouts

    def describe(self, event: Event) -> Entry | None:
        # A hidden ship's roster event may take people off a visible ship, so it is still read.
        is_hidden = self.state.hidden_ships.hides(event) and event.spec.describer != "roster"
        if is_hidden or not self._is_selected(event):
            return None
        entry = Entry(event.kind, event.time, event.title, jump=event.jump_number)
        entry.note = self.visibility.note(event)
        if ship := self.state.ships.get(event.ship_id or 0):
            entry.ship = ship.name
            entry.ship_uid = ship.uid
        # Each describer fills in the entry, and says whether the viewer is shown it.
        describer: Callable[[Event, Entry], bool] = getattr(self, event.spec.describer)
        if not describer(event, entry):
            return None
        if self.visibility.sees_event_ids:
            entry.event = event.pk
            entry.private = bool(entry.note) and not event.note_public
        return entry

    def _is_selected(self, event: Event) -> bool:
        if event.jump_number is not None and self.selection.jumps:
            lowest, highest = self.selection.jumps
            if not lowest <= event.jump_number <= highest:
                return False
        if event.ship_id not in self.state.ships:
            return True
        return self.selection.covers(event.ship_id, event.pk)

    def rules(self, event: Event, entry: Entry) -> bool:
        if event.kind != Kind.BEGIN:
            before = self.state.setup.rules_at(event.pk - 1)
            changes = rules_text.differences(before, self.state.setup.rules_at(event.pk))
            entry.lines = [f"{change}." for change in changes]
        return True

    def ship(self, event: Event, entry: Entry) -> bool:
        row = self.rows.ships[event.pk][0]
        if row.ship_id not in self.state.ships:
            return False
        entry.title = self.state.ships[row.ship_id].name
        if not event.ship_id:
            entry.lines.append("Joins the campaign.")
        entry.lines.append(f"Its next jump is number {row.first_jump}.")
        return not self.selection.person_id and self.selection.covers(row.ship_id, event.pk)

    def squadron(self, event: Event, entry: Entry) -> bool:
        first, *others = self.rows.squadrons[event.pk]
        names = listed([self.state.ships[row.ship_id].name for row in others])
        if first.leader_id is None:
            entry.lines = [f"{entry.ship} parts from {names}."]
        else:
            entry.lines = [f"{entry.ship} is joined by {names}."]
        return self.visibility.sees_squadrons and not self.selection.person_id

    def modifier(self, event: Event, entry: Entry) -> bool:
        for row in filter(self.visibility.sees_modifier, Modifier.objects.changed_at(event.pk)):
            ship_id = row.ship_id or self.whereabouts.ship_of(row.character_id or 0)
            is_theirs = self.selection.person_id in (None, row.character_id)
            if is_theirs and self.selection.covers(ship_id, event.pk):
                words = modifiers.in_full(self.visibility, row)
                entry.lines.append(
                    f"{words}." if row.event_id == event.pk else f"{words}: removed."
                )
        return bool(entry.lines)

    def request(self, event: Event, entry: Entry) -> bool:
        """A request to roll is never shown: the check that answers it says who rolled."""
        return False

    def clock(self, event: Event, entry: Entry) -> bool:
        elapsed = self.state.rules.calendar.format_duration(event.elapsed, in_days=True)
        entry.title = f"{elapsed} passes"
        return self.visibility.sees_clock_moves and not self.selection.person_id

    def skip(self, event: Event, entry: Entry) -> bool:
        if not self.selection.folds_skips:
            entry.lines = ["Its jumps follow."]
            return not self.selection.person_id
        skip = Skip(self.visibility, event.pk)
        entry.legs = skip.legs
        entry.links = skip.links
        entry.lines = [skip.summary, *skip.why_it_stopped]
        named, crowds = skip.table()
        for row in named:
            if row.worst:
                entry.outcomes.append(row.worst._replace(remark=row.in_words))
            if row.before and row.after:
                entry.adjustments.append(ScoreAdjustment(row.who, row.before, row.after))
        entry.lines += [crowd.in_words for crowd in crowds]
        return True

    def jump(self, event: Event, entry: Entry) -> bool:
        entry.leg = self.visibility.leg(self.rows.leg(event))
        if event.kind == Kind.REPLOT and self.visibility.sees_replots:
            row = self.rows.jumps[event.pk][0]
            replotted = JumpState._make(getattr(row, key) for key in JumpState._fields)
            if replotted.route:
                entry.lines.append(f"Now {replotted.route}.")
            entry.lines.append(f"Entered jump {times(self.visibility, replotted)}.")
            if replotted.announced is not None:
                entry.lines.append("The players were not told.")
        elif event.kind == Kind.REPLOT:
            entry.title = "In jump"
            if not entry.note:
                return False
        elif event.kind == Kind.WARNING:
            entry.lines = [WARNING]
        elif event.spec.phase:
            self._crew_check(event, entry)
        person_id = self.selection.person_id
        if person_id is None or entry.present:
            return True
        return self.whereabouts.ship_of(person_id) == event.ship_id

    def _crew_check(self, event: Event, entry: Entry) -> None:
        entry.is_check = True
        entry.tracks = self.state.tracks_at(event)
        if not entry.tracks:
            return
        present = self.whereabouts.facing_checks(event.ship_id or 0)
        made = []
        for outcome in outcomes.of_checks(self.visibility, self.rows.checks[event.pk]):
            if outcome.was_taken_out:
                present.pop(outcome.person.id, None)
            else:
                made.append(outcome)
        for outcome in sorted(made, key=attrgetter("person.id", "track")):
            # A correction can add someone who was not aboard.
            present[outcome.person.id] = outcome.who
            is_ruled = outcome.check and outcome.check.ruled
            if self.rows.every_roll or outcome.level or outcome.level_before or is_ruled:
                entry.outcomes.append(outcome)
        entry.present = [present[person_id] for person_id in sorted(present)]
        entry.lines += _rolled_for(made)
        for row in self.rows.revisions[event.pk]:
            visible = self.whereabouts.visible(row.character_id)
            if visible and visible.details:
                entry.remarks.append((visible, row.detail))
        if not self.visibility.sees_order_of_arrival:
            entry.present.sort(key=by_name)
            entry.remarks.sort(key=lambda remark: by_name(remark[0]))

    def personal(self, event: Event, entry: Entry) -> bool:
        person_id = event.character_id or 0
        visible = self.whereabouts.visible(person_id)
        if visible is None or not self.whereabouts.is_covered(person_id, event.pk):
            return False
        if not visible.details:
            # Only a public note shows, and nothing says what sort of event carried it.
            entry.kind = Kind.ROSTER
            entry.title = visible.name
            entry.jump = None
            entry.ship = ""
            entry.ship_uid = ""
            entry.lines = [f"{visible.name}."]
            return bool(entry.note)
        if event.corrects:
            self._correction(event, entry, visible)
        elif event.kind == Kind.SCORE:
            change = self.rows.scores[event.pk][-1]
            score = change.score or 0
            entry.remarks = [(visible, _score(change))]
            entry.adjustments = [ScoreAdjustment(visible, score - change.change, score)]
        else:
            person = self.state.people[person_id]
            for row in self.rows.rulings[event.pk]:
                entry.outcomes.append(outcomes.of_span(self.visibility, person, visible, row))
            entry.lines = self._medic(event)
        return True

    def _medic(self, event: Event) -> list[str]:
        medic = event.medic_id and self.visibility.character(self.state.people[event.medic_id])
        return [f"Treated by {medic.name}."] if medic else []

    def _correction(self, event: Event, entry: Entry, visible: VisibleCharacter) -> None:
        at_the_check = self.rows.checks[event.corrects or 0]
        theirs = [check for check in at_the_check if check.character_id == event.character_id]
        entry.corrected_step = Event.objects.get(pk=event.corrects or 0).title
        by_then = (check for check in theirs if check.event_id <= event.pk)
        for outcome in outcomes.of_checks(self.visibility, by_then):
            if not outcome.check or outcome.check.event_id != event.pk:
                continue
            if not outcome.was_taken_out:
                entry.outcomes.append(outcome)
            if outcome.replaced is None and not outcome.was_taken_out:
                entry.lines.append(f"Added to the {Track(outcome.track).label} check.")
            if outcome.replaced and (outcome.replaced.level or outcome.level):
                entry.lines.append(f"It had been: {self._result(visible, outcome.replaced)}.")
        if not entry.outcomes:
            entry.remarks = [(visible, "taken out of the check")]
        entry.remarks += [(visible, row.detail) for row in self.rows.revisions[event.pk]]

    def _result(self, visible: VisibleCharacter, check: CheckRecord) -> str:
        rules = self.state.rules
        words = "passed"
        if check.level:
            label = (
                outcomes.of_check(self.visibility, visible, check).symptom(self.visibility).label
            )
            words = roll_text.with_length(rules, label, check.seconds or None)
        return f"{words} ({roll_text.roll(rules, check)})"

    def roster(self, event: Event, entry: Entry) -> bool:
        anyone_seen = False
        for row in self.rows.revisions[event.pk]:
            visible = self.whereabouts.visible(row.character_id)
            if visible is None or not self._move_is_covered(row):
                continue
            anyone_seen = True
            if row.change in CharacterRevision.MOVES:
                entry.movers.setdefault(self._movement(row), []).append(visible)
                if row.detail and self._shows_career(visible):
                    entry.remarks.append((visible, row.detail))
            elif visible.details and (edits := self._edits(row)):
                entry.remarks.append((visible, edits))
            elif entry.note:
                entry.lines.append(f"{visible.name}.")
        if not self.visibility.sees_order_of_arrival:
            entry.lines.sort()
            entry.remarks.sort(key=lambda remark: by_name(remark[0]))
            entry.movers = dict(sorted(entry.movers.items()))
            for people in entry.movers.values():
                people.sort(key=by_name)
        return anyone_seen and bool(entry.movers or entry.remarks or entry.note)

    def _shows_career(self, who: VisibleCharacter) -> bool:
        """Whether to show a retiring person's career line. It needs their name, and has a score."""
        names_everyone = self.rows.every_roll or self.selection.person_id is not None
        return who.details and (names_everyone or who.group != Group.PASSENGERS)

    def _move_is_covered(self, row: Revision) -> bool:
        """Whether the selection has the ship that they left, or the one that they joined."""
        covers = self.selection.covers
        left = self.whereabouts.ship_of(row.character_id)
        if left and row.ship_id:
            return covers(left, row.event_id) or covers(row.ship_id, row.event_id)
        return covers(left or row.ship_id, row.event_id)

    def _edits(self, row: Revision) -> str:
        edits = []
        if row.detail:
            edits.append(roll_text.revision_remark(row))
        for change in self.rows.scores[row.event_id]:
            if change.character_id == row.character_id:
                edits.append(_score(change))
        return ". ".join(edits)

    def _movement(self, row: Revision) -> Move:
        if row.change == CharacterRevision.Change.RETIRED:
            return Move("Retired", "{who} [retires|retire].")
        ships = self.state.ships
        left = self.whereabouts.ship_of(row.character_id)
        joined = ships[row.ship_id].name if row.ship_id else ""
        if joined and left:
            words = f"Moved from {ships[left].name} to {joined}"
            return Move(words, "{who} [crosses|cross] to {ship}.", joined)
        if joined:
            return Move(f"Came aboard {joined}", "{who} [comes|come] aboard {ship}.", joined)
        if left and row.disembarked:
            return Move(f"Disembarked from {ships[left].name}", "{who} [disembarks|disembark].")
        if left:
            return Move(
                f"Left {ships[left].name}", "{who} [leaves|leave] {ship}.", ships[left].name
            )
        if row.archived:
            return Move("Left the story")
        if row.change == CharacterRevision.Change.ADDED:
            return Move("Joined the story, ashore")
        return Move("Back in the story, ashore")


def _rolled_for(made: list[Outcome]) -> list[str]:
    """Sentences that name anyone whose dice were thrown by someone else."""
    by_friend: defaultdict[str, set[VisibleCharacter]] = defaultdict(set)
    missed = set()
    for outcome in made:
        if outcome.check and outcome.check.by_a_friend:
            by_friend[outcome.friend].add(outcome.who)
        elif outcome.check and outcome.check.missed_roll:
            missed.add(outcome.who)
    sentences = []
    for friend, people in sorted(by_friend.items()):
        if friend:
            sentences.append(f"{friend}’s player rolled for {_names(people)}.")
        else:
            sentences.append(f"The dice for {_names(people)} came from a shared phone.")
    if missed:
        sentences.append(f"Jumpsick rolled for {_names(missed)}, who did not.")
    return sentences


def _names(people: set[VisibleCharacter]) -> str:
    return listed([who.name for who in sorted(people, key=by_name)])


def by_name(who: VisibleCharacter) -> tuple[bool, str, str]:
    return not who.is_pc, alphabetical(who.name), who.uid


def times(visibility: Visibility, leg: JumpState) -> str:
    rules = visibility.state.rules
    start = rules.date(leg.start)
    if not leg.under_way:
        return f"{start}, {rules.format_jump_length(leg.end - leg.start)}"
    if visibility.sees_exit_time:
        return f"{start}, due out {rules.date(leg.end)}"
    return f"{start}, under way"


def _score(row: ScoreChange) -> str:
    if row.reason == ScoreChange.Reason.AGED:
        return f"Earlier jumps bring it to {row.score}"
    if row.reason != ScoreChange.Reason.ADJUSTMENT:
        return f"Void score set to {row.score or 'untested'}"
    return f"Void score {(row.score or 0) - row.change} → {row.score} ({signed(row.change)})"
