"""How dice are stored with a check: JSON, as {purpose: [total, [faces]]}."""

from collections.abc import Mapping

import msgspec

from rules.dice import Roll, Throw

# Marks dice that were typed or rolled but not needed. A correction may yet use them.
SPARE = "spare "

_decoder = msgspec.json.Decoder(dict[str, Roll])


def store(used: Mapping[str, Roll], handed: Mapping[str, Roll] | None = None) -> str:
    if handed:
        spare = {SPARE + name: roll for name, roll in handed.items() if name not in used}
        used = {**used, **spare}
    return msgspec.json.encode(used).decode()


def used(stored: str) -> dict[str, Roll]:
    """The dice by purpose. A spare one has SPARE before its purpose, so no display finds it."""
    if stored:
        return _decoder.decode(stored)
    return {}


def with_spares(stored: str) -> dict[str, Roll]:
    return {name.removeprefix(SPARE): roll for name, roll in used(stored).items()}


def fit(stored: str, throws: Mapping[str, Throw]) -> bool:
    """Whether these throws could have shown these dice."""
    for purpose, roll in with_spares(stored).items():
        throw = throws.get(purpose)
        if throw is None or not throw.dice <= roll.total <= throw.highest:
            return False
        if roll.faces and (sum(roll.faces) != roll.total or not throw.has_faces(roll.faces)):
            return False
    return True


def describe(roll: Roll) -> str:
    if len(roll.faces) > 1:
        return f"{'+'.join(map(str, roll.faces))} = {roll.total}"
    if roll.faces:
        return str(roll.total)
    return f"typed {roll.total}"


def signed(number: int) -> str:
    if number:
        return f"{number:+}".replace("-", "−")
    return "0"
