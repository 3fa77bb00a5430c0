"""The reasons that version 0.3.0 left to a revision's words, for its databases and files alike.

Migration 0018 depends on this, so it must not change.
"""

import re
from typing import Any


def give_reason(revision: Any, event_kind: str) -> None:
    if event_kind == "discard":
        revision.change = "discarded"
        revision.detail = " ".join(re.findall(r"\d+", revision.detail))
    elif revision.change == "moved" and revision.archived and revision.detail:
        revision.change = "retired"
