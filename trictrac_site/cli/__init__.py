"""The `trictrac` command. Only the commands that open the archive load Django."""

import gc
import io
import sys

import click

from trictrac_site.cli import advice, archive, positions, records


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="trictrac")
def main() -> None:
    """Check, store and replay games of Grand Trictrac.

    To learn what a command does, add --help after it: trictrac check --help
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Reading makes millions of small tuples and hardly a cycle, so collect less often.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)


for command in (*records.COMMANDS, *positions.COMMANDS, *advice.COMMANDS, *archive.COMMANDS):
    main.add_command(command)
