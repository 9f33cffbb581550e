"""What the reader and the referee have to say about a record, as data."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from engine.findings.sentences import sentence


class Status(StrEnum):
    VALID = "valid"
    IRREGULAR = "irregular"
    INVALID = "invalid"


IRREGULAR_CODES = (
    "marked-too-few",
    "marked-too-many",
    "wrong-trous",
    "wrong-ecole",
    "fausse-case",
    "score-differs",
    "result-differs",
    "claim-differs",
)
INVALID_CODES = (
    "syntax",
    "illegal-play",
    "missing-play",
    "ambiguous-play",
    "wrong-side",
    "cannot-leave",
    "after-end",
    "bad-tag",
)
NOTICE = "notice"


class Finding(NamedTuple):
    """A fault or, with the code `notice`, a remark that leaves the verdict alone.

    `law` names the law, and `facts` holds what was recorded and what the laws give.
    Points and plays among the facts are in the numbering of `thrower`.
    """

    code: str
    law: str
    facts: Mapping[str, Any]
    line: int
    turn: int | None = None
    thrower: str | None = None


class LawError(ValueError):
    """A law of the game or of the notation is broken. Becomes a Finding once its place is known."""

    def __init__(self, law: str, **facts: Any) -> None:
        super().__init__(law)
        self.law = law
        self.facts = facts

    def at(
        self, code: str, line: int, turn: int | None = None, thrower: str | None = None
    ) -> Finding:
        return Finding(code, self.law, self.facts, line, turn, thrower)

    def __str__(self) -> str:
        return sentence(self.law, self.facts)


class UnreadableFile(LawError):
    """A file holds no game, is damaged, or is past a limit."""
