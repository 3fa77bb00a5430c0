"""Game dates and lengths of time, in whole game seconds."""

import math
import re
from dataclasses import dataclass

from rules.dice import RulesError

MINUTE = 60
HOUR = 3600
USUAL_ROUND = 6
USUAL_YEAR = 365  # Days, in a calendar that counts no years.
LONGEST_IN_HOURS = 100 * HOUR  # The longest bout. Anything longer is written in days.
LONGEST_WITH_SECONDS = 10 * MINUTE
LONGEST_DURATION = 1_000_000 * HOUR
WEEKDAYS = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")

_TIME = r"(?:[\s,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
_NUMBER = r"\d{1,10}(?:\.\d{1,6})?"
_COUNT_AND_UNIT = rf"({_NUMBER})\s*([a-z]+)(?:[\s,]|and)*"
_UNIT_NAMES = {
    "second": "s sec secs second seconds",
    "round": "r round rounds",
    "minute": "m min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d day days",
    "week": "w wk week weeks",
    "year": "y yr yrs year years",
}
_UNITS = {name: unit for unit, names in _UNIT_NAMES.items() for name in names.split()}


@dataclass(frozen=True)
class Calendar:
    name: str
    shape: str
    patterns: tuple[str, ...]
    usual_start: str
    days_in_year: int | None = None
    hours_in_day: int = 24
    has_week: bool = False

    @property
    def day(self) -> int:
        return self.hours_in_day * HOUR

    def date(self, moment: int) -> str:
        """Write a moment. Seconds show only when there are some."""
        text = f"{self.day_of(moment)} {self.time_of_day(moment)}"
        second = moment % MINUTE
        if second:
            text += f":{second:02}"
        return text

    def day_of(self, moment: int) -> str:
        """The date without its time, such as "123-1105"."""
        year, day = self._year_and_day(moment)
        return self.shape.format(year=year, day=day)

    def time_of_day(self, moment: int) -> str:
        """The hour and minute, such as "19:10"."""
        hour, seconds = divmod(moment % self.day, HOUR)
        return f"{hour:02}:{seconds // MINUTE:02}"

    def weekday(self, moment: int) -> str:
        if not self.has_week:
            return ""
        _, day = self._year_and_day(moment)
        if day == 1:
            return "Holiday"
        return WEEKDAYS[(day - 2) % 7]

    def read_date(self, text: str) -> int:
        for pattern in self.patterns:
            match = re.fullmatch(pattern + _TIME, text.strip(), re.IGNORECASE)
            if match:
                numbers = {name: int(digits) for name, digits in match.groupdict("0").items()}
                return self._moment(**numbers)
        raise RulesError(f"Write the date like {self.usual_start} 14:30.")

    def format_duration(self, seconds: int, *, in_days: bool | None = None) -> str:
        """Write a length of time exactly. By default, days are used only above 100 hours."""
        days = 0
        if _shows_days(seconds, in_days):
            days, seconds = divmod(seconds, self.day)
        hours, seconds = divmod(seconds, HOUR)
        minutes, seconds = divmod(seconds, MINUTE)
        parts = {"d": days, "h": hours, "min": minutes, "s": seconds}
        return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "0 s"

    def format_brief(self, seconds: int, *, in_days: bool | None = None) -> str:
        """Write a length of time in two units at most, rounded up so that it never reads short."""
        in_days = _shows_days(seconds, in_days)
        if in_days and seconds >= self.day:
            smallest_unit = HOUR
        elif seconds >= LONGEST_WITH_SECONDS:
            smallest_unit = MINUTE
        else:
            smallest_unit = 1
        rounded = math.ceil(seconds / smallest_unit) * smallest_unit
        return self.format_duration(rounded, in_days=in_days)

    def format_elapsed(self, seconds: int) -> str:
        """Write how long ago something was, in two units at most, and never more than it was."""
        if seconds >= self.day:
            seconds -= seconds % HOUR
        elif seconds >= LONGEST_WITH_SECONDS:
            seconds -= seconds % MINUTE
        return self.format_duration(seconds, in_days=True)

    def parse_duration(self, text: str, round_seconds: int = USUAL_ROUND) -> int:
        """Read "3d 4h", "90 min", "1h30" or "1:30". A bare number is hours."""
        unit_seconds = {
            "second": 1,
            "round": round_seconds,
            "minute": MINUTE,
            "hour": HOUR,
            "day": self.day,
            "week": 7 * self.day,
            "year": (self.days_in_year or USUAL_YEAR) * self.day,
        }
        seconds = round(sum(count * unit_seconds[unit] for count, unit in _split_duration(text)))
        return _within_limit(seconds)

    def parse_wait(self, text: str, now: int, round_seconds: int = USUAL_ROUND) -> int:
        """Read a length of time, or a later date. Either way, the answer is seconds from `now`."""
        if not self._is_date(text.strip()):
            return self.parse_duration(text, round_seconds)
        moment = self.read_date(text)
        if moment <= now:
            raise RulesError(f"Type a date after {self.date(now)}.")
        return _within_limit(moment - now)

    def _is_date(self, text: str) -> bool:
        # "6" and "1.5" are hours, though some calendars could read them. "61.020" is a date.
        if re.fullmatch(_NUMBER, text) and not re.fullmatch(r"\d+\.\d{3}", text):
            return False
        return any(re.fullmatch(each + _TIME, text, re.IGNORECASE) for each in self.patterns)

    def _year_and_day(self, moment: int) -> tuple[int, int]:
        days = moment // self.day
        if self.days_in_year is None:
            return 0, days + 1
        year, days = divmod(days, self.days_in_year)
        return year, days + 1

    def _moment(self, day: int, hour: int, minute: int, second: int, year: int = 0) -> int:
        days = day - 1
        if self.days_in_year is not None:
            if not 1 <= day <= self.days_in_year:
                raise RulesError(f"Days run from 1 to {self.days_in_year}.")
            days += year * self.days_in_year
        elif day < 1:
            raise RulesError("Days run from 1 upward.")
        if hour >= self.hours_in_day or minute > 59 or second > 59:
            raise RulesError(f"Times run from 00:00 to {self.hours_in_day - 1}:59.")
        return days * self.day + hour * HOUR + minute * MINUTE + second


