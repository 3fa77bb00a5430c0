"""The rules that one table plays by: which sicknesses, the authors' options, house rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from rules import effects, jump, void
from rules.calendars import CALENDARS, HOUR, LONGEST_DURATION, Calendar
from rules.dice import RulesError
from rules.editions import EDITIONS, Edition

LONGEST_ROUND = HOUR
LARGEST_TASK_MODIFIER = 20
MOST_EASE = {"jump": 6, "void": 50}
USUAL_DRIP_LEVEL = 4
MOST_WORDS_FOR_A_JUMP = 40

TaskModifiers = tuple[int | None, int | None, int | None, int | None, int | None, int | None]


@dataclass(frozen=True)
class TableRules:
    game: str
    calendar_key: str
    start: int  # The moment in the calendar at which the campaign's clock reads zero.
    jump_sickness: bool = True
    void_sickness: bool = True
    personal_dms: bool = False
    pcs_start_high: bool = True
    void_model: str = "both"
    void_penalty: str = "10"
    void_hours: str = "1"
    void_wording: str = "skills"
    checks_at: Literal["both", "entry", "exit"] = "both"
    rolled_critical: bool = False
    never_shorter: bool = False
    void_floor: int = 1
    void_loss: int = 1
    jump_seconds: int = 168 * HOUR
    rolled_length: bool = False
    symptoms: tuple[str, str, str, str, str, str] = ("", "", "", "", "", "")
    round_seconds: int | None = None  # None means the edition's own round.
    # One entry for each level of Jump sickness. A blank or None is the usual.
    fitness: tuple[str, str, str, str, str, str] = ("", "", "", "", "", "")
    task_modifiers: TaskModifiers = (None, None, None, None, None, None)
    drip_level: int = USUAL_DRIP_LEVEL  # 0 is never.
    drip_seconds: int | None = None  # None is one day of the calendar.
    jump_feels: str = ""  # The group's own read-aloud line for entering jump.
    # How much easier every check is for everyone, except personal DM and first-jump rolls.
    jump_ease: int = 0
    void_ease: int = 0

    def __post_init__(self) -> None:
        known = self.game in EDITIONS and self.calendar_key in CALENDARS
        if not known or self.void_model not in effects.MODELS:
            raise RulesError("The game, calendar or Void effect model is not one we know.")
        if not (self.jump_sickness or self.void_sickness):
            raise RulesError("Run at least one of the two sicknesses.")
        if self.jump_sickness and not self.edition.traveller:
            raise RulesError(f"{self.edition.name} runs Void sickness alone.")
        if not (0 <= self.void_loss <= 100 and 0 <= self.jump_seconds <= LONGEST_DURATION):
            raise RulesError("The loss per failure or the jump's length is out of range.")
        if not 1 <= self.round_length <= LONGEST_ROUND:
            raise RulesError(f"A combat round is 1 to {LONGEST_ROUND:,} seconds.")
        if len(self.jump_feels.split()) > MOST_WORDS_FOR_A_JUMP:
            raise RulesError(f"What a jump feels like is {MOST_WORDS_FOR_A_JUMP} words at most.")
        for track, most in MOST_EASE.items():
            if not 0 <= self.ease(track) <= most:
                raise RulesError(f"Every {track} check can be easier by 0 to {most}.")
        void.valid_score(self.void_floor)
        effects.amount(self.void_penalty)
        effects.amount(self.void_hours)
        self._validate_levels()

    def _validate_levels(self) -> None:
        if len(self.fitness) != jump.WORST or len(self.task_modifiers) != jump.WORST:
            raise RulesError(f"Each of the {jump.WORST} levels has a fitness and a task modifier.")
        for fitness in self.fitness:
            if fitness not in ("", *jump.FITNESSES):
                raise RulesError(f"A level’s fitness is {jump.FIT}, {jump.IMPAIRED} or {jump.OUT}.")
        largest = LARGEST_TASK_MODIFIER
        for modifier in self.task_modifiers:
            if modifier is not None and abs(modifier) > largest:
                raise RulesError(f"A task modifier is −{largest} to +{largest}.")
        if not 0 <= self.drip_level <= jump.WORST:
            raise RulesError(f"The level that needs a drip is 1 to {jump.WORST}, or 0 for none.")
        if not 1 <= self.drip_after <= LONGEST_DURATION:
            hours = LONGEST_DURATION // HOUR
            raise RulesError(f"The time before a drip is needed is 1 second to {hours:,} hours.")

    @classmethod
    def usual(cls, game: str, *, jump_sickness: bool = True, void_sickness: bool = True) -> Self:
        edition = EDITIONS[game]
        calendar = CALENDARS[edition.calendar]
        if edition.traveller:
            jump_seconds = 168 * HOUR
        else:
            jump_seconds = calendar.day
        return cls(
            game=game,
            calendar_key=edition.calendar,
            start=calendar.read_date(calendar.usual_start),
            jump_sickness=jump_sickness and edition.traveller,
            void_sickness=void_sickness or not edition.traveller,
            jump_seconds=jump_seconds,
        )

    @cached_property
    def edition(self) -> Edition:
        return EDITIONS[self.game]

    @cached_property
    def calendar(self) -> Calendar:
        return CALENDARS[self.calendar_key]

    @cached_property
    def effect(self) -> effects.Effect:
        model = effects.MODELS[self.void_model]
        if not model.editable:
            return model.effect
        penalty = effects.amount(self.void_penalty)
        hours = effects.amount(self.void_hours)
        return effects.Effect(penalty, hours, self.void_wording)

    @cached_property
    def house(self) -> jump.HouseRules:
        return jump.HouseRules(self.rolled_critical, self.never_shorter)

    @cached_property
    def decay(self) -> void.Decay:
        return void.Decay(self.void_floor, self.void_loss)

    def ease(self, track: str) -> int:
        return self.jump_ease if track == "jump" else self.void_ease

    @property
    def uses_dms(self) -> bool:
        return self.personal_dms and self.jump_sickness

    @cached_property
    def running(self) -> tuple[str, ...]:
        """The sicknesses in use."""
        tracks = []
        if self.jump_sickness:
            tracks.append("jump")
        if self.void_sickness:
            tracks.append("void")
        return tuple(tracks)

    def tracks(self, phase: str) -> tuple[str, ...]:
        """Which sicknesses are checked at this point of a jump."""
        due = []
        if self.jump_sickness and (phase == "adjustment" or self.checks_at in ("both", phase)):
            due.append("jump")
        if self.void_sickness and phase == "entry":
            due.append("void")
        return tuple(due)

    @property
    def rolls_length(self) -> bool:
        """Whether a jump takes 148 + 6D hours, which only Traveller offers."""
        return self.rolled_length and self.edition.traveller

    @property
    def round_length(self) -> int:
        if self.round_seconds is None:
            return self.edition.round_seconds
        return self.round_seconds

    def parse_duration(self, text: str) -> int:
        """Read a length of time, with this table's days and combat rounds."""
        return self.calendar.parse_duration(text, self.round_length)

    def format_jump_length(self, seconds: int) -> str:
        """A jump's length as its game speaks of it: hours in Traveller, otherwise days."""
        return self.calendar.format_duration(seconds, in_days=not self.edition.traveller)

    def symptom(self, level: int) -> str:
        return self.symptoms[level - 1] or jump.LEVELS[level].symptom

    def fitness_at(self, level: int) -> str:
        """The fitness for duty at a level. A task penalty turns "fit" into "impaired"."""
        fitness = self.fitness[level - 1] or jump.LEVELS[level].fitness
        if fitness == jump.FIT and (self.task_modifiers[level - 1] or 0) < 0:
            return jump.IMPAIRED
        return fitness

    def task_modifier(self, level: int) -> int:
        """Advice for the game's own tasks. None of our rolls uses it."""
        modifier = self.task_modifiers[level - 1]
        if modifier is None:
            return jump.LEVELS[level].task_modifier * self.edition.task_modifier_scale
        return modifier

    @property
    def drip_after(self) -> int:
        """The length in seconds from which a bout at `drip_level` needs a drip."""
        if self.drip_seconds is None:
            return self.calendar.day
        return self.drip_seconds

    def needs_drip(self, level: int, seconds: int) -> bool:
        """Whether a bout of this level and length needs fluids by drip."""
        if self.drip_level == 0:
            return False
        return level == self.drip_level and seconds >= self.drip_after

    def date(self, clock: int) -> str:
        return self.calendar.date(self.start + clock)
