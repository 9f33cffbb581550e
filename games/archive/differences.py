"""What a revision changed."""

import difflib
from typing import Any

from rapidfuzz.distance import Levenshtein

from engine.files.text import split_lines
from games.models import Revision


class _Matcher(difflib.SequenceMatcher):  # type: ignore[type-arg]
    """difflib's own search for the changes takes seconds on a long game whose lines repeat."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self._changes = [tuple(change) for change in Levenshtein.opcodes(old, new)]

    def get_opcodes(self) -> list[Any]:
        return self._changes


def diff(revision: Revision) -> list[str]:
    """The lines that a revision changed, in the unified form. The first revision changed none."""
    if not (earlier := revision.game.revisions.filter(number=revision.number - 1).first()):
        return []
    # A game that was read again has the same text, and only its reading shows the change.
    return changed_lines(earlier.text, revision.text) or changed_lines(
        earlier.canonical, revision.canonical
    )


def changed_lines(before: str, after: str) -> list[str]:
    """Return the difference between two texts, in the unified form."""
    old, new = split_lines(before.strip()), split_lines(after.strip())
    lines = []
    for hunk in _Matcher(old, new).get_grouped_opcodes(1):
        first, last = hunk[0], hunk[-1]
        lines.append(f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@")
        for change, old_start, old_end, new_start, new_end in hunk:
            lines += [(" " if change == "equal" else "-") + s for s in old[old_start:old_end]]
            if change != "equal":
                lines += [f"+{line}" for line in new[new_start:new_end]]
    return lines


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{min(start + 1, end)},{end - start}"
