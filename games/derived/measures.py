"""Everything that the statistics count in a game.

A figure is the sum of its occurrences, and its list is those same occurrences, so the two
cannot disagree. Changing what is counted here calls for a new version of the tallies.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from engine.laws.board import JAN_NAMES, POINTS, START
from engine.laws.ecrire import bredouille_of
from engine.laws.jans import CONSERVES, FILLS, HITS, Jan, Kind
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.record import Action
from engine.referee.edition import FaultKind, fault_kind
from engine.referee.game import Replay
from engine.referee.marking import Mark
from engine.referee.state import UNKNOWN_THROWS
from engine.referee.turn import JudgedTurn

# The measure's key, the side it belongs to, the index of its turn, and how much it adds.
Occurrence = tuple[str, Side, int, int]
WHOLE_GAME = -1

# Classes, each named by the lowest value in it.
WAYS = (1, 2, 3)
EARLINESS = (1, 6, 11, 16)
KEPT = (0, 1, 2, 3, 4)
HELD = (2, 4, 6, 8, 10)
RUNS = (1, 2, 3, 6, 12)
LEADS = (-99, -3, 0, 1, 4)
AHEAD = (1, 2, 3, 4, 6, 8)
CHOICES = ("hold", "leave")

# These belong to the game, and so to either player, but count once when both are counted.
SHARED = (
    *("games", "releves", "finished", "marked_games", "composed", "simulated", "results"),
    *("whole.games", "whole.releves", "whole.marked_games", "fragments", "results.only"),
)
# A figure per game must leave out fragments, so these measures are counted a second time, in
# whole games only. Each maps to the key of that second count.
IN_WHOLE_GAMES = {
    key: f"whole.{key}"
    for key in (
        *("games", "releves", "marked_games", "trou.single", "trou.double", "grande"),
        *("ecoles", "ecoles.points", "unmarked.points", "missed.unclear"),
        *(f"jan.{kind}" for kind in Kind),
    )
}
KEYS = (
    *SHARED,
    *("throws", "wins", "losses", "points", "given", "trou.single", "trou.double", "grande"),
    *("marque", "marque.petite", "marque.grande", "broken", "broken.ecole", "runs"),
    *("ecoles", "ecoles.points", "unmarked.points", "missed.unclear"),
    *(f"jan.{kind}{part}" for kind in Kind for part in ("", ".points", ".doublet")),
    *(f"jan.{kind}.ways.{ways}" for kind in Kind for ways in WAYS),
    *(f"jan.{kind}.throw.{throw}" for kind in Kind for throw in EARLINESS),
    *(f"{measure}.{kind}" for measure in ("broken", "due", "missed") for kind in Kind),
    *(f"kept.{jan}.{times}" for jan in JAN_NAMES.values() for times in KEPT),
    *(f"{kind}.{point}" for kind in sorted(HITS) for point in POINTS),
    *(f"held.{points}{part}" for points in HELD for part in ("", ".carried")),
    *(f"runs.{trous}" for trous in RUNS),
    *(f"choice.{lead}" for lead in LEADS),
    *(f"ahead.{trous}{part}" for trous in AHEAD for part in ("", ".won")),
    *(f"{c}.{lead}{part}" for c in CHOICES for lead in LEADS for part in ("", ".decided", ".next")),
    *("trous", "trous.bredouille"),
    *(key for key in IN_WHOLE_GAMES.values() if key not in SHARED),
)


def is_whole_game(game: Replay) -> bool:
    """Return whether the record tells a game or a marqué from the talons, at 0–0, to its end."""
    from_start = game.start.board == START and game.start.score == Score()
    return from_start and game.finished and bool(game.turns)


def occurrences(game: Replay) -> Iterator[Occurrence]:
    """Yield everything that the statistics count in a game."""
    is_whole = is_whole_game(game)
    for occurrence in _occurrences(game):
        yield occurrence
        if is_whole and occurrence[0] in IN_WHOLE_GAMES:
            key, side, index, amount = occurrence
            yield IN_WHOLE_GAMES[key], side, index, amount


def _occurrences(game: Replay) -> Iterator[Occurrence]:
    eventful = [(index, turn) for index, turn in enumerate(game.turns) if turn.jans or turn.marks]
    yield from _game(game)
    for index, judged in enumerate(game.turns):
        yield "throws", judged.turn.side, index, 1
    for index, judged in eventful:
        yield from _jans(index, judged)
    yield from _conservation(eventful)
    yield from _trous(eventful)
    yield from _bredouilles(eventful)
    yield from _runs(eventful)
    yield from _choices(eventful)
    yield from _leads(game, eventful)
    # What a book passes over in silence, or gets wrong itself, is no fault of a player.
    told = [(n, t) for n, t in eventful if fault_kind(t.turn.comments) is FaultKind.RELATED]
    if gives_its_marks(told):
        yield from (("marked_games", side, WHOLE_GAME, 1) for side in Side)
        for index, judged in told:
            yield from _faults(index, judged)


Eventful = list[tuple[int, JudgedTurn]]


def _class_of(value: int, classes: tuple[int, ...]) -> int:
    return classes[max(bisect_right(classes, value) - 1, 0)]


def _game(game: Replay) -> Iterator[Occurrence]:
    starts = [n for n, turn in enumerate(game.turns) if not n or not turn.before.throws]
    traits = {
        "games": True,
        "fragments": not is_whole_game(game),
        "finished": game.finished,
        "composed": game.record.tag("Throws") == "composed",
    }
    # A result alone counts in wins and losses, and must not thin the rates by game.
    traits = {"results": True} | (
        {"results.only": True} if game.record.kind == "result" else traits
    )
    traits["simulated"] = bool(game.record.tag("Simulated"))
    for side in Side:
        yield from (("releves", side, index, 1) for index in starts)
        yield from ((key, side, WHOLE_GAME, 1) for key, holds in traits.items() if holds)
    if not (winner := game.winner):
        return
    last = len(game.turns) - 1
    yield "wins", winner, WHOLE_GAME, 1
    yield "losses", winner.other, WHOLE_GAME, 1
    if game.grande_bredouille:
        yield "grande", winner, last, 1
    if game.terms.a_ecrire and game.finished and game.turns:
        yield "marque", winner, last, 1
        if (name := bredouille_of(game.score)) != "none":
            yield f"marque.{name}", winner, last, 1


def _jans(index: int, judged: JudgedTurn) -> Iterator[Occurrence]:
    """A jan belongs to the side that threw it, whichever side it pays."""
    side, before, doublet = judged.turn.side, judged.before, judged.turn.dice.is_doublet
    throw = _class_of(before.history[0], EARLINESS) if before.throws < UNKNOWN_THROWS else None
    for jan in judged.jans:
        for key, amount in _measures_of(jan, doublet, throw):
            yield key, side, index, amount


@lru_cache(maxsize=8192)
def _measures_of(jan: Jan, doublet: bool, throw: int | None) -> list[tuple[str, int]]:
    key = f"jan.{jan.kind}"
    amounts = {
        key: 1,
        f"{key}.points": jan.points,
        f"{key}.ways.{min(jan.ways, WAYS[-1])}": 1,
        f"{key}.doublet": int(doublet),
        f"{key}.throw.{throw}": int(throw is not None),
        f"{jan.kind}.{jan.target}": int(jan.kind in HITS),
        "points": jan.points,
        "given": 0 if jan.pays_thrower else jan.points,
    }
    return [(name, amount) for name, amount in amounts.items() if amount]


def _conservation(eventful: Eventful) -> Iterator[Occurrence]:
    """For each fill, how many of the side's next throws conserved the jan."""
    conserved = {n: t for n, t in eventful if any(jan.kind in CONSERVES for jan in t.jans)}
    for index, judged in eventful:
        for jan in judged.jans:
            if jan.kind in FILLS:
                times = 0
                while (later := conserved.get(index + 2 * (times + 1))) and (
                    later.before.releve == judged.before.releve
                ):
                    times += 1
                name = jan.kind.removesuffix("_filled")
                yield f"kept.{name}.{min(times, KEPT[-1])}", judged.turn.side, index, 1


