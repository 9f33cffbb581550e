"""The fields of the search form as HTML. Django's widget templates would cost 20 ms a page."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


def options(choices: Any, chosen: str) -> SafeString:
    rows = ((value, " selected" * (value == chosen), label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


def _field(field: forms.BoundField) -> SafeString:
    name, value = field.html_name, field.value() or ""
    errors = format_html_join("", '<span class="errorlist">{}</span>', zip(field.errors))
    if field.is_hidden:
        hidden = format_html('<input type="hidden" name="{}" value="{}">', name, value)
        return errors if errors or not value else hidden
    if isinstance(field.field, forms.ChoiceField):
        control = format_html(
            '<select name="{}">{}</select>', name, options(field.field.choices, value)
        )
    else:
        control = format_html('<input name="{}" value="{}">', name, value)
    return format_html("<label>{} {}{}</label>", field.label, control, errors)


def filter_fields(form: forms.Form, *left_out: str) -> SafeString:
    fields = ((_field(field),) for field in form if field.name not in left_out)
    return format_html('<div class="fields">{}</div>', format_html_join("", "{}", fields))
