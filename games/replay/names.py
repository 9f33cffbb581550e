"""What the jans and the findings are called on a page."""

from django.utils.translation import gettext_lazy as _

from engine.laws.jans import Kind

JAN_TITLES = {
    Kind.TRUE_HIT: _("True hit"),
    Kind.FALSE_HIT: _("False hit"),
    Kind.CORNER_HIT: _("Coin hit"),
    Kind.SIX_TABLES: _("Jan de six tables"),
    Kind.DEUX_TABLES: _("Jan de deux tables"),
    Kind.CONTRE_DEUX_TABLES: _("Contre-jan de deux tables"),
    Kind.MEZEAS: _("Jan de mézéas"),
    Kind.CONTRE_MEZEAS: _("Contre-jan de mézéas"),
    Kind.PETIT_JAN_FILLED: _("Petit jan filled"),
    Kind.PETIT_JAN_CONSERVED: _("Petit jan conserved"),
    Kind.GRAND_JAN_FILLED: _("Grand jan filled"),
    Kind.GRAND_JAN_CONSERVED: _("Grand jan conserved"),
    Kind.JAN_DE_RETOUR_FILLED: _("Jan de retour filled"),
    Kind.JAN_DE_RETOUR_CONSERVED: _("Jan de retour conserved"),
    Kind.HELPLESS: _("Helpless dice"),
    Kind.SORTIE: _("Sortie"),
    Kind.RENCONTRE: _("Jan de rencontre"),
    Kind.MARGOT: _("Margot la fendue"),
    Kind.PILE_MADE: _("Pile de misère made"),
    Kind.PILE_CONSERVED: _("Pile de misère conserved"),
}

NUMBERING_TITLES = {
    "own": _("1–24, from each talon"),
    "guiton": _("Guiton: T, 1–11"),
    "lepeintre": _("Lepeintre: A–Y"),
    "white": _("1–24, from White’s talon"),
}

FINDING_TITLES = {
    "marked-too-few": _("Too few points marked"),
    "marked-too-many": _("Too many points marked"),
    "wrong-trous": _("Wrong pegging"),
    "wrong-ecole": _("École wrongly taken"),
    "fausse-case": _("Fausse case"),
    "score-differs": _("The score differs"),
    "result-differs": _("The result differs"),
    "syntax": _("Unreadable line"),
    "illegal-play": _("Illegal play"),
    "missing-play": _("Missing play"),
    "wrong-side": _("Wrong side"),
    "cannot-leave": _("No right to leave"),
    "after-end": _("After the end"),
    "bad-tag": _("Bad tag"),
    "notice": _("Notice"),
}


def glossary_term(kind: Kind) -> str:
    """The anchor of the entry that explains a jan."""
    if kind.startswith("pile"):
        return "pile-de-misere"
    if kind.endswith(("_filled", "_conserved")):
        return "filling" if kind.endswith("_filled") else "conserving"
    return kind.removeprefix("contre_").replace("_", "-")
