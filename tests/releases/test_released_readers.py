"""Today's importer beside those of the releases, on a few thousand untidy texts.

A text that a release read as valid or irregular must give the same turns today, unless that
release misread it in one of the ways that are listed here.
"""

import io
import json
import os
import re
import subprocess
import sys
import tarfile

import pytest

from tests.releases import answers
from tests.releases.untidy import samples
from tests.samples import ROOT

pytestmark = pytest.mark.slow

SAMPLES = samples(int(os.environ.get("RELEASE_SAMPLES", 4000)))
VERSION_1, VERSION_2 = "2bd17c4", "ad1bcda"

# For each release, what it misread, and a pattern for the texts in which that can happen.
CORRECTED = {
    VERSION_1: {
        "A first turn told in words was kept as a comment, and lost.": "tout à bas",
        "A tag given twice, as License and Licence, began a second game.": r"\[License ",
    },
    VERSION_2: {
        "A player called Le Noir or Le Blanc was taken for that colour.": '"Les? (Noir|Blanc)',
        "A tag Blancs or Noirs beside White or Black began a second game.": r"\[(Blancs|Noirs) ",
    },
}


def answers_of(commit, folder):
    packed = subprocess.run(["git", "archive", commit, "engine"], cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip(f"This clone does not have commit {commit}.")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(folder, filter="data")
    printed = subprocess.check_output(
        [sys.executable, "-P", answers.__file__],
        input=json.dumps([sample.text for sample in SAMPLES]).encode(),
        env=os.environ | {"PYTHONPATH": str(folder)},
    )
    return json.loads(printed)


@pytest.fixture(scope="module")
def today():
    return [answers.answer(sample.text) for sample in SAMPLES]


@pytest.mark.parametrize("commit", CORRECTED)
def test_what_a_release_accepted_gives_the_same_turns(commit, today, tmp_path):
    released = answers_of(commit, tmp_path)
    compared = zip(SAMPLES, released, today, strict=True)
    changed = [sample.text for sample, old, new in compared if old is not None and old != new]
    patterns = "|".join(CORRECTED[commit].values())
    assert [text for text in changed if not re.search(patterns, text, re.IGNORECASE)] == []
    assert sum(old is not None for old in released) > len(SAMPLES) / 2
