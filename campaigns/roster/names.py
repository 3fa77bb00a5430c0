"""Which of the words ahead of a stat are the name."""

import re
from typing import NamedTuple

from campaigns.roster.roles import is_description, role_in

_MOST_WORDS = 6
_PARTICLE = re.compile(r"a[flp]|bin|d[aeiu]|de[lnr]|della|el|ibn|l[ae]|of|the|v[ao]n")
_BREAK = re.compile(r"(\t|[,;:]| [-/] |[–—]| (?=(?:as|aka) [A-Z]))")
# "Tam (Doc) Orlo" is one name, so a bracket with more of the name after it stays.
_ASIDE = re.compile(r"(?:^[(\[][^)\]]*[)\]]|[(\[][^)\]]*+(?:[)\]](?! [^\W\d]\w)|$))")
_RANK = re.compile(r"^(?:NR|PVT|PFC|L?CPL|[SM]?SGT|[12]?LT|CA?PT|MAJ|COL|CDR|ENS)\.? (?=\S+ \S)")
_AGE_AND_SEX = re.compile(r" (?:\d\d(?: [A-Z]{3})? ?/?[MF]|[MF] ?/?\d\d)$")
_AGE_OR_SEX = re.compile(r"^(\S+ .*[^\W\d]) (?:1[89]|[2-9]\d|[MF])$")


class Lead(NamedTuple):
    name: str
    beside: list[str]
    rivals: list[str]  # Other phrases that could be the name, as in "Bob - Oskar".


def looks_like_name(text: str) -> bool:
    """A few words, none of them in lower case but for the likes of "van"."""
    words = text.split()
    if len(words) > _MOST_WORDS or not re.match(r"""["“'‘]?[^\W\d_]""", text):
        return False
    if text.count('"') % 2 or text.count("(") != text.count(")"):
        return False
    if re.search(r"[!?=:{}]|\w{4}\.(?: |$)(?<!Capt\. )(?<!Prof\. )(?<!Cmdr\. )", text):
        return False
    # A number may end a name (Guard 2). Anywhere else it may be a stat that was mistyped.
    if re.search(r" \d\w*,? |\b\d\w{4}|\b(?=\w*\d)[A-F\d]{5}|[a-z]-\d+(?: |$)", text):
        return False
    return all(not word.islower() or _PARTICLE.fullmatch(word) for word in words)


def opening_words(text: str) -> str:
    """The capitalised words that a line starts with, which are the best guess at a name."""
    words = []
    for word in re.split(r"[\t,;:(\[–—]| - ", text)[0].split():
        if re.search(r"\d.*\d|-\d", word) or not looks_like_name(word):
            break
        words.append(word)
    while words and words[-1].islower():
        words.pop()
    return " ".join(words)


def split_name(lead: str) -> Lead:
    beside = [phrase for aside in _ASIDE.findall(lead) for phrase in phrases_of(aside)]
    parts = ["", *_BREAK.split(_ASIDE.sub("\t", lead))]
    names: list[str] = []
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        phrase = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", part.strip(" -"))
        if not any(map(str.isalnum, phrase)):
            continue
        if not names:
            names.append(phrase)
        elif len(phrase) < 2 or _is_aside(phrase) or not looks_like_name(phrase):
            beside.append(phrase)
        elif _is_aside(names[-1]) and (mark != "," or role_in(names[-1])):
            beside.append(names[-1])  # "Pilot: Kiera"
            names[-1] = phrase
        elif mark == "," and "," not in names[-1] and looks_like_name(names[-1]):
            names[-1] += f", {phrase}"  # "Varga, Ilse"
        else:
            names.append(phrase)
    # A full name is likelier than a player's or a job's, and those tend to come first.
    *rivals, name = sorted(names, key=lambda each: len(each.split())) or [""]
    return Lead(name, beside, rivals)


def _is_aside(phrase: str) -> bool:
    return is_description(phrase) or bool(role_in(phrase))


def without_clutter(name: str) -> str:
    """Without the rank, age and sex that a muster roll puts around a name."""
    return _AGE_OR_SEX.sub(r"\1", _AGE_AND_SEX.sub("", _RANK.sub("", name)))


def phrases_of(text: str) -> list[str]:
    phrases = []
    for cell in re.split(r"[\t,;–—]| - ", text):
        # A cell with a level stays whole, so that "Pilot (small craft) 2" is no station.
        phrases += [cell] if re.search(r"\d\W*$", cell) else re.split(r"[()\[\]]", cell)
    return [phrase.strip(" .:-") for phrase in phrases if any(map(str.isalnum, phrase))]
