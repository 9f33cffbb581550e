"""What the commands share: reading the files they are given, and printing."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import IO, Any

import click

from engine.files import Choices, GameFile
from engine.findings import UnreadableFile
from engine.laws.options import OPTIONS, Rules, rules_named
from engine.notation.decoding import checked_encoding
from engine.notation.numbering import NUMBERINGS
from engine.notation.record import Record
from engine.sheets.columns import read_roles

INVALID_GAME, UNREADABLE_FILE = 1, 2
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _checked_rules(context: click.Context, parameter: click.Parameter, names: str) -> Rules:
    try:
        return rules_named(names)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _checking(
    check: Callable[[str], object],
) -> Callable[[click.Context, click.Parameter, str], str]:
    def callback(context: click.Context, parameter: click.Parameter, value: str) -> str:
        try:
            if value:
                check(value)
        except UnreadableFile as error:
            raise click.BadParameter(str(error)) from None
        return value

    return callback


encoding_option = click.option(
    "--encoding",
    default="",
    callback=_checking(checked_encoding),
    help="The file's encoding, such as mac-roman or cp850. Give it if accents come out wrong.",
)
columns_option = click.option(
    "--columns",
    default="",
    callback=_checking(read_roles),
    help="What a spreadsheet's columns hold, by letter or heading: C=dice,Notes=comment.",
)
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
