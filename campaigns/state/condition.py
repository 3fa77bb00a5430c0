"""How one person is at one moment. Every screen and printout renders what `condition` returns."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.choices import Track
from campaigns.models import Bout
from campaigns.state import BoutSpan, CampaignState, CharacterState, spans
from campaigns.state.characters import LOW_BERTH, OFF_DUTY
from campaigns.state.rolls import signed
from campaigns.state.visibility import Visibility, VisibleCharacter
from rules import effects, jump, odds
from rules.calendars import MINUTE
from rules.table import TableRules

# A tone is the CSS class that colours something by fitness.
TONES = {jump.OUT: "out", jump.IMPAIRED: "impaired", jump.FIT: "mild"}
FITNESS_WORDS = {jump.OUT: "Out of action", jump.IMPAIRED: "Impaired", jump.FIT: "Fit"}
WORST_FIRST = (jump.OUT, jump.IMPAIRED, jump.FIT)

TO_ANY_TASK = ("", "to tasks", "to skills", "to skills and abilities")

BRIEF = 10 * MINUTE
LOW_SCORE = 50
VERY_LOW_SCORE = 25

# The usual symptom of each level, in the past tense.
HAD = {
    1: "had a headache",
    2: "was dizzy",
    3: "had a minor seizure",
    4: "was vomiting",
    5: "had a major seizure",
    6: "was unconscious",
}


class Symptom(NamedTuple):
    """A bout of Jump sickness or a Void effect, as far as the viewer may know it."""

    track: str
    badge: str  # The level, or V.
    tone: str
    name: str
    label: str  # The name, with a Void effect's percentage.
    fitness: str
    modifier: int  # On the game's own dice. In a d100 game it is the percentage.
    effect: str  # The large words: "Out of action", "DM −1" or "Fit".
    applies_to: str  # "to tasks", after a modifier.
    description: str
    past_tense: str  # Such as "was dizzy".
    percent: int = 0  # A Void effect's penalty.
    # The rest is blank unless it is timed, and the viewer may know its time.
    is_over: bool = False
    was_cured: bool = False
    seconds: int = 0
    length: str = ""
    left: str = ""
    then: str = ""  # Milder Void effects that outlast it, such as "then −10% for 4 h".
    rounds: str = ""
    ends: str = ""
    percent_left: int = 0
    needs_drip: bool = False
    key: str = ""  # Changes with its level, and when it ends, so that a page can fade it in.

    @property
    def penalty(self) -> str:
        return f"−{self.percent}%" if self.percent else ""

    @property
    def had(self) -> str:
        """Such as "was dizzy for 5 h"."""
        return f"{self.past_tense} for {self.length}" if self.length else self.past_tense

    @property
    def remaining(self) -> str:
        """Such as "1 h left, then −10% for 4 h"."""
        if not self.left:
            return ""
        return ", ".join(filter(None, (f"{self.left} left", self.then)))


class Condition(NamedTuple):
    who: VisibleCharacter
    place: str  # A ship's name, "Ashore", "Disembarked" or "Archived".
    exempt: str  # Why they do not check.
    fitness: str
    symptoms: list[Symptom]
    total_modifier: str  # Blank unless both sicknesses give them a modifier.
    stat: str = ""
    dm: str = ""
    score: int | None = None
    void_risk: int | None = None  # Percent.
    untested: bool = False
    secrets: str = ""

    @property
    def is_resting(self) -> bool:
        return is_resting(self.exempt, is_ill=bool(self.symptoms))

    @property
    def worst(self) -> Symptom | None:
        return min(self.symptoms, key=lambda each: WORST_FIRST.index(each.fitness), default=None)

    @property
    def role(self) -> str:
        """Their role, plus why they are exempt if symptoms are shown in place of that."""
        if self.exempt and self.symptoms:
            return f"{self.who.role}, {resting_words(self.exempt, 1)}"
        return self.who.role

    @property
    def state(self) -> str:
        if self.is_resting:
            return resting_words(self.exempt, 1).capitalize()
        return FITNESS_WORDS[self.fitness]

    @property
    def tone(self) -> str:
        return tone_of(self.fitness, self.is_resting)

    @property
    def mark(self) -> str:
        """What stands in the badge's place when they have no symptom."""
        return "–" if self.is_resting else "✓"

    @property
    def score_band(self) -> str:
        if self.score is None or self.score >= LOW_SCORE:
            return ""
        return "low" if self.score >= VERY_LOW_SCORE else "very-low"


