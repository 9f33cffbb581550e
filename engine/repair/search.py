"""Try each reading of each turn, from the fault backwards, and rank those that get past it."""

import time
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from engine.findings import NOTICE
from engine.importing.remarks import comments_in, split_asides, without_comments
from engine.laws.position import Position
from engine.notation.record import Phrase, Turn
from engine.notation.writer import numbering_of, write_turn
from engine.referee.game import Replay
from engine.referee.state import State
from engine.referee.turn import Halt, JudgedTurn, judge_turn
from engine.repair.readings import Reading, readings_of_line, readings_of_turn

PROPOSALS = 10


class Proposal(NamedTuple):
    """One line, corrected.

    `at` is its index among the turns. `reaches` is the last turn that then replays, and
    `findings` counts the faults up to there. Proposals of one `rank` fit equally well, and
    are equally likely slips. `equals` counts all the readings that replay as far with as few
    faults, this one and those not proposed included. `equal_turns` are the turns that they change.
    """

    at: int
    turn: int
    line: int
    printed: str
    text: str
    slip: str
    reaches: int
    whole: bool
    findings: int
    rank: int
    position: Position
    equals: int
    equal_turns: tuple[int, ...]


class Repairs(NamedTuple):
    """`complete` is False if time ran out before the search did."""

    proposals: list[Proposal]
    complete: bool


class _Trial(NamedTuple):
    at: int
    reading: Reading
    judged: JudgedTurn
    end: int
    findings: int

    @property
    def fit(self) -> tuple[int, int]:
        """How well the rest of the record agrees with this reading. The least is the best."""
        return -self.end, self.findings

    @property
    def merit(self) -> tuple[int, int, int]:
        return *self.fit, self.reading.cost


def find_repairs(game: Replay, seconds: float = 10) -> Repairs:
    """The likeliest one-line corrections of the first fault that stops the replay."""
    stopped = len(game.turns) < len(game.record.entries)
    if not stopped or (not game.turns and any(f.code == "bad-tag" for f in game.findings)):
        return Repairs([], True)
    return _Search(game).run(time.monotonic() + seconds)


def _faults(judged: JudgedTurn) -> int:
    return sum(finding.code != NOTICE for finding in judged.findings)


class _Search:
    def __init__(self, game: Replay) -> None:
        self.game, self.entries, self.fault = game, game.record.entries, len(game.turns)
        self.states = [game.start, *(turn.after for turn in game.turns)]
        self.faults_before = [0, *accumulate(map(_faults, game.turns))]
        self.pieces = game.record.entry_pieces
        # Different readings soon lead to the same state, so each outcome is worked out once.
        self.outcomes: dict[tuple[int, State], tuple[int, int]] = {}

    def run(self, deadline: float) -> Repairs:
        trials: list[_Trial] = []
        index = self.fault
        while index >= 0 and time.monotonic() < deadline:
            trials += self.trials_at(index)
            # An earlier relevé reaches this one only through the score.
            if trials and not self.states[index].throws and not self.turns_on_score():
                index = 0
            index -= 1
        trials.sort(key=lambda trial: (trial.merit, -trial.at))
        merits = sorted({trial.merit for trial in trials})
        best = []
        for trial in trials[:PROPOSALS]:
            equals = [other for other in trials if other.fit == trial.fit]
            best.append(self.proposal(trial, merits.index(trial.merit) + 1, equals))
        return Repairs(best, complete=index < 0)

    def turns_on_score(self) -> bool:
        return any(finding.code in ("cannot-leave", "after-end") for finding in self.game.findings)

    def readings_at(self, index: int) -> Iterator[Reading]:
        entry, state, terms = self.entries[index], self.states[index], self.game.terms
        if isinstance(entry, Turn):
            yield from (r for r in readings_of_turn(entry, state, terms) if r.turn != entry)
        elif entry.finding.turn is not None and entry.finding.law != "unclosed-comment":
            yield from readings_of_line(
                self.game.record, self.printed(index), entry.finding, state, terms
            )

    def printed(self, index: int) -> str:
        """Return an entry as it was typed, or as it is written if it came from no text."""
        record, entry = self.game.record, self.entries[index]
        if record.source and not record.from_sheet:
            return self.pieces[index].text
        if isinstance(entry, Turn):
            return write_turn(entry, numbering_of(record))
        return entry.text.partition("\n(")[0]

    def trials_at(self, index: int) -> Iterator[_Trial]:
        seen = set()
        for reading in sorted(self.readings_at(index), key=lambda reading: reading.cost):
            turn, state = reading.turn, self.states[index]
            try:
                start = state if index else state.with_thrower(turn.side)
                judged = judge_turn(start, turn, self.game.terms)
            except Halt:
                continue
            if (outcome := (turn.dice, judged.played, judged.after)) in seen:
                continue
            seen.add(outcome)
            end, faults = self.run_on(index + 1, judged.after)
            if end > self.fault:
                faults += self.faults_before[index] + _faults(judged)
                yield _Trial(index, reading, judged, end, faults)

    def run_on(self, index: int, state: State) -> tuple[int, int]:
        """How many entries replay when the game goes on from here, and with how many faults."""
        path: list[tuple[tuple[int, State], int]] = []
        while (index, state) not in self.outcomes:
            entry = self.entries[index] if index < len(self.entries) else None
            try:
                judged = (
                    judge_turn(state, entry, self.game.terms) if isinstance(entry, Turn) else None
                )
            except Halt:
                judged = None
            if judged is None:
                self.outcomes[index, state] = index, 0
            else:
                path.append(((index, state), _faults(judged) if judged.findings else 0))
                index, state = index + 1, judged.after
        end, faults = self.outcomes[index, state]
        for step, found in reversed(path):
            faults += found
            if not step[1].throws:
                self.outcomes[step] = end, faults
        return end, faults

    def proposal(self, trial: _Trial, rank: int, equals: list[_Trial]) -> Proposal:
        turn = trial.reading.turn
        printed, line = self.entries[trial.at], self.printed(trial.at)
        comments = comments_in(line) + split_asides(without_comments(line))[1]
        if (
            isinstance(printed, Turn)
            and isinstance(printed.play, Phrase)
            and printed.play != turn.play
        ):
            comments = (printed.play.text, *comments)
        text = write_turn(turn._replace(comments=comments), numbering_of(self.game.record))
        last = turn if trial.end == trial.at + 1 else self.entries[trial.end - 1]
        assert isinstance(last, Turn)
        return Proposal(
            *(trial.at, turn.number, turn.line, line, text, trial.reading.slip),
            reaches=last.number,
            whole=trial.end == len(self.entries),
            findings=trial.findings,
            rank=rank,
            position=trial.judged.position_played,
            equals=len(equals),
            equal_turns=tuple(sorted({each.reading.turn.number for each in equals})),
        )
