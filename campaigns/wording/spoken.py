"""Numbers and lengths of time as they are said aloud."""

from rules.calendars import HOUR, MINUTE, Calendar

_UP_TO_TWENTY = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
_UNDER_AN_HOUR = {
    15: "ten minutes",
    25: "twenty minutes",
    38: "half an hour",
    55: "most of an hour",
    90: "about an hour",
}


def number(count: int) -> str:
    return _UP_TO_TWENTY[count] if count < len(_UP_TO_TWENTY) else f"{count:,}"


def length(calendar: Calendar, seconds: int) -> str:
    """A rough length, such as "half an hour". Meant for ten minutes or more."""
    for minutes, words in _UNDER_AN_HOUR.items():
        if seconds < minutes * MINUTE:
            return words
    days = seconds / calendar.day
    if days < 0.85:
        return f"{number(round(seconds / HOUR))} hours"
    if days < 1.25:
        return "a whole day"
    if days < 1.75:
        return "a day and a half"
    if 2.25 < days < 2.75:
        return "two and a half days"
    return f"about {number(round(days))} days"
