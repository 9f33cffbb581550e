"""A game as a row of moments: for each turn, the throw with what it scores, and then the play.

The account of each turn is made here and not in a template, which would take ten times as
long over the two hundred turns of a game.
"""

from html import escape
from typing import NamedTuple, TypedDict
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from engine.findings import INVALID_CODES, NOTICE, Finding
from engine.laws.board import Board
from engine.laws.dice import Dice
from engine.laws.jans import Jan, totals
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.numbering import Numbering
from engine.notation.record import Action, Turn
from engine.notation.writer import write_play
from engine.referee.game import Replay
from engine.referee.marking import Mark
from engine.referee.turn import JudgedTurn
from engine.reports import finding_json
from games.replay.addresses import turn_labels
from games.replay.geometry import Table
from games.replay.marks import Marks
from games.replay.names import FINDING_TITLES, JAN_TITLES, glossary_term
from games.replay.narrator import Narrator
from games.replay.scenes import Scene, scene


class Moment(TypedDict):
    """`step` is the index of its Step. `score` is trous, points and bredouille for each side."""

    step: int
    phase: str
    scene: Scene
    score: list[tuple[int, int, bool]]
    words: str
    to_throw: Side


class Step(NamedTuple):
    """The start, a turn, or the fault that stops the replay. `html` tells it; `row` lists it."""

    label: str
    html: str
    row: str
    events: list[str]


