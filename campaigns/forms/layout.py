"""How a form is laid out on the page: its sections and buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from django import forms


class Section(NamedTuple):
    """Fields that are rendered together. Names that the form has removed are skipped."""

    title: str
    names: Sequence[str]
    folds: bool = True
    intro: str = ""
    template: str = ""  # Renders the fields, for a section that is more than a list of them.


class BoundSection(NamedTuple):
    section: Section
    fields: list[forms.BoundField]
    changed: int = 0  # How many of them differ from the usual, if the form says so.

    @property
    def open(self) -> bool:
        return any(field.errors for field in self.fields)


class Button(NamedTuple):
    name: str
    label: str
