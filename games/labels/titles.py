"""The titles of jans, findings, tags and choices."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from engine.laws import options
from engine.laws.jans import Jan, Kind

JAN_TITLES = {
    Kind.TRUE_HIT: _("True hit"),
    Kind.FALSE_HIT: _("False hit"),
    Kind.CORNER_HIT: _("Corner hit"),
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
    Kind.HELPLESS: _("Unplayable dice"),
    Kind.SORTIE: _("Sortie"),
    Kind.RENCONTRE: _("Jan de rencontre"),
    Kind.MARGOT: _("Margot la fendue"),
    Kind.PILE_MADE: _("Pile de misère made"),
    Kind.PILE_CONSERVED: _("Pile de misère conserved"),
}

NUMBERING_TITLES = {
    "own": _("1–24, from the thrower’s talon"),
    "guiton": _("Guiton: T, 1–11"),
    "lepeintre": _("Lepeintre: A–Y"),
    "white": _("1–24, from White’s talon"),
    "black": _("1–24, from Black’s talon"),
}

OPTION_TITLES = {
    options.RENCONTRE: _("Jan de rencontre"),
    options.MARGOT: _("Margot la fendue"),
    options.PILE_DE_MISERE: _("Pile de misère"),
    options.SORTIE_2013: _("Bearing off by the laws of 2013"),
    options.OLD_CONSOLATION: _("Consolation of 4, then 6, after refaits"),
}

FINDING_TITLES = {
    "marked-too-few": _("Too few points marked"),
    "marked-too-many": _("Too many points marked"),
    "wrong-trous": _("Wrong number of trous"),
    "wrong-ecole": _("École wrongly taken"),
    "fausse-case": _("Fausse case"),
    "score-differs": _("The recorded score is wrong"),
    "result-differs": _("The recorded result is wrong"),
    "claim-differs": _("The book counts the chances differently"),
    "ambiguous-play": _("Ambiguous play"),
    "syntax": _("Unreadable line"),
    "illegal-play": _("Illegal play"),
    "missing-play": _("Missing play"),
    "wrong-side": _("Played out of turn"),
    "cannot-leave": _("No right to leave"),
    "after-end": _("Turn after the end of the game"),
    "bad-tag": _("Error in the game’s details"),
    "notice": _("Notice"),
}


TAG_TITLES = {
    "Title": _("Title"),
    "Kind": _("Kind"),
    "White": _("White"),
    "Black": _("Black"),
    "Event": _("Event"),
    "Site": _("Place"),
    "Date": _("Date"),
    "Source": _("Source"),
    "Page": _("Page"),
    "Transcription": _("Transcription"),
    "Licence": _("Licence"),
    "Result": _("Result"),
    "Termination": _("How it ended"),
    "Throws": _("Throws"),
    "Rules": _("Rules"),
    "Variant": _("Variant"),
    "Match": _("Match"),
    "Round": _("Round"),
    "Marques": _("Marqués agreed"),
    "Bredouille": _("Bredouille"),
    "Numbering": _("Numbering"),
    "Position": _("Position"),
    "Score": _("Score"),
    "Diagram": _("Diagram"),
    "Thrower": _("To throw"),
    "Chances": _("Chances out of 36"),
    "Final": _("Final score"),
    "Simulated": _("Simulated"),
}

KIND_TITLES = {
    "game": _("Game"),
    "lesson": _("Lesson"),
    "exercise": _("Exercise"),
    "position": _("Position"),
    "result": _("Result only"),
}

CHANCE_TITLES = {
    "hit": _("To hit"),
    "false_hit": _("To hit falsely"),
    "corner_hit": _("To hit the rest corner"),
    "fill": _("To fill a jan"),
    "fill_two_ways_or_more": _("To fill a jan in two ways or more"),
    "conserve": _("To keep a jan full"),
    "take_corner": _("To take the rest corner"),
}

RESULTS = {
    "white": _("White wins"),
    "black": _("Black wins"),
    "refait": _("Refait"),
    "unfinished": _("Unfinished"),
}

INCLUSION = {"exclude": _("Leave out"), "include": _("Include"), "only": _("Only these")}


def jan_titles(jans: Iterable[Jan]) -> str:
    return ", ".join(dict.fromkeys(str(JAN_TITLES[jan.kind]) for jan in jans))
