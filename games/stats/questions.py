"""The questions that the statistics answer. Each is a table whose cells are measures."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from engine.findings.wording import WORDS
from engine.laws.board import JAN_NAMES, POINTS
from engine.laws.jans import PAYS_OPPONENT, Kind
from games.derived import measures
from games.labels.titles import JAN_TITLES
from games.stats.figures import Measure, per_game, share


class Question(NamedTuple):
    """`chart` is the column that is drawn, and `unit` says what its bars measure.

    With `sparse`, rows of nothing are left out.
    """

    title: str
    note: str
    columns: list[str]
    rows: list[tuple[str, list[Measure]]]
    chart: int = 0
    sparse: bool = False
    unit: str = ""


def _by_jan(
    cells: Callable[[str], list[Measure]], kinds: Iterable[Kind] = Kind
) -> list[tuple[str, list[Measure]]]:
    return [(str(JAN_TITLES[kind]), cells(f"jan.{kind}")) for kind in kinds]


def _classes(lowest: tuple[int, ...]) -> list[str]:
    spans = pairwise(lowest)
    return [*(str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in spans), f"{lowest[-1]}+"]


def frequency() -> Question:
    return Question(
        _("How often does each way of scoring come up?"),
        _(
            "Every jan that the dice made is counted, even if the player forgot to mark it. A jan"
            " made in several ways counts once. The figures per game and per relevé come from "
            "whole games only."
        ),
        [_("Made"), _("Per 100 throws"), _("Per relevé"), _("Per game"), _("Share of all points")],
        _by_jan(
            lambda jan: [
                *(
                    Measure(jan),
                    Measure(jan, "throws", 100),
                    per_game(jan, "releves"),
                    per_game(jan),
                ),
                share(f"{jan}.points", "points"),
            ]
        ),
        chart=1,
        sparse=True,
        unit=_("Times made in 100 throws"),
    )


def points() -> Question:
    return Question(
        _("Where do the points come from?"),
        _("Every point that the dice scored is counted, even if the player forgot to mark it."),
        [_("Share of all points"), _("Points")],
        _by_jan(lambda jan: [share(f"{jan}.points", "points"), Measure(f"{jan}.points")]),
        sparse=True,
    )


def leads() -> Question:
    return Question(
        _("What is a lead worth?"),
        _(
            "A game counts in a row if a player was at some time exactly that many trous ahead. "
            "Only whole games are counted."
        ),
        [_("Won"), _("Games")],
        [
            (
                ngettext("%(count)d trou ahead", "%(count)d trous ahead", n) % {"count": n},
                [share(f"ahead.{n}.won", f"ahead.{n}"), Measure(f"ahead.{n}")],
            )
            for n in measures.AHEAD
        ],
        unit=_("Share of those games that the leader won"),
    )


def ways() -> Question:
    return Question(
        _("Which jans come from doublets?"),
        _(
            "Each figure is a share of the times that the jan was made. For dice that cannot be "
            "played, each die counts as one way."
        ),
        [_("One way"), _("Two ways"), _("Three ways"), _("By a doublet")],
        _by_jan(
            lambda j: [
                *(share(f"{j}.ways.{n}", j) for n in measures.WAYS),
                share(f"{j}.doublet", j),
            ]
        ),
        chart=3,
        sparse=True,
        unit=_("Share of the times that it came from a doublet"),
    )


def earliness() -> Question:
    return Question(
        _("Which jans come early?"),
        _(
            "Each player’s throws are numbered from the start of the relevé. A jan is in no "
            "column if the record does not show how its relevé began."
        ),
        [_("Throws %(span)s") % {"span": span} for span in _classes(measures.EARLINESS)],
        _by_jan(lambda jan: [share(f"{jan}.throw.{n}", jan) for n in measures.EARLINESS]),
        sparse=True,
        unit=_("Share made in the player’s first five throws"),
    )


def conservation() -> Question:
    names = list(JAN_NAMES.values())
    return Question(
        _("How long is a filled jan conserved?"),
        _(
            "Each row is the number of throws that conserved the jan, before it was broken or the"
            " relevé ended."
        ),
        [_(WORDS[name]).capitalize() for name in names],
        [
            (label, [share(f"kept.{name}.{times}", f"jan.{name}_filled") for name in names])
            for times, label in zip(measures.KEPT, _classes(measures.KEPT), strict=True)
        ],
        chart=1,
        unit=_("Share of filled grands jans, by the number of throws that kept them full"),
    )


def hits() -> Question:
    kinds = (Kind.TRUE_HIT, Kind.FALSE_HIT)
    return Question(
        _("Where do the hits fall?"),
        _("Each row is the point where the lone checker stood, numbered from the thrower’s talon."),
        [str(JAN_TITLES[kind]) for kind in kinds],
        [
            (str(point), [share(f"{kind}.{point}", f"jan.{kind}") for kind in kinds])
            for point in POINTS
        ],
        sparse=True,
        unit=_("Share of true hits, by point"),
    )


def gifts() -> Question:
    def cells(points: str) -> list[Measure]:
        return [Measure(points), Measure(points, "throws", 100), share(points, "points")]

    return Question(
        _("How many points are given to the opponent?"),
        _(
            "Some throws score for the opponent, such as a false hit or a die that cannot be "
            "played."
        ),
        [_("Points"), _("Per 100 throws"), _("Share of all points")],
        [
            (_("In all"), cells("given")),
            *_by_jan(lambda j: cells(f"{j}.points"), sorted(PAYS_OPPONENT)),
        ],
        chart=1,
        sparse=True,
        unit=_("Points given in 100 throws"),
    )


def won_bredouille() -> Question:
    rows = {
        "trous.bredouille": _("Won bredouille"),
        "trou.single": _("Won single"),
        "trous": _("All trous"),
    }
    return Question(
        _("How many trous are won bredouille?"),
        _(
            "A player who marks twelve points before the opponent marks any wins two trous at "
            "once. Both count here as won bredouille."
        ),
        [_("Trous"), _("Share of all trous")],
        [(label, [Measure(key), share(key, "trous")]) for key, label in rows.items()],
        chart=1,
        unit=_("Share of all trous (a double trou counts as two)"),
    )


def trous() -> Question:
    rows = {
        "trou.single": _("Single trou"),
        "trou.double": _("Double trou"),
        "grande": _("Grande bredouille"),
    }
    return Question(
        _("How many single and double trous does a game have?"),
        _(
            "Twelve points make a single trou, or a double trou if they were marked bredouille. "
            "The figures per game come from whole games only."
        ),
        [_("Made"), _("Per game"), _("Per 100 throws")],
        [
            (label, [Measure(k), per_game(k), Measure(k, "throws", 100)])
            for k, label in rows.items()
        ],
        chart=1,
        unit=_("Average number in a whole game"),
    )


def carried() -> Question:
    return Question(
        _("How often does a bredouille last to the trou?"),
        _(
            "Each row is the number of points that the player had marked bredouille. A bredouille"
            " that ended because a player left, or the game ended, is not counted."
        ),
        [_("Bredouilles"), _("Lasted to the trou")],
        [
            (
                _("With %(count)d points") % {"count": n},
                [Measure(f"held.{n}"), share(f"held.{n}.carried", f"held.{n}")],
            )
            for n in measures.HELD
        ],
        chart=1,
        unit=_("Share that lasted to the trou"),
    )


def breakers() -> Question:
    causes = [*JAN_TITLES.items(), ("ecole", _("École, or points wrongly marked"))]
    return Question(
        _("Which jans break a bredouille?"),
        _("If the opponent marked several jans at once, the biggest is counted."),
        [_("Bredouilles broken"), _("Percentage")],
        [
            (str(title), [Measure(f"broken.{k}"), share(f"broken.{k}", "broken")])
            for k, title in causes
        ],
        chart=1,
        sparse=True,
        unit=_("Share of the bredouilles that were broken"),
    )


def runs() -> Question:
    return Question(
        _("How many trous does a player win in a row?"),
        _("A run is the trous that a player wins before the opponent wins any."),
        [_("Runs"), _("Percentage")],
        [
            (label, [Measure(f"runs.{n}"), share(f"runs.{n}", "runs")])
            for n, label in zip(measures.RUNS, _classes(measures.RUNS), strict=True)
        ],
        chart=1,
        unit=_("Share of runs, by their number of trous"),
    )


def marques() -> Question:
    rows = {"marque.petite": _("Petite bredouille"), "marque.grande": _("Grande bredouille")}
    return Question(
        _("How many marqués are won bredouille?"),
        _(
            "Only the marqués of a partie à écrire are counted, if they have a winner and their "
            "moves are known."
        ),
        [_("Marqués"), _("Percentage")],
        [(label, [Measure(key), share(key, "marque")]) for key, label in rows.items()],
        chart=1,
        sparse=True,
        unit=_("Share of the marqués won"),
    )


def _leads() -> list[tuple[int, str]]:
    labels = [
        _("4 trous or more behind"),
        _("1 to 3 trous behind"),
        _("Level on trous"),
        _("1 to 3 trous ahead"),
        _("4 trous or more ahead"),
    ]
    return list(zip(measures.LEADS, labels, strict=True))


def choices() -> Question:
    return Question(
        _("After a trou, do players hold or leave?"),
        _(
            "A player who wins a trou with his own throw may hold, and play on, or leave, and "
            "start again from the talons. Each row is his lead, counting that trou."
        ),
        [_("Choices"), _("Left"), _("Held")],
        [
            (
                label,
                [
                    Measure(all_ := f"choice.{n}"),
                    share(f"leave.{n}", all_),
                    share(f"hold.{n}", all_),
                ],
            )
            for n, label in _leads()
        ],
        chart=1,
        unit=_("How often the player left, by his lead"),
    )


def next_trou() -> Question:
    return Question(
        _("Who wins the next trou?"),
        _(
            "Each figure is how often the player who chose won the next trou. Players hold when "
            "their position is good, so this does not show which choice is better."
        ),
        [_("After holding"), _("After leaving")],
        [
            (label, [share(f"{c}.{n}.next", f"{c}.{n}.decided") for c in measures.CHOICES])
            for n, label in _leads()
        ],
        unit=_("Share of next trous won by a player who held"),
    )


def overlooked() -> Question:
    return Question(
        _("Which jans do players forget to mark?"),
        _(
            "Only records that say what the players marked are counted. Points that a book merely"
            " passes over in silence are left out."
        ),
        [_("Times made"), _("Times missed"), _("Percentage")],
        [
            (
                str(title),
                [Measure(f"due.{k}"), Measure(f"missed.{k}"), share(f"missed.{k}", f"due.{k}")],
            )
            for k, title in JAN_TITLES.items()
        ],
        chart=2,
        sparse=True,
        unit=_("Share of the times that it was not fully marked"),
    )


def ecoles() -> Question:
    rows = {
        "unmarked.points": _("Points left unmarked"),
        "ecoles": _("Écoles taken"),
        "ecoles.points": _("Points lost to écoles"),
        "missed.unclear": _("Times that points were missed, cause unknown"),
    }
    return Question(
        _("What do mistakes in marking cost?"),
        _(
            "Only records that say what the players marked are counted. The figures per game come"
            " from whole games only."
        ),
        [_("In all"), _("Per game")],
        [(label, [Measure(key), per_game(key, "marked_games")]) for key, label in rows.items()],
        chart=1,
        unit=_("Average in a whole game"),
    )


def results() -> Question:
    rows = {"wins": _("Won"), "losses": _("Lost")}
    return Question(
        _("How many games were won?"),
        _(
            "Each share is out of all the games counted. A drawn or unfinished game is neither "
            "won nor lost."
        ),
        [_("Games"), _("Percentage")],
        [(label, [Measure(key), share(key, "results")]) for key, label in rows.items()],
        chart=1,
        unit=_("Share of the player’s games"),
    )


QUESTIONS = {
    ask.__name__.replace("_", "-"): ask
    for ask in (
        *(frequency, points, ways, earliness, conservation, hits, gifts),
        *(won_bredouille, trous, carried, breakers, runs, marques),
        *(choices, next_trou, leads, overlooked, ecoles, results),
    )
}


class Topic(NamedTuple):
    """A page of the statistics. It shows its `leading` answers, and folds the `further` away."""

    title: Any
    leading: tuple[str, ...]
    further: tuple[str, ...] = ()
    # Whether simulated games may answer for an archive that has too few of its own.
    takes_baseline: bool = True


TOPICS = {
    "": Topic(gettext_lazy("Overview"), ("won-bredouille", "choices", "points", "leads")),
    "jans": Topic(
        gettext_lazy("Jans"),
        ("frequency", "points"),
        ("hits", "ways", "earliness", "conservation", "gifts"),
    ),
    "bredouilles": Topic(
        gettext_lazy("Bredouilles"),
        ("won-bredouille", "carried"),
        ("trous", "breakers", "runs", "marques"),
    ),
    "choices": Topic(
        gettext_lazy("Choices and faults"),
        ("choices", "leads"),
        ("next-trou", "overlooked", "ecoles"),
    ),
    "luck": Topic(
        gettext_lazy("Luck and records"),
        ("luck-by-player", "biggest-throw"),
        ("luck-by-game", "longest-releve", "comeback"),
        takes_baseline=False,
    ),
    "profiles": Topic(gettext_lazy("Results"), ("outcomes", "periods"), takes_baseline=False),
}
# The page of results once a player is chosen.
PLAYER_TOPIC = TOPICS["profiles"]._replace(
    leading=("results", "errors"), further=("fortune", "mistakes", "head-to-head", "periods")
)
# Addresses that were pages of their own, with the page and the question that they now lead to.
MOVED_TOPICS = {"faults": ("choices", "overlooked"), "records": ("luck", "biggest-throw")}