class Story:
    def __init__(self, game: Replay, numbering: Numbering, table: Table) -> None:
        self.game, self.numbering, self.table = game, numbering, table
        self.narrator = Narrator(game.record, numbering)
        self.glossary = reverse("glossary")
        self.labels = turn_labels(game)
        self.steps: list[Step] = []
        self.moments: list[Moment] = []
        self._heading = _("Turn %(number)d: %(name)s throws %(dice)s")
        self._actions = {"leaves": _("leaves"), "end": _("end"), "none": _("none")}
        self._nothing = _quietly(_("The throw scores nothing."))

    def tell(self) -> "Story":
        self._start()
        for label, judged in zip(self.labels, self.game.turns, strict=True):
            self._turn(label, judged)
        if fault := self.fault:
            self._fault(fault)
        return self

    @property
    def fault(self) -> Finding | None:
        """The finding at which the replay stops short."""
        rest = self.game.record.entries[len(self.game.turns) :]
        if not rest:
            return None
        line = rest[0].line if isinstance(rest[0], Turn) else rest[0].finding.line
        fatal = [finding for finding in self.game.findings if finding.code in INVALID_CODES]
        return next((finding for finding in fatal if finding.line == line), fatal[0])

    def find(self, label: str, phase: str = "") -> int | None:
        """The index of the moment that an address names."""
        found = [
            n for n, moment in enumerate(self.moments) if self.steps[moment["step"]].label == label
        ]
        return (found[-1] if phase == "play" else found[0]) if found else None

    def address(self, index: int, kept: dict[str, str]) -> str:
        """The query that names a moment, with the `kept` options."""
        moment = self.moments[index]
        named = {
            "turn": self.steps[moment["step"]].label,
            "phase": "play" * (moment["phase"] == "play"),
        }
        return "?" + urlencode({name: value for name, value in (named | kept).items() if value})

    def explorer_query(self, moment: Moment) -> str:
        position = Position.of(Board.from_key(moment["scene"]["board"]), Side.WHITE)
        return urlencode({"position": str(position), "side": moment["to_throw"]})

    def turn_list(self, current: int, kept: dict[str, str]) -> str:
        options, items = escape("&" * bool(kept) + urlencode(kept)), []
        for n, step in enumerate(self.steps[1:], 1):
            here = ' aria-current="step"' * (n == current)
            items.append(
                f'<li class="{" ".join(f"has-{event}" for event in step.events)}">'
                f'<a href="?turn={step.label}{options}" data-step="{n}"{here}>{step.row}</a></li>'
            )
        return "".join(items)

    def _moment(
        self,
        phase: str,
        position: Position,
        side: Side,
        score: Score,
        shown: Scene,
        to_throw: Side | None = None,
    ) -> None:
        words = self.narrator.position(position, side)
        standings = [standing[:3] for standing in score]
        step = len(self.steps)
        self.moments.append(
            {
                "step": step,
                "phase": phase,
                "scene": shown,
                "score": standings,
                "words": words,
                "to_throw": to_throw or side,
            }
        )

    def _start(self) -> None:
        start, comments = self.game.start, self.game.record.comments
        position = start.position
        self._moment(
            "start",
            position,
            start.thrower,
            start.score,
            scene(self.table, position, start.thrower, start.score),
        )
        first = _("%(name)s throws first.") % {"name": self.narrator.names[start.thrower]}
        hint = _("Each turn has two moments: the throw, with what it scores, and then the play.")
        title = _("The start")
        html = f"<h2>{title}</h2><p>{escape(first)}</p>{_quietly(hint)}{_comments(comments)}"
        self.steps.append(Step("", html, "", []))

    def _turn(self, label: str, judged: JudgedTurn) -> None:
        turn, before, after, jans, marks, findings, _played = judged
        side, table = turn.side, self.table
        drawing = Marks(table, before.board, side)
        own = [mark for mark in marks if mark.reason == "throw"]
        position, score = before.position, own[0].score if own else before.score
        thrown = scene(table, position, side, score, turn.dice, marks=drawing.of_jans(jans))
        self._moment("throw", position, side, score, thrown)

        moves = turn.play if isinstance(turn.play, tuple) else ()
        position = after.position if turn.play is Action.LEAVES else judged.position_played
        arrows = drawing.of_moves(moves) + "".join(self._lawful(drawing, f) for f in findings)
        self._moment(
            "play",
            position,
            side,
            after.score,
            scene(table, position, side, after.score, turn.dice, moves, arrows),
            after.thrower,
        )

        events = [
            *["score"] * bool(jans or marks),
            *["trou"] * any(mark.pegged for mark in marks),
            *["releve"] * (not before.throws),
            *["fault"] * any(finding.code != NOTICE for finding in findings),
        ]
        self.steps.append(Step(label, self.account(judged), self._row(judged, events), events))

    def _lawful(self, drawing: Marks, finding: Finding) -> str:
        return drawing.of_moves(finding.facts.get("expected_play", ()), "lawful")

    def account(self, judged: JudgedTurn) -> str:
        turn, marks = judged.turn, judged.marks
        due = totals(judged.jans)[0]
        own = "".join(self._mark(m, told=m.points != due) for m in marks if m.reason == "throw")
        later = "".join(self._mark(mark, told=True) for mark in marks if mark.reason != "throw")
        return (
            f"{self.heading(turn.number, turn.side, turn.dice)}"
            f'<div class="at-throw">{self.jans(judged.jans, turn.side)}{own}</div>'
            f'<div class="at-play"><p>{escape(self.narrator.play(judged))}</p>'
            f"{later}{self._ending(judged)}</div>"
            f"{''.join(map(self.finding, judged.findings))}{_comments(turn.comments)}"
        )

    def heading(self, number: int, side: Side, dice: Dice) -> str:
        facts = {"number": number, "name": self.narrator.names[side], "dice": dice}
        return f"<h2>{escape(self._heading % facts)}</h2>"

    def jans(self, jans: tuple[Jan, ...], thrower: Side) -> str:
        items = [
            f'<li class="{"gain" if jan.pays_thrower else "gift"}">'
            f"{self._term(glossary_term(jan.kind), str(JAN_TITLES[jan.kind]))} "
            f"{escape(self.narrator.jan(jan, thrower))}</li>"
            for jan in jans
        ]
        return f'<ul class="jans">{"".join(items)}</ul>' if items else self._nothing

    def _term(self, anchor: str, title: str) -> str:
        return f'<a class="term" href="{self.glossary}#{anchor}" target="_top">{escape(title)}</a>'

    def _event(self, anchor: str, title: str, sentence: str) -> str:
        return f'<p class="event">{self._term(anchor, title)} {escape(sentence)}</p>'

    def _mark(self, mark: Mark, *, told: bool) -> str:
        html = ""
        if mark.reason == "ecole":
            html = self._event("ecole", _("École"), self.narrator.marking(mark))
        elif told and mark.points:
            html = f"<p>{escape(self.narrator.marking(mark))}</p>"
        return html + (
            self._event("trou", _("Trou"), self.narrator.pegging(mark)) if mark.pegged else ""
        )

    def _ending(self, judged: JudgedTurn) -> str:
        game, name = self.game, self.narrator.names[judged.turn.side]
        if judged is game.turns[-1] and game.finished:
            if not game.winner:
                return self._event(
                    "partie-a-ecrire", _("Refait"), _("The marqué is tied, and is played again.")
                )
            title = _("Grande bredouille") if game.grande_bredouille else _("The end")
            sentence = _("%(name)s wins.") % {"name": self.narrator.names[game.winner]}
            return self._event("bredouille" if game.grande_bredouille else "trou", title, sentence)
        if judged.after.releve == judged.before.releve:
            return ""
        if judged.turn.play is Action.LEAVES:
            sentence = _(
                "The checkers go back to the talons, all points are wiped, and %(name)s throws "
                "again."
            )
        else:
            sentence = _(
                "The checkers go back to the talons, the points stay, and %(name)s throws again."
            )
        return self._event("releve", _("New relevé"), sentence % {"name": name})

    def finding(self, finding: Finding) -> str:
        """What was done, beside what the laws give."""
        report = finding_json(finding, self.numbering, _)
        compared = ""
        if report["recorded"] is not None and report["expected"] is not None:
            sides = {_("In the record"): report["recorded"], _("By the laws"): report["expected"]}
            pairs = (f"<div><dt>{k}</dt><dd>{escape(str(v))}</dd></div>" for k, v in sides.items())
            compared = f"<dl>{''.join(pairs)}</dl>"
        title = escape(str(FINDING_TITLES[finding.code]))
        style = "finding notice" if finding.code == NOTICE else "finding"
        message = f"<p><strong>{title}</strong> {escape(report['message'])}</p>"
        return f'<div class="{style}">{message}{compared}</div>'

    def _row(self, judged: JudgedTurn, events: list[str]) -> str:
        turn = judged.turn
        play = write_play(turn.play, turn.side, self.numbering)
        play = self._actions.get(play, play)
        marks, gives = totals(judged.jans)
        scored = f'<b class="gain">+{marks}</b>' * bool(
            marks
        ) + f'<b class="gift">−{gives}</b>' * bool(gives)
        if "fault" in events:
            fault = _("Fault")
            scored = f'<b class="flag" title="{fault}">!</b>{scored}'
        trous = judged.after.score
        pegged = f"{trous.white.trous}–{trous.black.trous}" if "trou" in events else ""
        return (
            f'<span class="number">{turn.number}</span>'
            f'<span class="dot {turn.side}">'
            f'<span class="unseen">{escape(self.narrator.names[turn.side])}</span></span>'
            f'<span class="dice">{turn.dice}</span><span class="play">{escape(play)}</span>'
            f'<span class="scored">{scored}</span><span class="pegged">{pegged}</span>'
            f"{_comments(turn.comments, 'span')}"
        )

    def _fault(self, fault: Finding) -> None:
        end, entry = self.game.end, self.game.record.entries[len(self.game.turns)]
        drawing, dice, arrows = Marks(self.table, end.board, end.thrower), None, ""
        if isinstance(entry, Turn) and entry.side is end.thrower and fault.turn is not None:
            dice = entry.dice
            if isinstance(entry.play, tuple):
                arrows = drawing.of_moves(entry.play, "way given") + self._lawful(drawing, fault)
        shown = scene(self.table, end.position, end.thrower, end.score, dice, marks=arrows)
        self._moment("fault", end.position, end.thrower, end.score, shown)
        label = (
            str(fault.turn)
            if fault.turn is not None and str(fault.turn) not in self.labels
            else "fault"
        )
        title = _("The replay stops here")
        html = f"<h2>{title}</h2>{self.finding(fault)}<pre>{escape(self.remaining_text)}</pre>"
        row = f'<span class="number">{fault.turn or ""}</span><span class="stop">{title}</span>'
        self.steps.append(Step(label, html, row, ["fault"]))

    @property
    def remaining_text(self) -> str:
        line = self.fault.line if self.fault else 0
        return "\n".join(text for _kind, at, text, *_rest in self.game.record.source if at >= line)


def _quietly(text: str) -> str:
    return f'<p class="quiet">{escape(text)}</p>'


def _comments(comments: tuple[str, ...], element: str = "blockquote") -> str:
    return "".join(f'<{element} class="comment">{escape(text)}</{element}>' for text in comments)
