"""Finding one's way through a crowd."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.core.paginator import Paginator

from campaigns.reports.lens import Face, Lens
from campaigns.state import Person, Span

CROWD = 30


class Search(NamedTuple):
    words: str = ""
    page: int = 1


class Paging(NamedTuple):
    words: str
    page: int
    pages: int
    found: int
    crowd: bool


def page_of(
    lens: Lens,
    people: Sequence[Person],
    search: Search,
    sickness: Callable[[Person, Face], Sequence[Span]] | None = None,
) -> tuple[list[tuple[Person, Face]], Paging]:
    """A small crew keeps its order, so that rows stay put; a crowd leads with who matters.

    `sickness` gives the spans that count: by default, those of this moment.
    """
    now = lens.state.clock

    def rank(pair: tuple[Person, Face]) -> tuple[bool, int, bool]:
        person, face = pair
        if face.is_pc:
            return False, 0, False
        theirs = (
            sickness(person, face)
            if sickness
            else [s for s in lens.state.spans_of(person) if s.end > now]
        )
        return True, -max((s.level for s in theirs if s.track == "jump"), default=0), not theirs

    seen = lens.faces(people)
    crowd = len(seen) > CROWD
    if words := search.words.casefold():
        seen = [pair for pair in seen if words in f"{pair[1].name} {pair[1].role}".casefold()]
    page = Paginator(sorted(seen, key=rank) if crowd else seen, CROWD).get_page(search.page)
    paging = Paging(search.words, page.number, page.paginator.num_pages, len(seen), crowd)
    return list(page), paging
