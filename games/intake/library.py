"""The records that come with the package. Loading them again undoes nothing that a user did.

A record is known by its Key tag. One that is missing is added and put on its book's shelf.
One that is there gets a later text only while nobody has edited or deleted it.
"""

import hashlib
import tomllib
from importlib import resources
from typing import Any

from django.db import transaction
from django.db.models import Q

from engine.files import read_games
from engine.notation.record import Record
from games.archive import revisions
from games.database import lock
from games.intake import reading
from games.models import Collection, Game, Import, Member, Revision, Source, Upload, Visibility

FOLDER = resources.files("games") / "historical"
_NOTE = "From the library"


def books() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "books.toml").read_text("utf-8"))


def _file(book: str) -> tuple[bytes, str]:
    data = (FOLDER / f"{book}.ttn").read_bytes()
    return data, hashlib.sha256(data).hexdigest()


def is_loaded() -> bool:
    digests = {_file(book)[1] for book in books()}
    loaded = Upload.objects.filter(digest__in=digests, name__startswith="library/")
    return digests == set(loaded.values_list("digest", flat=True))


@transaction.atomic
def load(batch: Import) -> None:
    lock("intake")
    batch.save()
    for key, book in books().items():
        data, digest = _file(key)
        records = {record.tag("Key"): record for record in read_games(data)}
        upload = batch.uploads.create(
            name=f"library/{key}.ttn",
            size=len(data),
            digest=digest,
            encoding="UTF-8",
            games_found=len(records),
            games_read=len(records),
            done=True,
        )
        upload.chunks.create(index=0, data=data)
        held = {game.library_key: game for game in Game.objects.filter(library_key__in=records)}
        new = [name for name in records if name not in held]
        shelf = (
            _shelf(key, book) if not held else Collection.objects.filter(library_key=key).first()
        )
        for name, former in book.get("formerly", {}).items():
            if name in new and (game := _holding(former)):
                held[name] = game
        for name, game in held.items():
            _bring_up_to_date(game, records[name], upload)
        missing = [name for name in new if name not in held]
        added = reading.store_records(upload, [records[name] for name in missing])
        games = held | dict(zip(missing, added, strict=True))
        places = {name: place for place, name in enumerate(records, 1)}
        for name in new:
            Game.objects.filter(pk=games[name].pk).update(library_key=name)
        members = (
            Member(
                game=games[n], collection=shelf, place=places[n], chapter=records[n].tag("Chapter")
            )
            for n in new
            if shelf
        )
        Member.objects.bulk_create(members, ignore_conflicts=True)


def _shelf(key: str, book: dict[str, Any]) -> Collection:
    source = book["source"]
    Source.objects.get_or_create(name=source["name"], defaults=source)
    described = {"name": book["shelf"], "notes": book["introduction"]}
    return Collection.objects.get_or_create(library_key=key, defaults=described)[0]


def _holding(digest: str) -> Game | None:
    """The game that an earlier release stored with this text."""
    ours = Q(owner=None) | Q(visibility=Visibility.PUBLIC)
    return Game.objects.filter(ours, revisions__digest=digest).order_by("pk").first()


def _bring_up_to_date(game: Game, record: Record, upload: Upload) -> None:
    current, digest = game.current_revision(), revisions.digest(record)
    edited = current.number > 1 and (current.author_id or current.note != _NOTE)
    outcome = "deleted" if game.deleted else "repeat"
    if not (edited or game.deleted or current.digest == digest):
        lines = Revision.runs(record.line_numbers)
        text = Revision(text=record.text, digest=digest, note=_NOTE, upload=upload, lines=lines)
        revisions.add_revision(game, text, None, upload.batch)
        outcome = "revised"
    upload.entries.create(
        line=record.source[0][1], game=game, outcome=outcome, revision=game.revision
    )
