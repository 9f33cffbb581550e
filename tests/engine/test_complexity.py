"""The reader once grew one case at a time. This keeps each of its functions easy to follow."""

import pytest
from radon.complexity import cc_visit
from radon.visitors import Function

from tests.samples import ROOT


@pytest.mark.parametrize("package", ["files", "notation", "importing"])
def test_no_function_of_the_reader_has_a_complexity_above_20(package):
    paths = (ROOT / "engine" / package).rglob("*.py")
    blocks = [block for path in paths for block in cc_visit(path.read_text("utf-8"))]
    assert [b.name for b in blocks if isinstance(b, Function) and b.complexity > 20] == []
    assert len(blocks) > 10
