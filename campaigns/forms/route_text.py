"""Reading a route as people write it. What could mean two things is refused, with the reason."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from campaigns import limits
from campaigns.text_input import has_control_characters, one_line

# Room for the longest route, with a remark on every port.
_MOST_CHARACTERS = 3 * limits.PORTS_AHEAD * limits.NAME
_EXCERPT = 40

_QUOTED = re.compile(r'"((?:[^"]|"")+)"|“([^“”]+)”')
# A placeholder for quoted text during parsing. Nobody can type these control characters.
_STAND_IN = re.compile("\x01(\\d+)\x02")
_LINK = re.compile(r"\[([^\[\]]+)\]\((?:https?:|/|#)[^()]*\)|\[\[([^\[\]]+)\]\]")
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|(?<!_)_++(?!\w)")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_RULE = re.compile(r"```\w*|[-=_* ]{3,}")
_HEADING = re.compile(r"#{1,6} ")
_LIST_MARK = re.compile(
    r"(?i)^(?:> )*(?:\d+[.)] |\d+\.(?=[^\W\d])|[-*+–—] |[•◦▪·] ?"
    r"|(?:day|week|jump|leg|stop) \d+: )?(?:\[[ x]\] )?"
)
_ITEM = re.compile(r"(\s*)(?:\d+[.)]|[-*+•◦▪])\s")
_LABEL = re.compile(r"([^:,;>→]+):(?: |$)")
_LABEL_WORD = re.compile(r"(?i)\b(?:route|course|itinerary|plan|ports|stops|next|voyage)\b")
# What Traveller Map writes above a route, and a jump's length between two ports.
_SUMMARY = re.compile(r"(?i)\d+ parsecs? ?[-–—,]+ ?\d+ jumps?")
_JUMP = re.compile(r"(?i)j(?:ump)?[- ]?\d")
_SEPARATOR = re.compile(
    r"(?i)(?P<arrow>\bjump[- ]?\d to\b|(?<![-=–—])[-=–—]++(?:j-?\d-+)?>+|>+|[→⇒⟶⟹➔➜➝➞➡⮕»]\ufe0f?)"
    r"|(?P<then>(?:[,;] |(?<!\S))(?:and )?then(?: on)?(?: to)?(?!\S))"
    r"|(?P<comma>[,;](?: and )?|[·•])"
    r"|(?P<cell>[\t|])"
    r"|(?P<dash>(?<!\S)[-–—]++(?!\S)|--+|(?<!\d)[–—]|[–—](?!\d))"
    r"|(?P<to>(?<!\S)to(?!\S))"
)
_ALIGNED = re.compile(r"\w {2,}\w.* {2,}\w|\w {3,}\w")
_WORLD_PROFILE = re.compile(r"\b[A-EX][0-9A-Z]{6}-[0-9A-Z]\b")
_UNCLEAR = re.compile(
    r"(?i) (?:and|or|via|&) |/|: |:$|~~|[←↔<]|^(?:return|back|home|repeat|etc|and back)\b\W*$"
    r"|^(?:return|back) to |\S\. \w+ [a-z]|\bJ-?\d\b"
)
_KEEP_WHOLE = "Put commas between ports, remarks in brackets, and an odd name in quotation marks."


class UnclearRoute(ValueError):
    """The message is written for the referee."""


@dataclass
class Route:
    ports: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # Labels and remarks.


class _Line(NamedTuple):
    text: str
    names: list[str]
    separators: set[str]


def read_route(text: str) -> Route:
    if len(text) > _MOST_CHARACTERS:
        raise UnclearRoute("This is too long for a route. Keep only the ports.")
    if has_control_characters(text):
        raise UnclearRoute("Leave out control characters.")
    route = _Reader().read(text)
    if len(route.ports) > limits.PORTS_AHEAD:
        raise UnclearRoute(f"A route has at most {limits.PORTS_AHEAD} ports ahead.")
    for name in route.ports:
        if len(name) > limits.NAME:
            raise UnclearRoute(
                f"“{name[:20]}…” is over {limits.NAME} characters. Put commas between ports."
            )
    return route


def write_route(names: Sequence[str]) -> str:
    """Text that reads back as these names."""
    return ", ".join(map(write_port, names))


def write_port(name: str) -> str:
    """In quotation marks, unless it reads the same alone, first in a list and last."""
    # Any quotation mark could pair up with one in another name.
    if not re.search('["“”]', name):
        with suppress(UnclearRoute):
            if all(read_route(", ".join(each)).ports == each for each in ([name], [name, name])):
                return name
    return '"' + name.replace('"', '""') + '"'


class _Reader:
    def __init__(self) -> None:
        self.route = Route()
        self.quoted: list[re.Match[str]] = []

    def read(self, text: str) -> Route:
        _refuse_nesting(text)
        # Columns may be lined up with spaces.
        text = re.sub(r"(?<=\w) {2,}(?=\w)", "\t", text) if _ALIGNED.search(text) else text
        typed = ["\t".join(map(one_line, line.split("\t"))).strip() for line in text.splitlines()]
        typed = [line for line in typed if line and not _RULE.fullmatch(line)]
        lines: list[_Line] = []
        if _is_title_of_a_list(typed):
            self.route.left_out.append(_EMPHASIS.sub("", typed.pop(0)))
        for each in typed:
            line = self._line(each, is_first=not lines, is_alone=len(typed) == 1)
            if line.names:
                lines.append(line)
        # A line for each leg names every port but the ends twice.
        are_legs = all(len(line.names) > 1 for line in lines) and all(
            self._name(before.names[-1]) == self._name(after.names[0])
            for before, after in pairwise(lines)
        )
        for line in lines:
            self._check(line, stands_alone=are_legs or len(lines) == 1)
            names = line.names[1:] if are_legs and self.route.ports else line.names
            self.route.ports += filter(None, map(self._name, names))
        if typed and not self.route.ports:
            raise UnclearRoute("No port is named here. To clear the route, leave this empty.")
        return self.route

    def _line(self, typed: str, *, is_first: bool, is_alone: bool) -> _Line:
        text = _QUOTED.sub(self._set_aside, typed)
        if heading := _HEADING.match(text):
            text = text[heading.end() :]
        text = _LINK.sub(lambda link: link[1] or link[2], text)
        text = _LIST_MARK.sub("", re.sub(r"^([\d.)]+|[-*•])\t", r"\1 ", text))
        text = _EMPHASIS.sub("", text)
        text = self._without_remarks(text, typed)
        if _SUMMARY.fullmatch(text):
            self._leave_out(text)
            text = ""
        label = _LABEL.match(text)
        if is_first and label:
            rest = text[label.end() :]
            # In "Ashby: refuel", it is the port that stands before the colon.
            after = _split(typed, rest).names
            lists_ports = len(after) > 1 and (is_alone or not any(map(str.islower, after)))
            if not rest or _LABEL_WORD.search(label[1]) or lists_ports:
                self._leave_out(label[1])
                text = rest
        line = _split(typed, text)
        if heading and not is_alone and len(line.names) == 1:
            if not is_first or self.route.left_out:
                raise _unclear(typed, "may be a heading or a port.")
            self._leave_out(text)
            return line._replace(names=[])
        return line

    def _without_remarks(self, text: str, typed: str) -> str:
        for _ in range(2):  # A remark may have brackets of its own.
            self.route.left_out += [self._restored(each) for each in _REMARK.findall(text)]
            text = _REMARK.sub(" ", text)
        if re.search(r"[()\[\]]", text):
            raise UnclearRoute(f"“{_excerpt(typed)}” has a bracket without its pair.")
        return re.sub(" +", " ", text).strip()

    def _check(self, line: _Line, *, stands_alone: bool) -> None:
        is_table = "cell" in line.separators and len(line.names) > 1 and not stands_alone
        if is_table or any(map(_WORLD_PROFILE.search, line.names)):
            raise UnclearRoute(
                f"“{_excerpt(line.text)}” looks like a row of a table. Keep only the ports' names."
            )
        # A dash may begin a remark, and "to" may be part of a name or a sentence.
        if len(line.names) > 1 and line.separators & {"dash", "to"}:
            is_mixed = len(line.separators - {"then"}) > 1
            if is_mixed or not stands_alone or _has_prose(line):
                raise _unclear(line.text, "can be read in more than one way.")
        for name in line.names:
            if name.isdecimal():
                raise _unclear(name, "may be a hex, a distance or a port.")
            if _UNCLEAR.search(name) or re.fullmatch(r"[^\W\d]{3,}(?:-[^\W\d]{3,}){2,}", name):
                raise _unclear(self._restored(name), "may not be one port.")

    def _set_aside(self, quoted: re.Match[str]) -> str:
        self.quoted.append(quoted)
        return f"\x01{len(self.quoted) - 1}\x02"

    def _name(self, text: str) -> str:
        if whole := _STAND_IN.fullmatch(text):
            quoted = self.quoted[int(whole[1])]
            return one_line(quoted[2] or quoted[1].replace('""', '"'))
        return one_line(self._restored(text))

    def _restored(self, text: str) -> str:
        return _STAND_IN.sub(lambda match: self.quoted[int(match[1])][0], text)

    def _leave_out(self, text: str) -> None:
        self.route.left_out.append(self._restored(text))


def _refuse_nesting(text: str) -> None:
    items = [item for line in text.splitlines() if (item := _ITEM.match(line))]
    for above, item in pairwise(items):
        if len(item[1].expandtabs()) > len(above[1].expandtabs()) + 1:
            raise _unclear(item.string, "may be a remark or a port.")


def _is_title_of_a_list(typed: list[str]) -> bool:
    """Such as "Route", or some words in bold, above ports that each have a bullet or a number."""
    if len(typed) < 2 or _ITEM.match(typed[0]) or not all(map(_ITEM.match, typed[1:])):
        return False
    is_titled = _LABEL_WORD.search(typed[0]) or re.fullmatch(r"(\*\*|__).+ .+\1", typed[0])
    return bool(is_titled) and not re.search(r"^#|:|[,>→]", typed[0])


def _split(typed: str, text: str) -> _Line:
    # A full stop ends the sentence, unless it follows something as short as "Jr".
    text = re.sub(r"(?:(?<=\w{4})|(?<=[\x02 ]))\.$", "", text)
    names = []
    separators = set()
    start = 0
    for match in _SEPARATOR.finditer(text):
        names.append(text[start : match.start()].strip())
        separators.add(str(match.lastgroup))
        start = match.end()
    names.append(text[start:].strip())
    if "to" in separators:
        names[0] = re.sub(r"(?i)^from ", "", names[0])
    return _Line(typed, [name for name in names if name and not _JUMP.fullmatch(name)], separators)


def _has_prose(line: _Line) -> bool:
    """Whether lower-case words mix with capitalised names: "Corvo - refuel", "We go to Corvo"."""
    endings = [name.split()[-1] for name in line.names]
    return any(word.islower() for word in endings) and any(word[0].isupper() for word in endings)


def _unclear(text: str, why: str) -> UnclearRoute:
    return UnclearRoute(f"“{_excerpt(text)}” {why} {_KEEP_WHOLE}")


def _excerpt(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= _EXCERPT else line[: _EXCERPT - 1] + "…"