def _trous(eventful: Eventful) -> Iterator[Occurrence]:
    """A double trou is one `trou.double`, and two of the `trous`."""
    for index, judged in eventful:
        for mark in judged.marks:
            if mark.singles or mark.doubles:
                yield from [("trou.single", mark.side, index, 1)] * mark.singles
                yield from [("trou.double", mark.side, index, 1)] * mark.doubles
                yield from [("trous", mark.side, index, 1)] * (mark.singles + 2 * mark.doubles)
                yield from [("trous.bredouille", mark.side, index, 1)] * (2 * mark.doubles)


def _bredouilles(eventful: Eventful) -> Iterator[Occurrence]:
    """Follow each bredouille to the trou or to its breaking. One that leaving ends is dropped."""
    holder: Side | None = None
    stages: list[tuple[int, int]] = []
    for index, judged in eventful:
        for mark in judged.marks:
            if not mark.points:
                continue
            if holder and (holder is not mark.side or mark.doubles):
                for points, at in stages:
                    yield f"held.{points}", holder, at, 1
                    if holder is mark.side:
                        yield f"held.{points}.carried", holder, at, 1
                if holder is not mark.side:
                    yield "broken", holder, index, 1
                    yield f"broken.{_cause(mark, judged)}", holder, index, 1
                holder, stages = None, []
            if (standing := mark.score.of(mark.side)).bredouille:
                holder = mark.side
                stages.append((_class_of(standing.points, HELD), index))
        if judged.turn.play is Action.LEAVES:
            holder, stages = None, []


