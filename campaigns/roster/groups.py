"""Headings such as "Passengers:", which give their kind to the people below."""

import re

from campaigns.roster import vocabulary
from campaigns.roster.details import kind_of

_MOST_WORDS = 7
# The first word that a heading has decides: "NPC passengers" are passengers.
_KIND_BY_WORD = {
    "passengers": "passenger",
    "pax": "passenger",
    "berths": "passenger",
    "robots": "crew",
    "patrons": "passenger",
    "stowaways": "passenger",
    "guests": "passenger",
    "npcs": "crew",
    "non": "crew",
    "hirelings": "crew",
    "marines": "crew",
    "troops": "crew",
    "villains": "crew",
    "antagonists": "crew",
    "pcs": "pc",
    "players": "pc",
}


def group_kind(heading: str) -> str | None:
    """The kind of the people under this heading, if it is one and says so."""
    words = vocabulary.words_of(heading)
    if not words or len(words) > _MOST_WORDS or re.search(r":\s*[^\W\d]|\w\.$", heading):
        return None
    if kind := kind_of("".join(words).removeprefix("the").removeprefix("ship's")):
        return kind
    if vocabulary.is_prose(heading) or vocabulary.is_career(heading):
        return _KIND_BY_WORD.get(" ".join(words))
    if "crew" in words and "passengers" in words:
        return None
    for word, kind in _KIND_BY_WORD.items():
        if word in words:
            return kind
    # "Passenger manifest" is one. "Crew of the Far Horizon" may well head the player characters.
    if is_title(heading) and words[0] != "crew":
        return kind_of(words[0])
    return None


def group_details(heading: str) -> dict[str, str]:
    """What a heading says of each person below it."""
    details = {"kind": group_kind(heading) or ""}
    reason = " ".join(vocabulary.words_of(heading)).removesuffix("s")
    if reason in vocabulary.NOT_CHECKING:
        details["exempt"] = reason
    return details


def is_title(text: str) -> bool:
    words = vocabulary.words_of(text)
    return len(words) <= _MOST_WORDS and not vocabulary.TITLES.isdisjoint(words)
