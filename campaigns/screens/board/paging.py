"""Finding one's way through a crowd."""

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
    crowd: bool


class Listed(Protocol):
    @property
    def visible(self) -> VisibleCharacter: ...


ListedT = TypeVar("ListedT", bound=Listed)


def page_in_crowd(people: list[ListedT], search: Search) -> tuple[list[ListedT], Paging | None]:
    """A page of those who match. Fewer than a crowd are all listed, with no search."""
    if len(people) <= CROWD:
        return people, None
    words = alphabetical(search.words)
    found = [
        each for each in people if words in alphabetical(f"{each.visible.name} {each.visible.role}")
    ]
    page = Paginator(found, CROWD).get_page(search.page)
    return list(page), Paging(search.words, page.number, page.paginator.num_pages, len(found), True)
