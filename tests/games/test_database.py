"""The few helpers that differ between SQLite and PostgreSQL."""

import pytest

from games.database import binary_rows, snapshot
from games.models import SummaryBlock


def test_binary_rows_are_the_rows_of_the_query():
    for number in range(3):
        SummaryBlock.objects.create(pk=number, summaries=b"%s\0'" * number)
    rows = SummaryBlock.objects.exclude(summaries=b"%s\0'").order_by("pk")
    assert list(binary_rows(rows.values_list("pk", "summaries"))) == [(0, b""), (2, b"%s\0'" * 2)]


def test_a_query_that_can_find_nothing_has_no_binary_rows():
    assert list(binary_rows(SummaryBlock.objects.filter(pk__in=[]).values_list("pk"))) == []


@pytest.mark.django_db(transaction=True)
def test_a_snapshot_may_be_taken_inside_another():
    with snapshot():
        with snapshot():
            inner = SummaryBlock.objects.count()
        assert SummaryBlock.objects.count() == inner
