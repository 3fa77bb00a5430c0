"""Finding one's way through a crowd."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Paginator

from campaigns.reports.lens import Face, Lens
from campaigns.reports.status import pressing_first
from campaigns.state import Person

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
    lens: Lens, people: Sequence[Person], search: Search
) -> tuple[list[tuple[Person, Face]], Paging]:
    """A small crew keeps its order, so that rows stay put; a crowd leads with who matters."""
    seen = lens.faces(people)
    crowd = len(seen) > CROWD
    if words := search.words.casefold():
        seen = [pair for pair in seen if words in f"{pair[1].name} {pair[1].role}".casefold()]
    page = Paginator(pressing_first(lens, seen) if crowd else seen, CROWD).get_page(search.page)
    paging = Paging(search.words, page.number, page.paginator.num_pages, len(seen), crowd)
    return list(page), paging
