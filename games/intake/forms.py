"""The form that sends files or a pasted text."""

from io import BytesIO
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalogue import entries
from games.intake.uploads import PASTED, File
from games.models import Import, User


class ImportForm(forms.ModelForm[Import]):
    text = forms.CharField(
        label=_("Or paste the text"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 10, "spellcheck": "false", "placeholder": "1. 6-5: 1-7 1-6\n2. 3-2: 1-6"}
        ),
    )

    class Meta:
        model = Import
        fields = ["visibility", "collection", "transcriber", "licence"]
        labels = {
            "visibility": _("Visibility"),
            "collection": _("Collection"),
            "transcriber": _("Transcribed by"),
            "licence": _("Licence"),
        }

    def __init__(self, data: Any, files: Any, user: User) -> None:
        super().__init__(data, files, instance=Import(owner=user, held=True))
        self.fields["collection"].queryset = entries.own_collections(user)  # type: ignore[attr-defined]
        self.fields["text"].validators.clear()  # A NUL is a finding on its line.
        for field in self.fields.values():
            field.required = False

    def clean_visibility(self) -> str:
        return str(self.cleaned_data["visibility"] or self.instance.visibility)

    def sent(self) -> list[File]:
        files: list[File] = [(file.name or "", file) for file in self.files.getlist("files")]
        if (text := self.cleaned_data["text"]).strip():
            files.append((PASTED, BytesIO(text.encode())))
        return files
