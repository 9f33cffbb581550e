"""Text in our CSV files never runs as a formula, and reads back as it was."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.files.formulas import guard, unguard

cells = st.text("a1=+-@;,'\" \t\n", max_size=12)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(cells)
def test_a_guarded_cell_reads_back_whole(cell):
    assert unguard(guard(cell)) == cell


@pytest.mark.parametrize("delimiter", ",;")
@settings(derandomize=True, max_examples=300, deadline=None)
@given(cell=cells)
def test_no_cell_is_a_formula_whichever_sign_splits_the_line(delimiter, cell):
    csv.writer(file := io.StringIO()).writerow([1, guard(cell), "end"])
    rows = csv.reader(file.getvalue().splitlines(keepends=True), delimiter=delimiter)
    assert [seen for row in rows for seen in row if seen.startswith(tuple("=+-@"))] == []


def test_only_what_could_run_is_changed():
    assert guard("bien joué;=1+1") == "bien joué;'=1+1"
    assert guard("bien joué ; 6-5 = 11") == "bien joué ; 6-5 = 11"
