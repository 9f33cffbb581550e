"""A short course for a backgammon player. The engine gives each step its answer."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.laws.board import GRAND_JAN, JAN_DE_RETOUR, PETIT_JAN, THEIR_GRAND_JAN
from engine.laws.side import WHITE
from engine.notation.tags import write_tag
from games.board.geometry import Table


class Step(NamedTuple):
    """The `task` is to play, or to count what the throw `marks` or `gives`. A `goal` is a play."""

    title: Any
    prose: Any
    position: str
    dice: str
    task: str = "play"
    goal: str = ""
    score: str = ""
    tables: bool = False


STEPS = [
    Step(
        gettext_lazy("The first throw"),
        gettext_lazy(
            "The board, the checkers and the dice are backgammon’s, but all fifteen start on one "
            "point, the talon. You are White: you go along the near side, and back along the far "
            "one. Play the 4 and the 3, with two checkers or with one."
        ),
        "1:15 / 1:15",
        "4-3",
    ),
    Step(
        gettext_lazy("No race, and no capture"),
        gettext_lazy(
            "A doublet is played twice, not four times. You never stop on an opposing checker, "
            "even a lone one, and nobody is sent back. Two checkers together are safe. Make a "
            "pair on point 6."
        ),
        "1:14 8:1 / 1:13 5:2",
        "5-5",
        goal="1-6 1-6",
    ),
    Step(
        gettext_lazy("Hitting without moving"),
        gettext_lazy(
            "You score when your dice could land on a lone opposing checker. Nothing moves: you "
            "mark the points, then play as you like. In the big table, the half far from the "
            "talons, each way of hitting is worth 2. What does 6-1 score?"
        ),
        "1:13 9:2 / 1:14 10:1",
        "6-1",
        "marks",
        tables=True,
    ),
    Step(
        gettext_lazy("Hitting in the small table"),
        gettext_lazy(
            "The small table, beside the talons, is harder to reach, so there each way is worth "
            "4. One checker may use both dice, resting on the way. What does 5-4 score?"
        ),
        "1:13 10:2 / 1:14 6:1",
        "5-4",
        "marks",
        tables=True,
    ),
    Step(
        gettext_lazy("Doublets pay more"),
        gettext_lazy(
            "A doublet is half as likely as another throw, and adds 2 to each way: 4 in the big "
            "table, and 6 in the small one. What does 5-5 score?"
        ),
        "1:13 9:2 / 1:14 6:1",
        "5-5",
        "marks",
        tables=True,
    ),
    Step(
        gettext_lazy("The false hit"),
        gettext_lazy(
            "If only the sum reaches the lone checker, and pairs close both resting points, you "
            "hit falsely: the points go to your opponent. What does 5-4 give him?"
        ),
        "1:13 10:2 / 1:10 6:1 10:2 11:2",
        "5-4",
        "gives",
        tables=True,
    ),
    Step(
        gettext_lazy("The rest corner"),
        gettext_lazy(
            "Point 12 is your rest corner (coin). You take it and leave it with two checkers at "
            "once. Once you hold it, a throw that could bring two more checkers to the opponent’s "
            "empty corner scores 4 points. Take your corner."
        ),
        "1:11 6:2 7:2 / 1:13 5:2",
        "6-5",
        goal="6-12 7-12",
    ),
    Step(
        gettext_lazy("Filling a jan"),
        gettext_lazy(
            "A jan is six points in a row. Put two checkers on each and it is full: 4 points for "
            "each way of bringing the last checker, or 6 with a doublet. Here point 10 lacks "
            "one. What does 6-1 score?"
        ),
        "1:3 4:1 7:2 8:2 9:2 10:1 11:2 12:2 / 1:9 7:2 8:2 12:2",
        "6-1",
        "marks",
        tables=True,
    ),
    Step(
        gettext_lazy("Conserving"),
        gettext_lazy(
            "Each later throw that leaves the jan full scores 4 again, or 6 with a doublet, and "
            "you must keep it full if you can. Spare checkers are your time. Play 4-2."
        ),
        "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:9 7:2 8:2 12:2",
        "4-2",
    ),
    Step(
        gettext_lazy("Counting for yourself"),
        gettext_lazy(
            "At the table nobody counts for you. What you forget to mark, or mark too much, your "
            "opponent takes: he sends you to école. A counter stands further along the board as "
            "your points grow. Here one throw does two things. What does 6-1 score?"
        ),
        "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:10 7:2 10:1 12:2",
        "6-1",
        "marks",
        score="0/2b 0/0",
    ),
    Step(
        gettext_lazy("Trous and the bredouille"),
        gettext_lazy(
            "Twelve points make a trou, and wipe out the opponent’s points. If he marked nothing "
            "meanwhile, you are bredouille and peg two. Twelve trous win, and the flag marks a "
            "run of them. You have 8 points, bredouille: play 3-2, and watch your peg."
        ),
        "1:3 7:2 8:2 9:2 10:2 11:2 12:2 / 1:9 7:2 8:2 12:2",
        "3-2",
        score="0/8b 0/0",
    ),
    Step(
        gettext_lazy("Holding or leaving"),
        gettext_lazy(
            "When your own throw makes a trou, you may leave: all the checkers go home, and you "
            "throw again. Or you may hold, and play on. Here your jan is about to break, and his "
            "is full with time in hand. Choose."
        ),
        "7:2 8:2 9:3 10:2 11:2 12:4 / 1:3 7:2 8:2 9:2 10:2 11:2 12:2",
        "2-1",
        "play",
        "leaves",
        "0/8b 0/0",
    ),
]


def _tables() -> str:
    """The four jans, named on the board, with what a hit is worth in each."""
    names = {
        PETIT_JAN: "Petit jan",
        GRAND_JAN: "Grand jan",
        THEIR_GRAND_JAN: _("Big table: 2"),
        JAN_DE_RETOUR: _("Small table: 4"),
    }
    shapes = []
    for points, name in names.items():
        x, y, width, height = Table().box(WHITE, points)
        middle = y + (height - 14 if points.start > 12 else 34)
        shapes += [
            f'<rect class="lit" x="{x}" y="{y}" width="{width}" height="{height}" rx="8"/>',
            f'<text class="table-name" x="{x + width // 2}" y="{middle}">{name}</text>',
        ]
    return "".join(shapes)


def puzzles() -> list[dict[str, Any]]:
    return [
        {
            "title": str(step.title),
            "prose": str(step.prose),
            "text": f"{write_tag('Position', step.position)}\n{write_tag('Score', step.score)}\n",
            "first": WHITE,
            "dice": step.dice,
            "task": step.task,
            "goal": step.goal,
            "marks": _tables() if step.tables else "",
        }
        for step in STEPS
    ]
