"""The log, for screen, paper, download and chat.

`sections` reads it as entries, a jump at a time. `story.Story` puts those into words.
"""

from campaigns.reports.log.entry import Entry, Section
from campaigns.reports.log.reader import entries, sections
from campaigns.reports.log.selection import Selection

__all__ = ["Entry", "Section", "Selection", "entries", "sections"]
