from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """A number that both databases can hold. A longer one names nothing."""

    regex = "[0-9]{1,15}"
