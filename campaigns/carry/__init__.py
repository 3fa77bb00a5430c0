"""A whole campaign in one file. docs/formats.md describes it."""

from campaigns.carry.layout import BadFile
from campaigns.carry.reading import restore, restore_any_size
from campaigns.carry.writing import export

__all__ = ["BadFile", "export", "restore", "restore_any_size"]