def _paying(judged: JudgedTurn, side: Side) -> list[Jan]:
    return [jan for jan in judged.jans if jan.pays_thrower == (side is judged.turn.side)]


def _cause(mark: Mark, judged: JudgedTurn) -> str:
    """The biggest jan behind a mark; points that no jan explains go with the écoles."""
    jans = [] if mark.reason == "ecole" else _paying(judged, mark.side)
    return max(jans, key=lambda jan: jan.points).kind if jans else "ecole"


def _runs(eventful: Eventful) -> Iterator[Occurrence]:
    runs: list[tuple[Side, int, int]] = []
    for index, judged in eventful:
        for mark in judged.marks:
            if mark.pegged:
                earlier = runs.pop()[2] if runs and runs[-1][0] is mark.side else 0
                runs.append((mark.side, index, earlier + mark.pegged))
    for side, index, trous in runs:
        yield "runs", side, index, 1
        yield f"runs.{_class_of(trous, RUNS)}", side, index, 1


def _choices(eventful: Eventful) -> Iterator[Occurrence]:
    """Holding or leaving, by the thrower's lead once his trou is pegged, and who pegs next."""
    pending: tuple[str, Side, int] | None = None
    for index, judged in eventful:
        play = judged.turn.play
        for mark in judged.marks:
            if mark.pegged and pending:
                key, side, at = pending
                yield f"{key}.decided", side, at, 1
                if mark.side is side:
                    yield f"{key}.next", side, at, 1
                pending = None
            won = judged.after.over and judged.after.releve == judged.before.releve
            ends_game = won and mark is judged.marks[-1]
            if mark.reason == "throw" and mark.singles + mark.doubles and not ends_game:
                if play is Action.END:
                    continue
                side, score = mark.side, mark.score
                lead = _class_of(score.of(side).trous - score.of(side.other).trous, LEADS)
                pending = f"{'leave' if play is Action.LEAVES else 'hold'}.{lead}", side, index
                yield f"choice.{lead}", side, index, 1
                yield pending[0], side, index, 1


def _leads(game: Replay, eventful: Eventful) -> Iterator[Occurrence]:
    """The first time that each side is so many trous ahead, in a whole ordinary game."""
    seen = set()
    for index, judged in eventful if is_whole_game(game) and not game.terms.a_ecrire else ():
        white, black = judged.after.score
        if (lead := white.trous - black.trous) and not judged.after.over:
            side = Side.WHITE if lead > 0 else Side.BLACK
            if (side, lead) not in seen and abs(lead) in AHEAD:
                seen.add((side, lead))
                yield f"ahead.{abs(lead)}", side, index, 1
                if game.winner is side:
                    yield f"ahead.{abs(lead)}.won", side, index, 1


def gives_its_marks(eventful: Eventful) -> bool:
    """A record that is silent on its marks shows no fault, so it must not thin the rates."""
    scoring = [judged for _, judged in eventful if _paying(judged, judged.turn.side)]
    marked = sum(judged.turn.clauses.marks is not None for judged in scoring)
    return 2 * marked >= len(scoring) > 0


def _faults(index: int, judged: JudgedTurn) -> Iterator[Occurrence]:
    """A jan is due to, and missed by, the side that it pays."""
    thrower = judged.turn.side
    for jan in judged.jans:
        if jan.pays_thrower or judged.turn.play is not Action.LEAVES:
            yield f"due.{jan.kind}", thrower if jan.pays_thrower else thrower.other, index, 1
    for mark in judged.marks:
        if mark.reason == "ecole":
            yield "ecoles", mark.side.other, index, 1
            yield "ecoles.points", mark.side.other, index, mark.points
    for finding in judged.findings:
        if finding.code == "marked-too-few":
            side, marked = finding.facts["side"], finding.facts["recorded"]
            short = finding.facts["expected"] - marked
            yield "unmarked.points", side, index, short
            for kind in _overlooked(_paying(judged, side), marked, short):
                yield f"missed.{kind}", side, index, 1


def _overlooked(jans: list[Jan], marked: int, short: int) -> list[str]:
    """All the jans if nothing was marked; else the one kind whose ways account for the rest."""
    if not marked:
        return [jan.kind for jan in jans]
    kinds = {j.kind for j in jans if short <= j.points and short % (j.points // j.ways) == 0}
    return [kinds.pop() if len(kinds) == 1 else "unclear"]
