"""The order of the layers is held by import-linter. These hold what it does not."""

import re
import tomllib
from graphlib import TopologicalSorter

import grimp

from tests.samples import ROOT


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("engine", "games", "trictrac_site", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_the_drawing_in_the_docs_is_the_contract():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    layers = [
        layer.split(" | ")
        for contract in contracts["contracts"]
        if contract.get("exhaustive")
        for layer in contract["layers"]
    ]
    drawing = (ROOT / "docs/architecture.md").read_text("utf-8").split("```")[1]
    assert [names.split() for names in re.findall(r"^  (\w+(?: \w+)*)", drawing, re.M)] == layers
