"""What a row of results says in words: a bye, a forfeit, a bredouille, or the variant."""

import re
from collections.abc import Iterable, Mapping

from engine.importing.sheets.columns import TAG_FOR
from engine.importing.sheets.outcomes import FIGURES, side_of
from engine.importing.tags import canonical_value
from engine.laws.ecrire import bredouille_of, leader, possible_ends
from engine.laws.score import Score, Standing
from engine.notation.folding import fold
from engine.referee.results import FORFEIT

Tags = dict[str, str]

_BYES = ("exempt", "exempte", "exempts", "exemptee", "bye", "repos")
_YES = ("oui", "yes", "o", "y", "x", "1", "vrai", "true", "✓", "✔")
_NO = ("non", "no", "n", "0", "-", "faux", "false", "aucune", "sans", "simple", "none")
_FORFEIT = re.compile(
    r"\b(?:(?:victoire|gagnée?|won|win) )?(?:par |by )?"
    r"(?:forfait|forfeit(?:ed|s)?|walkover|w[./]?o|ff)\b(?: de\b| d['’]| by\b)?",
    re.IGNORECASE,
)
_AROUND = " ()[].,:;-–—"
_BREDOUILLE = re.compile("(?:en )?(?:(?:petite|grande) )?bredouille|[pg]b")
_VARIANTS = {
    "a-ecrire": re.compile("(?:partie )?(?:a[- ])?ecrire"),
    "ordinaire": re.compile("(?:partie )?(?:ordinaire|ordinary|classique)"),
}
_TROUS_OF = {"White": TAG_FOR["white-trous"], "Black": TAG_FOR["black-trous"]}
_LOSER = TAG_FOR["loser"]


def is_bye(players: list[str], cells: Iterable[str]) -> bool:
    """Return whether a row names a bye in place of a player, or beside its only player."""
    looked_at = players if len(players) == 2 else cells
    return any(fold(cell).strip(_AROUND) in _BYES for cell in looked_at)


def take_forfeit(tags: Tags, remarks: Iterable[str]) -> None:
    """Move what any cell says of a forfeit into the Termination tag, and note who lost by it."""
    absent = [
        *_forfeits_beside_names(tags),
        *_forfeits_for_scores(tags),
        *(who for remark in remarks if (who := _absent_in(remark, tags)) is not None),
    ]
    said = tags.pop(TAG_FOR["forfeit"], "")
    if side := side_of(said, tags) or _colour(said):
        absent.append(side)
    elif fold(said) in _YES or _absent_in(said, tags) is not None:
        absent.append(_absent_in(said, tags) or "")
    elif said and fold(said) not in _NO:
        tags[TAG_FOR["forfeit"]] = said
    if absent:
        tags["Termination"] = FORFEIT
    if len(sides := set(absent) - {""}) == 1 and "Result" not in tags:
        tags.setdefault(_LOSER, sides.pop())


def _colour(word: str) -> str:
    side = canonical_value("Result", word)
    return side if side in _TROUS_OF and word.isalpha() else ""


def _absent_in(text: str, tags: Tags) -> str | None:
    """Return the side that `forfait de Luc` names, or an empty string for `forfait` alone.

    Return None if the text says anything else, as `pas de forfait` does.
    """
    if fold(text).strip(_AROUND) == "f":
        return ""
    if not _FORFEIT.search(text):
        return None
    name = _FORFEIT.sub("", text).strip(_AROUND)
    return (side_of(name, tags) or _colour(name) or None) if name else ""


def _forfeits_beside_names(tags: Tags) -> list[str]:
    """`Luc (forfait)` is absent as a player, and has won by forfeit as a winner."""
    absent = []
    for name in ("White", "Black", _LOSER, "Result"):
        said = _FORFEIT.search(cell := tags.get(name, ""))
        is_set_apart = said and (len(said[0]) > 4 or cell[: said.start()].endswith("("))
        if said and is_set_apart and (player := cell[: said.start()].strip(_AROUND)):
            tags[name] = player
            absent.append(name if name in _TROUS_OF else "")
    return absent


def _forfeits_for_scores(tags: Tags) -> list[str]:
    """A forfeit in place of one side's trous is that side's."""
    absent = [
        side for side, name in _TROUS_OF.items() if _absent_in(tags.get(name, ""), tags) is not None
    ]
    if absent:
        for name in _TROUS_OF.values():
            tags[name] = tags[name] if tags.get(name, "").isdecimal() else "0"
    for name in ("Final", "Result"):
        cell = tags.get(name, "")
        if not side_of(cell, tags) and (who := _absent_in(cell, tags)) is not None:
            absent.append(who)
            del tags[name]
    return absent


def score_of(tags: Mapping[str, str]) -> Score | None:
    figures = FIGURES.fullmatch(tags.get("Final", ""))
    return Score(*(Standing(int(trous)) for trous in figures.groups())) if figures else None


def settle_forfeit(tags: Tags) -> None:
    """A forfeit names its winner. Equal figures, such as 0-0, only say that nothing was played."""
    if tags.get("Termination") != FORFEIT or not (score := score_of(tags)):
        return
    if winner := leader(score):
        tags.setdefault("Result", winner.title())
    else:
        del tags["Final"]


def settle_variant(tags: Tags) -> None:
    for variant, spellings in _VARIANTS.items():
        if spellings.fullmatch(fold(tags.get("Variant", ""))):
            tags["Variant"] = variant


def settle_bredouille(tags: Tags, remarks: Iterable[str], *, has_column: bool) -> None:
    """Give the Bredouille tag its usual spelling. For a plain `yes`, the score tells which it is.

    A marqué's value depends on it, so there an empty cell in a column of bredouilles means none.
    """
    remarked = (remark for remark in map(fold, remarks) if _BREDOUILLE.fullmatch(remark))
    said = fold(tags.get("Bredouille", "")) or next(remarked, "")
    score = score_of(tags)
    ends = [bredouille_of(end) for end in possible_ends(score)] if score else []
    is_marque = tags.get("Variant") == "a-ecrire"
    if said in _NO or (not said and has_column and is_marque and len(ends) > 1):
        tags["Bredouille"] = "none"
    elif "petite" in said or said in ("p", "pb"):
        tags["Bredouille"] = "petite"
    elif "grande" in said or said in ("g", "gb"):
        tags["Bredouille"] = "grande"
    elif ends and (said in _YES or _BREDOUILLE.fullmatch(said)):
        tags["Bredouille"] = ends[-1]
