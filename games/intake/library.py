"""Load the library into an archive, and bring it the corrections of a later release.

Loading undoes nothing that a user did. Each load keeps the files that it read, so the next one
knows what was shipped before, and corrects only what is still as it was shipped.
"""

import hashlib
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q

from engine import read_games
from engine.notation.record import Record
from games.archive import revisions
from games.catalogue.books import FOLDER, Book, books, read_books
from games.database import lock
from games.derived import refresh
from games.intake import storing
from games.jobs import queue
from games.models import (
    Collection,
    Game,
    Import,
    Job,
    Member,
    Source,
    Stamp,
    Upload,
    Visibility,
)

_NOTE = "From the library"
_BOOKS_FILE = "books.toml"
_SOURCE_FIELDS = ("author", "title", "edition", "year", "facsimile")

# A book's records by their Keys, in the order of its shelf.
Records = dict[str, Record]


def is_loaded() -> bool:
    names = [_BOOKS_FILE, *(f"{key}.ttn" for key in books())]
    loaded = {name: upload.digest for name in names if (upload := _last_upload(name))}
    return all(loaded.get(name) == _digest((FOLDER / name).read_bytes()) for name in names)


@transaction.atomic
def load(batch: Import) -> None:
    lock("intake")
    batch.save()
    first_books = (FOLDER / "books-first.toml").read_bytes()
    earlier_books = read_books(_last_loaded(_BOOKS_FILE) or first_books)
    for key, book in books().items():
        earlier_file = _last_loaded(f"{key}.ttn")
        earlier_book = earlier_books.get(key) if earlier_file else None
        earlier = _records_in(earlier_file) if earlier_file else {}
        _load_book(batch, key, book, earlier_book, earlier)
    _keep_file(batch, _BOOKS_FILE)
    Stamp.renew()


def _load_book(
    batch: Import, key: str, book: Book, earlier_book: Book | None, earlier: Records
) -> None:
    records = _records_in((FOLDER / f"{key}.ttn").read_bytes())
    upload = _keep_file(batch, f"{key}.ttn", len(records))
    held = {game.library_key: game for game in Game.objects.filter(library_key__in=records)}
    adopted = {name: game for name, game in _shipped_without_key(book) if name not in held}

    former_names = [_first_source_name(game) for game in adopted.values()]
    _correct_source(book, earlier_book, former_names, batch)

    games = held | adopted
    for name, game in games.items():
        _correct_game(game, records[name], upload)
    missing = [name for name in records if name not in games]
    added = storing.store_records(upload, [records[name] for name in missing])
    games |= dict(zip(missing, added, strict=True))
    for name in games.keys() - held.keys():
        Game.objects.filter(pk=games[name].pk).update(library_key=name)

    if shelf := _correct_shelf(key, book, earlier_book):
        _arrange_shelf(shelf, games, records, earlier)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _records_in(data: bytes) -> Records:
    return {record.tag("Key"): record for record in read_games(data)}


def _last_upload(name: str) -> Upload | None:
    uploads = Upload.objects.filter(batch__origin=Import.Origin.HISTORICAL)
    return uploads.filter(name=f"library/{name}").last()


def _last_loaded(name: str) -> bytes:
    """Return a file of the library as this archive last loaded it, or nothing if it never did."""
    upload = _last_upload(name)
    return b"".join(upload.content()) if upload else b""


def _keep_file(batch: Import, name: str, games: int = 0) -> Upload:
    data = (FOLDER / name).read_bytes()
    upload = batch.uploads.create(
        name=f"library/{name}",
        size=len(data),
        digest=_digest(data),
        encoding="UTF-8",
        games_found=games,
        games_read=games,
        done=True,
    )
    upload.chunks.create(index=0, data=data)
    return upload


def _shipped_without_key(book: Book) -> Iterator[tuple[str, Game]]:
    """Yield the examples of the first release, each with the Key that its record now has."""
    ours = Game.objects.filter(Q(owner=None) | Q(visibility=Visibility.PUBLIC)).order_by("pk")
    for name, digest in book.formerly.items():
        if game := ours.filter(revisions__digest=digest).first():
            yield name, game


