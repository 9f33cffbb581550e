"""Write a changed record into the text that it was read from, leaving the other lines as typed."""

from contextlib import suppress

from engine.notation.record import Record
from engine.notation.tags import write_tag
from engine.notation.writer import numbering_of, write_lines
from games.editor import texts
from games.errors import Refusal


def rewritten(text: str, old: Record, new: Record) -> str:
    """Return a text that reads as `new`. `old` is what `text` reads as.

    It is canonical if `text` was, or if the lines that did not change would now read otherwise.
    """
    canonical = texts.write(new)
    if text == texts.write(old):
        return canonical
    lines = text.rstrip("\n").split("\n")
    if old.tags == new.tags:
        _splice_entries(lines, old, new)
    else:
        _splice_tags(lines, old, new)
    spliced = "\n".join(lines) + "\n"
    with suppress(Refusal):
        if _gist(texts.read(spliced)) == _gist(new):
            return spliced
    return canonical


def _gist(record: Record) -> str:
    """Return the canonical text, whatever the order of the tags."""
    return texts.write(record._replace(tags=tuple(sorted(record.tags))))


def _splice_entries(lines: list[str], old: Record, new: Record) -> None:
    """A turn's lines, with its comments and variations, run up to those of the next."""
    starts = [texts.line_of(entry) - 1 for entry in old.entries]
    bounds = [*starts, _foot(lines, old)]

    def written(first: int, stop: int | None) -> list[str]:
        return write_lines(Record(entries=new.entries[first:stop]), numbering_of(new))

    lines[bounds[-1] : bounds[-1]] = written(len(starts), None)
    for index in reversed(range(len(starts))):
        if old.entries[index : index + 1] != new.entries[index : index + 1]:
            lines[bounds[index] : bounds[index + 1]] = written(index, index + 1)


def _foot(lines: list[str], record: Record) -> int:
    """Return the index of the first line below the turns: a tag, `[End]`, or the text's end."""
    last = texts.line_of(record.entries[-1]) if record.entries else len(lines)
    tags = [tag.line - 1 for tag in record.tags if tag.line > last]
    ends = [index for index, line in enumerate(lines) if line.strip().lower() == "[end]"]
    return min([*tags, *ends, len(lines)])


def _splice_tags(lines: list[str], old: Record, new: Record) -> None:
    values = {tag.name: tag.value for tag in new.tags}
    first_turn = texts.line_of(old.entries[0]) if old.entries else len(lines) + 1
    head = max((tag.line for tag in old.tags if tag.line < first_turn), default=0)
    for name, value, line in reversed(old.tags):
        wanted = write_tag(name, values.pop(name)) if name in values else ""
        lines[line - 1] = lines[line - 1].replace(write_tag(name, value), wanted)
        if not lines[line - 1].strip():
            del lines[line - 1]
            head = head - 1 if line <= head else head
    added = [write_tag(*tag) for tag in values.items()]
    lines[head:head] = [*added, ""] if added and not head else added
