"""Writing many rows at once, for models whose columns are all plain numbers, text or booleans.

The ORM's bulk calls prepare every value separately, which is most of the cost of a large write.
"""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models
from django.db.models.base import ModelState

ModelT = TypeVar("ModelT", bound=models.Model)


def build(model: type[ModelT], **values: Any) -> ModelT:
    """A row for `insert`, given by column. The model's own constructor is far slower."""
    row = model.__new__(model)
    vars(row).update(_defaults(model), **values, _state=ModelState())
    return row


@cache
def _defaults(model: Any) -> dict[str, Any]:
    return {field.attname: field.get_default() for field in model._meta.concrete_fields}


def insert(rows: Sequence[models.Model]) -> None:
    names = [field.attname for field in rows[0]._meta.concrete_fields if not field.primary_key]
    values_of = attrgetter(*names)
    insert_values(type(rows[0]), names, [values_of(row) for row in rows])


def insert_values(model: type[models.Model], names: Sequence[str], rows: Sequence[Any]) -> None:
    columns = ", ".join(f'"{name}"' for name in names)
    blanks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({blanks})", rows
        )


def update(model: type[models.Model], names: Sequence[str], rows: Sequence[Any]) -> None:
    """Each row holds the new values, then the id."""
    changes = ", ".join(f'"{name}" = %s' for name in names)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", rows)
