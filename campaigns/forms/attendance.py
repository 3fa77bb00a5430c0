"""“Who is here?”: which of the party are at the table tonight."""

from django import forms
from django.utils.html import escape

from campaigns.actions import crew
from campaigns.actions.context import ActionContext
from campaigns.forms import fields
from campaigns.forms.base import ActionForm
from campaigns.state.characters import AWAY
from campaigns.text_input import alphabetical
from campaigns.wording.lists import listed


class AttendanceForm(ActionForm):
    title = "Who is here?"
    intro = (
        "Anyone unticked is away, and makes no checks. A sickness that they have runs its course."
    )

    here = forms.MultipleChoiceField(
        label="Playing tonight", widget=forms.CheckboxSelectMultiple, required=False
    )

    def prepare(self) -> None:
        party = sorted(self.state.party, key=lambda person: alphabetical(person.name))
        self.party = [person for person in party if person.exempt.casefold() in ("", AWAY)]
        if not self.party:
            self.refuse("There is no player character to mark as here or away.")
            return
        secrets = self.viewer.visibility().secrets
        labels = [(each.uid, fields.with_secret(each.name, secrets(each))) for each in self.party]
        self.set_choices("here", labels)
        self.initial["here"] = [person.uid for person in self.party if not person.exempt]
        if others := [f"{each.name} ({each.exempt})" for each in party if each not in self.party]:
            self.fields["here"].help_text = escape(f"No checks in any case: {listed(others)}.")

    def act(self, context: ActionContext) -> None:
        ticked = set(self.cleaned_data["here"])
        here = [person for person in self.party if person.uid in ticked]
        away = [person for person in self.party if person.uid not in ticked]
        crew.say_who_is_here(context, here, away)
