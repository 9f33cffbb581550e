"""Commands that work on record files: check, fmt, repair and simulate."""

import sys
from collections import Counter

import click

from engine import simulation
from engine.findings import LawError, Status
from engine.findings.wording import WORDS
from engine.importing.choices import NOTICES_ON_FILE, Choices
from engine.laws.options import Rules
from engine.notation.messages import describe
from engine.notation.numbering import Numbering
from engine.notation.record import Record, Unreadable
from engine.notation.writer import numbering_of, write_games
from engine.referee.game import Replay, all_variations, in_moves, replay
from engine.referee.state import Terms
from engine.repair.search import Repairs, find_repairs
from engine.reports import repairs_json, replay_json
from trictrac_site.cli import console
from trictrac_site.cli.console import InputFiles, counted, say


@click.command()
@console.files_argument
@console.choice_options
@console.json_option
def check(files: tuple[str, ...], choices: Choices, as_json: bool) -> None:
    """Check each game against the laws of trictrac, and print its verdict.

    A game is valid, irregular (a player made a fault, but the game replays to its end) or
    invalid (it cannot be replayed to its end).

    Exits with 1 if a game is invalid, and with 2 if a file cannot be read or holds no game.
    """
    games, verdicts = InputFiles(files, choices), Counter[Status]()
    for name, record in games:
        game = replay(record)
        verdicts[game.status] += 1
        if as_json:
            console.say_json(replay_json(game))
        else:
            _report(name, game)
    if verdicts.total() > 1 and not as_json:
        counts = ", ".join(f"{verdicts[status]} {status}" for status in Status)
        say(f"{verdicts.total()} games: {counts}")
    _exit(games.failed, verdicts[Status.INVALID] > 0)


def _exit(unreadable: bool, invalid: bool) -> None:
    sys.exit(console.UNREADABLE_FILE if unreadable else console.INVALID_GAME if invalid else 0)


def _title(name: str, record: Record) -> str:
    return f"{name}:{record.line}: {record.title()}"


def _report(name: str, game: Replay) -> None:
    if game.winner:
        outcome = f"won by {game.winner.title()}"
    elif len(game.turns) < len(game.record.entries):
        outcome = "stops"
    else:
        outcome = "refait" if game.finished else "unfinished"
    simulated = " (simulated)" if game.record.tag("Simulated") else ""
    summary = f"{counted(len(game.turns), 'turn')}, {outcome} at {game.score.figures}"
    say(f"{_title(name, game.record)}{simulated}: {game.status}, {summary}")
    aside = [f for each in all_variations(game) for f in each.findings + each.notices]
    found = [(f, "") for f in game.findings + game.notices] + [
        (f, ", in a variation") for f in aside
    ]
    for finding, where in sorted(found, key=lambda pair: pair[0].line):
        turn = where if finding.turn is None else f", turn {finding.turn}{where}"
        message = describe(finding, numbering_of(game.record))
        say(f"  line {finding.line}{turn}: {finding.code}: {message}")


@click.command()
@console.files_argument
@console.choice_options
@console.numbering_option
def fmt(files: tuple[str, ...], choices: Choices, numbering: Numbering) -> None:
    """Print the games in the standard .ttn form, with one turn on each line.

    A line that cannot be read is printed as it is and reported, and the exit status is 1.
    """
    games, unread = InputFiles(files, choices), Counter[str]()

    def reported(name: str, record: Record) -> Record:
        for entry in record.walk():
            if isinstance(entry, Unreadable):
                unread[name] += 1
                say(f"{name}: line {entry.finding.line}: {describe(entry.finding)}", error=True)
        for notice in record.remarks:
            if notice.law in NOTICES_ON_FILE:
                say(f"{name}: line {notice.line}: {describe(notice)}", error=True)
        return in_moves(record)

    sys.stdout.writelines(write_games((reported(*game) for game in games), numbering))
    _exit(games.failed, bool(unread))


@click.command()
@console.files_argument
@console.choice_options
@console.json_option
def repair(files: tuple[str, ...], choices: Choices, as_json: bool) -> None:
    """Propose the likeliest corrections for each invalid game. No file is changed."""
    games = InputFiles(files, choices)
    for name, record in games:
        game = replay(record)
        repairs = find_repairs(game)
        if as_json:
            console.say_json({"status": game.status, **repairs_json(repairs)})
        elif game.status is Status.INVALID:
            _report(name, game)
            _propose(repairs)
        else:
            say(f"{_title(name, record)}: {game.status}, nothing to repair")
    _exit(games.failed, invalid=False)


def _propose(repairs: Repairs) -> None:
    ranks = Counter(proposal.rank for proposal in repairs.proposals)
    for proposal in repairs.proposals:
        reach = "to the end" if proposal.whole else f"through turn {proposal.reaches}"
        tie = f"; {ranks[proposal.rank]} readings fit equally" if ranks[proposal.rank] > 1 else ""
        say(f"  {proposal.rank:2}) line {proposal.line}: {proposal.text}")
        say(f"      replays {reach}, with {counted(proposal.findings, 'finding')}{tie}")
    if not repairs.proposals:
        say("  No change to a single turn lets the game go past the fault.")
    if not repairs.complete:
        say("  Time ran out before the earliest turns were tried.")


@click.command()
@click.option("--games", type=click.IntRange(min=0), default=1, help="How many games.")
@click.option("--seed", type=int, default=0, help="The same seed gives the same games.")
@console.rules_option
@click.option(
    "--variant",
    type=click.Choice(["ordinaire", "a-ecrire"]),
    default="ordinaire",
    help="The ordinary game of 12 trous, or one marqué of a partie à écrire.",
)
@click.option(
    "--player",
    type=click.Choice(["simple", "expert"]),
    default="simple",
    help="simple follows rules of thumb, and expert is the evaluator.",
)
def simulate(games: int, seed: int, rules: Rules, variant: str, player: str) -> None:
    """Print legal games between two simulated players."""
    terms = Terms(rules, a_ecrire=variant == "a-ecrire")
    if player == "expert" and terms.a_ecrire:
        raise click.UsageError(str(LawError("no-advice-ecrire")))
    if player == "expert" and rules:
        say(WORDS["optional-jans"], error=True)
    played = simulation.simulate(games, seed, terms, expert=player == "expert")
    sys.stdout.writelines(write_games(played))


COMMANDS = (check, fmt, repair, simulate)
