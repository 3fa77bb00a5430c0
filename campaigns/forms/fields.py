"""Fields that read what referees type."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.db import models
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import limits
from campaigns.roster import parse_stat
from campaigns.state.typed import dice_numbers
from campaigns.text_input import has_control_characters, one_line
from rules import effects
from rules.table import TableRules

HIGHEST_DICE_STAT = 48  # Traveller5's eight dice.


class Text(forms.CharField):
    """Too much text is a validation error. With `maxlength`, a browser would cut it silently."""

    default_error_messages = {
        "max_length": "Shorten this to at most %(limit_value)d characters. It has %(show_value)d."
    }

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = super().widget_attrs(widget)
        attrs.pop("maxlength", None)
        return attrs


class Line(Text):
    """One line of text, with no control characters to upset a page, a file name or a cell."""

    def __init__(self, label: str, max_length: int = limits.NAME, **options: Any) -> None:
        options.setdefault("required", False)
        super().__init__(label=label, max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if has_control_characters(text):
            raise forms.ValidationError("Leave out control characters.")
        return one_line(text) or self.empty_value or ""


class Paragraphs(Text):
    """Several lines of text. Browsers end each with two characters, which count here as one."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Parsed(Line):
    """Text that `parse` turns into a value, or refuses with a ValueError. Blank is None."""

    rules: TableRules

    def use_rules(self, rules: TableRules) -> None:
        self.rules = rules

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        if not text:
            return None
        try:
            return self.parse(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error


class Duration(Parsed):
    """Cleans to seconds."""

    def __init__(self, label: str, **options: Any) -> None:
        options.setdefault("help_text", "Such as 20 s, 45 min, 6 h or 2 d. A bare number is hours.")
        super().__init__(label, **options)

    def parse(self, text: str) -> int:
        return self.rules.parse_duration(text)


class Stat(Parsed):
    """The stat that the game checks. The game gives it its label."""

    def __init__(self, **options: Any) -> None:
        super().__init__("Stat", required=True, **options)

    def use_rules(self, rules: TableRules) -> None:
        super().use_rules(rules)
        self.label = rules.edition.stat_label
        if rules.edition.traveller and not self.help_text:
            self.help_text = "A number, a letter such as A, or the whole UPP."

    def parse(self, text: str) -> int:
        value = parse_stat(text)
        if self.rules.edition.die != 100 and value > HIGHEST_DICE_STAT:
            raise ValueError(f"{self.label} is at most {HIGHEST_DICE_STAT} in this game.")
        return value


class DiceTotal(Parsed):
    """A total, or the faces as they lie: 4+4+4. Cleans to the numbers, for `Throw.read`."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def parse(self, text: str) -> list[int]:
        return dice_numbers(text)


class Formula(Parsed):
    """A number, or dice such as 2d6 × 5. Cleans to the text that the rules store."""

    def parse(self, text: str) -> str:
        return str(effects.amount(text))


class Number(forms.IntegerField):
    def __init__(self, label: str, lowest: int, highest: int, **options: Any) -> None:
        options.setdefault("required", False)
        super().__init__(label=label, min_value=lowest, max_value=highest, **options)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = value.replace("−", "-")
        return super().to_python(value)


class DiceCount(Number):
    """A number of dice, which may be written as 3D."""

    widget = forms.TextInput

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, 1, limits.DICE_COUNT, **options)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = value.strip().rstrip("dD")
        return super().to_python(value)


class Way(StrEnum):
    EASIER = "easier"
    HARDER = "harder"

    @classmethod
    def of(cls, modifier: int) -> "Way":
        if modifier < 0:
            return cls.HARDER
        return cls.EASIER


WAYS = [(way.value, way.value) for way in Way]


class ModifierWidget(forms.MultiWidget):
    def __init__(self, label: str, most: int, usual: Way) -> None:
        self.usual = usual
        way = forms.Select({"aria-label": f"{label}: easier or harder"}, WAYS)
        by = forms.NumberInput(
            {"aria-label": f"{label}: by how much", "placeholder": "by 0", "min": 0, "max": most}
        )
        super().__init__({"way": way, "by": by})

    def decompress(self, value: int | None) -> list[Any]:
        if not value:
            return [self.usual, None]
        return [Way.of(value), abs(value)]

    def render(self, *args: Any, **options: Any) -> SafeString:
        return format_html(
            '<div class="fields modifier">{}</div>', super().render(*args, **options)
        )


class Modifier(forms.MultiValueField):
    """Easier or harder, and by how much. Cleans to one number: positive is easier, blank is 0."""

    def __init__(self, label: str, most: int, usual: Way = Way.EASIER, **options: Any) -> None:
        parts = [forms.ChoiceField(choices=WAYS, required=False), Number("By", 0, most)]
        super().__init__(
            parts,
            label=label,
            required=False,
            require_all_fields=False,
            widget=ModifierWidget(label, most, usual),
            **options,
        )

    def compress(self, data_list: list[Any]) -> int:
        if not data_list or not data_list[1]:
            return 0
        way, by = data_list
        if not way:
            raise forms.ValidationError("Choose easier or harder.")
        if way == Way.HARDER:
            return -int(by)
        return int(by)

    def to_python(self, value: Any) -> int:
        """Reads the two fields, or the one number that the page keeps as the initial value."""
        if isinstance(value, list):
            return int(self.clean(value))
        return forms.IntegerField().to_python(value) or 0


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def with_secret(label: str, secrets: str) -> str:
    if not secrets:
        return label
    return format_html('{} <span class="secret">{}</span>', label, secrets)


def note(label: str = "Note", *, required: bool = False) -> Line:
    return Line(label, limits.NOTE, required=required)


def note_public() -> forms.BooleanField:
    return tick("Players may read this")


def repeated_name() -> forms.BooleanField:
    """A repeated name is usually a mistake, so it needs a tick."""
    return forms.BooleanField(label="Use the same name for both")


def for_model_field(model_field: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """The form field for a model's field, with our own classes for text."""
    if isinstance(model_field, models.TextField):
        options["form_class"] = Paragraphs
    elif isinstance(model_field, models.CharField):
        options["form_class"] = Line
    return model_field.formfield(**options)


def use_rules(form_fields: Mapping[str, forms.Field], rules: TableRules) -> None:
    """Fields are declared before any campaign is known, so they are given its rules later."""
    for field in form_fields.values():
        if isinstance(field, Parsed):
            field.use_rules(rules)
