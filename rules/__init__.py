"""Jump sickness and Void sickness, with no Django and no I/O. See docs/rules.md."""

from rules import calendars, editions, effects, jump, odds, void
from rules.dice import Dice, RulesError

__all__ = ["Dice", "RulesError", "calendars", "editions", "effects", "jump", "odds", "void"]
