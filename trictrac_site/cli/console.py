"""What the commands share: reading the files they are given, and printing."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import wraps
from typing import IO, Any

import click

from engine.findings import UnreadableFile
from engine.importing.choices import Choices, check_choice
from engine.importing.file import GameFile
from engine.laws.options import OPTIONS, Rules, rules_named
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Record

INVALID_GAME, UNREADABLE_FILE = 1, 2
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _checked_rules(context: click.Context, parameter: click.Parameter, names: str) -> Rules:
    try:
        return rules_named(names)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def checked_choice(context: click.Context, parameter: click.Parameter, value: str) -> str:
    try:
        if value:
            check_choice(parameter.name or "", value)
    except UnreadableFile as error:
        raise click.BadParameter(str(error)) from None
    return value


_CHOICE_HELP = {
    "encoding": "The file's encoding, such as mac-roman or cp850. Give it if accents are wrong.",
    "columns": "What a spreadsheet's columns hold, by letter or heading: C=dice,Notes=comment.",
    "headings": "The number of the row that holds a spreadsheet's headings, or none.",
    "dates": "day-first or month-first, for dates such as 07/03/2026.",
    "starts": "The lines on which a new game begins, such as 9,15. Or all, or none, of the lines "
    "that are in doubt.",
    "fill": "down if an empty date or event in a sheet of results means the one above, or none.",
}


def choice_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that say how to read a file. It takes them as `choices`."""

    @wraps(command)
    def with_choices(**options: Any) -> None:
        command(choices=Choices(**{name: options.pop(name) for name in _CHOICE_HELP}), **options)

    for name, text in reversed(_CHOICE_HELP.items()):
        click.option(f"--{name}", default="", callback=checked_choice, help=text)(with_choices)
    return with_choices


files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON for programs, one object on each line."
)
rules_option = click.option(
    "--rules",
    default="",
    callback=_checked_rules,
    help=f"Optional rules to play by, separated by spaces: {' '.join(OPTIONS)}.",
)
numbering_option = click.option(
    "--numbering",
    type=click.Choice(list(NUMBERINGS)),
    default="own",
    callback=lambda context, parameter, name: NUMBERINGS[name],
    help="How to name the points of the board. With own, each player counts from their own talon.",
)


def say(text: str = "", *, error: bool = False) -> None:
    """Print a line for people. A record's text cannot send the terminal commands."""
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr if error else sys.stdout)


def say_json(data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def open_input(name: str) -> "IO[bytes] | nullcontext[IO[bytes]]":
    return nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb")


class InputFiles:
    """The games of several files. One that cannot be read is reported, and the rest go on."""

    def __init__(self, names: Iterable[str], choices: Choices) -> None:
        self.names, self.choices = names, choices
        self.failed = False

    def __iter__(self) -> Iterator[tuple[str, Record]]:
        for name in self.names:
            try:
                with open_input(name) as file:
                    yield from ((name, record) for record in GameFile(file, self.choices))
            except (OSError, UnreadableFile) as error:
                self.failed = True
                say(f"{name}: {getattr(error, 'strerror', None) or error}", error=True)
