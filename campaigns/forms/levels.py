"""The Rules page's table of levels: each one's symptom, fitness and task modifier.

A blank field means the game's usual value. It is stored blank, so that it follows a change of game.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from campaigns.forms import fields
from campaigns.state.condition import FITNESS_WORDS, TONES
from campaigns.state.rolls import signed
from rules import jump
from rules.table import LARGEST_TASK_MODIFIER, TableRules

NAMES = [
    f"{column}_{level}" for level in jump.LEVELS for column in ("level", "fitness", "modifier")
]


class LevelRow(NamedTuple):
    level: int
    tone: str
    inputs: list[forms.BoundField]


def level_fields(rules: TableRules) -> dict[str, forms.Field]:
    usual = TableRules.usual(rules.game)
    made: dict[str, forms.Field] = {}
    for level in jump.LEVELS:
        made[f"level_{level}"] = fields.Line(
            f"Level {level} symptom", widget=forms.TextInput({"placeholder": usual.symptom(level)})
        )
        made[f"fitness_{level}"] = forms.ChoiceField(
            label=f"Level {level} fitness",
            choices=_fitness_choices(usual.fitness_at(level)),
            required=False,
        )
        made[f"modifier_{level}"] = fields.Number(
            f"Level {level} task modifier",
            -LARGEST_TASK_MODIFIER,
            LARGEST_TASK_MODIFIER,
            widget=forms.NumberInput({"placeholder": _modifier_text(usual.task_modifier(level))}),
        )
    return made


def initial(rules: TableRules) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for level, usual in jump.LEVELS.items():
        values[f"level_{level}"] = rules.symptoms[level - 1]
        values[f"fitness_{level}"] = _unless_usual(rules.fitness_at(level), usual.fitness, "")
        values[f"modifier_{level}"] = rules.task_modifiers[level - 1]
    return values


def rows(form: forms.Form, rules: TableRules) -> list[LevelRow]:
    level_rows = []
    for level in jump.LEVELS:
        inputs = [form[f"level_{level}"], form[f"fitness_{level}"], form[f"modifier_{level}"]]
        level_rows.append(LevelRow(level, TONES[rules.fitness_at(level)], inputs))
    return level_rows


def chosen(data: Mapping[str, Any], usual: TableRules) -> dict[str, Any]:
    """The table as fields of TableRules. Typing the usual value is the same as leaving a blank."""
    symptoms = []
    fitness = []
    modifiers = []
    for level in jump.LEVELS:
        symptoms.append(_unless_usual(data[f"level_{level}"], usual.symptom(level), ""))
        fitness.append(data[f"fitness_{level}"])
        modifiers.append(_unless_usual(data[f"modifier_{level}"], usual.task_modifier(level), None))
    return {
        "symptoms": tuple(symptoms),
        "fitness": tuple(fitness),
        "task_modifiers": tuple(modifiers),
    }


def _fitness_choices(usual: str) -> list[tuple[str, str]]:
    choices = []
    for fitness, words in FITNESS_WORDS.items():
        if fitness == usual:
            choices.append(("", f"{words} (usual)"))
        else:
            choices.append((fitness, words))
    return choices


def _modifier_text(modifier: int) -> str:
    if modifier == 0:
        return "none"
    return signed(modifier)


def _unless_usual(value: object, usual: object, blank: object) -> object:
    if value == usual:
        return blank
    return value
