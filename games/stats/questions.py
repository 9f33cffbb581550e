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
    """`chart` is the column that is drawn. With `sparse`, rows of nothing are left out."""

    title: str
    note: str
    columns: list[str]
    rows: list[tuple[str, list[Measure]]]
    chart: int = 0
    sparse: bool = False


def _by_jan(
    cells: Callable[[str], list[Measure]], kinds: Iterable[Kind] = Kind
) -> list[tuple[str, list[Measure]]]:
    return [(str(JAN_TITLES[kind]), cells(f"jan.{kind}")) for kind in kinds]


def _classes(lowest: tuple[int, ...]) -> list[str]:
    spans = pairwise(lowest)
    return [*(str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in spans), f"{lowest[-1]}+"]


def frequency() -> Question:
    return Question(
        _("How often is each jan made?"),
        _(
            "What the throws scored by the laws, marked or not. A jan made several ways counts "
            "once."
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
    )


def points() -> Question:
    return Question(
        _("Where do the points come from?"),
        _("What the throws scored by the laws, marked or not."),
        [_("Share of all points"), _("Points")],
        _by_jan(lambda jan: [share(f"{jan}.points", "points"), Measure(f"{jan}.points")]),
        sparse=True,
    )


def leads() -> Question:
    return Question(
        _("What is a lead worth?"),
        _("Games won by a side that was once just so many trous ahead."),
        [_("Won"), _("Games")],
        [
            (
                ngettext("%(count)d trou ahead", "%(count)d trous ahead", n) % {"count": n},
                [share(f"ahead.{n}.won", f"ahead.{n}"), Measure(f"ahead.{n}")],
            )
            for n in measures.AHEAD
        ],
    )


def ways() -> Question:
    return Question(
        _("In how many ways, and with which dice?"),
        _("Shares of the times that the jan was made. For helpless dice, a way is a die."),
        [_("One way"), _("Two ways"), _("Three ways"), _("By a doublet")],
        _by_jan(
            lambda j: [
                *(share(f"{j}.ways.{n}", j) for n in measures.WAYS),
                share(f"{j}.doublet", j),
            ]
        ),
        chart=3,
        sparse=True,
    )


def earliness() -> Question:
    return Question(
        _("How early in the relevé?"),
        _("By the number of the side’s own throw. The first relevé of a fragment is in no column."),
        [_("Throws %(span)s") % {"span": span} for span in _classes(measures.EARLINESS)],
        _by_jan(lambda jan: [share(f"{jan}.throw.{n}", jan) for n in measures.EARLINESS]),
        sparse=True,
    )


def conservation() -> Question:
    names = list(JAN_NAMES.values())
    return Question(
        _("How long is a filled jan conserved?"),
        _(
            "Shares of the fills, by the throws that conserved the jan before it broke or the "
            "relevé ended."
        ),
        [_(WORDS[name]).capitalize() for name in names],
        [
            (label, [share(f"kept.{name}.{times}", f"jan.{name}_filled") for name in names])
            for times, label in zip(measures.KEPT, _classes(measures.KEPT), strict=True)
        ],
        chart=1,
    )


def hits() -> Question:
    kinds = (Kind.TRUE_HIT, Kind.FALSE_HIT)
    return Question(
        _("Where do the hits fall?"),
        _("Shares of the hits, by the point of the lone checker in the thrower’s numbering."),
        [str(JAN_TITLES[kind]) for kind in kinds],
        [
            (str(point), [share(f"{kind}.{point}", f"jan.{kind}") for kind in kinds])
            for point in POINTS
        ],
        sparse=True,
    )


def gifts() -> Question:
    def cells(points: str) -> list[Measure]:
        return [Measure(points), Measure(points, "throws", 100), share(points, "points")]

    return Question(
        _("How much does a side give away?"),
        _("Points that a side’s own throws score for the opponent."),
        [_("Points"), _("Per 100 throws"), _("Share of all points")],
        [
            (_("In all"), cells("given")),
            *_by_jan(lambda j: cells(f"{j}.points"), sorted(PAYS_OPPONENT)),
        ],
        chart=1,
        sparse=True,
    )


def trous() -> Question:
    rows = {
        "trou.single": _("Single trou"),
        "trou.double": _("Double trou"),
        "grande": _("Grande bredouille"),
    }
    return Question(
        _("Single trous, double trous and grandes bredouilles"),
        _(
            "Twelves completed, however they were pegged. A twelve completed while bredouille is "
            "double."
        ),
        [_("Made"), _("Per game"), _("Per 100 throws")],
        [
            (label, [Measure(k), per_game(k), Measure(k, "throws", 100)])
            for k, label in rows.items()
        ],
        chart=1,
    )


def carried() -> Question:
    return Question(
        _("How often is a bredouille carried to the trou?"),
        _(
            "By the points already held. One cut short by leaving or by the end of the game is not "
            "counted."
        ),
        [_("Bredouilles"), _("Carried")],
        [
            (
                _("With %(count)d points") % {"count": n},
                [Measure(f"held.{n}"), share(f"held.{n}.carried", f"held.{n}")],
            )
            for n in measures.HELD
        ],
        chart=1,
    )


def breakers() -> Question:
    causes = [*JAN_TITLES.items(), ("ecole", _("École, or points wrongly marked"))]
    return Question(
        _("Which jans break a bredouille?"),
        _("The biggest jan in the opponent’s mark that broke it."),
        [_("Bredouilles broken"), _("Share")],
        [
            (str(title), [Measure(f"broken.{k}"), share(f"broken.{k}", "broken")])
            for k, title in causes
        ],
        chart=1,
        sparse=True,
    )


def runs() -> Question:
    return Question(
        _("How long are the runs of trous?"),
        _("Trous that a side pegs before the other pegs any."),
        [_("Runs"), _("Share")],
        [
            (label, [Measure(f"runs.{n}"), share(f"runs.{n}", "runs")])
            for n, label in zip(measures.RUNS, _classes(measures.RUNS), strict=True)
        ],
        chart=1,
    )


def marques() -> Question:
    rows = {"marque.petite": _("Petite bredouille"), "marque.grande": _("Grande bredouille")}
    return Question(
        _("Bredouilles in the partie à écrire"),
        _("Shares of the marqués that were won."),
        [_("Marqués"), _("Share")],
        [(label, [Measure(key), share(key, "marque")]) for key, label in rows.items()],
        chart=1,
        sparse=True,
    )


def _leads() -> list[tuple[int, str]]:
    labels = [
        _("4 trous or more behind"),
        _("1 to 3 behind"),
        _("Level"),
        _("1 to 3 ahead"),
        _("4 or more ahead"),
    ]
    return list(zip(measures.LEADS, labels, strict=True))


def choices() -> Question:
    return Question(
        _("Hold or leave?"),
        _("By the thrower’s lead once the trou is pegged."),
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
    )


def next_trou() -> Question:
    return Question(
        _("Who takes the next trou?"),
        _(
            "How often it goes to the side that chose. Players hold their better positions, so "
            "this is no test of the choice."
        ),
        [_("After holding"), _("After leaving")],
        [
            (label, [share(f"{c}.{n}.next", f"{c}.{n}.decided") for c in measures.CHOICES])
            for n, label in _leads()
        ],
    )


def overlooked() -> Question:
    return Question(
        _("Which jans are overlooked?"),
        _(
            "Only records that give their marks. A partial mark is laid to a jan only if no other "
            "kind would explain it."
        ),
        [_("Due"), _("Overlooked"), _("Share")],
        [
            (
                str(title),
                [Measure(f"due.{k}"), Measure(f"missed.{k}"), share(f"missed.{k}", f"due.{k}")],
            )
            for k, title in JAN_TITLES.items()
        ],
        chart=2,
        sparse=True,
    )


def ecoles() -> Question:
    rows = {
        "unmarked.points": _("Points left unmarked"),
        "ecoles": _("Écoles taken"),
        "ecoles.points": _("Points lost to écoles"),
        "missed.unclear": _("Short marks that no one jan explains"),
    }
    return Question(
        _("What do faults of marking cost?"),
        _("Only records that give their marks."),
        [_("In all"), _("Per game")],
        [(label, [Measure(key), per_game(key, "marked_games")]) for key, label in rows.items()],
        chart=1,
    )


def results() -> Question:
    rows = {"wins": _("Won"), "losses": _("Lost"), "finished": _("Played to the end")}
    return Question(
        _("How do the games end?"),
        _(
            "With a player chosen, that player’s results. Otherwise each decided game is both won "
            "and lost."
        ),
        [_("Games"), _("Share")],
        [
            (label, [Measure(key), share(key, "games" if key == "finished" else "results")])
            for key, label in rows.items()
        ],
        chart=1,
    )


QUESTIONS = {
    ask.__name__.replace("_", "-"): ask
    for ask in (
        *(frequency, points, ways, earliness, conservation, hits, gifts),
        *(trous, carried, breakers, runs, marques),
        *(choices, next_trou, leads, overlooked, ecoles, results),
    )
}

# The pages of the statistics, each with its title and its tables.
TOPICS: dict[str, tuple[Any, tuple[str, ...]]] = {
    "": (gettext_lazy("Overview"), ("points", "carried", "choices", "leads")),
    "jans": (
        gettext_lazy("Jans"),
        ("frequency", "hits", "ways", "earliness", "conservation", "gifts"),
    ),
    "bredouilles": (
        gettext_lazy("Bredouilles"),
        ("trous", "carried", "breakers", "runs", "marques"),
    ),
    "choices": (gettext_lazy("Holding and leaving"), ("choices", "next-trou", "leads")),
    "faults": (gettext_lazy("Faults"), ("overlooked", "ecoles")),
    "luck": (gettext_lazy("Luck"), ("luck-by-game", "luck-by-player")),
    "records": (gettext_lazy("Records"), ("biggest-throw", "longest-releve", "comeback")),
    "profiles": (gettext_lazy("Profiles"), ("results", "head-to-head", "periods")),
}


def home_of(key: str) -> tuple[str, str]:
    """What a list of occurrences is called, and the question in which it first appears."""
    for name, ask in QUESTIONS.items():
        question = ask()
        for label, cells in question.rows:
            for column, measure in zip(question.columns, cells, strict=True):
                if measure.key == key:
                    return f"{label} · {column}", name
    totals = {"throws": _("Throws"), "releves": _("Relevés"), "points": _("Points")}
    return totals.get(key, _("Games")), ""
