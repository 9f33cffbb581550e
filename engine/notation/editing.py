"""Change some lines of a record's text, and leave all the others as they were typed.

The text must be `spread`, and the record read from it by `read_spread`.
"""

from collections.abc import Mapping

from engine.notation.comments import comments_in, split_asides
from engine.notation.decoding import split_lines
from engine.notation.reader import read_as_one
from engine.notation.record import Record
from engine.notation.statements import BLANK, END, TAG, TURN, Statement, statements
from engine.notation.tags import split_tag_line, write_tag
from engine.notation.words import RESULTS


def spread(text: str) -> str:
    """The text with each statement on lines of its own."""
    return "\n".join(statement[2] for statement in statements(enumerate(split_lines(text), 1)))


def read_spread(text: str) -> Record:
    return read_as_one(enumerate(text.split("\n"), 1))


def own_comments(statement: Statement) -> tuple[str, ...]:
    """The comments on a turn's own line, which must go with it when it is written anew."""
    return comments_in(statement[2]) + split_asides(statement[4])[1]


def replace_statements(text: str, changes: Mapping[Statement, str]) -> str:
    """An empty replacement takes the statement's lines out."""
    lines: list[str | None] = list(text.split("\n"))
    for (_, line, old, _, _), new in changes.items():
        more = old.count("\n")
        lines[line - 1 : line + more] = [new or None, *[None] * more]
    return "\n".join(line for line in lines if line is not None)


def append_line(text: str, record: Record, new: str) -> str:
    """Add a line after the last turn and its comments: above a foot of tags, or `[End]`."""
    lines = text.rstrip("\n").split("\n") if text.strip() else []
    source = [statement for statement in record.source if statement[0] != BLANK]
    has_turns = any(statement[0] == TURN for statement in source)
    closing = (TAG, END) if has_turns else (END,)
    at = len(lines)
    for place in reversed(range(len(source))):
        if source[place][0] == TURN:
            break
        if source[place][0] in closing or source[place][4] in RESULTS:
            at = source[place][1] - 1
    after_tags = not has_turns and at > 0 and lines[at - 1].rstrip().endswith("]")
    lines[at:at] = ["", new] if after_tags else [new]
    return "\n".join(lines) + "\n"


def set_tag(text: str, record: Record, name: str, value: str) -> str:
    """Change, add or, with an empty value, remove a tag."""
    changes: dict[Statement, str] = {}
    last_of_head, in_play = 0, False
    held_on = next((tag.line for tag in record.tags if tag.name == name), None)
    for statement in record.source:
        in_play = in_play or statement[0] == TURN
        if statement[0] != TAG:
            continue
        last_of_head = last_of_head if in_play else statement[1]
        pairs, comments = split_tag_line(statement[2])
        if statement[1] == held_on and not changes:
            kept = [(n, value if n == name else v) for n, v in pairs if value or n != name]
            changes[statement] = ("\n".join(write_tag(*pair) for pair in kept) + comments).strip()
    if changes or not value:
        return replace_statements(text, changes)
    lines = text.split("\n")
    if not last_of_head and text.strip():
        lines.insert(0, "")
    lines.insert(last_of_head, write_tag(name, value))
    return "\n".join(lines)
