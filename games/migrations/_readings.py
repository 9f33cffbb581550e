"""Give a reading to the revisions that were stored before readings were.

An upgrade calls this, and so does the restoring of an older backup. A migration has its own
version of the model, so the model is an argument and only its columns are used.
"""

from typing import Any

from engine.importing.text.game import read_as_one
from engine.notation.reading import Reading, numbered_lines

_AT_ONCE = 200


def read_old_revisions(revision_model: Any) -> None:
    """Read each such revision once. If this is interrupted, it goes on where it stopped."""
    unread, last = revision_model.objects.filter(reading={}).order_by("pk"), 0
    while some := list(unread.filter(pk__gt=last)[:_AT_ONCE]):
        for revision in some:
            record = read_as_one(numbered_lines(revision.text, revision.lines))
            revision.reading = Reading.of(record).as_json()
        revision_model.objects.bulk_update(some, ["reading"])
        last = some[-1].pk
