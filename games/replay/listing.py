"""The list of turns, with each variation under the turn that it replaces."""

from collections.abc import Iterator

from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from engine.notation.writer import write_play
from engine.referee.turn import JudgedTurn
from games.board.narrator import Narrator
from games.labels.apparatus import comments_shown
from games.labels.turns import in_readers_words
from games.replay.timeline import Timeline

_DEEPEST_INDENT = 3


def turn_list(timeline: Timeline, options: str, current: tuple[str, int]) -> SafeString:
    """A template would take a quarter of the page's time over these rows."""
    return mark_safe("".join(_rows(timeline, escape(options), current, 0)))


def _rows(line: Timeline, options: str, current: tuple[str, int], depth: int) -> Iterator[str]:
    query = options + (f"&amp;branch={line.branch}" if depth else "")
    names = {side: escape(name) for side, name in line.narrator.names.items()}
    for n, (label, judged, events) in enumerate(line.steps[1:], 1):
        if depth:
            style = f"depth-{min(depth, _DEEPEST_INDENT)}" + (" first" if n == 1 else "")
        else:
            style = "has-releve" if "releve" in events else ""
        here = ' aria-current="step"' if current == (line.branch, n) else ""
        link = f'<a href="?turn={label}{query}" data-step="{n}" data-branch="{line.branch}"{here}>'
        if not judged:
            stop = '<span class="stop">{}</span>'.format(_("The replay stops here"))
            yield f'<li class="{style}">{link}<span></span>{stop}</a></li>'
            continue
        turn = judged.turn
        play = in_readers_words(write_play(turn.play, turn.side, line.numbering))
        # The row is itself a link, so a comment's own links are dropped.
        comments = (
            [strip_tags(c.html) for c in comments_shown(turn.comments)] if turn.comments else []
        )
        yield (
            f'<li class="{style}">{link}<span '
            f'class="number">{turn.number}</span>'
            f'<span class="dot {turn.side}"><span class="unseen">{names[turn.side]}</span></span>'
            f'<span class="dice">{turn.dice}</span>'
            f'<span class="play">{escape(play)}{_sign(turn.clauses.judgement)}</span>'
            f"{_scored(judged, events, line.narrator) if events else ''}"
            f"""{"".join(f'<span class="comment">{html}</span>' for html in comments)}</a></li>"""
        )
        for branch in line.branches(n) if turn.variations else ():
            yield from _rows(branch, options, current, depth + 1)


def _sign(judgement: str) -> str:
    """The record's own ! or ?, set apart so that it is not read as punctuation."""
    return f' <b class="sign">{judgement}</b>' if judgement else ""


def _scored(judged: JudgedTurn, events: list[str], narrator: Narrator) -> str:
    """The points as they were marked, écoles included."""
    fault = _("Fault")
    parts = [f'<b class="flag" title="{fault}">!</b>'] if "fault" in events else []
    for mark in judged.marks:
        style, sign = ("gain", "+") if mark.side is judged.turn.side else ("gift", "−")
        ecole = "<small>école</small> " if mark.reason == "ecole" else ""
        if mark.points:
            told = escape(narrator.marking(mark))
            parts.append(f'<b class="{style}" title="{told}">{ecole}{sign}{mark.points}</b>')
    white, black = judged.after.score
    pegged = f"{white.trous}–{black.trous}" if "trou" in events else ""
    return f'<span class="scored">{"".join(parts)}</span><span class="pegged">{pegged}</span>'