def _within_limit(seconds: int) -> int:
    if seconds > LONGEST_DURATION:
        raise RulesError(f"The longest span is {LONGEST_DURATION // HOUR:,} hours.")
    return seconds


def _shows_days(seconds: int, in_days: bool | None) -> bool:
    if in_days is None:
        return seconds > LONGEST_IN_HOURS
    return in_days


def _split_duration(text: str) -> list[tuple[float, str]]:
    """Turn "3d 4h" into [(3, "day"), (4, "hour")]."""
    text = text.strip().lower().removeprefix("+")
    text = re.sub(r"^(\d+):([0-5]\d)$", r"\1h\2m", text)  # "1:30" is "1h30m".
    text = re.sub(r"(\d\s*h\s*[0-5]?\d)$", r"\1m", text)  # So is "1h30".
    if re.fullmatch(_NUMBER, text):
        text += "h"
    if re.fullmatch(f"(?:{_COUNT_AND_UNIT})+", text):
        parts = re.findall(_COUNT_AND_UNIT, text)
        if all(name in _UNITS for _, name in parts):
            return [(float(count), _UNITS[name]) for count, name in parts]
    raise RulesError("Write a length of time such as 20 s, 45 min, 6 h or 2 d 4 h.")


CALENDARS = {
    "imperial": Calendar(
        "Imperial",
        "{day:03}-{year:04}",
        (r"(?P<day>\d{1,3})-(?P<year>\d{1,6})", r"(?P<year>\d{4,6})-(?P<day>\d{1,3})"),
        "001-1105",
        days_in_year=365,
        has_week=True,
    ),
    "galactic": Calendar(
        "Galactic Standard",
        "FY {year}.{day:03}",
        (r"(?:FY\s*)?(?P<year>\d{1,6})\.(?P<day>\d{1,3})",),
        "FY 61.001",
        days_in_year=400,
        hours_in_day=20,
    ),
    "plain": Calendar("Plain", "Day {day}", (r"(?:Day\s*)?(?P<day>\d{1,8})",), "Day 1"),
}
