"""A game and its parts, as the API gives and takes them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from engine import limits
from engine.laws.board import Board
from engine.laws.position import Position
from engine.laws.side import Side
from games.api.base import Plain, whole_number
from games.archive import copies, differences
from games.derived.population import precedes
from games.models import Game, Luck, Repair, Revision, Turn, Verdict, Visibility
from games.replay.details import citation


class FindingSerializer(Plain):
    code = s.CharField()
    law = s.CharField()
    turn = s.IntegerField(allow_null=True)
    line = s.IntegerField()
    message = s.CharField()
    text = s.CharField(help_text="The line, as it was typed.")
    recorded = s.JSONField(allow_null=True)
    expected = s.JSONField(allow_null=True)


class LuckSerializer(s.ModelSerializer[Luck]):
    class Meta:
        model = Luck
        fields = ["side", "throws", "total", "best"]


class GameSerializer(s.ModelSerializer[Game]):
    url = s.CharField(source="get_absolute_url", help_text="The replay page.")
    status = s.ChoiceField(Verdict.choices)
    turns = s.IntegerField(source="length")

    class Meta:
        model = Game
        fields = [
            *("id", "url", "white", "black", "status", "date", "result", "score", "turns"),
            *("revision", "visibility", "simulated", "composed", "a_ecrire"),
            *("kind", "title", "computer"),
            *("white_player", "black_player", "event", "source", "created"),
        ]


class GameDetailSerializer(GameSerializer):
    tags = s.SerializerMethodField(help_text="Pairs of a name and a value, in order.")
    text = s.CharField(source="current_revision.text")
    findings = s.SerializerMethodField()
    notices = s.SerializerMethodField()
    luck = LuckSerializer(many=True)
    copy_of = s.SerializerMethodField()
    collections = s.SerializerMethodField()
    citation = s.SerializerMethodField()

    class Meta(GameSerializer.Meta):
        fields = [
            *GameSerializer.Meta.fields,
            "tags",
            "text",
            "findings",
            "notices",
            "luck",
            "copy_of",
            "collections",
            "citation",
        ]

    def get_tags(self, game: Game) -> list[list[str]]:
        return [[tag.name, tag.value] for tag in game.current_revision().record().tags]

    @extend_schema_field(FindingSerializer(many=True))
    def get_findings(self, game: Game) -> list[dict[str, Any]]:
        return [finding.report for finding in game.findings.exclude(code="notice")]

    @extend_schema_field(FindingSerializer(many=True))
    def get_notices(self, game: Game) -> list[dict[str, Any]]:
        return [finding.report for finding in game.findings.filter(code="notice")]

    def get_copy_of(self, game: Game) -> int | None:
        """The original or, if that is hidden, the first earlier copy that is not."""
        linked = copies.linked(game, self.context["request"].user) if game.copy_of_id else ()
        earlier = [other.pk for other in linked if precedes(other, game)]
        return game.copy_of_id if game.copy_of_id in earlier else min(earlier, default=None)

    def get_collections(self, game: Game) -> list[int]:
        return list(game.collections.values_list("pk", flat=True))

    def get_citation(self, game: Game) -> str:
        revision = game.current_revision()
        return citation(self.context["request"], game, revision, revision.record())


class JanSerializer(Plain):
    kind = s.CharField()
    side = s.CharField(help_text="The side that it pays.")
    points = s.IntegerField()
    ways = s.IntegerField()
    target = s.IntegerField(required=False)
    routes = s.ListField(child=s.DictField(), required=False)


class TurnSerializer(s.ModelSerializer[Turn]):
    dice = s.SerializerMethodField()
    jans = JanSerializer(many=True)
    position = s.SerializerMethodField(help_text="After the turn.")
    judgement = s.CharField(allow_null=True, default=None)
    variations = s.ListField(
        child=s.DictField(), default=list, help_text="As `check --json` has them."
    )

    class Meta:
        model = Turn
        fields = [
            "number",
            "side",
            "dice",
            "play",
            "jans",
            "position",
            "score",
            "judgement",
            "variations",
        ]

    def get_dice(self, turn: Turn) -> list[int]:
        return [int(face) for face in turn.dice.split("-")]

    def get_position(self, turn: Turn) -> str:
        return str(Position.of(Board.from_key(turn.after), Side(turn.side)))


class RevisionSerializer(s.ModelSerializer[Revision]):
    author = s.CharField(source="author.username", allow_null=True)
    diff = s.SerializerMethodField()

    class Meta:
        model = Revision
        fields = ["number", "author", "created", "note", "text", "diff"]

    def get_diff(self, revision: Revision) -> str:
        return "\n".join(differences.diff(revision))


class GameChangeSerializer(Plain):
    text = s.CharField(required=False, trim_whitespace=False, max_length=limits.GAME_LENGTH)
    base_revision = whole_number(required=False, help_text="The revision that `text` edits.")
    note = s.CharField(required=False, allow_blank=True, max_length=200)
    visibility = s.ChoiceField(Visibility.choices, required=False)
    copy_of = whole_number(required=False, allow_null=True)
    collections = s.ListField(child=whole_number(), required=False, max_length=1000)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "text" in attrs and "base_revision" not in attrs:
            raise s.ValidationError({"base_revision": s.Field.default_error_messages["required"]})
        return attrs


class RevertSerializer(Plain):
    revision = whole_number()
    base_revision = whole_number()


class CopiesSerializer(Plain):
    linked = GameSerializer(many=True)
    probable = GameSerializer(many=True)


class RepairSerializer(s.ModelSerializer[Repair]):
    proposals = s.ListField(
        child=s.DictField(), allow_null=True, help_text="Null until the job has run."
    )

    class Meta:
        model = Repair
        fields = ["revision", "proposals", "complete"]


class AcceptSerializer(Plain):
    proposal = whole_number(help_text="Its index in `proposals`.")
    base_revision = whole_number()


class MatchSerializer(Plain):
    """Each pair is in the order of `players`."""

    name = s.CharField()
    players = s.ListField(child=s.CharField())
    marques = s.ListField(child=s.DictField())
    losses = s.ListField(child=s.IntegerField())
    postillons = s.ListField(child=s.IntegerField())
    whole = s.BooleanField(
        help_text="Whether nothing is seen to be missing or in doubt. If not, the sums are no debt."
    )
    doubts = s.ListField(child=s.CharField(), help_text="What is missing, doubled or unknown.")
    agreed = s.IntegerField(
        allow_null=True,
        help_text="The number of marqués agreed. Without it, the sums are what would be owed if "
        "the match ended here.",
    )
