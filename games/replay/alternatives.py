"""What else could have happened at a turn: the other plays, and the other throws."""

from typing import Any

from engine.analysis import analyse
from engine.notation.writer import write_play
from engine.referee.turn import JudgedTurn
from games.board.marks import Marks
from games.labels.titles import jan_titles
from games.labels.turns import in_readers_words
from games.replay.timeline import Timeline


def alternatives(timeline: Timeline, judged: JudgedTurn) -> dict[str, Any]:
    before, side = judged.before, judged.turn.side
    drawing = Marks(timeline.table, before.board, side)
    throws = analyse(before.position, side, timeline.game.terms.rules, *before.history)
    (thrown,) = (throw for throw in throws if throw.dice == judged.turn.dice)
    return {
        "dice": str(thrown.dice),
        "plays": [
            {
                "text": in_readers_words(write_play(play.moves, side, timeline.numbering)),
                "marks": drawing.of_moves(play.moves),
                "chosen": play.position == judged.position_played,
            }
            for play in thrown.plays
        ],
        "throws": [
            {
                "dice": str(throw.dice),
                "gain": throw.marks,
                "gift": throw.gives,
                "jans": jan_titles(throw.jans),
                "marks": drawing.of_jans(throw.jans),
                "chosen": throw is thrown,
            }
            for throw in throws
        ],
    }
