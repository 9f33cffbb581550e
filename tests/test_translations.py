import ast
import gettext
import re

from babel.messages.pofile import read_po
from django.utils.translation.template import templatize

from engine.findings.wording import ABOUT_A_PLAYER, LAWS, WORDS
from tests.samples import ROOT

FOLDER = ROOT / "games/locale/fr/LC_MESSAGES"


def catalogue():
    with (FOLDER / "django.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def test_every_message_in_the_source_is_in_the_catalogue():
    used = {*LAWS.values(), *ABOUT_A_PLAYER.values(), *WORDS.values()}
    for path in (ROOT / "games").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(call, "func", None), "id", "")
            if name in ("_", "gettext", "gettext_lazy") and isinstance(call.args[0], ast.Constant):
                used.add(call.args[0].value)
    for path in (ROOT / "games/templates").rglob("*.html"):
        calls = re.findall(
            r"""\bgettext\(u?('.*?'|".*?")\) """, templatize(path.read_text("utf-8"))
        )
        used.update(map(ast.literal_eval, calls))
    assert len(used) > 600
    assert used - {message.id for message in catalogue()} == set()


def test_every_message_is_translated_with_its_placeholders_and_compiled():
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)[sd]|(?<!\{)\{\w+\}", text))

    with (FOLDER / "django.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in catalogue():
        if message.pluralizable:
            assert compiled.ngettext(*message.id, 2) == message.string[2]
            continue
        found = (
            compiled.pgettext(message.context, message.id)
            if message.context
            else compiled.gettext(message.id)
        )
        assert (found, placeholders(found)) == (message.string, placeholders(message.id))
