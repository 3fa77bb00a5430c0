"""Game dates and spans of time, in whole game seconds."""

import re
from dataclasses import dataclass

from rules.dice import RulesError

MINUTE = 60
HOUR = 3600
USUAL_ROUND = 6
LONGEST_DURATION = 1_000_000 * HOUR
WEEKDAYS = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")

_TIME = r"(?:[\s,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
_NUMBER = r"\d{1,10}(?:\.\d{1,6})?"
_UNIT_NAMES = {
    "second": "s sec secs second seconds",
    "round": "r round rounds",
    "minute": "m min mins minute minutes",
    "hour": "h hr hrs hour hours",
    "day": "d day days",
    "week": "w wk week weeks",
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
        year, day = self._year_and_day(moment)
        minutes, second = divmod(moment % self.day, MINUTE)
        text = f"{self.shape.format(year=year, day=day)} {minutes // 60:02}:{minutes % 60:02}"
        return f"{text}:{second:02}" if second else text

    def weekday(self, moment: int) -> str:
        if not self.has_week:
            return ""
        _, day = self._year_and_day(moment)
        return "Holiday" if day == 1 else WEEKDAYS[(day - 2) % 7]

    def read_date(self, text: str) -> int:
        for pattern in self.patterns:
            if found := re.fullmatch(pattern + _TIME, text.strip(), re.IGNORECASE):
                return self._moment(**{k: int(v) for k, v in found.groupdict("0").items()})
        raise RulesError(f"Write the date like {self.usual_start} 14:30.")

    def format_duration(self, seconds: int, *, in_days: bool | None = None) -> str:
        """Write a length of time exactly. Unless told, days appear only past the longest bout."""
        in_days = seconds > 100 * HOUR if in_days is None else in_days
        days, rest = divmod(seconds, self.day) if in_days else (0, seconds)
        parts = {"d": days, "h": rest // HOUR, "min": rest % HOUR // MINUTE, "s": rest % MINUTE}
        return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "0 s"

    def parse_duration(self, text: str, round_seconds: int = USUAL_ROUND) -> int:
        """Read "3d 4h", "90 min" or "1:30". A bare number is hours."""
        text = re.sub(r"^(\d+):([0-5]\d)$", r"\1h\2m", text.strip().lower().removeprefix("+"))
        if re.fullmatch(_NUMBER, text):
            text += "h"
        part = rf"({_NUMBER})\s*([a-z]+)(?:[\s,]|and)*"
        parts = re.findall(part, text) if re.fullmatch(f"(?:{part})+", text) else []
        if not parts or any(name not in _UNITS for _, name in parts):
            raise RulesError("Write a length of time such as 20 s, 45 min, 6 h or 2 d 4 h.")
        sizes = (1, round_seconds, MINUTE, HOUR, self.day, 7 * self.day)
        size = dict(zip(_UNIT_NAMES, sizes, strict=True))
        seconds = round(sum(float(count) * size[_UNITS[name]] for count, name in parts))
        if seconds > LONGEST_DURATION:
            raise RulesError(f"The longest span is {LONGEST_DURATION // HOUR:,} hours.")
        return seconds

    def _year_and_day(self, moment: int) -> tuple[int, int]:
        days = moment // self.day
        year, day = divmod(days, self.days_in_year) if self.days_in_year else (0, days)
        return year, day + 1

    def _moment(self, day: int, hour: int, minute: int, second: int, year: int = 0) -> int:
        if not 1 <= day <= (self.days_in_year or day):
            last = f"to {self.days_in_year}" if self.days_in_year else "upward"
            raise RulesError(f"Days run from 1 {last}.")
        if hour >= self.hours_in_day or minute > 59 or second > 59:
            raise RulesError(f"Times run from 00:00 to {self.hours_in_day - 1}:59.")
        days = year * (self.days_in_year or 0) + day - 1
        return days * self.day + hour * HOUR + minute * MINUTE + second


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
