"""The work of `import`."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q

from engine.importing.choices import Choices
from games.errors import Refusal
from games.intake import library, progress, uploads
from games.intake.corrections import receive_correction
from games.intake.decisions import NOTICE_PREFIX
from games.models import Game, Import, ImportEntry, Job, Verdict, Visibility
from trictrac_site.cli import waiting
from trictrac_site.cli.console import open_input, say
from trictrac_site.cli.serving import find_user

Outcome = ImportEntry.Outcome


def import_files(
    names: Iterable[str],
    choices: Choices,
    *,
    historical: bool,
    private: bool,
    owner: str | None,
    replace: int | None,
) -> bool:
    """Returns whether every file could be read."""
    batch = Import(
        owner=find_user(owner) if owner else None,
        visibility=Visibility.PRIVATE if private else Visibility.PUBLIC,
    )
    if replace is not None:
        batch.replaces = Game.objects.live().filter(pk=replace).first()
        if not batch.replaces:
            raise Refusal(f"There is no game {replace}.")
    problems: list[str] = []
    with transaction.atomic():
        if historical:
            library.load(batch)
        receive = receive_correction if batch.replaces else uploads.receive
        receive(batch, _opened(names, problems), choices, limited=False)

    def poll() -> tuple[int, int, bool]:
        state = progress.progress(batch)
        return state.judged, state.found, state.done

    waiting.work_until_done(Q(batch=batch), poll)
    problems += [
        f"{upload}: {upload.problem}" for upload in batch.uploads.filter(error__isnull=False)
    ]
    problems += [
        f"Set aside {job}: {job.error}" for job in batch.jobs.filter(state=Job.State.SET_ASIDE)
    ]
    _report(batch)
    for problem in problems:
        say(problem, error=True)
    state = progress.progress(batch)
    words = {
        Outcome.ADDED: "added",
        Outcome.REVISED: "revised",
        Outcome.REPEAT: "already in the archive",
        Outcome.DELETED: "deleted earlier",
    }
    say(
        ", ".join(
            f"{state.outcomes[k]} {word}"
            for k, word in words.items()
            if state.outcomes[k] or k == Outcome.ADDED
        )
    )
    waiting.say_verdicts(state.verdicts)
    return not problems


def _opened(names: Iterable[str], problems: list[str]) -> Iterator[uploads.File]:
    for name in names:
        try:
            source = open_input(name)
        except OSError as error:
            problems.append(f"{name}: {error.strerror}")
            continue
        with source as file, tempfile.TemporaryFile() as copy:
            if not file.seekable():
                shutil.copyfileobj(file, copy)
            yield Path(name).name, file if file.seekable() else copy


def _report(batch: Import) -> None:
    for upload in batch.uploads.all():
        for notice in upload.notices:
            say(f"{upload}: {notice}")
    if any(r["law"].startswith(NOTICE_PREFIX) for u in batch.uploads.all() for r in u.remarks):
        say(f"The report, with a button that undoes this import, is at {batch.get_absolute_url()}")
    entries = progress.report(batch, None)
    pages = Paginator(entries.filter(game__status=Verdict.INVALID), 200)
    for entry in chain.from_iterable(pages):
        say(f"{entry.upload}:{entry.line}: {entry.game} (game {entry.game_id}) is invalid")
        for finding in entry.game.findings.all():
            say(f"  line {finding.line}: {finding.code}: {finding.report['message']}")
    for entry in entries.filter(outcome=Outcome.DELETED):
        path = entry.game.get_absolute_url()
        say(f"{entry.upload}:{entry.line}: {entry.game} was deleted; bring it back at {path}")