def condition(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> Condition:
    rules = visibility.state.rules
    running = running_spans(visibility, person, visible)
    symptoms = [timed_symptom(visibility, person, visible, span) for span in running]
    result = Condition(
        who=visible,
        place=_place(visibility, person),
        exempt=visibility.exempt(person),
        fitness=fitness_with(rules, running),
        symptoms=symptoms,
        total_modifier=_total_modifier(rules, symptoms),
        secrets=visibility.secrets(person),
    )
    if not visible.details:
        return result
    result = result._replace(stat=_stat(rules, person))
    if rules.uses_dms and person.dm is not None:
        result = result._replace(dm=signed(person.dm))
    if not rules.void_sickness:
        return result
    if person.score is None:
        return result._replace(untested=True)
    risk = odds.void_check(person.score + visibility.easier(person, Track.VOID))
    return result._replace(score=person.score, void_risk=round(100 * risk))


def running_spans(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter
) -> list[BoutSpan]:
    """Their bout and the Void effect that applies, if they have either."""
    theirs = visibility.state.spans_of(person)
    if not theirs:
        return []
    now = visibility.state.clock
    seen = visibility.spans(visible, theirs, now)
    worst = (spans.worst(seen, Track.JUMP, now), spans.worst(seen, Track.VOID, now))
    return [span for span in worst if span]


def fitness_with(rules: TableRules, running: list[BoutSpan]) -> str:
    fitnesses = {fitness_of(rules, span.track, span.level) for span in running}
    return next((fitness for fitness in WORST_FIRST if fitness in fitnesses), jump.FIT)


def fitness_of(rules: TableRules, track: str, level: int) -> str:
    if track == Track.VOID:
        return jump.IMPAIRED
    return rules.fitness_at(level)


def severity_order(rules: TableRules, track: str, level: int) -> tuple[int, bool, int]:
    """A sort key that puts the worst first: by fitness, then Jump sickness, then level."""
    return WORST_FIRST.index(fitness_of(rules, track, level)), track == Track.VOID, -level


def bout_order(rules: TableRules, track: str, level: int, seconds: int) -> tuple[int, ...]:
    """A sort key that puts the worst bout first: by fitness, and then by length.

    A brief bout yields to any longer one that impairs, and a momentary one impairs nobody.
    """
    fitness, is_void, by_level = severity_order(rules, track, level)
    if WORST_FIRST[fitness] == jump.FIT or not seconds:
        return 2, -seconds, fitness, is_void, by_level
    if seconds < BRIEF:
        return 1, -seconds, fitness, is_void, by_level
    return 0, fitness, -seconds, is_void, by_level


def worst_bout(rules: TableRules, bouts: Sequence[BoutSpan]) -> BoutSpan | None:
    """The worst of these bouts. The latest wins a tie."""

    def order(span: BoutSpan) -> tuple[object, ...]:
        return bout_order(rules, span.track, span.level, span.end - span.start), -span.start

    return min(bouts, key=order, default=None)


def is_resting(exempt: str, *, is_ill: bool) -> bool:
    """Whether someone is counted by why they do not check, rather than by their fitness.

    A sleeper or someone away is off duty however they feel. A robot that is ill is at its post.
    """
    if is_ill:
        return exempt.casefold() in OFF_DUTY
    return bool(exempt)


def tone_of(fitness: str, resting: bool) -> str:
    if resting:
        return "resting"
    return "fit" if fitness == jump.FIT else TONES[fitness]


def resting_words(reason: str, people: int) -> str:
    """The words for an exemption after a name or a count, such as "in low berths"."""
    if reason.casefold() == LOW_BERTH:
        return "in a low berth" if people == 1 else "in low berths"
    return reason


def symptom(
    rules: TableRules,
    person: CharacterState,
    visible: VisibleCharacter,
    track: str,
    level: int,
    wording: str = "",
) -> Symptom:
    """What a level, or a Void penalty, means at the table."""
    if track == Track.VOID:
        return _void_symptom(rules, person, visible, level, wording)
    usual = jump.LEVELS[level]
    name = wording or rules.symptom(level)
    fitness = rules.fitness_at(level)
    # Someone who cannot act makes no rolls to modify.
    modifier = 0 if fitness == jump.OUT else rules.task_modifier(level)
    return Symptom(
        track=track,
        badge=str(level),
        tone=TONES[fitness],
        name=name,
        label=name,
        fitness=fitness,
        modifier=modifier,
        effect=modifier_words(rules, modifier) if modifier else FITNESS_WORDS[fitness],
        applies_to="to tasks" if modifier else "",
        description=usual.description if name == usual.symptom else "",
        past_tense=HAD[level] if name == usual.symptom else f"had: {name}",
    )


def timed_symptom(
    visibility: Visibility, person: CharacterState, visible: VisibleCharacter, span: BoutSpan
) -> Symptom:
    """A span that is running or over, with its times."""
    rules = visibility.state.rules
    length = span.end - span.start
    left = max(span.end - visibility.state.clock, 0)
    timed = symptom(rules, person, visible, span.track, span.level, span.wording)
    timed = timed._replace(is_over=not left, key=f"{span.track}-{span.level}-{bool(left)}")
    if left and not visible.time_left:
        return timed
    if left and span.track == Track.VOID:
        timed = timed._replace(then=_what_follows(visibility.state, person, span))
    elif left:
        timed = timed._replace(needs_drip=_needs_drip(visibility.state, person, span))
    return timed._replace(
        seconds=length,
        length=rules.calendar.format_brief(length) if length else "a moment",
        left=rules.calendar.format_brief(left) if left else "",
        rounds=rounds(rules, left),
        ends=rules.date(span.end),
        percent_left=math.ceil(100 * left / length) if left else 0,
    )


def _what_follows(state: CampaignState, person: CharacterState, effect: BoutSpan) -> str:
    stages = []
    moment = effect.end
    while following := spans.worst(state.spans_of(person), Track.VOID, moment):
        length = state.rules.calendar.format_brief(following.end - moment)
        stages.append(f"then −{following.level}% for {length}")
        moment = following.end
    return ", ".join(stages)


def _needs_drip(state: CampaignState, person: CharacterState, bout: BoutSpan) -> bool:
    """Whether they need a drip, counting unbroken time at this level across earlier spans."""
    rules = state.rules
    start = bout.start
    if rules.needs_drip(bout.level, bout.end - start):
        return True
    if bout.level == rules.drip_level and bout.cause != Bout.Cause.CHECK:
        theirs = state.spans_for([person.id], start - rules.drip_after).get(person.id, [])
        for earlier in reversed(theirs):
            if earlier.track == bout.track and earlier.level == bout.level and earlier.end == start:
                start = earlier.start
    return rules.needs_drip(bout.level, bout.end - start)


def _void_symptom(
    rules: TableRules, person: CharacterState, visible: VisibleCharacter, penalty: int, wording: str
) -> Symptom:
    void_symptom = Symptom(
        track=Track.VOID,
        badge="V",
        tone="void",
        name="Void sickness",
        label="Void sickness",
        fitness=jump.IMPAIRED,
        modifier=0,
        effect=FITNESS_WORDS[jump.IMPAIRED],
        applies_to="",
        description="",
        past_tense="was Void-sick",
    )
    if not visible.details:
        return void_symptom
    void_symptom = void_symptom._replace(
        description=f"−{penalty}% to {wording}.",
        percent=penalty,
        applies_to=f"to {wording}",
    )
    if rules.edition.die == 100:
        return void_symptom._replace(modifier=-penalty, effect=f"−{penalty}%")
    modifier = -effects.in_game_terms(penalty, person.void_factor(rules))
    return void_symptom._replace(
        label=f"Void sickness, −{penalty}%",
        modifier=modifier,
        effect=modifier_words(rules, modifier),
    )


def modifier_words(rules: TableRules, modifier: int) -> str:
    if rules.edition.traveller:
        return f"DM {signed(modifier)}"
    return signed(modifier)


def penalty_words(rules: TableRules, symptoms: Sequence[Symptom]) -> str:
    """Such as "DM −3", or "DM −2, and −4 to piloting" if the Void touches only that."""
    unit = "%" if rules.edition.die == 100 else ""
    total = sum(each.modifier for each in symptoms)
    narrow = next((each for each in symptoms if each.applies_to not in TO_ANY_TASK), None)
    if narrow is None:
        return modifier_words(rules, total) + unit
    if general := total - narrow.modifier:
        return (
            f"{modifier_words(rules, general)}{unit}, and {signed(total)}{unit} {narrow.applies_to}"
        )
    return f"{modifier_words(rules, total)}{unit} {narrow.applies_to}"


def _total_modifier(rules: TableRules, symptoms: list[Symptom]) -> str:
    if sum(bool(each.modifier) for each in symptoms) < 2:
        return ""
    words = penalty_words(rules, symptoms)
    return f"{words} in all" if all(each.applies_to in TO_ANY_TASK for each in symptoms) else words


def rounds(rules: TableRules, seconds: int) -> str:
    """Time that is short enough to matter in a fight, in combat rounds."""
    if not 0 < seconds < 2 * MINUTE:
        return ""
    rounds = math.ceil(seconds / rules.round_length)
    return "1 round" if rounds == 1 else f"{rounds} rounds"


def _place(visibility: Visibility, person: CharacterState) -> str:
    if person.ship_id:
        return visibility.state.ships[person.ship_id].name
    if person.archived:
        return "Archived"
    if person.disembarked:
        return "Disembarked"
    return "Ashore"


def _stat(rules: TableRules, person: CharacterState) -> str:
    words = f"{rules.edition.stat_label} {person.stat}"
    if rules.edition.own_dice:
        words += f" on {rules.edition.dice_for(person.dice_count)}D"
    return words
