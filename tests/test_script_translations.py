"""The words that scripts translate with Django's JavaScript catalogue."""

import json
import re

import pytest
from django.test import Client
from django.utils import translation

from tests.samples import ROOT


@pytest.mark.django_db
def test_every_sentence_of_a_script_is_served_in_french():
    scripts = (path.read_text("utf-8") for path in (ROOT / "games/static/js").rglob("*.js"))
    used = {text for script in scripts for text in re.findall(r'\bgettext\(\s*"(.*?)"', script)}
    with translation.override("en"):  # A request leaves its own language active.
        served = Client().get("/translations.js", headers={"Accept-Language": "fr"}).text
    translated = {json.loads(key) for key in re.findall(r'^ +(".*?"): "', served, re.MULTILINE)}
    assert used
    assert used - translated == set()
