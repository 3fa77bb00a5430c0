"""The phrases beside a name that say something: a kind, a station, a secret."""

import re
from collections.abc import Iterable

from campaigns.roster.details import PLOT_ROLES, kind_of

NOT_CHECKING = ("robot", "droid", "low berth")
SECRET_WORD = re.compile(
    r"(?i)(?<![a-z])(?:(?:hidden|stowaway|patron|antagonist)s?|aka|alias|as(?= (?-i:[A-Z])))\b"
)
_HIDDEN = re.compile(r"hidden(?: from (?:the )?players)?|stowaway")
_ALIAS = re.compile(r"(?i:(?:(?:known|posing) )?as|aka|a\.k\.a\.?|alias:?|public name:) (\S.*)")
_JOB = (
    "astrogator|bosun|broker|captain|chef|chief|cook|co-?pilot|deckhand|doctor|engineer|gunner|"
    "helmsman|marine|mate|mechanic|medic|navigator|nurse|officer|owner|pilot|purser|security|"
    "sensors|skipper|steward|supercargo|surgeon|technician|xo"
)
_STATION = re.compile(
    r"(?i)(?:(?:ship['’]s|chief|first|second|third|\d(?:st|nd|rd|th)|assistant|senior|junior|"
    rf"medical|science|security|executive|turret) )*(?:{_JOB})"
)
# Traveller's careers and species. Nothing else tells "Retired Scout" from a second name.
_CAREER = (
    "agent|army|barbarian|belter|citizen|diplomat|drifter|entertainer|marines|mercenary|merchant|"
    r"navy|noble|pirate|rogue|scholar|scouts?|trader|(?:fe)?male|\w{4,}ist"
)
_SPECIES = "human|aslan|vargr|droyne|hiver|zhodani|vilani|solomani|dralasite|vrusk|yazirian"
_DESCRIPTION = re.compile(
    rf"(?i)(?:retired|former|ex|{_SPECIES})\b.*|(?:\S+ )?(?:{_CAREER})|(?:{_CAREER}) (?:{_JOB})"
)


def is_description(phrase: str) -> bool:
    return bool(_DESCRIPTION.fullmatch(phrase) or _STATION.fullmatch(phrase))


def secret_in(phrase: str) -> dict[str, str]:
    """The secret that this whole phrase states, keyed and written as a table's cell would be."""
    word = phrase.casefold().removesuffix(": yes")
    if _HIDDEN.fullmatch(word):
        return {"hidden": "yes"}
    if word in PLOT_ROLES:
        return {"plot": word}
    alias = _ALIAS.fullmatch(phrase)
    # "as Mr Pell" is an alias, and "as agreed" is not.
    if alias and not alias[1].islower():
        return {"public_name": alias[1].strip('"“”')}
    return {}


def role_in(phrase: str) -> dict[str, str]:
    """What a phrase says, if all of it is understood. It may say two things: "NPC navigator"."""
    if role := _one_role(phrase):
        return role
    first, _, rest = phrase.partition(" ")
    start, _, last = phrase.rpartition(" ")
    for one, other in ((first, rest), (start, last)):
        if one and other and _one_role(one) and _one_role(other):
            return _one_role(one) | _one_role(other)
    return {}


def _one_role(phrase: str) -> dict[str, str]:
    if phrase.casefold() == "stowaway":
        return {"kind": "passenger", "hidden": "yes"}
    if kind_of(phrase):
        return {"kind": phrase}
    if phrase.casefold() in NOT_CHECKING:
        return {"exempt": phrase}
    if _STATION.fullmatch(phrase):
        return {"station": phrase}
    return secret_in(phrase)


def roles_among(phrases: Iterable[str]) -> dict[str, str]:
    by_phrase = [role_in(phrase) for phrase in phrases]
    roles = {key: text for role in reversed(by_phrase) for key, text in role.items()}
    if sum("station" in role for role in by_phrase) > 1:
        del roles["station"]  # "Pilot, Medic" is a list of skills.
    return roles
