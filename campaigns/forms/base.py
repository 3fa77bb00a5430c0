"""What all our forms share: sections for the page, and for game actions the action to call."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from django import forms
from django.http import QueryDict

from campaigns.access.viewer import Viewer
from campaigns.actions.context import ActionContext, Note
from campaigns.forms import fields
from campaigns.forms.layout import BoundSection, Section

NOTE_FIELDS = ("note", "note_public")


class Form(forms.Form):
    title = ""
    summary: Sequence[str] = ()  # Lines of fact, rendered above the introduction.
    intro = ""
    submit = "Save"
    other_button: tuple[str, str] | None = None  # A button's name and label.
    other_button_fields: Sequence[str] = NOTE_FIELDS  # The only fields that the other button uses.
    progress_text = ""  # For an action that can take a while: what to say meanwhile.
    sections: Sequence[Section] = ()  # Fields that are in no section are rendered first.

    def remove(self, *names: str) -> None:
        for name in names:
            self.fields.pop(name, None)

    def set_choices(self, name: str, choices: Sequence[tuple[Any, str]]) -> None:
        cast("forms.ChoiceField", self.fields[name]).choices = choices

    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)

    def bound_sections(self) -> list[BoundSection]:
        """The fields in the page's order. The first that is invalid takes the focus."""
        sections = list(self._bind_sections())
        invalid = [bound for section in sections for bound in section.fields if bound.errors]
        if invalid:
            invalid[0].field.widget.attrs["autofocus"] = True
        return sections

    def _bind_sections(self) -> Iterator[BoundSection]:
        placed = {name for section in self.sections for name in section.names}
        unplaced = [name for name in self.fields if name not in placed]
        for section in (Section("", unplaced, folds=False), *self.sections):
            bound = [self[name] for name in section.names if name in self.fields]
            if bound:
                yield BoundSection(section, bound)


class ActionForm(Form):
    """A form that changes one campaign.

    Subclasses declare every field that they may need. `prepare` removes those that the rules or
    the subject don't need, and sets the initial values. `act` calls an action.
    """

    # `act` may set one of these, to show a result that the page behind the dialog would not.
    next_dialog = ""
    next_page = ""

    def __init__(self, data: QueryDict | None, viewer: Viewer, **subject: Any) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.state = viewer.state
        self.rules = self.state.rules
        fields.use_rules(self.fields, self.rules)
        self.prepare(**subject)
        # The page remembers what each field held, so that we can tell what the referee changed.
        for field in self.fields.values():
            field.show_hidden_initial = not isinstance(field, forms.MultipleChoiceField)

    def prepare(self, *args: Any, **subject: Any) -> None:
        """Set up the fields. The arguments are the objects that the URL names, such as `person`."""

    def act(self, context: ActionContext) -> None:
        raise NotImplementedError

    def refuse(self, reason: str) -> None:
        """Show only the reason why nothing can be done."""
        self.intro = reason
        self.submit = ""
        self.other_button = None
        self.fields.clear()

    def require_repeated_name(self, warning: str) -> None:
        self.fields["repeated_name"].error_messages["required"] = warning

    @property
    def other_button_pressed(self) -> bool:
        return self.other_button is not None and self.other_button[0] in self.data

    def full_clean(self) -> None:
        super().full_clean()
        if self.other_button_pressed:
            # A mistake in a field that the button doesn't use must not stop it.
            for name in self.fields.keys() - self.other_button_fields:
                self.errors.pop(name, None)

    def clean(self) -> dict[str, Any]:
        if not self.submit:
            raise forms.ValidationError("Nothing was changed.")
        # Play can leave a number beyond what may be typed. That must not block other changes.
        for bound in self:
            if bound.errors and isinstance(bound.initial, int):
                self.accept_if_unchanged(bound.name, bound.initial)
        return self.cleaned_data

    def accept_if_unchanged(self, name: str, value: Any) -> None:
        """If the field still holds its initial text, take `value` for it without checking."""
        bound = self[name]
        if bound.data == str(bound.initial):
            self.errors.pop(name, None)
            self.cleaned_data[name] = value

    def typed_note(self) -> Note:
        return Note(self.cleaned_data["note"], self.cleaned_data["note_public"])
