"""A possible person in a roster. Every format builds these, and `outcome` judges them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaigns.roster import stats
from campaigns.roster.details import recruit, refuse_total
from campaigns.roster.extras import read_extras
from campaigns.roster.reading import Problem, Recruit, Source, Unreadable, Written
from campaigns.roster.roles import SECRET_WORD, role_in

UNREAD_SECRET = "A secret word here may mean them, so they are hidden. Check it."
# What a heading says of those below it, if it has a secret word that was not understood.
SECRET_ABOVE = {"hidden": "yes", "doubt": "A secret word above may mean them, so they are hidden."}
_SECRETS = ("hidden", "plot", "public_name")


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
        details = own | {key: text for key, text in self.group.items() if not own.get(key)}
        if "hidden" in self.group:
            details["hidden"] = "yes"
        doubts = [*self.doubts, details.pop("doubt", "")]
        try:
            extras = read_extras(details)
        except Unreadable as reason:
            extras = {}
            details["hidden"] = "yes"  # A slip must not make a secret public.
            doubts.append(str(reason))
        try:
            if self.figures:
                stat = stats.choose(self.figures, source.stat_label)
                details["stat"] = str(stat)
            if doubt := next(filter(None, doubts), ""):
                raise Unreadable(doubt)
            person = recruit(stat, details)
            refuse_total(person, has_kind=bool(own.get("kind")))
        except Unreadable as reason:
            place, text = self.written[0]
            return source.problem(place, text, reason, details, self.written)
        warning = " ".join([*self.remarks, person.warning]).strip()
        return replace(person, extras=extras, warning=warning, written=self.written)
