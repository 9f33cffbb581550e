"""The commands that ask the evaluator: advise, review and masters.

They load numpy only when run.
"""

import json
import sys
from collections import Counter
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import click

from engine import read_games
from engine.findings import LawError, Status
from engine.findings.wording import WORDS
from engine.importing.choices import Choices
from engine.importing.turns import read_dice, read_play
from engine.laws.options import rules_named
from engine.laws.side import Side
from engine.notation.numbering import OWN
from engine.notation.record import Action, Turn
from engine.notation.writer import numbering_of, write_play
from engine.referee.game import Replay, replay
from engine.referee.state import Terms, state_at
from engine.referee.turn import Halt, judge_turn
from trictrac_site.cli import console
from trictrac_site.cli.console import InputFiles, say

_MOST_TRIALS = 100_000
_seed = click.option(
    "--seed", type=int, default=0, help="Chooses the dice of a rollout. The default is 0."
)


class Effort(NamedTuple):
    """How `advise` weighs the choices. With no `trials`, none is played out."""

    depth: int
    trials: int | None
    seed: int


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
@click.option(
    "--depth",
    type=click.IntRange(1, 2),
    default=1,
    help="2 also looks at the opponent's next throw. It is much slower.",
)
@click.option(
    "--rollout",
    "trials",
    type=click.IntRange(1, _MOST_TRIALS),
    metavar="N",
    help="Play each of the leading choices out N times, and list only those. "
    "1296 tells apart choices that differ by 2%.",
)
@_seed
@click.option("--play", default="", help="With --rollout, a play to include even if it ranks low.")
@console.rules_option
@console.json_option
def advise(
    position: str, depth: int, trials: int | None, seed: int, as_json: bool, **given: Any
) -> None:
    """Rank the legal plays of a throw, the best first.

    The figure beside each is the thrower's chance of winning the game, as the evaluator
    estimates it. POSITION is written as for `trictrac analyse`.

    With - as POSITION, each line of the standard input is a question in JSON, such as
    {"position": "1:15 / 1:15", "dice": [6, 5]}. Each answer is printed as soon as it is ready.
    """
    effort, failed = Effort(depth, trials, seed), False
    if given["play"] and not trials:
        raise click.UsageError("--play names a play to roll out, so it needs --rollout.")
    for number, line in enumerate(sys.stdin.buffer if position == "-" else [b"{}"], 1):
        if not line.strip():
            continue
        try:
            asked = json.loads(line)
            if not isinstance(asked, dict):
                raise ValueError("A question is an object with a position and dice.")
            answer = _answer({"position": position, **given, **asked}, effort)
        except (ValueError, TypeError, RecursionError) as error:
            failed = True
            say(f"line {number}: {error}" if position == "-" else str(error), error=True)
            if position == "-" and as_json:
                console.say_json({"error": str(error), "line": number})
        else:
            _say_answer(answer, as_json)
        sys.stdout.flush()
    sys.exit(console.UNREADABLE_FILE if failed else 0)


def _answer(asked: dict[str, Any], effort: Effort) -> dict[str, Any]:
    from engine.evaluation import advice, rollouts

    if not (dice := asked["dice"]):
        raise ValueError("Give the dice, such as 6-5.")
    throw = asked["throw"] or 0
    if not isinstance(throw, int) or throw < 0:
        raise ValueError(f"“{throw}” is not the number of a throw.")
    terms = Terms(rules_named(asked["rules"]), asked["variant"] == "a-ecrire")
    side = Side(str(asked["side"]).lower())
    state = state_at(str(asked["position"]), side, str(asked["score"] or ""), throw)
    thrown = read_dice("-".join(map(str, dice)) if isinstance(dice, list) else str(dice))
    choices = advice.advise(state, thrown, terms, effort.depth)
    answer = advice.advice_json(choices, terms)
    if not effort.trials:
        return answer
    named = None
    if asked["play"]:
        turn = Turn(0, side, thrown, read_play(str(asked["play"]), OWN, side))
        try:
            named = advice.choice_made(judge_turn(state, turn, terms), choices)
        except Halt:
            raise ValueError(f"“{asked['play']}” is not a legal play of {thrown} here.") from None
    leading = advice.leading(choices, rollouts.LEADING, named)
    found = rollouts.roll_out(side, leading, terms, effort.trials, effort.seed)
    played_out = {"trials": effort.trials, "seed": effort.seed}
    return answer | {"choices": rollouts.results_json(found), "rollout": played_out}


