"""The log, for screen, paper and download."""

from campaigns.reports.log.entries import entries
from campaigns.reports.log.entry import Entry
from campaigns.reports.log.selection import Selection

__all__ = ["Entry", "Selection", "entries"]
