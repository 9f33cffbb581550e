"""The commands that ask the evaluator: advise and review. They load numpy only when run."""

import json
import sys
from typing import Any

import click

from engine.findings import LawError, Status
from engine.findings.wording import WORDS
from engine.importing.choices import Choices
from engine.importing.turns import read_dice, read_play
from engine.laws.options import Rules, rules_named
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.writer import numbering_of, write_play
from engine.referee.game import Replay, replay
from engine.referee.state import Terms, state_at
from trictrac_site.cli import console
from trictrac_site.cli.console import InputFiles, say

_depth = click.option(
    "--depth",
    type=click.IntRange(1, 2),
    default=1,
    help="2 also looks at the opponent's next throw. It is much slower.",
)
_WORTH_TELLING = 0.01


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("position")
@click.option("--dice", default="", help="The throw, such as 6-5.")
@click.option(
    "--side",
    type=click.Choice(["white", "black"], case_sensitive=False),
    default="white",
    help="Who throws. The default is white.",
)
@click.option(
    "--score",
    default="",
    help='Trous/points before this throw, White first: "2/10b 4/0". The b marks a bredouille.',
)
@click.option(
    "--throw",
    type=click.IntRange(min=1),
    help="Which throw this is for the thrower since the checkers were set up. Six tables needs it.",
)
@click.option(
    "--variant", type=click.Choice(["ordinaire", "a-ecrire"]), default="ordinaire", hidden=True
)
@_depth
@console.rules_option
@console.json_option
def advise(position: str, depth: int, rules: Rules, as_json: bool, **given: Any) -> None:
    """Rank the legal plays of a throw, the best first.

    The figure beside each is the thrower's chance of winning the game, as the evaluator
    estimates it. POSITION is written as for `trictrac analyse`.

    With - as POSITION, each line of the standard input is a question in JSON, such as
    {"position": "1:15 / 1:15", "dice": [6, 5]}. Each answer is printed as soon as it is ready.
    """
    failed = False
    for number, line in enumerate(sys.stdin.buffer if position == "-" else [b"{}"], 1):
        if not line.strip():
            continue
        try:
            asked = json.loads(line)
            if not isinstance(asked, dict):
                raise ValueError("A question is an object with a position and dice.")
            answer = _answer({"position": position, "rules": rules, **given, **asked}, depth)
        except (ValueError, TypeError, RecursionError) as error:
            failed = True
            say(f"line {number}: {error}" if position == "-" else str(error), error=True)
            if position == "-" and as_json:
                console.say_json({"error": str(error), "line": number})
        else:
            _say_answer(answer, as_json)
        sys.stdout.flush()
    sys.exit(console.UNREADABLE_FILE if failed else 0)


def _answer(asked: dict[str, Any], depth: int) -> dict[str, Any]:
    from engine.evaluation import advice

    if not (dice := asked["dice"]):
        raise ValueError("Give the dice, such as 6-5.")
    throw = asked["throw"] or 0
    if not isinstance(throw, int) or throw < 0:
        raise ValueError(f"“{throw}” is not the number of a throw.")
    terms = Terms(rules_named(asked["rules"]), asked["variant"] == "a-ecrire")
    side = Side(str(asked["side"]).lower())
    state = state_at(str(asked["position"]), side, str(asked["score"] or ""), throw)
    thrown = read_dice("-".join(map(str, dice)) if isinstance(dice, list) else str(dice))
    return advice.advice_json(advice.advise(state, thrown, terms, depth), terms)


def _say_answer(answer: dict[str, Any], as_json: bool) -> None:
    if as_json:
        console.say_json(answer)
        return
    say("The thrower's chance of winning the game after each choice:", error=True)
    for choice in answer["choices"]:
        say(f"{choice['wins']:6.1%}  {choice['play']}")
    if "note" in answer:
        say(answer["note"])


@click.command()
@console.files_argument
@_depth
@console.choice_options
@console.json_option
def review(files: tuple[str, ...], depth: int, choices: Choices, as_json: bool) -> None:
    """Show the evaluator's opinion of each turn of a game.

    It gives White's chance of winning, the better plays that were missed, and each side's luck.
    An invalid game is reviewed up to its fault, and the exit status is 1.
    """
    from engine.evaluation import review as reviews

    games, status = InputFiles(files, choices), 0
    for name, record in games:
        game, title = replay(record), f"{name}:{record.line}: {record.title()}"
        try:
            found = reviews.review_json(list(reviews.review(game, depth)))
        except LawError as error:
            say(f"{title}: {error}", error=True)
            status = console.UNREADABLE_FILE
            if as_json:
                console.say_json({"error": str(error)})
            continue
        if game.status is Status.INVALID:
            say(f"{title}: invalid, so only {len(game.turns)} turns are reviewed", error=True)
            status = status or console.INVALID_GAME
        note = {"note": WORDS["optional-jans"]} if game.terms.rules else {}
        if as_json:
            console.say_json(found | note)
        else:
            say(" ".join([f"{title}:", "the evaluator's opinion.", *note.values()]))
            say("The figure after each play is White's chance of winning the game.")
            _say_review(game, found)
    sys.exit(console.UNREADABLE_FILE if games.failed else status)


def _say_review(game: Replay, found: dict[str, Any]) -> None:
    numbering = numbering_of(game.record)
    for judged, row in zip(game.turns, found["turns"], strict=True):
        turn = judged.turn
        play = write_play(turn.play, turn.side, numbering)
        line = (
            f"{turn.number:4}. {turn.side.title()} {turn.dice}: {play:16} {row['white_wins']:6.1%}"
        )
        if row["loss"] >= _WORTH_TELLING:
            best = write_play(read_play(row["best"], OWN, turn.side), turn.side, numbering)
            line += f"  {best} would add {row['loss']:.1%} to {turn.side.title()}'s chance."
        say(line)
    for side in Side:
        own = found[side]
        name = side.title()
        say(f"  On average, each of {name}'s choices cost {own['error_rate']:.2%} of a win.")
        say(f"  Added up, {name}'s good and bad throws were worth {own['luck']:+.2f} wins.")


COMMANDS = (advise, review)
