"""A possible person in a roster. Every format builds these, and `outcome` judges them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from campaigns.roster import stats
from campaigns.roster.details import EXTRAS, is_unstated, kind_of, letters, read_details
from campaigns.roster.reading import (
    Problem,
    Recruit,
    Source,
    Unreadable,
    Written,
    as_cells,
    excerpt,
)
from campaigns.roster.roles import SECRET_WORD, role_in
from campaigns.text_input import whole_number

UNREAD_SECRET = "A secret word here may mean them, so they are hidden. Check it."
# What a heading says of those below it, if it has a secret word that was not understood.
SECRET_ABOVE = {"hidden": "yes", "doubt": "A secret word above may mean them, so they are hidden."}
_SECRETS = ("hidden", "plot", "public_name")
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "average", "count"}
_A_TOTAL = "This looks like a total. If it is a person, give their kind, such as Crew."
_NO_NAME = "There is no name for this stat. Put the name before it."
_NO_STAT = "No stat was found on this line. If it is a person, give them one."


@dataclass
class Candidate:
    written: tuple[Written, ...]
    group: Mapping[str, str]  # What the headings above them say.
    details: dict[str, str]  # As a table's cells would have them.
    figures: list[stats.Figure] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def hide(self, reason: str = UNREAD_SECRET) -> None:
        self.details["hidden"] = "yes"
        self.doubts.append(reason)

    def add_secrets(self, role: Mapping[str, str]) -> None:
        """Secrets already set are kept, except that `hidden` is always applied."""
        for key in role.keys() & _SECRETS:
            if key == "hidden" or not self.details.get(key):
                self.details[key] = role[key]

    def take_secrets(self, text: str, phrases: Iterable[str]) -> None:
        """Apply the secrets that `phrases` state. Any other secret word in `text` hides them."""
        unread = len(SECRET_WORD.findall(text))
        if not unread:
            return
        for phrase in phrases:
            if role := role_in(phrase):
                self.add_secrets(role)
                unread -= len(SECRET_WORD.findall(phrase))
        if unread > 0 and self.details.get("hidden") != "yes":
            self.hide()

    def outcome(self, source: Source) -> Recruit | Problem:
        own = self.details
        cells = own | {key: text for key, text in self.group.items() if not own.get(key)}
        stat = self._stat(source)
        self._take_plain_dm(cells, stat)
        values, faults = read_details(cells)
        # A slip in a cell must not make a secret public.
        if "hidden" in self.group or faults.keys() & EXTRAS:
            values["hidden"] = True
        doubts = [*self.doubts, cells.get("doubt"), *faults.values()]
        if not own["name"].strip():
            doubts.append(_NO_NAME)
        if letters(own["name"]) in _TOTALS and not (own.get("kind") or own.get("station")):
            doubts.append(_A_TOTAL)
        if stat is None or any(doubts):
            draft = as_cells({"name": excerpt(own["name"]), "stat": stat, **values})
            return source.doubt(self.written, next(filter(None, doubts), _NO_STAT), draft)
        return Recruit(
            name=str(values.pop("name")),
            stat=stat,
            kind=kind_of(str(values.pop("kind", ""))),
            station=str(values.pop("station", "")),
            extras=values,
            warning=" ".join(self.remarks),
            written=self.written,
        )

    def _stat(self, source: Source) -> int | None:
        try:
            return stats.choose(self.figures, source.stat_label) if self.figures else None
        except Unreadable as reason:
            self.doubts.insert(0, str(reason))
            return None

    def _take_plain_dm(self, cells: dict[str, str], stat: int | None) -> None:
        """Mongoose sheets print a DM beside each characteristic, which is not a personal DM."""
        plain_dm = cells.get("plain_dm", "")
        if stat is None or not is_unstated(cells.get("dm", "")):
            return
        if whole_number(plain_dm) == stats.characteristic_dm(stat):
            self.remarks.append(
                f"DM {plain_dm} is Mongoose's own for this stat, so it was left out. If it is "
                "their personal DM, call it “Personal DM”."
            )
        else:
            cells["dm"] = plain_dm
