"""What one person sees of a live game. A player's board is turned and numbered from his side."""

from functools import cached_property
from typing import NamedTuple, TypedDict

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import BLACK, WHITE, Side
from engine.live.past import followed_by
from engine.live.turn import Awaited, OpenTurn
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Action, Play, Record, Tag
from engine.notation.writer import write_play
from engine.referee.game import replay
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from games.board.choices import ChoicesJson, choices_json
from games.board.geometry import Table
from games.board.marks import Marks
from games.board.scenes import Scene, scene
from games.labels.turns import in_readers_words
from games.live import actions
from games.models import LiveGame
from games.replay.telling import Teller
from games.replay.timeline import Timeline

_MOST_TURNS_TOLD = 4


class Picture(TypedDict):
    """The board and the score at one moment, with the board in `words`, and what is told of it."""

    scene: Scene
    score: list[tuple[int, int, bool]]
    words: str
    account: str


class Row(NamedTuple):
    """A line of the list of turns."""

    index_in_game: int
    number: int
    side: Side
    dice: str
    play: str
    marks: tuple[Mark, ...]
    taken_back: bool


class Screen:
    """`side` is None for a watcher, who sees the board as White does."""

    def __init__(self, live: LiveGame, side: Side | None) -> None:
        self.live, self.side, self.game = live, side, actions.game_of(live)
        self.table, self.numbering = Table(side is BLACK), NUMBERINGS[side or WHITE]
        self.names = {each: live.seat(each).name or _("A friend") for each in Side}

    @cached_property
    def timeline(self) -> Timeline:
        """One with the players and the terms, and no turn."""
        tags = tuple(Tag(side.title(), name) for side, name in self.names.items())
        empty = replay(Record(tags))._replace(terms=self.game.terms)
        return Timeline(empty, self.numbering, self.table)

    def timeline_of(self, *turns: JudgedTurn) -> Timeline:
        """One with only these consecutive turns, which is enough to show them and to tell them."""
        empty = self.timeline.game._replace(start=turns[0].before)
        return Timeline(followed_by(empty, *turns), self.numbering, self.table)

    def judged(self, index: int) -> JudgedTurn:
        return self.game.past[index].judged(self.game.terms)

    def written(self, play: Play, thrower: Side) -> str:
        return in_readers_words(write_play(play, thrower, self.numbering))

    @property
    def turn(self) -> OpenTurn | None:
        """The turn in progress. None is shown until the friend has joined."""
        return None if self.live.invitation else self.game.turn

    def past(self, index: int) -> Picture:
        """A turn as it was played."""
        judged = self.judged(index)
        timeline = self.timeline_of(judged)
        moment = timeline.moment(timeline.last)
        return {
            "scene": moment["scene"],
            "score": moment["score"],
            "words": moment["words"],
            "account": Teller(timeline).turn(judged),
        }

    def present(self) -> Picture:
        if turn := self.turn:
            return self._in_progress(turn)
        if self.game.past and not self.live.invitation:
            return self.past(len(self.game.past) - 1)
        return self._picture(scene(self.table, Position()), Position(), WHITE, Score(), "")

    def _in_progress(self, turn: OpenTurn) -> Picture:
        before, thrower, play = turn.before, turn.turn.side, turn.turn.play
        drawing = Marks(self.table, before.board, thrower)
        if isinstance(play, tuple):  # The checkers stay, so that the opponent can still count.
            marks = drawing.of_moves(play)
        else:
            marks = self._last_arrows(turn) + (
                "" if turn.own_marking else drawing.of_jans(turn.jans)
            )
        shown = scene(self.table, before.position, thrower, turn.score, turn.turn.dice, marks=marks)
        return self._picture(shown, before.position, thrower, turn.score, self._recent_turns())

    def _last_arrows(self, turn: OpenTurn) -> str:
        if not self.game.past:
            return ""
        last = self.game.past[-1]
        before, play = last.state(), last.turn().play
        if before.releve != turn.before.releve or not isinstance(play, tuple):
            return ""
        return Marks(self.table, before.board, before.thrower).of_moves(play, "move earlier")

    def _picture(
        self, shown: Scene, position: Position, thrower: Side, score: Score, account: str
    ) -> Picture:
        return {
            "scene": shown,
            "score": [standing[:3] for standing in score],
            "words": self.timeline.narrator.position(position, thrower),
            "account": account,
        }

    @cached_property
    def recent(self) -> list[JudgedTurn]:
        """Every turn since the player's own last one, and that one too, the latest first."""
        turns = []
        for index in reversed(range(len(self.game.past))[-_MOST_TURNS_TOLD:]):
            turns.append(self.judged(index))
            if turns[-1].turn.side is self.side or (not self.side and len(turns) == 2):
                break
        return turns

    def _recent_turns(self) -> SafeString:
        told = [Teller(self.timeline_of(judged)).turn(judged) for judged in self.recent]
        return render_to_string("live/_recent.html", {"turns": told})

    def throw_told(self) -> str:
        """What the throw scores. Players who mark their own points are not told."""
        turn = self.turn
        if not turn or turn.own_marking:
            return ""
        number, side, dice = turn.turn[:3]
        return Teller(self.timeline).throw(number, side, dice, turn.jans)

    @cached_property
    def choices(self) -> list[Play]:
        """What this person may play now."""
        return list(self.turn.choices()) if self.turn and self.turn.actor is self.side else []

    def plays(self) -> ChoicesJson | None:
        """The plays that this person can now make on the board."""
        turn = self.turn
        if not turn or turn.awaited is not Awaited.PLAY or self.choices in ([], [Action.END]):
            return None
        return choices_json(
            turn.before, turn.turn.dice, turn.terms.rules, self.numbering, self.table
        )

    def rows(self, first: int) -> SafeString:
        """The list of turns, from the one at index `first`."""
        rows = [self._row(index) for index in range(first, len(self.game.past))]
        return render_to_string("live/_rows.html", {"rows": rows})

    def _row(self, index: int) -> Row:
        judged = self.judged(index)
        turn = judged.turn
        return Row(
            index,
            turn.number,
            turn.side,
            str(turn.dice),
            self.written(turn.play, turn.side),
            judged.marks,
            taken_back=bool(turn.comments),
        )
