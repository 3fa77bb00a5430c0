"""Names and trades for passengers who need one in a hurry."""

import random
from collections.abc import Iterator, Set

from campaigns.actions.context import ActionContext
from campaigns.actions.newcomer import Newcomer
from campaigns.choices import Kind
from rules import Dice

_GIVEN = """Adaeze Anton Bexley Bram Calla Cato Dagny Dario Edda Emeric Farah Fenn Galen Gisela
Hale Hesper Idris Imre Jory Juno Kaveh Kesia Lio Lucan Mabry Mirel Nadim Noor Odile Orrin Pia Piran
Quill Rhea Roan Sabine Soren Tamsin Teo Ulla Umar Vesna Vidal Willa Xan Yara Yusuf Zeno Zora Ansa"""
_STEMS = """Al Bar Cal Dor Esk Fal Gar Hal Ish Jas Kor Lan Mar Nes Ost Pra Ren Sol Tar Ul Van Wex
Yor Zan"""
_ENDINGS = "ani beck dane drin essa gashi iri kesh lund mora nova rook shir tova vane wick"
_TRADES = "Broker,Courier,Diplomat,Geologist,Musician,Pilgrim,Prospector,Scholar,Surgeon,Tourist"


def generate(context: ActionContext, count: int) -> list[Newcomer]:
    edition = context.state.rules.edition
    dice = Dice(context.rng)
    # Only names that players know are avoided, so that the new names hint at no secret.
    known = context.state.people.public_names()
    return [
        Newcomer(name, edition.roll_stat(dice), Kind.PASSENGER, trade(context.rng))
        for name in names(context.rng, count, known)
    ]


def trade(rng: random.Random) -> str:
    """Half of passengers get a trade, so that having one or not never marks out a cover story."""
    if rng.random() < 0.5:
        return rng.choice(_TRADES.split(","))
    return ""


def names(rng: random.Random, count: int, taken: Set[str]) -> Iterator[str]:
    given = _GIVEN.split()
    stems = _STEMS.split()
    endings = _ENDINGS.split()
    used = set(taken)
    while len(used) < len(taken) + count:
        name = f"{rng.choice(given)} {rng.choice(stems)}{rng.choice(endings)}"
        if name not in used:
            used.add(name)
            yield name
