"""The score sheet of a partie à écrire."""

import re
from typing import NamedTuple

from engine.findings import Status
from engine.laws.ecrire import Marque, Settlement, settle
from engine.laws.score import Score
from engine.laws.side import Side
from engine.notation.folding import fold
from engine.referee.game import replay
from games.models import Game, Revision, Viewer


class Line(NamedTuple):
    """`score` has the players in the sheet's order. An unsettled marqué has no `marque`."""

    game: Game
    round: str
    score: Score
    marque: Marque | None


class Sheet(NamedTuple):
    name: str
    players: tuple[str, str]
    lines: list[Line]
    settlement: Settlement

    @property
    def balance(self) -> int:
        """What the second player owes the first; negative if it is the other way round."""
        return self.settlement.total(Side.BLACK) - self.settlement.total(Side.WHITE)


def score_sheet(game: Game, viewer: Viewer) -> Sheet:
    """The marqués with this one's Match tag, owner and players, ordered by their Round tags."""
    same = Game.objects.visible_to(viewer).filter(match=game.match, owner=game.owner_id)
    games = same if game.match else Game.objects.filter(pk=game.pk)
    pair = {fold(game.white), fold(game.black)}
    played = [
        (revision.game, replay(revision.record()))
        for revision in Revision.objects.current().filter(game__in=games).select_related("game")
        if {fold(revision.game.white), fold(revision.game.black)} == pair
    ]
    # Of games that are linked as copies, the sheet shows one.
    played.sort(key=lambda item: (item[0].copy_of_id is None, -item[0].pk))
    played = list({item[0].copy_of_id or item[0].pk: item for item in played}.values())
    played.sort(key=lambda item: (_figures(item[1].record.tag("Round")), item[0].pk))
    first = played[0][0] if played else game
    lines, settled = list[Line](), []
    for marque, judged in played:
        swapped = fold(marque.white) != fold(first.white)
        score = Score(*judged.score[::-1]) if swapped else judged.score
        if judged.finished and judged.status is not Status.INVALID:
            settled.append(len(lines))
        lines.append(Line(marque, judged.record.tag("Round"), score, None))
    settlement = settle(lines[n].score for n in settled)
    for n, value in zip(settled, settlement.marques, strict=True):
        lines[n] = lines[n]._replace(marque=value)
    return Sheet(game.match, (first.white, first.black), lines, settlement)


def _figures(text: str) -> list[int]:
    return [int(figure) for figure in re.findall(r"[0-9]{1,9}", text)]