def _say_answer(answer: dict[str, Any], as_json: bool) -> None:
    if as_json:
        console.say_json(answer)
        return
    say("The thrower's chance of winning the game after each choice:", error=True)
    for rank, choice in enumerate(answer["choices"]):
        if "rollout" not in answer:
            say(f"{choice['wins']:6.1%}  {choice['play']}")
            continue
        line = f"{choice['wins']:6.1%} ± {choice['margin']:.1%}  {choice['play']:14}"
        if rank:
            line += f"{choice['behind']:.1%} ± {choice['behind_margin']:.1%} behind"
        if rank and choice["behind"] <= choice["behind_margin"]:
            line += ", too close to call"
        say(line.rstrip())
    if "note" in answer:
        say(answer["note"])


@click.command()
@console.files_argument
@click.option(
    "--depth",
    type=click.IntRange(1, 2),
    help="Judge every choice at this depth. By default each is judged at depth 1, and a "
    "criticism is then checked at depth 2, which also looks at the opponent's next throw.",
)
@console.choice_options
@console.json_option
def review(files: tuple[str, ...], depth: int | None, choices: Choices, as_json: bool) -> None:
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
        if row["grade"]:
            best = write_play(read_play(row["best"], OWN, turn.side), turn.side, numbering)
            gain = row["play_loss"] if row["best"] == row["best_play"] else row["loss"]
            gain = row["loss"] if turn.play is Action.LEAVES else gain
            line += f"  {best} would add {gain:.1%} to {turn.side.title()}'s chance."
        for ecole in row["ecoles"]:
            line += (
                f"  École: {ecole['side'].title()} marks {ecole['marked']} for {ecole['due']}, "
                f"which costs {ecole['cost']:.1%}."
            )
        say(line)
    for side in Side:
        own = found[side]
        name = side.title()
        say(f"  On average, each of {name}'s choices cost {own['error_rate']:.2%} of a win.")
        say(f"  Added up, {name}'s good and bad throws were worth {own['luck']:+.2f} wins.")
        if own["ecoles"]:
            ecoles = console.counted(own["ecoles"], "école")
            say(f"  {name} made {ecoles}, at a cost of {own['ecole_cost']:.1%} of a win.")


@click.command()
@click.argument("results", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--rollout",
    "trials",
    type=click.IntRange(1, _MOST_TRIALS),
    default=1296,
    metavar="N",
    help="How many times to play each choice out. The default is 1296.",
)
@_seed
def masters(results: Path, trials: int, seed: int) -> None:
    """Play out the library's advice wherever the evaluator disagrees with it.

    Each piece of advice adds a line of JSON to the file RESULTS. If the command is stopped, run
    it again: it skips the advice that the file already holds for these trials and this seed.
    """
    from engine.evaluation.masters import advice_in, settle

    try:
        file = results.open("a+", encoding="utf-8")
        file.seek(0)
        done = [dict(json.loads(line)) for line in file]
    except (OSError, ValueError, TypeError) as error:
        raise click.ClickException(f"{results} cannot be used for results: {error}") from None
    books = (resources.files("games") / "historical").iterdir()
    texts = [book.read_bytes() for book in sorted(books, key=str) if book.name.endswith(".ttn")]
    games = (replay(record) for text in texts for record in read_games(text))
    outcomes: Counter[str] = Counter()
    with file:
        for advice in (each for game in games for each in advice_in(game)):
            asked = advice.describe() | {"trials": trials, "seed": seed}
            row = next((row for row in done if asked.items() <= row.items()), None)
            if row is None:
                row = asked | settle(advice, trials, seed)
                print(json.dumps(row), file=file, flush=True)
                say(f"{row['key']}: {row['outcome']}", error=True)
            outcomes[row["outcome"]] += 1
    say(", ".join(f"{outcome}: {count}" for outcome, count in sorted(outcomes.items())))


COMMANDS = (advise, review, masters)
