"""Headings such as "Passengers:", which say something of the people below."""

import re
from collections.abc import Mapping

from campaigns.roster.candidates import SECRET_ABOVE
from campaigns.roster.roles import SECRET_WORD, role_in, secret_in

_MOST_WORDS = 7
_SECRETS = frozenset({"hidden", "plot", "doubt"})
_DENIALS = frozenset({"no", "not", "none"})
_GROUPS = {
    "pcs": {"kind": "pc"},
    "players": {"kind": "pc"},
    "npcs": {"kind": "crew"},
    "crew": {"kind": "crew"},
    "marines": {"kind": "crew"},
    "robots": {"kind": "crew", "exempt": "robot"},
    "antagonists": {"kind": "crew", "plot": "antagonist"},
    "passengers": {"kind": "passenger"},
    "berths": {"kind": "passenger"},
    "patrons": {"kind": "passenger", "plot": "patron"},
    "stowaways": {"kind": "passenger", "hidden": "yes"},
}


class Groups:
    """What the headings so far say of the next person."""

    def __init__(self, of_the_sheet: Mapping[str, str]) -> None:
        self.current = dict(of_the_sheet)
        self._open = {0: of_the_sheet}  # By level: the number of # marks.

    def enter(self, line: str, group: Mapping[str, str]) -> None:
        """Start a heading's group. Secrets carry over from the sheet and from outer headings."""
        level = _level(line)
        self._close(level or 1)
        self.current = {"kind": self.current.get("kind", "")}
        for outer in self._open.values():
            self.current |= {key: text for key, text in outer.items() if key in _SECRETS}
        self.current |= group
        if level:
            self._open[level] = group

    def pass_over(self, line: str) -> None:
        """A Markdown heading closes those of its level or deeper, even if it names no group."""
        if level := _level(line):
            self._close(level)

    def doubt(self, line: str) -> None:
        """A secret word on a line with no person may apply to everyone below it."""
        if SECRET_WORD.search(line):
            self.enter(line, self.current | SECRET_ABOVE)

    def _close(self, level: int) -> None:
        self._open = {outer: group for outer, group in self._open.items() if outer < level}


def _level(line: str) -> int:
    return len(line) - len(line.lstrip("#"))


def is_plural(heading: str) -> bool:
    """Whether it is just a group's name, like "Passengers" or "Crew (hidden)", not a person."""
    title = re.sub(r" ?[(\[].*| [-–—] .*|^(?:the|ship['’]s|low|\d+) ", "", heading.casefold())
    return title.removesuffix(" list") in {*_GROUPS, "player characters"}


def group_of(heading: str) -> dict[str, str]:
    """What a heading says of each person below it. Empty if it names no group."""
    title = heading.strip(" =-:")
    if role := role_in(title):
        return {} if "station" in role else role
    words = re.findall(r"[^\W\d_]+", re.sub("from (?:the )?players", "", title.casefold()))
    if len(words) > _MOST_WORDS or _DENIALS.intersection(words):
        return {}
    group: dict[str, str] = {}
    for word in words:
        group = (_GROUPS.get(word) or secret_in(word)) | group
    if words == ["low", "berths"]:
        group["exempt"] = "low berth"
    # "Crew of the Far Horizon" may well head the player characters.
    if "crew" in words and set(words) - {"crew", "hidden", "the", "ship", "s", "list", "npc"}:
        group["kind"] = ""
    # "The patron's guards" are not patrons, and no alias fits a whole group.
    is_sure = "hidden" in group or len(words) == 1
    return group if is_sure or not SECRET_WORD.search(title) else {}


def group_of_title(title: str) -> dict[str, str]:
    """The group for text that can only be a heading, such as a sheet's name."""
    return group_of(title) or (SECRET_ABOVE if SECRET_WORD.search(title) else {})
