"""The rules that one table plays by: which sicknesses, the authors' options, house rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from rules import effects, jump, void
from rules.calendars import CALENDARS, HOUR, LONGEST_DURATION, Calendar
from rules.dice import RulesError
from rules.editions import EDITIONS, Edition

LONGEST_ROUND = HOUR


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
    round_seconds: int | None = None  # None is the game's own.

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
        void.valid_score(self.void_floor)
        effects.amount(self.void_penalty)
        effects.amount(self.void_hours)

    @classmethod
    def usual(cls, game: str, *, jump_sickness: bool = True, void_sickness: bool = True) -> Self:
        edition = EDITIONS[game]
        calendar = CALENDARS[edition.calendar]
        return cls(
            game=game,
            calendar_key=edition.calendar,
            start=calendar.read_date(calendar.usual_start),
            jump_sickness=jump_sickness and edition.traveller,
            void_sickness=void_sickness or not edition.traveller,
            jump_seconds=168 * HOUR if edition.traveller else calendar.day,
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
        penalty, hours = effects.amount(self.void_penalty), effects.amount(self.void_hours)
        return effects.Effect(penalty, hours, self.void_wording)

    @cached_property
    def house(self) -> jump.HouseRules:
        return jump.HouseRules(self.rolled_critical, self.never_shorter)

    @cached_property
    def decay(self) -> void.Decay:
        return void.Decay(self.void_floor, self.void_loss)

    @property
    def uses_dms(self) -> bool:
        return self.personal_dms and self.jump_sickness

    @cached_property
    def running(self) -> tuple[str, ...]:
        return ("jump",) * self.jump_sickness + ("void",) * self.void_sickness

    def tracks(self, phase: str) -> tuple[str, ...]:
        """Which sicknesses are checked at this point of a jump."""
        jump_due = self.jump_sickness and (
            phase == "adjustment" or self.checks_at in ("both", phase)
        )
        void_due = self.void_sickness and phase == "entry"
        return ("jump",) * jump_due + ("void",) * void_due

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

    def date(self, clock: int) -> str:
        return self.calendar.date(self.start + clock)
