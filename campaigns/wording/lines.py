"""Choosing from lines.toml. A choice follows from public words, so it is the same everywhere."""

import tomllib
import zlib
from collections.abc import Sequence
from pathlib import Path

from campaigns.choices import Track
from campaigns.models import Bout
from campaigns.state import BoutSpan, CampaignState, CharacterState
from campaigns.wording.lists import listed

LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def opening(kind: str, ship_name: str, jump_number: int) -> str:
    """`kind` is "entering", "leaving" or "void"."""
    return _choose(LINES["openings"][kind], [kind, ship_name], jump_number)


def symptom(track: str, level: int, names: list[str], check: str, jump_number: int) -> str:
    ways = LINES["symptoms"][_sickness(track, level)]["one" if len(names) == 1 else "several"]
    return _choose(ways, [check, *names], jump_number).format(who=listed(names))


def plot(state: CampaignState, person: CharacterState, bout: BoutSpan) -> str:
    """For the referee. It is blank for a passenger or crew member with no part in the plot."""
    of_role = LINES["plot"].get(person.plot or person.kind)
    if of_role is None:
        return ""
    ways = of_role[_sickness(bout.track, bout.level)]
    return _choose(ways, [person.name], _times_before(state, person, bout))


def _times_before(state: CampaignState, person: CharacterState, bout: BoutSpan) -> int:
    alike = Bout.objects.filter(character=person.id, track=bout.track, level__gt=0)
    if bout.track == Track.JUMP:
        alike = alike.filter(level=bout.level)
    earlier = alike.filter(event_id__lte=state.head, origin__lt=bout.origin)
    return earlier.values("origin").distinct().count()


def _sickness(track: str, level: int) -> str:
    return "void" if track == Track.VOID else str(level)


def _choose(ways: Sequence[str], words: list[str], turn: int) -> str:
    """The words say where to start. Each turn moves on by one, so none comes twice running."""
    start = zlib.crc32(" ".join(words).encode())
    return ways[(start + turn) % len(ways)]
