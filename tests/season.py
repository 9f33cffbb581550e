"""A club's season as its secretary keeps it: one French spreadsheet, with slips and corrections."""

import io
import random
from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import NamedTuple

import openpyxl

PLAYERS = ("Valère", "Cloris", "Damon", "Ariste", "Élise", "Léandre", "Isabelle", "Géronte")
EVENT = "Coupe d’été"
WEEKS = 6


class Row(NamedTuple):
    """`white` and `black` are who played, and `typed` how the sheet spells them, if otherwise."""

    day: date
    white: str
    black: str
    trous: tuple[int, int]
    event: str = EVENT
    typed: tuple[str, str] = ("", "")
    note: str = ""
    is_winner_first: bool = False

    @property
    def is_game(self):
        return self.black not in ("Exempt", self.white)

    def cells(self):
        winner = self.white if self.trous[0] > self.trous[1] else self.black
        trous = sorted(self.trous, reverse=True) if self.is_winner_first else self.trous
        score = f"{trous[0]}-{trous[1]} {self.note}".strip()
        names = self.typed[0] or self.white, self.typed[1] or self.black
        outcome = ("", "") if self.black == "Exempt" else (winner, score)
        return [self.day.strftime("%d/%m/%Y"), self.event, *names, *outcome]


class Week(NamedTuple):
    """The sheet as it is sent one week, and the secretary's answers to the preview."""

    number: int
    rows: list[Row]
    answers: dict[str, str]

    def table(self):
        return [
            [f"Saison 2026, après la soirée {self.number}"],
            ["Date", "Tournoi", "Blanc", "Noir", "Vainqueur", "Score"],
            *(row.cells() for row in self.rows),
            [f"{len(self.rows)} parties"],
        ]

    def file(self):
        """Return a name and its bytes. One week in three is saved as a workbook."""
        if self.number % 3:
            text = "".join(";".join(cells) + "\r\n" for cells in self.table())
            return "saison.csv", text.encode("cp1252")
        book, saved = openpyxl.Workbook(), io.BytesIO()
        for cells in self.table():
            book.active.append(cells)
        book.save(saved)
        return "saison.xlsx", saved.getvalue()

    def recount(self):
        """Return each player's games, wins, trous for and trous against, from the rows alone."""
        counts = defaultdict(Counter)
        for row in self.rows:
            sides = (row.white, *row.trous), (row.black, *reversed(row.trous))
            for player, own, other in sides if row.is_game else ():
                counts[player].update(played=1, won=own > other, trous_for=own, trous_against=other)
        return {player: figures(count) for player, count in counts.items()}


def figures(standing):
    return [standing[name] for name in ("played", "won", "trous_for", "trous_against")]


def evening(number):
    """Four games of a round robin."""
    luck, day = random.Random(number), date(2026, 3, 5) + timedelta(weeks=number - 1)
    seats = [PLAYERS[0], *PLAYERS[number:], *PLAYERS[1:number]]
    return [
        Row(day, seats[n], seats[-1 - n], tuple(luck.sample([12, luck.randrange(11)], 2)))
        for n in range(4)
    ]


def weeks():
    # The first evening's date, 05/03/2026, could be the third of May.
    first = evening(1)
    yield Week(1, first, {"dates": "day-first"})

    # The new rows go on top. One has the wrong winner, and the spelling drifts.
    second = evening(2)
    slip = second[1]._replace(trous=second[1].trous[::-1])
    second[0] = second[0]._replace(typed=("VALERE", ""), event="coupe d'été")
    yield Week(2, [second[0], slip, *second[2:], *first], {"dates": "day-first"})

    # The slip is corrected. There is a forfeit, a bye, and a date that is a day late.
    third = evening(3)
    third[0] = third[0]._replace(trous=(12, 0), note="(forfait)")
    third[3] = third[3]._replace(black="Exempt")
    late = third[1]._replace(day=third[1].day + timedelta(1))
    yield Week(3, [*first, *second, third[0], late, *third[2:]], {})

    # The date is corrected. There is a rematch, a score typed winner first, and a row half typed.
    fourth = evening(4)
    fourth[0] = fourth[0]._replace(trous=(3, 12), is_winner_first=True)
    fourth.append(fourth[1])
    half_typed = fourth[2]._replace(trous=(1, 2))
    rows = [*first, *second, *third, *fourth[:2], half_typed, *fourth[3:]]
    yield Week(4, rows, {"correct": "all", "short": "finished"})

    # Both the half-typed row and the rematch are corrected. A player is typed against himself.
    fourth[-1] = fourth[-1]._replace(trous=(12, 11))
    fifth = evening(5)
    himself = fifth[0]._replace(black=fifth[0].white, typed=("", "valere"), trous=(12, 4))
    yield Week(5, [*first, *second, *third, *fourth, himself, *fifth[1:]], {})

    # His opponent is corrected, and the whole sheet is sorted by White's name.
    fifth[0] = fifth[0]._replace(trous=(12, 4))
    rows = [*first, *second, *third, *fourth, *fifth, *evening(6)]
    yield Week(6, sorted(rows, key=lambda row: row.white), {"correct": "all"})
