"""What else could have happened at a turn: the other plays, and the other throws."""

from typing import Any

from engine.analysis import analyse
from engine.notation.writer import write_play
from engine.referee.turn import JudgedTurn
from games.replay.marks import Marks
from games.replay.names import JAN_TITLES
from games.replay.story import Story


def alternatives(story: Story, judged: JudgedTurn) -> dict[str, Any]:
    before, side = judged.before, judged.turn.side
    drawing = Marks(story.table, before.board, side)
    throws = analyse(before.position, side, story.game.terms.rules, *before.history)
    (thrown,) = (throw for throw in throws if throw.dice == judged.turn.dice)
    return {
        "dice": str(thrown.dice),
        "plays": [
            {
                "text": write_play(play.moves, side, story.numbering),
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
                "jans": ", ".join(dict.fromkeys(str(JAN_TITLES[jan.kind]) for jan in throw.jans)),
                "marks": drawing.of_jans(throw.jans),
                "chosen": throw is thrown,
            }
            for throw in throws
        ],
    }
