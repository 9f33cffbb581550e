"""Comments, which stand between braces."""

import re

INSIDE_BRACES = r"(?:[^\\}]|\\.)*+"
# One that is never closed runs to the end, or each of its braces would be tried in turn.
BRACED = re.compile(rf"\{{({INSIDE_BRACES})(?:\}}|\\?\Z)", re.DOTALL)


def read_comment(written: str) -> str:
    """Return the words of a comment, given what stands between its braces."""
    return re.sub(r"\\([\\{}])", r"\1", written) if "\\" in written else written


def write_comment(comment: str) -> str:
    escaped = comment.replace("\\", "\\\\").replace("}", "\\}")
    # On a later line, a bare `{` could pass for the start of another turn's comment.
    first, newline, rest = escaped.partition("\n")
    return "{" + first + newline + rest.replace("{", "\\{") + "}"
