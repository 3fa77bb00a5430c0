"""Skipping ahead by a number of jumps, or by as many as fit into a length of time."""

from typing import Any, NamedTuple

from django.template.defaultfilters import pluralize

from campaigns import limits
from campaigns.actions import jumps, skip_ahead
from campaigns.actions.context import ActionContext, Refused
from campaigns.actions.skip_ahead import Pace
from campaigns.forms import fields
from campaigns.forms.layout import Section
from campaigns.forms.port_call import InPortForm
from campaigns.state.routes import find_port, ports_to_offer
from campaigns.state.typed import Typed
from campaigns.text_input import whole_number
from campaigns.wording.ships import ship_names
from rules import RulesError

JUMPS_AT_FIRST = 10


class SkipForecast(NamedTuple):
    words: str
    is_warning: bool = False


class SkipAheadForm(InPortForm):
    title = "Skip ahead"
    submit = "Skip ahead"
    intro = (
        "Every check is rolled and kept, along the route if there is one. Any passengers stay "
        "aboard throughout. One undo reverses it."
    )
    progress_text = "Rolling the jumps…"
    sections = [Section("", ["jumps", "days"], folds=False, template="forms/skip_ahead.html")]

    jumps = fields.Line(
        "Jumps, or a length of time",
        required=True,
        initial=str(JUMPS_AT_FIRST),
        help_text="Such as 10, 3 years or 26 weeks, or a date.",
    )

    def prepare_in_port(self) -> None:
        self.fields["days"].label = "Days in port between them"
        if len(self.state.ships) > 1:
            self.title = f"Skip {ship_names(self.ships)} ahead"

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            try:
                data["count"] = self._count(data["jumps"], self._pace(data["days"]))
            except RulesError as error:
                self.add_error("jumps", str(error))
        return data

    def _pace(self, days: int) -> Pace:
        return Pace.of(self.state, self.ship, days * self.rules.calendar.day)

    def _count(self, typed: str, pace: Pace) -> int:
        count = whole_number(typed.lower().removesuffix("jumps").removesuffix("jump").strip())
        if count is not None:
            if not 1 <= count <= limits.SKIP_JUMPS:
                raise RulesError(f"Skip from 1 to {limits.SKIP_JUMPS} jumps at a time.")
            return count
        count = pace.jumps_within(self._seconds(typed))
        if count < 1:
            length = self.rules.format_jump_length(pace.in_jump)
            raise RulesError(f"That is too short for a jump, which takes {length}.")
        if count > limits.SKIP_JUMPS:
            raise RulesError(
                f"That is {count:,} jumps. Skip at most {limits.SKIP_JUMPS} at a time."
            )
        return count

    def _seconds(self, typed: str) -> int:
        rules = self.rules
        now = rules.start + self.state.clock
        try:
            return rules.calendar.parse_wait(typed, now, rules.round_length)
        except RulesError as error:
            raise RulesError(
                "Type a number of jumps, a length of time such as 3 years, or a date after "
                f"{rules.calendar.day_of(now)}."
            ) from error

    def forecast(self) -> SkipForecast:
        """Where the skip would end, going by what is typed so far."""
        if not self.is_bound:
            return self._forecast(JUMPS_AT_FIRST, self.initial["days"])
        if not self.is_valid():
            return SkipForecast(str(next(iter(self.errors.values()))[0]), is_warning=True)
        return self._forecast(self.cleaned_data["count"], self.cleaned_data["days"])

    def _forecast(self, count: int, days: int) -> SkipForecast:
        try:
            skip_ahead.check(self.state, self.ship, count)
        except Refused as refusal:
            return SkipForecast(str(refusal), is_warning=True)
        pace = self._pace(days)
        end = self.state.clock + pace.time_for(count)
        if due := jumps.due_before(self.state, end):
            return SkipForecast(
                f"It will stop short, when {due.name} leaves jump.", is_warning=True
            )
        when = f"on {self.rules.date(end)}"
        if not pace.is_exact:
            when = f"about {self.rules.calendar.day_of(self.rules.start + end)}"
        words = f"{count} jump{pluralize(count)}, ending {when}."
        ports = self._ports()
        if 0 < len(ports) < count:
            left = count - len(ports)
            words += f" The route ends at {ports[-1]}, with {left} jump{pluralize(left)} to go."
            return SkipForecast(words, is_warning=True)
        return SkipForecast(words)

    def _ports(self) -> list[str]:
        """A destination that is typed in the panel comes first."""
        ports = ports_to_offer(self.state, self.ship)
        typed = Typed(self.viewer.campaign).for_ship(self.ship.id).get("destination")
        if ports and typed and not find_port(self.state.ports_ahead(self.ship), typed):
            return [typed, *ports]
        return ports

    def act(self, context: ActionContext) -> None:
        count = self.cleaned_data["count"]
        event = skip_ahead.skip_ahead(context, self.ship, count, self.seconds_in_port)
        self.next_dialog = self.viewer.url("skipped", event.pk)
