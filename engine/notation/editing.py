"""Change some lines of a record's text, and leave all the others as they were typed."""

from engine.notation.record import Record
from engine.notation.statements import BLANK, TAG, Statement
from engine.notation.tags import read_tags, write_tag


def statement_at(record: Record, line: int) -> Statement:
    return next(statement for statement in record.source if statement[1] == line)


def replace_statement(text: str, statement: Statement, new: str) -> str:
    """`text` must be what the statement was read from, with lines counted from 1."""
    _, line, old, _, _ = statement
    lines = text.split("\n")
    span = slice(line - 1, line + old.count("\n"))
    lines[span] = ["\n".join(lines[span]).replace(old, new, 1)]
    return "\n".join(lines)


def append_line(text: str, record: Record, new: str) -> str:
    after_tags = bool(record.source) and record.source[-1][0] == TAG
    return (text.rstrip("\n") + "\n" * (1 + after_tags)).lstrip("\n") + new + "\n"


def set_tag(text: str, record: Record, name: str, value: str) -> str:
    """Change, add or, with an empty value, remove a tag."""
    tags = [statement for statement in record.source if statement[0] == TAG]
    lines = text.split("\n")
    for _, line, typed, _, _ in tags:
        if name in (pairs := dict(read_tags(typed))):
            pairs[name] = value
            lines[line - 1 : line] = [
                write_tag(*pair) for pair in pairs.items() if pair != (name, "")
            ]
            return "\n".join(lines)
    if value:
        at = tags[-1][1] if tags else 0
        if not tags and any(kind != BLANK for kind, *_ in record.source):
            lines.insert(0, "")
        lines.insert(at, write_tag(name, value))
    return "\n".join(lines)
