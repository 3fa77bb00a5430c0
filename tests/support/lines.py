"""Finding the lines of lines.toml in what is read aloud, whichever were chosen."""

import re

from campaigns.wording.lines import LINES
from campaigns.wording.lists import listed


def one_of(ways):
    return f"(?:{'|'.join(map(re.escape, ways))})"


def opening(kind):
    return one_of(LINES["openings"][kind])


def _filled(ways, who, is_one, long=None, what=""):
    agreeing = (re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if is_one else r"\2", way) for way in ways)
    pattern = one_of(way.format(who=who, what=what, long="LONG") for way in agreeing)
    length = "(?: for [a-z ]+)?" if long is None else re.escape(long)
    return pattern.replace("LONG", length)


def symptom(sickness, *names, long=None):
    """A pattern for someone at a level, or for these people with "void"."""
    return _filled(LINES["symptoms"][str(sickness)], listed(list(names)), len(names) == 1, long)


def turn(kind, *names, what="", is_one=True):
    return _filled(
        LINES["turns"][kind], listed(list(names)) or "nobody", is_one and len(names) < 2, what=what
    )


def plot(role, sickness):
    return one_of(LINES["plot"][role][str(sickness)])
