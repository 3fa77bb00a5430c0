"""Finding one's way through a crowd."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from django.core.paginator import Paginator

from campaigns.reports.visibility import Visibility, VisibleCharacter
from campaigns.state import BoutSpan, CharacterState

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
    words = search.words.casefold()
    found = [
        each for each in people if words in f"{each.visible.name} {each.visible.role}".casefold()
    ]
    page = Paginator(found, CROWD).get_page(search.page)
    return list(page), Paging(search.words, page.number, page.paginator.num_pages, len(found), True)


def page_of(
    visibility: Visibility,
    people: Sequence[CharacterState],
    search: Search,
    sickness: Callable[[CharacterState, VisibleCharacter], Sequence[BoutSpan]] | None = None,
) -> tuple[list[tuple[CharacterState, VisibleCharacter]], Paging]:
    """A small crew keeps its order, so that rows stay put; a crowd leads with who matters.

    `sickness` gives the spans that count: by default, those of this moment.
    """
    now = visibility.state.clock

    def rank(pair: tuple[CharacterState, VisibleCharacter]) -> tuple[bool, int, bool]:
        person, visible = pair
        if visible.is_pc:
            return False, 0, False
        theirs = (
            sickness(person, visible)
            if sickness
            else [s for s in visibility.state.spans_of(person) if s.end > now]
        )
        return True, -max((s.level for s in theirs if s.track == "jump"), default=0), not theirs

    seen = visibility.characters(people)
    crowd = len(seen) > CROWD
    if words := search.words.casefold():
        seen = [pair for pair in seen if words in f"{pair[1].name} {pair[1].role}".casefold()]
    page = Paginator(sorted(seen, key=rank) if crowd else seen, CROWD).get_page(search.page)
    paging = Paging(search.words, page.number, page.paginator.num_pages, len(seen), crowd)
    return list(page), paging
