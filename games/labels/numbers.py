"""Numbers as the reader's language writes them."""

from functools import cache

from django.utils.formats import get_format
from django.utils.translation import get_language


def localised(value: float, form: str) -> str:
    """Return `format(value, form)`, with the separators of the reader's language."""
    return format(value, form).translate(_separators(get_language()))


@cache
def _separators(language: str | None) -> dict[int, str]:
    """Django's `number_format` would look these up again for each of a page's many figures."""
    names = {",": "THOUSAND_SEPARATOR", ".": "DECIMAL_SEPARATOR"}
    return {ord(sign): get_format(name, language) for sign, name in names.items()}
