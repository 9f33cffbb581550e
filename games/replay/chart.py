"""The score over a game, as a small SVG with one unit of width for each step of the replay."""

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from engine.laws.score import GAME, TROU
from engine.laws.side import Side
from engine.referee.game import Replay

_HEIGHT = 100


def score_chart(game: Replay, label: str) -> SafeString:
    scores = [game.start.score, *(turn.after.score for turn in game.turns)]
    top = max(GAME, *(standing.trous + 1 for standing in game.score))
    width = len(scores)
    lines = []
    for side in Side:
        heights = [
            round(_HEIGHT - 3 - 94 * (s.of(side).trous + s.of(side).points / TROU) / top)
            for s in scores
        ]
        steps = "".join(f"H{n}V{y}" for n, y in enumerate(heights) if n and y != heights[n - 1])
        lines.append(f'<path class="{side}" d="M0 {heights[0]}{steps}H{width}"/>')
    starts = (n for n, turn in enumerate(game.turns, 1) if not turn.before.throws and n > 1)
    releves = "".join(f"M{n} 0V{_HEIGHT}" for n in starts)
    return mark_safe(
        f'<svg class="chart" viewBox="0 0 {width} {_HEIGHT}" preserveAspectRatio="none" role="img" '
        f'aria-label="{escape(label)}"><path class="releves" d="M0 0{releves}"/>{"".join(lines)}'
        f'<rect class="cursor" x="0" width="1" height="{_HEIGHT}"/></svg>'
    )
