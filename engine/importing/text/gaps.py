"""Part the games of a text whose turns have no numbers, where only a blank line stands between."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from engine.importing.starts import Starts
from engine.importing.text.splitting import Passage
from engine.importing.text.statements import Kind
from engine.notation.record import Record


def split_at_gaps(
    passage: Passage, starts: Starts, read: Callable[[Passage], Record]
) -> Iterator[Passage]:
    """Yield the games of a passage, which is nearly always one."""
    cuts = list(_possible_starts(passage, starts.lines))
    game = passage[: cuts[0]] if cuts else passage
    starts.begin_game()
    for start, end in pairwise([*cuts, len(passage)]):
        run = passage[start:end]
        line = next(statement.line for statement in run if statement.is_turn)
        both = partial(_read_joined, read, game, run)
        if starts.after_gap(line, partial(read, game), read(run), both):
            yield game
            game = run
            starts.begin_game()
        else:
            game += run
    yield game


def _read_joined(read: Callable[[Passage], Record], game: Passage, run: Passage) -> Record:
    return read(game + run)


def _possible_starts(passage: Passage, chosen: set[int]) -> Iterator[int]:
    """Yield the place of each turn without a number that follows a gap, or that the user chose."""
    in_play = after_gap = False
    for place, statement in enumerate(passage):
        if statement.kind is Kind.BLANK:
            after_gap = True
        elif statement.is_turn:
            if in_play and statement.number is None and (after_gap or statement.line in chosen):
                yield place
            in_play, after_gap = True, False
