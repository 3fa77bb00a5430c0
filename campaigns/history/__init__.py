"""The past as typed records, as one viewer may know it.

Corrections are folded in here, and every row passes through the viewer's Visibility, so whatever
renders a record need know of neither. `sections` reads a stretch of the log, `careers` some
people's part in one, and `LatestChecks` the present jump. All build on `outcomes` and `bouts`.
"""

from campaigns.history.entry import Entry, Section
from campaigns.history.reader import entries, sections
from campaigns.history.selection import Selection

__all__ = ["Entry", "Section", "Selection", "entries", "sections"]
