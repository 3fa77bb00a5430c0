"""Searching and paging a long list of people."""

from typing import NamedTuple, Protocol, TypeVar

from django.core.paginator import Paginator

from campaigns.state.visibility import VisibleCharacter
from campaigns.text_input import alphabetical

CROWD = 30


class Search(NamedTuple):
    words: str = ""
    page: int = 1


class Paging(NamedTuple):
    words: str
    page: int
    pages: int
    found: int


class Listed(Protocol):
    @property
    def visible(self) -> VisibleCharacter: ...


ListedT = TypeVar("ListedT", bound=Listed)


def page_in_crowd(people: list[ListedT], search: Search) -> tuple[list[ListedT], Paging | None]:
    """One page of the people who match. A short list is returned whole, with no paging."""
    if len(people) <= CROWD:
        return people, None
    words = alphabetical(search.words)
    hits = [
        each for each in people if words in alphabetical(f"{each.visible.name} {each.visible.role}")
    ]
    page = Paginator(hits, CROWD).get_page(search.page)
    return list(page), Paging(search.words, page.number, page.paginator.num_pages, len(hits))
