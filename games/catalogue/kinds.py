"""The four kinds of entry: what each is called, who sees one, and the form that describes it."""

from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.catalogue import entries
from games.models import Collection, Event, Player, Source, Viewer


class Kind(NamedTuple):
    title: Any
    model: Any
    form: type[forms.ModelForm[Any]]

    def listed(self, viewer: Viewer) -> QuerySet[Any]:
        if self.model is Collection:
            return entries.collections(viewer)
        return entries.one_of_each(self.model, viewer)


def _form(model: Any, *fields: str) -> type[forms.ModelForm[Any]]:
    return forms.modelform_factory(
        model, fields=[*fields, "notes"], widgets={"notes": forms.Textarea({"rows": 4})}
    )


KINDS = {
    "players": Kind(_("Players"), Player, _form(Player)),
    "sources": Kind(
        _("Sources"),
        Source,
        _form(Source, "author", "title", "edition", "year", "facsimile"),
    ),
    "events": Kind(_("Events"), Event, _form(Event, "trous_to_win")),
    "collections": Kind(_("Collections"), Collection, _form(Collection, "name")),
}
