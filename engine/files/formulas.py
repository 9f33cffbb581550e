"""Keep text in a CSV file from running as a formula, and read it back whole.

An apostrophe goes wherever a spreadsheet could start a cell with `=`, `+`, `-` or `@`. That is
at the start of our cell, but also inside it: French Excel splits a line at each `;`, and then
no longer sees the quotes that protect a tab or a line break.
"""

import re

_AT_START = r"""(?=['\s]*+[-=+@]|'*+[\t\r])"""
_INSIDE = r"""(?=['" \xa0]*+[-=+@])"""
_UNGUARDED = re.compile(rf"^{_AT_START}|(?<=[;\t\r\n]){_INSIDE}")
_GUARDS = re.compile(rf"^'{_AT_START}|(?<=[;\t\r\n])'{_INSIDE}")


def guard(cell: str) -> str:
    """Return the cell with an apostrophe before each part that could run as a formula."""
    return _UNGUARDED.sub("'", cell)


def unguard(cell: str) -> str:
    """Return the cell as it was before `guard`."""
    return _GUARDS.sub("", cell)
