import re
from io import BytesIO
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.files import Choices
from engine.sheets.columns import read_roles
from games.catalogue import entries
from games.intake.preview import Preview
from games.intake.uploads import PASTED, File
from games.labels.titles import NUMBERING_TITLES
from games.models import Import, Upload, User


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


_ROLES = {
    "game": _("Game"),
    "turn": _("Turn number"),
    "side": _("Side"),
    "dice": _("Dice"),
    "play": pgettext_lazy("column", "Play"),
    "marks": _("Points marked"),
    "gives": _("Points given"),
    "score": _("Running score"),
    "comment": _("Comment"),
    "tag": _("Tag"),
    "ignore": _("Leave out"),
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp437": "MS-DOS 437",
    "iso8859-15": "ISO 8859-15",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "koi8-r": "KOI8-R",
}


class ChoicesForm(forms.Form):
    """How one file is to be read. Each list begins with what the reader makes of it unaided."""

    encoding = forms.ChoiceField(label=_("Encoding"), required=False)
    numbering = forms.ChoiceField(
        label=_("Numbering"),
        required=False,
        choices=[("", _("As the file says")), *NUMBERING_TITLES.items()],
    )

    def __init__(self, upload: Upload, data: Any = None, preview: Preview | None = None) -> None:
        super().__init__(data, prefix=f"file-{upload.pk}", initial=upload.choices, label_suffix="")
        found = preview.form if preview and "encoding" not in upload.choices else ""
        self.fields["encoding"].choices = [_automatic(found), *ENCODINGS.items()]  # type: ignore[attr-defined]
        if preview and preview.form in ("xlsx", "ods"):
            del self.fields["encoding"]
        roles = read_roles(upload.choices.get("columns", ""))
        if preview:
            columns = [
                (c.letters, c.heading, role, roles.get(c.place)) for c, role in preview.columns
            ]
        else:
            sent = (re.fullmatch(f"{self.prefix}-([A-Z]{{1,2}})", name) for name in data)
            columns = [(match[1], "", "", None) for match in sent if match]
        for letters, heading, role, given in columns:
            title = None if given else _ROLES.get(role)
            self.fields[letters] = forms.ChoiceField(
                label=f"{letters} · {heading[:40]}",
                required=False,
                initial=given,
                choices=[_automatic(title), *_ROLES.items()],
            )

    def chosen(self) -> Choices:
        said = self.cleaned_data
        columns = ",".join(
            f"{name}={role}" for name, role in said.items() if name.isupper() and role
        )
        return Choices(said["encoding"], columns, said["numbering"])


def _automatic(found: object) -> tuple[str, object]:
    """What was found comes first, since a phone cuts the label short."""
    return "", _("%(found)s (automatic)") % {"found": found} if found else _("Automatic")
