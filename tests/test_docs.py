import doctest
import re

import pytest

from games.labels.glossary import TERMS
from tests.samples import ROOT, judge

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_python_examples_run():
    failed, tried = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)


def test_the_example_records_replay():
    examples = [
        text
        for page in PAGES
        for text in re.findall(r"```ttn\n(.*?)```", page.read_text("utf-8"), re.S)
    ]
    assert {judge(text).status for text in examples} == {"valid", "irregular"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_glossary_is_the_sites():
    written = (ROOT / "docs/glossary.md").read_text("utf-8")
    assert re.findall(r"^\| \*\*(.*)\*\* \| (.*) \|$", written, re.M) == [
        (term.title, term.meaning) for term in TERMS
    ]
