"""Mangled records and score sheets. FUZZ_ROUNDS=40000 makes a long run of it."""

import csv
import io
import os
import re
import zipfile
from random import Random

import openpyxl
import pytest

import engine
from engine.files.text import encoding_of, lines_of
from engine.reports import replay_json
from tests.samples import DATA, LEPEINTRE, as_stored, opening

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1000))
TEXTS = [
    LEPEINTRE.encode(),
    (opening(5) * 2).encode(),
    *(path.read_bytes() for path in sorted((DATA / "typed").glob("*.t??"))),
    *(p.read_bytes() for p in sorted((DATA / "awkward").glob("*.txt")) if "encoding" not in p.name),
]
SHEET = (DATA / "typed/sheet.csv").read_bytes()
PIECES = [
    *(bytes([byte]) for byte in b"{}[]\"\\;:,.-/?()'\t\r\n\0 \xff\xe90179"),
    *(
        word.encode()
        for word in [
            "\ufeff",
            "\n\n",
            "1. ",
            "[End]",
            "off",
            "leaves",
            "score 9/9",
            "²",
            "٣",
            "9" * 30,
        ]
    ),
    *(
        word.encode()
        for word in [
            "; ecole White 4",
            "; trous Black 99",
            "; fausse-case",
            '\n[Score "11/10 0/0"]\n',
            "2026-01-07",
            *(
                "\v",
                "• ",
                " (sic)",
                "!",
                " à ",
                "#REF!",
                "Total",
                "\nDés;Jeu\n",
                '\n[Result "*"]\n',
            ),
        ]
    ),
]


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 6)):
        at, elsewhere = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        new = chance.choice(
            [b"", chance.choice(PIECES), chance.choice(PIECES), data[elsewhere : elsewhere + 30]]
        )
        data[at : at + chance.choice([0, 0, 1, 3, 20])] = new
    return bytes(data)


def judged(data):
    """The games, each of which must be judged, reported and written without a traceback."""
    try:
        records = list(engine.read_games(data))
    except engine.UnreadableFile as refusal:
        assert str(refusal)  # noqa: PT017
        return None
    for record in records:
        verdict = replay_json(engine.replay(record))
        assert len(record.entry_pieces) == len(record.entries)
        assert as_stored(record) == record._replace(source=(), from_sheet=False), data
        if record.from_sheet and verdict["status"] == "invalid":
            continue  # The fault of a cell is in the reading, which a text cannot always show.
        rewritten = [engine.replay(r).status for r in engine.read_games(engine.write_game(record))]
        if verdict["status"] == "invalid":  # A line that cannot be read may look like a new game.
            assert "invalid" in rewritten, data
        else:
            assert rewritten == [verdict["status"]], data
    return records


def lines(data):
    return lines_of(io.BytesIO(data), encoding_of(io.BytesIO(data)))


def squeezed(text):
    return re.sub(r"[\s\ufeff]", "", text)


def test_no_line_of_a_mangled_record_is_dropped():
    read = 0
    for seed in range(ROUNDS):
        chance = Random(seed)
        if (
            records := judged(data := mangled(chance.choice(TEXTS), chance))
        ) and b";Jeu" not in data:
            read += 1
            kept = "".join(record.text for record in records)
            assert squeezed(kept) == squeezed("".join(lines(data))), data
    assert read > 0.8 * ROUNDS


def test_no_row_of_a_mangled_sheet_is_dropped():
    read = 0
    for seed in range(ROUNDS):
        *above, rows = SHEET.split(b"\n", 3)
        heading = b"\n".join(above)
        data = (
            mangled(SHEET, Random(seed))
            if seed % 4 == 0
            else heading + b"\n" + mangled(rows, Random(seed))
        )
        if (records := judged(data)) and seed % 4:
            read += 1
            kept = {piece.line for record in records for piece in record.source}
            text = "".join(map(engine.write_game, records))
            reader = csv.reader(
                (f"{line}\n" for line in lines(data)),
                delimiter=";",
                skipinitialspace=True,
            )
            start = 1
            for cells in reader:
                figures = re.findall(r"\d-\d", " ".join(cells))
                assert start in kept or all(each in text for each in figures), data
                start = reader.line_num + 1
    assert read > 0.6 * ROUNDS


@pytest.mark.parametrize("inside", [False, True], ids=["the zip", "its XML"])
def test_a_mangled_workbook_is_read_or_refused(inside):
    book, saved, refused = openpyxl.Workbook(), io.BytesIO(), 0
    for row in [("dice", "play"), ("6-5", "1-7 1-6"), (32, "1-6")]:
        book.active.append(row)
    book.save(saved)
    for seed in range(ROUNDS // 5):
        chance, data = Random(seed), io.BytesIO()
        with zipfile.ZipFile(saved) as old, zipfile.ZipFile(data, "w") as new:
            for name in old.namelist():
                spoil = inside and "sheet" in name
                new.writestr(
                    zipfile.ZipInfo(name),
                    mangled(old.read(name), chance) if spoil else old.read(name),
                )
        refused += judged(data.getvalue() if inside else mangled(data.getvalue(), chance)) is None
    assert 0 < refused < 0.98 * (ROUNDS // 5)


def test_a_mangled_club_sheet_is_read_or_refused():
    sheets = [
        p.read_bytes() for p in sorted((DATA / "awkward").glob("*.csv")) if "cp850" not in p.name
    ]
    read = [judged(mangled(Random(seed).choice(sheets), Random(seed))) for seed in range(ROUNDS)]
    assert sum(map(bool, read)) > 0.5 * ROUNDS
