"""The Crew page's URL, and the form that changes several people at once."""

from enum import StrEnum
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.actions import crew, notes, outside_log, remedies
from campaigns.actions.context import ActionContext
from campaigns.actions.remedies import Remedy
from campaigns.choices import Plot
from campaigns.forms import fields, move, queries
from campaigns.forms.base import ActionForm
from campaigns.screens import crew as crew_screen
from campaigns.screens.crew import ARCHIVED, CrewList, CrewQuery
from campaigns.state import CampaignState, CharacterState
from campaigns.state.characters import LOW_BERTH
from campaigns.wording.lists import listed


class CrewChange(StrEnum):
    MOVE = "move"
    ARCHIVE = "archive"
    LOW_BERTH = "low-berth"
    WAKE = "wake"
    HIDE = "hide"
    SHOW = "show"
    PATRON = "patron"
    ANTAGONIST = "antagonist"
    NO_PLOT = "no-plot"


# These changes are not logged, so Undo does not reverse them.
SECRETS: dict[str, dict[str, object]] = {
    CrewChange.HIDE: {"hidden": True},
    CrewChange.SHOW: {"hidden": False},
    CrewChange.PATRON: {"plot": Plot.PATRON},
    CrewChange.ANTAGONIST: {"plot": Plot.ANTAGONIST},
    CrewChange.NO_PLOT: {"plot": ""},
}
WHY_PASSED_OVER: dict[str, str] = {
    CrewChange.MOVE: "there already",
    CrewChange.ARCHIVE: "archived already",
    CrewChange.LOW_BERTH: "not checking already",
    CrewChange.WAKE: "not in a low berth",
    **dict.fromkeys(Remedy.values, "not ill"),
}
MOST_NAMED = 6


def read_query(params: QueryDict, state: CampaignState) -> CrewQuery:
    """Only our links set these parameters, so an unknown place or column means the default."""
    query = CrewQuery(search=queries.search(params))
    place = params.get("place", "")
    if place in crew_screen.place_names(state.setup):
        query = query._replace(place=place)
    sort = params.get("sort", "")
    key = sort.removeprefix("-")
    if any(column.key == key for column in crew_screen.columns(state.rules)):
        query = query._replace(sort=key, reverse=sort.startswith("-"))
    return query


class ChangeCrewForm(ActionForm):
    who = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    whole_page = fields.tick("Select everyone on this page")
    all_matching = fields.tick("Select all that match")
    change = forms.ChoiceField(
        choices=[(value, value) for value in (*CrewChange, *Remedy.values)],
        error_messages={"required": "Choose what to do with them."},
    )
    to = forms.ChoiceField(
        required=False, error_messages={"invalid_choice": "That ship is not in this campaign."}
    )
    note = fields.note()
    note_public = fields.note_public()

    def prepare(self, listed: CrewList) -> None:
        self.listed = listed
        self.destinations = move.destinations(self.state)
        self.set_choices("to", self.destinations)
        self.passed_over: list[str] = []
        self.ticked = set(self["who"].data or [])

    def ticked_elsewhere(self) -> list[CharacterState]:
        """People who are still ticked, but are not on the page after a new search or sort."""
        elsewhere = self.ticked - {person.uid for person in self.listed.on_page}
        return self.state.people.with_uids(elsewhere)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        selected = set(self.ticked)
        if data["all_matching"]:
            selected.update(self.listed.matching_uids)
        if data["whole_page"]:
            selected.update(
                person.uid for person in filter(self.listed.is_in_bulk, self.listed.on_page)
            )
        self.people = self.state.people.with_uids(selected)
        if len(self.people) < len(selected):
            raise forms.ValidationError("Someone you selected is not in this campaign.")
        if not self.people:
            raise forms.ValidationError("Select at least one person.")
        if data.get("change") == CrewChange.MOVE and data.get("to") == "":
            self.add_error("to", "Choose where to move them.")
        return data

    def act(self, context: ActionContext) -> None:
        before = context.state
        were = {person.id: (person, before.spans_of(person)) for person in self.people}
        self._change(context)
        after = context.state
        self.passed_over = [
            person.name
            for person in after.people.with_ids(list(were))
            if were[person.id] == (person, after.spans_of(person))
        ]

    @property
    def notice(self) -> str:
        if not self.passed_over:
            return ""
        why = WHY_PASSED_OVER.get(self.cleaned_data["change"], "so already")
        return f"Done. Passed over, as {why}: {listed(self.passed_over, MOST_NAMED)}."

    def _change(self, context: ActionContext) -> None:
        note = self.typed_note()
        match self.cleaned_data["change"]:
            case CrewChange.MOVE:
                move.move_to(context, self.people, self.cleaned_data["to"], note)
            case CrewChange.ARCHIVE:
                move.move_to(context, self.people, ARCHIVED, note)
            case CrewChange.LOW_BERTH:
                crew.set_exemption(context, self.people, LOW_BERTH, note)
            case CrewChange.WAKE:
                crew.end_exemption(context, self.people, LOW_BERTH, note)
            case remedy if remedy in Remedy.values:
                remedies.give(context, remedy, self.people, note=note)
            case secret:
                outside_log.edit_identities(context, self.people, **SECRETS[secret])
                if note.text:
                    notes.add(context, note)