def _first_source_name(game: Game) -> str:
    return game.revisions.earliest("number").record().tag("Source")


def _correct_game(game: Game, record: Record, upload: Upload) -> None:
    """Give a game the record as a new revision, unless someone has edited or deleted it."""
    current, digest = game.current_revision(), revisions.digest(record)
    edited = current.number > 1 and (current.author_id or current.note != _NOTE)
    outcome = "deleted" if game.deleted else "repeat"
    if not (edited or game.deleted or current.digest == digest):
        text = revisions.revision_of(record, note=_NOTE, upload=upload)
        revisions.add_revision(game, text, None, upload.batch)
        outcome = "revised"
    upload.entries.create(line=record.line, game=game, outcome=outcome, revision=game.revision)


def _correct_source(
    book: Book, earlier_book: Book | None, former_names: list[str], batch: Import
) -> None:
    """Describe the book's source, in the row that it had under any former name."""
    name, shipped = book.source["name"], earlier_book.source if earlier_book else {}
    source = Source.objects.filter(name=name).first()
    if not source:
        former = Source.objects.filter(name__in=[shipped.get("name", ""), *former_names]).first()
        source = _renamed(former, name, batch) if former else Source(name=name)
    blank = Source()
    for field in _SOURCE_FIELDS:
        if getattr(source, field) == shipped.get(field, getattr(blank, field)):
            setattr(source, field, book.source.get(field, getattr(blank, field)))
    source.save()


def _renamed(source: Source, name: str, batch: Import) -> Source:
    """Rename a source. Its former name stays as another spelling, for the texts that bear it."""
    former_name, source.name = source.name, name
    source.save()
    Source.objects.create(name=former_name, alias_of_id=source.alias_of_id or source.pk)
    bearers = list(source.games.all())
    for game in bearers:
        refresh.forget(game)
    queue.enqueue(Job.Kind.JUDGE, Job.Priority.SINGLE, [game.pk for game in bearers], batch=batch)
    return source


def _correct_shelf(key: str, book: Book, earlier_book: Book | None) -> Collection | None:
    """Return the book's shelf, or None if an editor has deleted it."""
    shelves = Collection.objects.filter(library_key=key)
    if not earlier_book:
        described = {"name": book.shelf, "notes": book.introduction}
        return Collection.objects.get_or_create(library_key=key, defaults=described)[0]
    shelves.filter(name=earlier_book.shelf).update(name=book.shelf)
    shelves.filter(notes=earlier_book.introduction).update(notes=book.introduction)
    return shelves.first()


def _arrange_shelf(
    shelf: Collection, games: dict[str, Game], records: Records, earlier: Records
) -> None:
    """Add the new records, and correct the chapters and the order that nobody has changed.

    If an editor has ordered the shelf, the new records come last.
    """
    members = Member.objects.filter(collection=shelf)
    members.filter(game__library_key__in=earlier.keys() - records.keys()).delete()
    rows = list(members.select_related("game").order_by(*Member.ORDER))
    key_of = {game.pk: name for name, game in games.items()}
    on_shelf = [key_of[row.game_id] for row in rows if row.game_id in key_of]
    shipped_order = [name for name in earlier if name in on_shelf]
    was_reordered = [name for name in on_shelf if name in earlier] != shipped_order

    for row in rows:
        name = key_of.get(row.game_id, "")
        if name in earlier and row.chapter == earlier[name].tag("Chapter"):
            row.chapter = records[name].tag("Chapter")
    rows += [
        Member(game=games[name], collection=shelf, chapter=record.tag("Chapter"))
        for name, record in records.items()
        if name not in earlier and name not in on_shelf
    ]
    if not was_reordered:
        places = {games[name].pk: place for place, name in enumerate(records)}
        rows.sort(key=lambda row: places.get(row.game_id, len(places)))
    _save_in_order(rows)


def _save_in_order(rows: list[Member]) -> None:
    for place, row in enumerate(rows, 1):
        row.place = place
    Member.objects.bulk_update([row for row in rows if row.pk], ["place", "chapter"], 300)
    Member.objects.bulk_create(row for row in rows if not row.pk)
