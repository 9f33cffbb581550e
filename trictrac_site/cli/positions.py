"""The analyse command: a position, and what each throw would do in it."""

import io
import sys
import textwrap
from collections.abc import Iterator

import click

from engine import analysis
from engine.analysis import Throw
from engine.files.text import encoding_of, lines_of
from engine.findings import LawError
from engine.importing.turns import read_dice
from engine.laws.board import OFF
from engine.laws.dice import Dice
from engine.laws.jans import Jan
from engine.laws.options import Rules
from engine.laws.position import Position
from engine.laws.side import Side
from engine.reports import throw_json
from trictrac_site.cli import console
from trictrac_site.cli.console import say

_PLAYS_SHOWN = 4
_LEGEND = "Marks are the thrower's points, and Gives the opponent's. ×2 means in two ways."
_CHANCES = {
    "hit": "hit a checker",
    "false_hit": "hit one falsely",
    "corner_hit": "hit the opponent's rest corner (coin)",
    "fill": "fill a jan",
    "conserve": "keep a jan full",
    "take_corner": "take the thrower's own corner",
}


def _checked_dice(context: click.Context, parameter: click.Parameter, text: str) -> Dice | None:
    try:
        return read_dice(text) if text else None
    except LawError as error:
        raise click.BadParameter(str(error)) from None


# A side with no checker left is written `-`, so a position may look like an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("position")
@click.option(
    "--side",
    type=click.Choice(["white", "black"], case_sensitive=False),
    default="white",
    help="Who throws. The default is white.",
)
@click.option(
    "--dice", default="", callback=_checked_dice, help="Show only this throw, with all its plays."
)
@click.option(
    "--throw",
    "nth",
    type=click.IntRange(min=1),
    help="Which throw this is for the thrower since the checkers were set up. Six tables needs it.",
)
@console.rules_option
@console.json_option
def analyse(
    position: str, side: str, dice: Dice | None, nth: int | None, rules: Rules, as_json: bool
) -> None:
    """Show what each throw would score in a position.

    The legal plays of each throw are listed too. POSITION gives White's checkers, then Black's.
    In "1:13 12:2 / 1:15", White has 13 checkers on point 1 and 2 on point 12, and Black has all
    15 on point 1. With - as POSITION, a position is read from each line of the standard input.
    """
    thrower, failed = Side(side), False
    for place, text in _positions(position):
        try:
            board = Position.parse(text)
            if not any(board.seen_by(thrower).mine):
                raise LawError("position-empty", side=thrower)
        except LawError as error:
            say(f"{place}{error}", error=True)
            failed = True
            continue
        throws = analysis.analyse(board, thrower, rules, nth or 0)
        shown = [throw for throw in throws if dice in (None, throw.dice)]
        chances = analysis.chances(throws)
        if as_json:
            listed = [throw_json(throw, thrower) for throw in shown]
            console.say_json({"position": str(board), "throws": listed, "chances": chances})
        else:
            print(*_diagram(board, thrower), "", *_table(shown), "", sep="\n")
            print(_LEGEND, "", "Of the 36 throws:", sep="\n")
            for name, label in _CHANCES.items():
                print(f"{chances[name]:4} {label}")
    sys.exit(console.UNREADABLE_FILE if failed else 0)


def _positions(argument: str) -> Iterator[tuple[str, str]]:
    if argument != "-":
        yield "", argument
        return
    typed = io.BytesIO(sys.stdin.buffer.read())
    try:
        for number, line in enumerate(lines_of(typed, encoding_of(typed)), 1):
            if text := line.strip("\ufeff \t"):
                yield f"line {number}: ", text
    except LawError as error:
        raise click.UsageError(str(error)) from None


def _diagram(position: Position, thrower: Side) -> list[str]:
    """The board from the thrower's chair, in his numbering."""
    mine, theirs = position.seen_by(thrower)

    def stack(point: int) -> str:
        count, owner = (mine[point], thrower) if mine[point] else (theirs[point], thrower.other)
        return f"{owner.title()[0]}{count}" if count else "·"

    def row(cells: list[str], edge: str) -> str:
        left, right = ("".join(f"{cell:>4}" for cell in half) for half in (cells[:6], cells[6:]))
        return f"{edge}{left} {edge}{right} {edge}".rstrip()

    far, near = range(OFF - 1, 12, -1), range(1, 13)
    rail = "─" * 25
    return [
        f"{thrower.title()} to throw: {position}",
        row([str(point) for point in far], " "),
        f"┌{rail}┬{rail}┐",
        row([stack(point) for point in far], "│"),
        row([""] * 12, "│"),
        row([stack(point) for point in near], "│"),
        f"└{rail}┴{rail}┘",
        row([str(point) for point in near], " "),
    ]


def _table(throws: list[Throw]) -> list[str]:
    jans = [", ".join(map(_jan, throw.jans)) or "–" for throw in throws]
    width = max(len("Jans"), *map(len, jans))
    lines = [f"Dice  Marks  Gives  {'Jans':{width}}  Plays"]
    for throw, scored in zip(throws, jans, strict=True):
        start = f"{throw.dice!s:4}  {throw.marks:5}  {throw.gives:5}  {scored:{width}}  "
        plays = [str(play).replace(" ", "\u00a0") for play in throw.plays]
        if len(throws) > 1 and len(plays) > _PLAYS_SHOWN:
            plays[_PLAYS_SHOWN - 1 :] = [f"and\u00a0{len(plays) - _PLAYS_SHOWN + 1}\u00a0more"]
        wrapped = textwrap.wrap(", ".join(plays), 60, break_on_hyphens=False)
        lines.append(start + f"\n{' ' * len(start)}".join(wrapped).replace("\u00a0", " "))
    return lines


def _jan(jan: Jan) -> str:
    target = f" on {jan.target}" if jan.target else ""
    return f"{jan.kind.replace('_', ' ')}{target}{f' ×{jan.ways}' if jan.ways > 1 else ''}"


COMMANDS = (analyse,)
