"""The commands that open the archive. Each imports its work only once Django is set up."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from engine.importing.choices import ALL, SHORT_ENDINGS, Choices
from engine.notation.numbering import Numbering
from trictrac_site.cli import console


class Failure(click.ClickException):
    exit_code = console.UNREADABLE_FILE


@contextmanager
def opened(*, create: bool = True) -> Iterator[None]:
    """Open the archive, and turn whatever goes wrong around it into one clear line."""
    from django.db import Error

    from games.database import is_disk_full
    from games.errors import Refusal
    from trictrac_site.data_folder import UnusableFolder
    from trictrac_site.environment import BadSetting
    from trictrac_site.launcher.database import open_archive

    try:
        open_archive(create=create)
        yield
    except (UnusableFolder, BadSetting, Refusal) as error:
        raise Failure(str(error)) from None
    except BrokenPipeError:
        raise
    except (Error, OSError) as error:
        reason = " ".join(str(error).split())
        if is_disk_full(error):
            raise Failure(f"The disk is full. Nothing was half stored: {reason}") from None
        raise Failure(
            f"The database cannot be used: {reason}" if isinstance(error, Error) else reason
        ) from None


@contextmanager
def working(*, create: bool = True) -> Iterator[None]:
    """Open the archive for a command that runs the jobs that it queues."""
    with opened(create=create):
        from games.jobs import broker
        from trictrac_site.launcher import children

        broker.wake_nobody()
        children.give_way_to_pages()
        yield


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    show_default=True,
    help="The port to listen on.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets other machines connect.",
)
@click.option(
    "--examples",
    is_flag=True,
    help="Add the library of old books. On the first start, also add 300 simulated games.",
)
@click.option(
    "--web-only",
    is_flag=True,
    help="Serve pages only. Use it when Celery runs the background work elsewhere.",
)
@click.option(
    "--processes",
    type=click.IntRange(1, 64),
    envvar="TRICTRAC_PROCESSES",
    help="How many processes serve pages. The default is one for each core, up to eight.",
)
def serve(port: int, host: str, examples: bool, web_only: bool, processes: int | None) -> None:
    """Run the site, and the background work that judges its games."""
    from trictrac_site import page_cache

    with page_cache.temporary_folder() as pages:
        os.environ["TRICTRAC_PAGE_CACHE"] = pages
        with opened():
            from trictrac_site.cli import serving

            serving.serve(host, port, examples=examples, web_only=web_only, processes=processes)


@click.command("import")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--historical", is_flag=True, help="Add the library of games from the old books.")
@click.option("--private", is_flag=True, help="Show the games only to their owner and to editors.")
@click.option("--owner", metavar="USER", help="The account that the games belong to.")
@click.option(
    "--replace", type=int, metavar="ID", help="Save the file as a new version of this game."
)
@click.option(
    "--update", is_flag=True, help="Correct a stored result if the file gives it another score."
)
@click.option(
    "--correct",
    default="",
    metavar="IDS",
    callback=console.checked_choice,
    help="The stored results that the file corrects although their date, event or a name differs, "
    "such as 41,57. Or all, or none.",
)
@click.option(
    "--short",
    type=click.Choice(SHORT_ENDINGS),
    help="How to take a result in which nobody has twelve trous.",
)
@console.choice_options
def import_(
    files: tuple[str, ...],
    choices: Choices,
    historical: bool,
    private: bool,
    owner: str | None,
    replace: int | None,
    update: bool,
    correct: str,
    short: str | None,
) -> None:
    """Add the games in these files or zips to the archive.

    Each game is judged, and is stored even if it has faults. The exit status is 2 if a file
    cannot be read or holds no game.
    """
    if not files and not historical:
        raise click.UsageError("Name a file, or use --historical.")
    if replace is not None and (historical or len(files) != 1):
        raise click.UsageError("--replace takes exactly one file.")
    with working():
        from trictrac_site.cli import importing

        whole = importing.import_files(
            files,
            choices._replace(update=ALL if update else "", correct=correct, short=short or ""),
            historical=historical,
            private=private,
            owner=owner,
            replace=replace,
        )
    sys.exit(0 if whole else console.UNREADABLE_FILE)


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["ttn", "csv", "json", "turns", "jans", "archive"]),
    default="ttn",
    help="ttn, csv and json hold whole games. turns and jans are CSV files with a row for each "
    "turn or each jan. archive is a zip of the public games only.",
)
@console.numbering_option
def export(form: str, numbering: Numbering) -> None:
    """Print all the games of the archive.

    Private and simulated games are included. Deleted games are not.
    """
    with opened(create=False):
        from games.archive import exports, tidy
        from games.http.spreadsheets import csv_lines
        from games.models import Game

        stored = exports.Stored(Game.objects.live().order_by("pk"))
        if form == "archive":
            sys.stdout.buffer.writelines(tidy.whole_archive())
        elif form in tidy.FORMS:
            sys.stdout.writelines(csv_lines(tidy.rows(stored.ids, form)))
        else:
            sys.stdout.writelines(exports.export(stored, form, numbering))


@click.command()
def revalidate() -> None:
    """Judge every game again, and list the verdicts that change."""
    with working():
        from trictrac_site.cli import upkeep

        upkeep.revalidate()


@click.command()
@click.option("--rebuild", is_flag=True, help="Compute again whatever is found to be wrong.")
def verify(rebuild: bool) -> None:
    """Check that the stored verdicts and figures are right.

    They are computed again from each game's text, and compared. The exit status is 1 if
    something is still wrong at the end.
    """
    with working(create=False):
        from trictrac_site.cli import upkeep

        sound = upkeep.verify(rebuild=rebuild)
    sys.exit(0 if sound else 1)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the games, the accounts and the catalogue to FILE.

    The site may keep running meanwhile. `trictrac restore` reads the file back.
    """
    with opened(create=False):
        from games.operations.backup import write_backup

        rows = write_backup(file)
    kinds = (console.counted(rows[f"{noun}s"], noun) for noun in ("game", "revision", "user"))
    console.say(f"Saved {', '.join(kinds)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty archive from a backup, and judge its games."""
    with working():
        from games.operations.backup import restore as restore_backup
        from trictrac_site.cli import upkeep

        upkeep.follow(restore_backup(file), and_imports=True)


@click.command()
@click.argument("user", required=False)
@click.option(
    "--role",
    type=click.Choice(["contributor", "editor", "owner"]),
    help="The role of the new account. The default is contributor, or owner if there is none yet.",
)
def invite(user: str | None, role: str | None) -> None:
    """Print a link with which one person can make an account.

    With USER, the link lets that user choose a new password. A link works once, within seven days.
    """
    with opened():
        from trictrac_site.cli import serving

        console.say(serving.invitation_link(user, role))


COMMANDS = (serve, import_, export, revalidate, verify, backup, restore, invite)
