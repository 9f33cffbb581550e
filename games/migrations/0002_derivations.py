"""Give each derivation its own rows. The sums are carried over, so figures stay right meanwhile."""

import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

Row = dict[str, Any]

JANS = ["petit_jan", "grand_jan", "jan_de_retour"]
KINDS = [
    *(
        "true_hit",
        "false_hit",
        "corner_hit",
        "six_tables",
        "deux_tables",
        "contre_deux_tables",
        "mezeas",
        "contre_mezeas",
    ),
    *(f"{jan}_{done}" for jan in JANS for done in ("filled", "conserved")),
    *("helpless", "sortie", "rencontre", "margot", "pile_made", "pile_conserved"),
]
LEADS = (-99, -3, 0, 1, 4)
SHARED = ["games", "releves", "finished", "marked_games", "composed", "simulated"]
# The one layout that tallies had in version 1.
KEYS = [
    *SHARED,
    *("throws", "wins", "losses", "points", "given", "trou.single", "trou.double", "grande"),
    *("marque", "marque.petite", "marque.grande", "broken", "broken.ecole", "runs"),
    *("ecoles", "ecoles.points", "unmarked.points", "missed.unclear"),
    *(f"jan.{kind}{part}" for kind in KINDS for part in ("", ".points", ".doublet")),
    *(f"jan.{kind}.ways.{ways}" for kind in KINDS for ways in (1, 2, 3)),
    *(f"jan.{kind}.throw.{throw}" for kind in KINDS for throw in (1, 6, 11, 16)),
    *(f"{measure}.{kind}" for measure in ("broken", "due", "missed") for kind in KINDS),
    *(f"kept.{jan}.{times}" for jan in JANS for times in range(5)),
    *(f"{kind}.{point}" for kind in ("false_hit", "true_hit") for point in range(1, 25)),
    *(f"held.{points}{part}" for points in (2, 4, 6, 8, 10) for part in ("", ".carried")),
    *(f"runs.{trous}" for trous in (1, 2, 3, 6, 12)),
    *(f"choice.{lead}" for lead in LEADS),
    *(
        f"{c}.{lead}{part}"
        for c in ("hold", "leave")
        for lead in LEADS
        for part in ("", ".decided", ".next")
    ),
]
LAYOUT = f"{zlib.crc32(' '.join([str(len(SHARED)), *KEYS]).encode()):08x}"
COLUMNS = {
    "source": ["source"],
    "years": ["first_year", "last_year"],
    "features": ["features", "rules"],
}


def carry_over(apps: Any, schema_editor: Any) -> None:
    def model(name: str) -> Any:
        return apps.get_model("games", name)

    def create(name: str, rows: Iterator[Row]) -> None:
        while some := [model(name)(**row) for row in islice(rows, 500)]:
            model(name).objects.bulk_create(some)

    def rollup(old: Any) -> Row:
        kind, throws, status, group = old.cell.split()
        facet, _, result = old.facet.partition(" ")
        return {
            "name": f"{old.facet} {old.first} {old.last} {old.cell}",
            "layout": LAYOUT,
            "simulated": kind == "simulated",
            "composed": throws == "composed",
            "status": status,
            "group": int(group),
            "facet": facet,
            "result": result,
            "counts": old.counts,
            **dict(zip(COLUMNS.get(facet, ()), (old.first, old.last), strict=False)),
        }

    def contribution(tally: Any) -> Row:
        return {
            "game_id": tally.pk,
            "rollups": [f"{facet} {a} {b} {tally.cell}" for facet, a, b in tally.facets],
        }

    def opening_turns(tally: Any) -> Row:
        return {
            "game_id": tally.pk,
            "turns": tally.openings,
            "summed": tally.cell.partition(" ")[0],
        }

    tallies = model("Tally").objects.defer("white", "black")
    if tallies.exists():
        model("Layout").objects.create(name=LAYOUT, keys=KEYS, shared=len(SHARED))
    create(
        "Sum", (rollup(old) for old in model("Rollup").objects.iterator() if any(bytes(old.counts)))
    )
    create("Contribution", map(contribution, tallies.exclude(cell="").iterator()))
    create("OpeningTurns", map(opening_turns, tallies.iterator()))
    if schema_editor.connection.vendor == "postgresql":
        # Tables cannot be altered while checks on their new rows are pending.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def one_for_each_game() -> Any:
    return models.OneToOneField(
        "games.game", django.db.models.deletion.CASCADE, primary_key=True, serialize=False
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RenameModel("Change", "ChangedVerdict"),
        migrations.RemoveField("game", "rules_version"),
        migrations.AddField("game", "stamp", models.TextField(db_index=True, default="")),
        migrations.AlterField("job", "kind", models.CharField(max_length=30)),
        migrations.AddField("job", "place", models.JSONField(null=True)),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveIndex("turn", "turn_position"),
                migrations.RemoveField("turn", "shelf"),
                migrations.AddField("turn", "game_block", models.IntegerField(db_column="shelf")),
                migrations.AddIndex(
                    "turn",
                    models.Index(fields=["game_block", "before", "game"], name="turn_position"),
                ),
            ]
        ),
        migrations.CreateModel(
            "Layout",
            [
                ("name", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("keys", models.JSONField()),
                ("shared", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            "Contribution", [("game", one_for_each_game()), ("rollups", models.JSONField())]
        ),
        migrations.CreateModel(
            "OpeningTurns",
            [
                ("game", one_for_each_game()),
                ("turns", models.JSONField()),
                (
                    "summed",
                    models.CharField(
                        choices=[
                            ("", "No"),
                            ("played", "As Played"),
                            ("simulated", "As Simulated"),
                        ],
                        max_length=9,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Sum",
            [
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("layout", models.CharField(max_length=8)),
                ("simulated", models.BooleanField()),
                ("composed", models.BooleanField()),
                ("status", models.CharField(max_length=9)),
                ("group", models.PositiveSmallIntegerField()),
                ("facet", models.CharField(max_length=8)),
                ("result", models.CharField(default="", max_length=10)),
                ("source", models.BigIntegerField(default=0)),
                ("first_year", models.IntegerField(default=0)),
                ("last_year", models.IntegerField(default=0)),
                ("features", models.BigIntegerField(default=0)),
                ("rules", models.IntegerField(default=0)),
                ("counts", models.BinaryField()),
            ],
        ),
        migrations.RunPython(carry_over),
        migrations.DeleteModel("Rollup"),
        migrations.RenameModel("Sum", "Rollup"),
        migrations.AddIndex(
            "rollup", models.Index(fields=["facet", "source", "first_year"], name="rollup_facet")
        ),
        migrations.RemoveField("tally", "cell"),
        migrations.RemoveField("tally", "facets"),
        migrations.RemoveField("tally", "openings"),
        migrations.AddField(
            "tally",
            "layout",
            models.CharField(default=LAYOUT, max_length=8),
            preserve_default=False,
        ),
    ]
