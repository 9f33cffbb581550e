"""The sentence that answers each question of the statistics."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy


class Sentence(NamedTuple):
    """How a table is put in words. The words claim no first place: `if_first` does, when it holds.

    They may use the `row`, its `value`, a rate's `part` and `whole`, the chosen player's `name`,
    and the row's first cell as `side`. A plural follows `number`: the whole, or else the value.
    """

    words: Any
    # The index of the row that the words tell of, or None for the largest.
    row: int | None = None
    of_player: Any = ""
    if_first: Any = ""
    # These replace the words when every row is equal, when the value is below zero, or is zero.
    if_level: Any = ""
    if_negative: Any = ""
    if_zero: Any = ""
    # Words that give their counts mislead nobody, however few the cases are.
    gives_counts: bool = False
    # The last cell of such a row is the number of games that the computer reviewed.
    is_from_reviews: bool = False
    # The chart has the largest rows, or else the `drawn` ones in the table's order.
    draws_largest: bool = False
    drawn: slice = slice(None)
    # The anchor of the glossary's entry that explains the question.
    term: str = ""


# What a term means, in a line, by its anchor in the glossary.
REMINDERS = {
    "jan": _("A jan is any way of scoring points with a throw, such as hitting a lone checker."),
    "trou": _("Twelve points make a trou, and twelve trous win the game."),
    "bredouille": _(
        "Twelve points make a trou. It is won bredouille, and counts double, if the opponent "
        "marked nothing meanwhile."
    ),
    "leaving": _(
        "After winning a trou, a player may hold (play on) or leave (put all the checkers back "
        "at the start). The game goes on either way."
    ),
    "releve": _("A relevé lasts until the checkers are put back at the start."),
    "conserving": _("A filled jan is conserved, and scores again, for as long as it stays full."),
    "ecole": _("Points that a player forgets to mark may be taken by the opponent, as an école."),
    "marque": _("A marqué is one game of a partie à écrire, which is a match for stakes."),
}

SENTENCES = {
    "points": Sentence(
        _("“%(row)s” gives %(value)s of all the points scored."),
        if_first=_("No other jan gives as many."),
        draws_largest=True,
        term="jan",
    ),
    "frequency": Sentence(
        _("“%(row)s” is made %(value)s times in 100 throws."),
        if_first=_("No other jan is made as often."),
        draws_largest=True,
        term="jan",
    ),
    "ways": Sentence(
        _("When “%(row)s” is made, the throw is a doublet %(value)s of the time."),
        if_first=_("That is more than for any other jan."),
        draws_largest=True,
        term="jan",
    ),
    "earliness": Sentence(
        _(
            "When “%(row)s” is made, it is within the player’s first five throws %(value)s of the "
            "time."
        ),
        if_first=_("That is more than for any other jan."),
        draws_largest=True,
        term="releve",
    ),
    "conservation": Sentence(
        _("Of the grands jans that are filled, %(value)s are not conserved even once."),
        row=0,
        term="conserving",
    ),
    "hits": Sentence(
        _("%(value)s of true hits fall on point %(row)s, counted from the thrower’s talon."),
        if_first=_("No other point is hit as often."),
        draws_largest=True,
        term="true-hit",
    ),
    "gifts": Sentence(
        _("In 100 throws, a player’s own dice give the opponent %(value)s points."),
        row=0,
        of_player=_("In 100 throws, %(name)s gives the opponent %(value)s points."),
        term="false-hit",
    ),
    "won-bredouille": Sentence(
        _("%(part)s of %(whole)s trous were won bredouille, which is %(value)s."),
        row=0,
        of_player=_("%(name)s won %(part)s of %(whole)s trous bredouille, which is %(value)s."),
        gives_counts=True,
        drawn=slice(2),
        term="bredouille",
    ),
    "trous": Sentence(
        _("A whole game has %(value)s double trous on average."),
        row=1,
        of_player=_("In a whole game, %(name)s wins %(value)s double trous on average."),
        term="trou",
    ),
    "carried": Sentence(
        _(
            "A player who has 6 points bredouille completes the trou bredouille %(value)s of the "
            "time."
        ),
        row=2,
        of_player=_(
            "With 6 points bredouille, %(name)s completes the trou bredouille %(value)s of the "
            "time."
        ),
        term="bredouille",
    ),
    "breakers": Sentence(
        _("When a bredouille is broken, “%(row)s” is the cause %(value)s of the time."),
        if_first=_("Nothing else breaks as many."),
        draws_largest=True,
        term="bredouille",
    ),
    "runs": Sentence(_("%(value)s of runs stop after a single trou."), row=0, term="trou"),
    "marques": Sentence(
        _("“%(row)s” ends %(part)s of %(whole)s marqués, which is %(value)s."),
        gives_counts=True,
        term="marque",
    ),
    "choices": Sentence(
        _("After a trou that puts them 1 to 3 trous ahead, players leave %(value)s of the time."),
        row=3,
        of_player=_(
            "After a trou that gives a lead of 1 to 3 trous, %(name)s leaves %(value)s of the time."
        ),
        term="leaving",
    ),
    "next-trou": Sentence(
        _("A player who holds when 1 to 3 trous ahead wins the next trou %(value)s of the time."),
        row=3,
        of_player=_(
            "After holding when 1 to 3 trous ahead, %(name)s wins the next trou %(value)s of the "
            "time."
        ),
        term="leaving",
    ),
    "leads": Sentence(
        _("A player who gets 3 trous ahead wins the game %(value)s of the time."),
        row=2,
        of_player=_("After getting 3 trous ahead, %(name)s wins the game %(value)s of the time."),
        term="trou",
    ),
    "overlooked": Sentence(
        _("“%(row)s” was not fully marked %(part)s times out of %(whole)s, which is %(value)s."),
        if_first=_("That is a larger share than for any other jan."),
        draws_largest=True,
        term="ecole",
    ),
    "ecoles": Sentence(
        _("In a whole game, the two players forget to mark %(value)s points on average."),
        row=0,
        of_player=_("In a whole game, %(name)s forgets to mark %(value)s points on average."),
        term="ecole",
    ),
    "results": Sentence(
        ngettext_lazy(
            "%(name)s won %(part)s of %(whole)s game, which is %(value)s.",
            "%(name)s won %(part)s of %(whole)s games, which is %(value)s.",
            "number",
        ),
        row=0,
        gives_counts=True,
        drawn=slice(2),
    ),
    "outcomes": Sentence(
        ngettext_lazy(
            "%(value)s game has this result: %(row)s.",
            "%(value)s games have this result: %(row)s.",
            "number",
        ),
        if_first=_("No other result is as common."),
        draws_largest=True,
    ),
    "periods": Sentence(
        ngettext_lazy(
            "%(value)s game is dated %(row)s.", "%(value)s games are dated %(row)s.", "number"
        ),
        if_first=_("No other period has as many."),
        if_level=ngettext_lazy(
            "Each period shown has %(value)s game.",
            "Each period shown has %(value)s games.",
            "number",
        ),
    ),
    "head-to-head": Sentence(
        ngettext_lazy(
            "%(name)s played %(value)s game against %(row)s.",
            "%(name)s played %(value)s games against %(row)s.",
            "number",
        ),
        if_first=_("No other opponent was met as often."),
        draws_largest=True,
    ),
    "luck-by-game": Sentence(
        _("In “%(row)s”, the dice gave %(side)s %(value)s points more than average dice would."),
        if_negative=_(
            "In “%(row)s”, the dice gave %(side)s %(value)s points fewer than average dice would."
        ),
        if_first=_("That is the best luck in any of these games."),
        draws_largest=True,
    ),
    "luck-by-player": Sentence(
        _("In all, the dice gave %(row)s %(value)s points more than average dice would."),
        if_negative=_(
            "In all, the dice gave %(row)s %(value)s points fewer than average dice would."
        ),
        if_first=_("No other player’s total is as high."),
        draws_largest=True,
    ),
    "biggest-throw": Sentence(
        _("One throw scored %(value)s points, in “%(row)s”."), draws_largest=True
    ),
    "longest-releve": Sentence(
        ngettext_lazy(
            "One relevé lasted %(value)s throw, in “%(row)s”.",
            "One relevé lasted %(value)s throws, in “%(row)s”.",
            "number",
        ),
        draws_largest=True,
        term="releve",
    ),
    "comeback": Sentence(
        ngettext_lazy(
            "In “%(row)s”, the winner had been %(value)s trou behind.",
            "In “%(row)s”, the winner had been %(value)s trous behind.",
            "number",
        ),
        draws_largest=True,
        term="trou",
    ),
    "errors": Sentence(
        _(
            "With each choice, %(name)s loses on average %(value)s percentage points of winning "
            "chance."
        ),
        row=0,
        if_zero=_("The computer found no choice of %(name)s’s that cost any winning chance."),
        is_from_reviews=True,
    ),
    "fortune": Sentence(
        _(
            "The dice were kind to %(name)s: they added %(value)s percentage points of winning "
            "chance per game."
        ),
        row=0,
        is_from_reviews=True,
        if_negative=_(
            "The dice were unkind to %(name)s: they took away %(value)s percentage points of "
            "winning chance per game."
        ),
    ),
    "mistakes": Sentence(_("What costs %(name)s most: “%(row)s”."), draws_largest=True),
}
