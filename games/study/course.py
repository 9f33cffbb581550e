"""The course, as course.toml gives it. The top of that file explains the fields."""

import re
import tomllib
from importlib import resources
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from engine.laws.dice import Dice
from engine.laws.position import Position
from engine.laws.score import Score
from engine.laws.side import WHITE
from engine.notation.numbering import OWN
from engine.notation.record import Action, Record, Turn
from engine.referee.exercises import posed
from engine.referee.state import UNKNOWN_THROWS, State, Terms
from engine.referee.topics import Topic
from engine.referee.turn import judge_turn
from games.board.geometry import Table
from games.labels.treatises import Translations, in_readers_language
from games.replay.timeline import Timeline

GLOSSARY_LINK = re.compile(r"\[([^]]+)\]\(([a-z-]+)\)")


class Step(NamedTuple):
    name: str
    position: str
    dice: list[int]
    asks: str
    title: Translations
    lesson: Translations
    task: Translations | None = None
    moral: Translations | None = None
    score: str = "0/0 0/0"
    throws: int = UNKNOWN_THROWS
    goal: dict[str, int] = {}
    safe: bool = False
    guided: bool = False
    lit: list[int] = []
    tables: bool = False

    def __str__(self) -> str:
        return in_readers_language(self.title)

    @property
    def address(self) -> str:
        return reverse("step", args=[self.name])

    @property
    def question(self) -> str:
        """The name under which a learner's progress is kept."""
        return f"step-{self.name}"

    def timeline(self) -> Timeline:
        """Return the step's throw, judged as far as the play."""
        board = Position.parse(self.position).seen_by(WHITE)
        state = State(WHITE, board, Score.parse(self.score), self.throws)
        judged = judge_turn(state, Turn(1, WHITE, Dice.of(*self.dice), Action.END), Terms())
        return Timeline(posed(Record(), Terms(), judged), OWN, Table())


class Chapter(NamedTuple):
    topic: Topic
    title: Translations
    steps: list[Step]

    def __str__(self) -> str:
        return in_readers_language(self.title)


def _chapter(entry: dict[str, Any]) -> Chapter:
    return Chapter(Topic(entry["topic"]), entry["title"], [Step(**step) for step in entry["step"]])


_FILE = resources.files("games.study") / "course.toml"
CHAPTERS = [_chapter(entry) for entry in tomllib.loads(_FILE.read_text("utf-8"))["chapter"]]
STEPS = {step.name: step for chapter in CHAPTERS for step in chapter.steps}


def as_html(text: Translations | None) -> SafeString:
    """Return a step's text in the reader's language, with its links to the glossary."""
    link = rf'<a class="word" href="{reverse("glossary")}#\2">\1</a>'
    return mark_safe(GLOSSARY_LINK.sub(link, escape(in_readers_language(text) if text else "")))
