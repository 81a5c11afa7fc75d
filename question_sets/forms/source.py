from string import ascii_uppercase
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from question_sets.imports import wording
from question_sets.imports.reading.reader import read_or_offer_choices
from question_sets.imports.reading.results import (
    Layout,
    Reading,
    Shape,
    UnreadableFileError,
)
from question_sets.pictures import zips
from question_sets.pictures.unpacking import Source


class SourceForm(forms.Form):
    """A list, uploaded or pasted. When the form is valid, `content` and `reading` hold it."""

    may_be_empty = False
    content = Source()
    reading = Reading([])

    file = forms.FileField(
        label=_("Upload a file"),
        help_text=_(
            "A spreadsheet (xlsx, xls, ods, CSV), also one for Kahoot, Blooket or Gimkit, "
            "flash cards from Anki or Quizlet, or plain text."
        ),
        required=False,
        allow_empty_file=True,
    )
    text = forms.CharField(
        label=_("Or paste your list"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 6, "spellcheck": "false", "placeholder": _("question#answer")}
        ),
    )

    def __init__(self, *args: Any, is_admins: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.takes_pictures = settings.LIST_PICTURES or is_admins
        if self.takes_pictures:
            file, more = self.fields["file"], gettext("Or a zip of a table and its pictures.")
            file.help_text = f"{file.help_text} {more}"

    def clean(self) -> dict[str, Any]:
        if self.has_error("file") or self.has_error("text"):
            return self.cleaned_data
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise forms.ValidationError(gettext("Upload a file or paste a list, but not both."))
        if not file and not text.strip():
            if self.may_be_empty:
                return self.cleaned_data
            raise forms.ValidationError(gettext("Choose a file, or paste your list."))
        kind = self.cleaned_data.get("kind") or self.initial.get("kind", "")
        try:
            self.content = (
                zips.source_of(file, zips.ON_A_PAGE, takes_pictures=self.takes_pictures)
                if file
                else Source(text.encode())
            )
            reading = read_or_offer_choices(self.content.table, kind=kind)
            self.reading = zips.with_pictures(reading, self.content.names)
        except UnreadableFileError as error:
            self.add_error("file" if file else "text", wording.refusal(error.refusal))
        return self.cleaned_data


class MoreLinesForm(SourceForm):
    mode = forms.ChoiceField(
        label=_("Questions that are in the set but not in the file"),
        choices=[
            ("add", _("Keep them: add to the set")),
            ("replace", _("Remove them: replace the set")),
        ],
        initial="add",
        widget=forms.RadioSelect,
    )


class LayoutForm(forms.Form):
    """How a file is to be read."""

    sheet = forms.TypedChoiceField(label=_("Sheet"), coerce=int, required=False, empty_value=None)
    question = forms.TypedChoiceField(
        label=_("Column of the questions"), coerce=int, required=False, empty_value=None
    )
    answer = forms.TypedChoiceField(
        label=_("Column of the answers"), coerce=int, required=False, empty_value=None
    )
    has_heading = forms.BooleanField(label=_("The first row is a heading"), required=False)
    discard = forms.BooleanField(label=_("Discard my changes to the lines"))

    def __init__(self, data: Any, shape: Shape, has_edits: bool) -> None:
        worded = sorted(shape.columns, key=lambda column: shape.columns[column].isdecimal())
        first, second = shape.layout.columns or [*worded, None, None][:2]
        initial = {"sheet": shape.layout.sheet, "question": first, "answer": second}
        super().__init__(data, initial={**initial, "has_heading": shape.layout.has_heading})
        self.shape = shape
        columns = [(n, f"{ascii_uppercase[n]}: {label}") for n, label in shape.columns.items()]
        for name, choices in [
            ("sheet", list(enumerate(shape.sheets))),
            ("question", columns),
            ("answer", columns),
        ]:
            if len(choices) > 1:
                self.fields[name].choices = choices  # type: ignore[attr-defined]
            else:
                del self.fields[name]
        if len(columns) > 3:
            self.fields["answer"].help_text = gettext(
                "For multiple choice, the column that names the right option."
            )
        if not has_edits:
            del self.fields["discard"]

    def clean(self) -> dict[str, Any]:
        sheet, question, answer = map(self.cleaned_data.get, ["sheet", "question", "answer"])
        if sheet is not None and sheet != self.shape.layout.sheet:
            return {"layout": Layout(sheet)}  # The chosen columns were the old sheet's.
        if "swap" in self.data:
            question, answer = answer, question
        if question is not None and question == answer:
            raise forms.ValidationError(gettext("Choose two different columns."))
        columns = None if question is None or answer is None else (question, answer)
        return {"layout": Layout(sheet, columns, self.cleaned_data["has_heading"])}
