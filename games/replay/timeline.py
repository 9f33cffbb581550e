"""A game as a row of moments: the start, each turn's throw and play, and any fault."""

from functools import cached_property
from typing import NamedTuple, TypedDict
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from engine.findings import INVALID_CODES, NOTICE, Finding
from engine.laws.dice import Dice
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import WHITE, Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action, Turn
from engine.referee.game import Replay, variations
from engine.referee.turn import JudgedTurn
from games.board.drawing import board_svg
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.narrator import Narrator
from games.board.scenes import Scene, scene
from games.labels.apparatus import Facsimile
from games.labels.turns import turn_labels


class Moment(TypedDict):
    """`step` is the index of its Step. `score` is trous, points and bredouille for each side.

    `to_throw` and `standing` are the side and the score from which play would go on.
    """

    step: int
    phase: str
    scene: Scene
    score: list[tuple[int, int, bool]]
    words: str
    to_throw: Side
    standing: str


class Step(NamedTuple):
    """The start, a turn, or the fault that stops the replay. `label` names it in an address."""

    label: str
    judged: JudgedTurn | None
    events: list[str]


class Timeline:
    """Moment 0 is the start. Step n has moments 2n - 1 and, if it is a turn, 2n."""

    def __init__(
        self, game: Replay, numbering: Numbering, table: Table, facsimile: Facsimile | None = None
    ) -> None:
        self.game, self.numbering, self.table, self.facsimile = game, numbering, table, facsimile
        self.narrator = Narrator(game.record, numbering, game.terms.unknown)
        # A variation's timeline has its name in an address, and the step that it replaces.
        self.branch = ""
        self.parent: tuple[Timeline, int] | None = None
        # The throw of an exercise whose answer is hidden.
        self.posed: Dice | None = None
        # The checkers of the starting position that the book does not give.
        self.added: Position | None = None

    def branches(self, step: int) -> list["Timeline"]:
        """The second variation of turn 13 is `13-2`, and one of its own `13-2_14-1`."""
        label, judged, _ = self.steps[step]
        found = []
        for n, game in enumerate(variations(judged, self.game.terms) if judged else (), 1):
            found.append(each := Timeline(game, self.numbering, self.table, self.facsimile))
            each.branch, each.parent = f"{self.branch}_{label}-{n}".lstrip("_"), (self, step)
            each.narrator = self.narrator
        return found

    def branch_named(self, name: str) -> "Timeline | None":
        if name == self.branch:
            return self
        label = name.removeprefix(self.branch).lstrip("_").partition("-")[0]
        step = next((n for n, each in enumerate(self.steps) if each.label == label), 0)
        found = (each for each in self.branches(step) if f"{name}_".startswith(f"{each.branch}_"))
        return (inner := next(found, None)) and inner.branch_named(name)

    def turns_before(self, step: int) -> list[Turn]:
        """From the start of the game, along this line."""
        earlier = self.parent[0].turns_before(self.parent[1]) if self.parent else []
        return [*earlier, *(judged.turn for judged in self.game.turns[: max(step - 1, 0)])]

    @cached_property
    def fault(self) -> Finding | None:
        """The finding at which the replay stops short."""
        rest = self.game.record.entries[len(self.game.turns) :]
        if not rest:
            return None
        line = rest[0].line if isinstance(rest[0], Turn) else rest[0].finding.line
        fatal = [finding for finding in self.game.findings if finding.code in INVALID_CODES]
        return next((finding for finding in fatal if finding.line == line), fatal[0])

    @cached_property
    def steps(self) -> list[Step]:
        labels, turns = turn_labels(self.game), self.game.turns
        steps = [Step("", None, []), *map(Step, labels, turns, map(_events, turns))]
        if fault := self.fault:
            is_new = fault.turn is not None and str(fault.turn) not in labels
            steps.append(Step(str(fault.turn) if is_new else "fault", None, ["fault"]))
        return steps

    @property
    def last(self) -> int:
        """The index of the last moment."""
        return 2 * len(self.game.turns) + (1 if self.fault else 0)

    def find(self, label: str, phase: str = "") -> int | None:
        """The index of the moment that an address names."""
        for n, step in enumerate(self.steps):
            if step.label == label:
                return min(2 * n, self.last) if phase == "play" else max(2 * n - 1, 0)
        return None

    def address(self, index: int, kept: dict[str, str]) -> str:
        """The query that names a moment, with the `kept` options."""
        named = {"turn": self.steps[(index + 1) // 2].label} if index else {}
        if index and index % 2 == 0:
            named["phase"] = "play"
        return "?" + urlencode(named | kept)

    def moment(self, index: int) -> Moment:
        step = (index + 1) // 2
        if judged := self.steps[step].judged:
            return self._throw(step, judged) if index % 2 else self._play(step, judged)
        if index and self.fault:
            return self._stop(step, self.fault)
        start = self.game.start
        shown = scene(self.table, start.position, start.thrower, start.score, self.posed)
        return self._moment(0, "start", start.position, start.thrower, start.score, shown)

    def board(self, index: int, *, standalone: bool = False) -> SafeString:
        moment = self.moment(index)
        return board_svg(
            self.table,
            moment["scene"],
            self.numbering,
            moment["words"],
            standalone=standalone,
            unknown=self.game.terms.unknown,
        )

    def _moment(
        self, step: int, phase: str, position: Position, side: Side, score: Score, shown: Scene
    ) -> Moment:
        if self.added and step <= 1:
            shown["added"] = self.added.seen_by(WHITE).key
        return {
            "step": step,
            "phase": phase,
            "scene": shown,
            "score": [standing[:3] for standing in score],
            "words": self.narrator.position(position, side),
            "to_throw": side,
            "standing": str(score),
        }

    def _throw(self, step: int, judged: JudgedTurn) -> Moment:
        turn, before = judged.turn, judged.before
        score = next((mark.score for mark in judged.marks if mark.reason == "throw"), before.score)
        position, marks = (
            before.position,
            Marks(self.table, before.board, turn.side).of_jans(
                tuple(j for j in judged.jans if j not in judged.void)
            ),
        )
        shown = scene(self.table, position, turn.side, score, turn.dice, marks=marks)
        moment = self._moment(step, "throw", position, turn.side, score, shown)
        moment["standing"] = str(before.score)
        return moment

    def _play(self, step: int, judged: JudgedTurn) -> Moment:
        turn, after = judged.turn, judged.after
        drawing = Marks(self.table, judged.before.board, turn.side)
        moves = turn.play if isinstance(turn.play, tuple) else ()
        position = after.position if turn.play is Action.LEAVES else judged.position_played
        arrows = drawing.of_moves(moves) + "".join(_lawful(drawing, f) for f in judged.findings)
        shown = scene(self.table, position, turn.side, after.score, turn.dice, moves, arrows)
        moment = self._moment(step, "play", position, turn.side, after.score, shown)
        moment["to_throw"] = after.thrower
        return moment

    def _stop(self, step: int, fault: Finding) -> Moment:
        end, entry = self.game.end, self.game.record.entries[len(self.game.turns)]
        drawing, dice, arrows = Marks(self.table, end.board, end.thrower), None, ""
        if isinstance(entry, Turn) and entry.side is end.thrower and fault.turn is not None:
            dice = entry.dice
            if isinstance(entry.play, tuple):
                arrows = drawing.of_moves(entry.play, "way given") + _lawful(drawing, fault)
        shown = scene(self.table, end.position, end.thrower, end.score, dice, marks=arrows)
        return self._moment(step, "fault", end.position, end.thrower, end.score, shown)


def _events(judged: JudgedTurn) -> list[str]:
    """What the replay can jump to."""
    happened = {
        "score": judged.jans or judged.marks,
        "trou": judged.marks and any(mark.pegged for mark in judged.marks),
        "releve": not judged.before.throws,
        "fault": judged.findings and any(finding.code != NOTICE for finding in judged.findings),
    }
    return [event for event, did in happened.items() if did]


def _lawful(drawing: Marks, finding: Finding) -> str:
    return drawing.of_moves(finding.facts.get("expected_play", ()), "lawful")
