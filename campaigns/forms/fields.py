"""Fields that read what referees type."""

from collections.abc import Callable
from typing import Any

from django import forms

from campaigns import limits
from campaigns.roster import parse_stat
from rules.editions import Edition
from rules.table import TableRules

HIGHEST_DICE_STAT = 48  # Traveller5's eight dice.


class Line(forms.CharField):
    """One line of text, with no control characters to upset a page, a file name or a cell."""

    def __init__(self, label: str, max_length: int = limits.NAME, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **{"required": False, **options})

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        if any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in text):
            raise forms.ValidationError("Leave out control characters.")
        return text


class Paragraphs(forms.CharField):
    """Several lines of text. Browsers end each with two characters, which count here as one."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Parsed(Line):
    """Text that a function turns into a value. Blank is None."""

    def __init__(self, label: str, parse: Callable[[str], Any], **options: Any) -> None:
        super().__init__(label, **options)
        self.parse = parse

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.parse(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class Number(forms.IntegerField):
    def __init__(self, label: str, lowest: int, highest: int, **options: Any) -> None:
        options = {"required": False, **options}
        super().__init__(label=label, min_value=lowest, max_value=highest, **options)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class DiceCount(Number):
    widget = forms.TextInput

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip().rstrip("dD") if isinstance(value, str) else value)


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def duration(label: str, rules: TableRules, **options: Any) -> Parsed:
    options.setdefault("help_text", "Such as 20 s, 45 min, 6 h or 2 d. A bare number is hours.")
    return Parsed(label, rules.parse_duration, **options)


def stat(edition: Edition, **options: Any) -> Parsed:
    def parse(text: str) -> int:
        value = parse_stat(text)
        if edition.die != 100 and value > HIGHEST_DICE_STAT:
            raise ValueError(f"{edition.stat_label} is at most {HIGHEST_DICE_STAT} in this game.")
        return value

    hint = "A number, a letter such as A, or the whole UPP." if edition.traveller else ""
    return Parsed(edition.stat_label, parse, help_text=hint, **options)


def whole_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 7):
        raise ValueError("Type a whole number.")
    return int(text)


def name_key(name: str) -> str:
    """A name as it is compared with another."""
    return " ".join(name.casefold().split())
