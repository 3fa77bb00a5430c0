"""Queries that the ORM writes once, to be run again with other values.

The ORM takes ten times as long to write a small query as the database takes to answer it, and a
click makes twenty. `matching`, `first` and `last` take the lookups of `filter`. For anything more,
decorate a function that returns a QuerySet with `instances` or `tuples`, and it returns a list.

Arguments are numbers, text, or lists of those for `in` and `range`. The function is given
placeholders for them, so it may only pass them to the ORM. None, True, False and models reach it as
they are.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, wraps
from itertools import count
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet, ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.expressions import ExpressionList

P = ParamSpec("P")
ModelT = TypeVar("ModelT", bound=Model)
Row = tuple[Any, ...]
ONE_VALUE = "one value"


def instances(build: Callable[P, QuerySet[ModelT]]) -> Callable[P, list[ModelT]]:
    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[ModelT]:
        query, values = _look_up(build, args, kwargs)
        return query.instances(values)

    return run


def tuples(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """For a `values_list` of numbers, text and booleans."""

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[tuple[Any, ...]]:
        query, values = _look_up(build, args, kwargs)
        return query.tuples(values)

    return run


def matching(model: type[ModelT], **lookups: Any) -> list[ModelT]:
    """In order of id. Asked to sort, the database might pass over the best index."""
    return sorted(_unsorted(model, **lookups), key=attrgetter("pk"))


def first(model: type[ModelT], **lookups: Any) -> ModelT | None:
    return next(iter(_one(model, latest=False, **lookups)), None)


def last(model: type[ModelT], **lookups: Any) -> ModelT | None:
    return next(iter(_one(model, latest=True, **lookups)), None)


def last_or_raise(model: type[ModelT], **lookups: Any) -> ModelT:
    found = last(model, **lookups)
    if found is None:
        raise ObjectDoesNotExist(f"No {model.__name__} matches {lookups}.")
    return found


@instances
def _unsorted(model: Any, **lookups: Any) -> QuerySet[Any]:
    return QuerySet(model).filter(**lookups)


@instances
def _one(model: Any, *, latest: bool, **lookups: Any) -> QuerySet[Any]:
    return QuerySet(model).filter(**lookups).order_by("-id" if latest else "id")[:1]


class _Placeholder(Expression):
    """Stands for one of the values among the arguments."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Query:
    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.model = queryset.model
        self.names = [field.attname for field in self.model._meta.concrete_fields]
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.params = self.compiler.as_sql()
        except EmptyResultSet:  # A list was empty, so nothing can match.
            self.sql = ""
        self.converters = self.compiler.get_converters([each[0] for each in self.compiler.select])

    def tuples(self, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        if not self.sql:
            return []
        params = [
            values[param.position] if isinstance(param, _Placeholder) else param
            for param in self.params
        ]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            return list(cursor.fetchall())

    def instances(self, values: Sequence[Any]) -> list[Any]:
        rows = self.compiler.apply_converters(self.tuples(values), self.converters)
        return [self.model.from_db(DEFAULT_DB_ALIAS, self.names, row) for row in rows]


def _look_up(
    build: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[_Query, list[Any]]:
    """The query for arguments of this shape, and the values to run it with."""
    shapes: list[Hashable] = []
    values = []
    for argument in (*args, *kwargs.values()):
        if argument is None or isinstance(argument, bool | type):
            shapes.append(argument)
        elif isinstance(argument, int | str):
            shapes.append(ONE_VALUE)
            values.append(argument)
        else:
            padded = _padded(list(argument))
            shapes.append(range(len(padded)))
            values.extend(padded)
    return _write(build, tuple(shapes), tuple(kwargs)), values


def _padded(values: list[Any]) -> list[Any]:
    """Repeats a value up to a length of 1, 2, 4 and so on, so that few queries serve all lists."""
    length = 1
    while length < len(values):
        length *= 2
    return values + values[-1:] * (length - len(values))


@lru_cache(maxsize=512)
def _write(
    build: Callable[..., Any], shapes: tuple[Hashable, ...], keywords: tuple[str, ...]
) -> _Query:
    placeholders = map(_Placeholder, count())
    arguments = [_stand_in(shape, placeholders) for shape in shapes]
    positional = len(arguments) - len(keywords)
    named = dict(zip(keywords, arguments[positional:], strict=True))
    return _Query(build(*arguments[:positional], **named))


def _stand_in(shape: Hashable, placeholders: Iterator[_Placeholder]) -> Any:
    if shape == ONE_VALUE:
        return next(placeholders)
    if not isinstance(shape, range):
        return shape
    if not shape:
        return []
    return ExpressionList(*(next(placeholders) for _ in shape))
