"""What all our forms share: sections for the page, and for game actions a note and an act."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaigns import limits
from campaigns.access.viewer import Viewer
from campaigns.actions.context import ActionContext, Note
from campaigns.forms import fields


class Section(NamedTuple):
    title: str
    fields: list[forms.BoundField]
    open: bool


class Form(forms.Form):
    title = ""
    intro = ""
    submit = "Save"
    other_button: tuple[str, str] | None = None  # Its name and label.
    folded = True  # Whether sections start closed.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.section_of: dict[str, str] = {}

    def add(self, section: str = "", /, **added: forms.Field) -> None:
        self.fields.update(added)
        self.section_of.update(dict.fromkeys(added, section))

    def sections(self) -> Iterator[Section]:
        for title in dict.fromkeys(self.section_of.values()):
            bound = [self[name] for name, section in self.section_of.items() if section == title]
            yield Section(title, bound, not self.folded or any(field.errors for field in bound))


class ActionForm(Form):
    """A form that changes one campaign. Subclasses add their fields in `prepare`."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, **subject: Any) -> None:
        super().__init__(data)
        self.viewer, self.state, self.rules = viewer, viewer.state, viewer.state.rules
        self.prepare(**subject)
        # The page remembers what each box held, so that we can tell what the referee changed.
        for field in self.fields.values():
            field.show_hidden_initial = not isinstance(field, forms.MultipleChoiceField)

    def ignore(self, *names: str) -> None:
        """Let nothing in these boxes stop a button that does not use them."""
        for name in names:
            self.fields[name].disabled = True
            self.fields[name].required = False

    def confirm_repeated_name(self, warning: str) -> None:
        """A repeated name is usually a slip, so it needs a tick."""
        tick = forms.BooleanField(
            label="Use the same name for both", error_messages={"required": warning}
        )
        self.add(repeated_name=tick)

    def prepare(self, *args: Any, **subject: Any) -> None:
        raise NotImplementedError

    def act(self, context: ActionContext) -> None:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        if not self.submit:  # It has no button, and its introduction says why.
            raise forms.ValidationError("Nothing was changed.")
        return self.cleaned_data

    def add_note(self, section: str = "", label: str = "Note", *, required: bool = False) -> None:
        self.add(
            section,
            note=fields.Line(label, limits.NOTE, required=required),
            note_public=fields.tick("Players may read this"),
        )

    def typed_note(self) -> Note:
        return Note(self.cleaned_data["note"], self.cleaned_data["note_public"])
