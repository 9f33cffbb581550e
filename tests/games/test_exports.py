import csv
import io
import json

import pytest

import engine
from games.archive.exports import Stored
from games.models import Game, Revision
from tests.samples import LEPEINTRE, SOUMILLE, opening

AWKWARD = [
    SOUMILLE,
    LEPEINTRE,
    opening(2, "=1+1", "<b>x</b>", Odd=r"a \"b\" [c] \\") + r"{a \} b; c} {two}",
    opening(4, Event="flawed").replace("3. Black 2-1", "3. Black 7-2") + "what is this",
    "1. 6-5: 1-7 1-6",
    "1. 6-4: 1-7 1-5 {never closed",
]


def essence(source):
    return [
        (engine.write_game(record), engine.replay(record).status)
        for record in engine.read_games(source)
    ]


@pytest.mark.parametrize(
    "form", ["ttn", "ttn?numbering=guiton", "ttn?numbering=lepeintre", "ttn?numbering=white", "csv"]
)
def test_an_export_reads_back_as_the_same_games_with_the_same_verdicts(owner, form):
    for text in AWKWARD:
        owner.send(text)
    exported = owner.get(f"/games/export.{form}")
    assert exported.streaming

    def without_tag_order(games):
        return [
            (sorted(text.splitlines()) if form == "csv" else text, status) for text, status in games
        ]

    expected = [game for text in AWKWARD for game in essence(text)]
    assert without_tag_order(essence(exported.getvalue())) == without_tag_order(expected)


def test_a_search_is_exported_as_json(owner, soumille):
    owner.add(LEPEINTRE)
    (game,) = json.loads(owner.text("/api/v1/games/export/?format=json&player=damon"))
    assert (game["id"], game["status"], len(game["turns"])) == (soumille.pk, "irregular", 85)


def test_a_download_has_a_properly_encoded_name(owner):
    game = owner.add(opening(2, "Abbé Lebœuf", "M. d’Évry"))
    assert owner.get(f"/games/{game.pk}/export.ttn")["Content-Disposition"] == (
        "attachment; "
        "filename*=utf-8''Abb%C3%A9%20Leb%C5%93uf%20%E2%80%93%20M.%20d%E2%80%99%C3%89vry.ttn"
    )


def test_names_stay_text_in_pages_and_spreadsheets(owner):
    game = owner.add(
        opening(17, "=1+1", "<b>x</b>", Event="<b>x</b>", Source="<b>x</b>")
        + "{<b>x</b>}\n18. <b>x</b>"
    )
    fair = owner.add(opening(17, "=1+1", "<b>x</b>"))
    pages = [
        "",
        "?turn=13",
        "embed/",
        "print/",
        "history/",
        "manage/",
        "board.svg?turn=3",
        "edit/",
        "repair/",
    ]
    paths = [f"/games/{game.pk}/{page}" for page in pages]
    paths += [
        "/",
        "/games/",
        "/games/?player=<b>x</b>",
        "/players/",
        "/events/",
        "/sources/",
        "/explorer/",
        "/stats/luck/",
        "/stats/records/",
    ]
    paths += [
        f"/import/{game.entries.get().upload.batch_id}/",
        f"/stats/profiles/?player_id={fair.white_player_id}",
    ]
    for path in paths:
        page = owner.text(path)
        assert "<b>x" not in page, path
        assert "&lt;b&gt;x" in page or "\\u003Cb" in page, path
    for path in ("/games/export.csv", "/stats/luck-by-player.csv"):
        cells = [cell for row in csv.reader(io.StringIO(owner.text(path))) for cell in row]
        assert ("'=1+1" in cells, "=1+1" in cells) == (True, False)


def test_the_headings_of_a_csv_export_come_before_any_game_is_read(owner, monkeypatch):
    owner.send(opening(2, Event="Spring") + "\n" + opening(3, Odd="yes"))
    monkeypatch.setattr(Revision, "record", None)
    names = list(Stored(Game.objects.order_by("pk")).tag_names())
    assert names == ["White", "Black", "Event", "Odd"]


def test_a_game_that_waits_to_be_judged_keeps_its_columns(owner):
    game = owner.add(opening(2))
    owner.edit(game, text=opening(2, Event="Spring"), base_revision=1)
    rows = csv.DictReader(io.StringIO(owner.text("/games/export.csv")))
    assert {row["Event"] for row in rows} == {"Spring"}


KINDS = {
    "game": opening(6),
    "lesson": opening(3, Kind="lesson") + "{A remark.}\n",
    "exercise": '[Kind "exercise"]\n[Position "1:13 12:2 / 1:15"]\n1. White 6-1: 1-8; marks 4\n',
    "position": '[Kind "position"]\n[Position "1:13 12:2 / 1:15"]\n{White to throw.}\n',
    "result": '[Kind "result"]\n[White "Damon"]\n[Black "Cloris"]\n[Final "12-7"]\n',
    "invalid": opening(2) + "3. Black 2-1: 4-9\nwhat is this\n",
    "variation": opening(2) + "(2. White 3-2: 1-4 1-3)\n",
    "formula": opening(1) + "{bien joué;=1+1} {=2+2}\n",
}


@pytest.mark.parametrize("form", ["ttn", "csv", "json"])
@pytest.mark.parametrize("kinds", [*([kind] for kind in KINDS), list(KINDS)], ids="+".join)
def test_two_records_of_every_kind_read_back_from_an_export(owner, kinds, form):
    texts = [f'[Round "{number}"]\n{KINDS[kind]}' for kind in kinds for number in (1, 2)]
    for text in texts:
        owner.send(text)
    exported = [owner.get(f"/games/export.{form}").getvalue()]
    if form == "json":
        exported = [game["text"] for game in json.loads(exported[0])]

    def games_in(sources):
        games = (game for source in sources for game in essence(source))
        return [(sorted(text.splitlines()), status) for text, status in games]

    assert len(games_in(texts)) == len(texts)
    assert games_in(exported) == games_in(texts)
