"""Someone who is about to be added to a campaign."""

from dataclasses import dataclass
from typing import Any

from campaigns.choices import Kind
from campaigns.models import Character, CharacterRevision
from campaigns.state.characters import EDITABLE, IDENTITY


def _defaults() -> dict[str, Any]:
    defaults = {}
    for name in (*IDENTITY, "notes"):
        defaults[name] = getattr(Character(), name)
    for name in EDITABLE:
        defaults[name] = getattr(CharacterRevision(), name)
    # Unless it is given, this is worked out from the ship that they join.
    defaults["jumps_before"] = None
    return defaults


# Every field of the two models that a newcomer can be given.
DEFAULTS = _defaults()


@dataclass(init=False)
class Newcomer:
    fields: dict[str, Any]  # A value for each name in DEFAULTS.
    void_score: int | None
    void_start: str  # A ScoreChange reason, or blank for the usual start.

    def __init__(
        self,
        name: str,
        stat: int,
        kind: str = Kind.PC,
        station: str = "",
        *,
        void_score: int | None = None,
        void_start: str = "",
        **others: Any,
    ) -> None:
        unknown = others.keys() - DEFAULTS.keys()
        if unknown:
            raise TypeError(f"A character has no field called {min(unknown)}.")
        self.fields = dict(DEFAULTS, name=name, stat=stat, kind=kind, station=station, **others)
        self.void_score = void_score
        self.void_start = void_start

    def values(self, *names: str) -> dict[str, Any]:
        return {name: self.fields[name] for name in names}
