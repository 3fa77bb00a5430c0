"""A template cannot call a method with an argument, so this does it for the board's rows."""

from typing import Any

from django import template

register = template.Library()


@register.filter
def boxes_for(dice: Any, uid: str) -> Any:
    """One person's boxes, from a forms.table_dice.TableDice."""
    return dice.boxes_for(uid)
