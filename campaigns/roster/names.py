"""The words around a stat: which are the name, and which give a kind or a station."""

import re

from campaigns.roster import vocabulary
from campaigns.roster.details import kind_of
from campaigns.roster.stats import OTHER_FIGURES

_MOST_WORDS = 6
_BREAK = re.compile(r"(\t|[,;:]| [-–—/] |[–—]|[(\[])")
_RANK = re.compile(r"^(?:PVT|PFC|L?CPL|[SM]?SGT|[12]?LT|CPT|CAPT|MAJ|COL|CDR|ENS)\.? (?=\S+ \S)")
_AGE_AND_SEX = re.compile(r" (?:\d\d ?/?[MF]|[MF] ?/?\d\d)$")
_AGE_OR_SEX = re.compile(r"^(\S+ .*[^\W\d]) (?:1[89]|[2-9]\d|[MF])$")
_QUOTED = re.compile(r'^"([^"]*)"(?= ?(?:[,;\t]|$))')


def looks_like_name(text: str) -> bool:
    """A few words, none of them in lower case but for the likes of "van"."""
    words = text.split()
    if len(words) > _MOST_WORDS or not any(map(str.isalpha, text)):
        return False
    if re.search(r"[!?=:]|\w{4}\.(?: |$)(?<!Capt\. )(?<!Prof\. )(?<!Cmdr\. )", text):
        return False
    return all(word in vocabulary.NAME_PARTICLES or not word.islower() for word in words)


def is_doubtful(name: str, in_plain_list: bool = False) -> bool:
    """Whether the words ahead of a stat may be a sentence, a thing or a count."""
    if vocabulary.is_prose(name) or vocabulary.is_skill_or_equipment(name):
        return True
    if name.casefold() in vocabulary.COUNTED or name.endswith((" ID", " No", " No.")):
        return True
    if len(name) > 3 and name.casefold() in OTHER_FIGURES:
        return True
    if name.isdigit() or vocabulary.is_career(name):
        return False
    # Somebody in a hurry types no capitals, and a plain list has no room for sentences.
    if name.islower() or in_plain_list:
        name = name.title()
    return not looks_like_name(name)


def split_name(lead: str) -> tuple[str, list[str]]:
    """The name in the words ahead of a stat, and the phrases that stand beside it."""
    quoted = _QUOTED.match(lead)
    if quoted:
        return quoted[1], phrases_of(lead[quoted.end() :])
    name, *rest = _BREAK.split(lead)
    name = name.strip()
    others: list[str] = []
    for mark, text in zip(rest[::2], rest[1::2], strict=True):
        phrase = text.strip(" )]")
        if not phrase:
            continue
        if not any(map(str.isalpha, name)) and not name.isdigit():
            name = phrase
        elif mark == "," and not others and _continues_name(phrase):
            name = f"{name}, {phrase}"
        elif mark not in ",([" and _introduces_name(name) and _continues_name(phrase):
            others.append(name)  # As in "Pilot: Kiera".
            name = phrase
        elif mark == ":" and not others and _continues_name(phrase):
            name = f"{name}: {phrase}"  # "Wife: Ida" is kept whole, and so is asked about.
        elif mark in "([" and re.search(r"[)\]] [^\W\d]\w", phrase) and not others:
            name = f"{name} {mark}{text.strip()}"  # As in "Tam (Doc) Orlo".
        else:
            others.append(phrase)
    return name, others


def without_clutter(name: str) -> str:
    """Without the rank, age and sex that a muster roll puts around a name."""
    name = _AGE_AND_SEX.sub("", _RANK.sub("", name))
    return _AGE_OR_SEX.sub(r"\1", name)


def phrases_of(text: str) -> list[str]:
    """The short phrases in a text, up to where it turns into prose."""
    phrases = []
    for cell in re.split(r"[\t,;]|\. | [-–—] |[–—]", text):
        if vocabulary.is_prose(cell):
            break
        if re.search(r"\d\b", cell):
            phrases.append(cell.strip())  # Whole, so that "Pilot (small craft) 2" stays a skill.
        else:
            phrases += [part.strip(' .:-"') for part in re.split(r"[()\[\]]", cell)]
    return [phrase for phrase in phrases if any(map(str.isalnum, phrase))]


def roles_among(phrases: list[str]) -> dict[str, str]:
    """The kind, the station and any reason not to check."""
    roles: dict[str, str] = {}
    stations = []
    for phrase in phrases:
        for part in _split_off_kind(phrase):
            if kind_of(part):
                roles.setdefault("kind", part)
            elif part.casefold() in vocabulary.NOT_CHECKING:
                roles["exempt"] = part
            elif vocabulary.is_station(part):
                stations.append(part)
    # "Pilot, Medic, Recon" is a list of skills.
    among_skills = any(phrase.casefold() in vocabulary.SKILLS for phrase in phrases)
    if len(stations) == 1 and not among_skills:
        roles["station"] = stations[0]
    return roles


def _split_off_kind(phrase: str) -> list[str]:
    first, _, rest = phrase.partition(" ")
    start, _, last = phrase.rpartition(" ")
    for parts in ([first, rest], [start, last]):
        if not kind_of(phrase) and all(map(_is_role, parts)):
            return parts
    return [phrase]


def _is_role(text: str) -> bool:
    if kind_of(text) or text.casefold() in vocabulary.NOT_CHECKING:
        return True
    return vocabulary.is_station(text)


def _introduces_name(text: str) -> bool:
    return _is_role(text) or text.casefold() in vocabulary.CAREERS


def _continues_name(phrase: str) -> bool:
    if len(phrase) < 2 or re.search(r"\d", phrase) or not looks_like_name(phrase):
        return False
    if vocabulary.is_career(phrase) or vocabulary.is_skill_or_equipment(phrase):
        return False
    return not all(map(_is_role, _split_off_kind(phrase)))
