"""The editor's two halves: drafts, which are stored, and edits to a text, which are not."""

import json
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine import limits
from engine.findings import LawError
from engine.importing.turns import read_dice
from engine.laws.dice import Dice
from engine.laws.side import Side
from engine.notation.record import Record
from engine.referee.game import Replay, replay
from games.api.base import Costly, Plain, ViewSet, validated, whole_number
from games.editor import drafts, marks, texts, variations
from games.editor.annotations import FIGURES
from games.editor.display import display, display_along, offer, upset_marks
from games.editor.transcription import Transcription
from games.errors import Refusal, in_words
from games.http import costly
from games.models import Draft, Game, Visibility


def _text(**options: Any) -> s.CharField:
    return s.CharField(
        allow_blank=True, trim_whitespace=False, max_length=limits.GAME_LENGTH, **options
    )


class FormField(s.DictField):
    """What the editor's page holds beside the text."""

    def to_internal_value(self, data: Any) -> Any:
        form = super().to_internal_value(data)
        if len(written := json.dumps(form)) > limits.GAME_LENGTH or "\\u0000" in written:
            raise s.ValidationError(gettext("The form is too long, or holds a NUL character."))
        return form


class DraftSerializer(s.ModelSerializer[Draft]):
    title = s.CharField(read_only=True)

    class Meta:
        model = Draft
        fields = ["id", "title", "game", "base_revision", "text", "form", "version", "saved"]


class NewDraftSerializer(Plain):
    game = whole_number(required=False, help_text="The game to edit; without it, a new one.")
    text = _text(default="")
    form = FormField(required=False)
    follows = whole_number(required=False, help_text="A draft, open or not, that `text` grew from.")


class SavingSerializer(Plain):
    text = _text()
    version = whole_number(help_text="The version that this text follows.")
    form = FormField(required=False)


class PublishingSerializer(Plain):
    visibility = s.ChoiceField(Visibility.choices, default=Visibility.PUBLIC)
    note = s.CharField(default="", allow_blank=True, max_length=200)
    base_revision = whole_number(required=False, help_text="To publish over a later revision.")
    version = whole_number(required=False, help_text="Publish only if this is still the version.")


class PublishedSerializer(Plain):
    url = s.CharField(source="get_absolute_url", help_text="The game, or the import of a new one.")


class DraftMergeSerializer(Plain):
    version = whole_number(help_text="The version of the draft to merge.")
    answers = s.DictField(
        child=s.ChoiceField(["mine", "theirs"]), default=dict, help_text="By each question's `key`."
    )
    revision = whole_number(required=False, help_text="The one that the questions were about.")


class MergeQuestionSerializer(Plain):
    key = s.CharField()
    title = s.CharField()
    mine = s.CharField(help_text="Empty if this version removes the turn or the tag.")
    theirs = s.CharField()


class MergedDraftSerializer(Plain):
    revision = s.IntegerField()
    notice = s.CharField(help_text="Who made that revision, in a sentence.")
    questions = MergeQuestionSerializer(many=True, help_text="What both changed.")
    draft = DraftSerializer(allow_null=True, help_text="The new draft, once no question is left.")
    breaks = s.BooleanField(help_text="Each version replayed further than the two do together.")


class Drafts(mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, ViewSet):
    permission_classes = [IsAuthenticated]
    serializer_class = DraftSerializer

    def get_queryset(self) -> QuerySet[Draft]:
        return Draft.objects.open_of(self.user)

    def perform_destroy(self, instance: Draft) -> None:
        Draft.objects.filter(pk=instance.pk).close()

    @extend_schema(request=NewDraftSerializer)
    def create(self, request: Request) -> Response:
        asked = validated(NewDraftSerializer, request)
        if "follows" in asked:
            earlier = get_object_or_404(self.user.drafts, pk=asked["follows"])
            draft = drafts.branch(earlier, asked["text"], asked.get("form", {}))
        elif "game" in asked:
            game = get_object_or_404(Game.objects.editable_by(self.user), pk=asked["game"])
            draft = drafts.of_game(game, self.user)
        else:
            draft = self.user.drafts.create(text=asked["text"], form=asked.get("form", {}))
        return Response(DraftSerializer(draft).data, status=201)

    @extend_schema(request=SavingSerializer)
    def update(self, request: Request, pk: str) -> Response:
        drafts.save(draft := self.get_object(), **validated(SavingSerializer, request))
        return Response(DraftSerializer(draft).data)

    @extend_schema(request=DraftMergeSerializer, responses=MergedDraftSerializer)
    @action(["post"], detail=True)
    def merge(self, request: Request, pk: str) -> Response:
        """Join the draft with the game's current revision, into a new draft that replaces it."""
        merged = drafts.merge(self.get_object(), **validated(DraftMergeSerializer, request))
        return Response(MergedDraftSerializer(merged).data)

    @extend_schema(request=PublishingSerializer, responses=PublishedSerializer)
    @action(["post"], detail=True)
    def publish(self, request: Request, pk: str) -> Response:
        published = drafts.publish(self.get_object(), **validated(PublishingSerializer, request))
        return Response(PublishedSerializer(published).data)


class DiceField(s.CharField):
    def to_internal_value(self, data: Any) -> Any:
        try:
            return read_dice(super().to_internal_value(data))
        except LawError as error:
            raise s.ValidationError(in_words(error)) from None


class AnnotationSerializer(Plain):
    fausse_case = s.BooleanField(default=False)
    score = s.CharField(default="", allow_blank=True, max_length=40)
    comment = _text(default="", help_text="A blank line parts two comments.")
    judgement = s.ChoiceField(["!", "?", "!!", "??", "!?", "?!"], required=False, allow_blank=True)

    def get_fields(self) -> dict[str, Any]:
        points = {"min_value": 0, "max_value": 999, "allow_null": True, "default": None}
        return super().get_fields() | {name: s.IntegerField(**points) for name in FIGURES}  # type: ignore[arg-type]


@extend_schema_serializer(component_name="Desk")
class EditSerializer(Plain):
    text = _text()
    line = whole_number(required=False, allow_null=True, help_text="Without it, the next turn.")
    index = whole_number(
        required=False, allow_null=True, help_text="In place of `line`: a turn's place, from 0."
    )
    first = s.ChoiceField(list(map(str, Side)), default="white", help_text="Who throws first.")
    dice = DiceField(required=False, max_length=30, help_text="Alone, asks what may be played.")
    play = s.CharField(required=False, max_length=200, help_text="With `dice`, writes the turn.")
    fausse_case = s.BooleanField(default=False)
    with_marks = s.BooleanField(default=True)
    remark = s.BooleanField(default=False, help_text="Rewrite wrong marks that drew no école.")
    before = _text(
        required=False,
        help_text="The text before a change. `upset` then lists the marks that the change made "
        "wrong, and `remark` rewrites only those.",
    )
    tidy = s.BooleanField(default=False, help_text="Only write the text in canonical form.")
    branch = whole_number(
        required=False,
        allow_null=True,
        help_text="Work at the end of this variation, from 0. One past the last is a new one.",
    )
    promote = whole_number(required=False, help_text="The variation that becomes the game.")
    delete = whole_number(required=False, help_text="The variation to take out.")
    annotation = AnnotationSerializer(required=False)
    tag = s.RegexField(r"^[A-Za-z][A-Za-z0-9_]*\Z", required=False, max_length=60)
    value = s.CharField(default="", allow_blank=True, max_length=2000)


class Editor(APIView):
    """Judge a text, or make one change to it. Nothing is stored, so anyone may ask."""

    authentication_classes: list[Any] = []
    permission_classes = [AllowAny]
    throttle_classes = [Costly]

    @extend_schema(request=EditSerializer, responses=dict)
    def post(self, request: Request) -> Response:
        asked = validated(EditSerializer, request)
        work = _transcription(request, asked)
        dice: Dice | None = asked.get("dice")
        branch = None if "promote" in asked or "delete" in asked else asked.get("branch")
        line = work if branch is None else variations.along(work, branch)
        if dice and "play" not in asked:
            return Response(offer(line, dice))
        before = _game_before(request, asked)
        if dice:
            line = line.enter(
                dice,
                asked["play"],
                fausse_case=asked["fausse_case"],
                with_marks=asked["with_marks"],
            )
            work = line if branch is None else variations.keep(work, branch, line)
        else:
            work = _changed(work, asked, before)
        shown = display(work) if branch is None else display_along(work, line)
        return Response(shown | {"upset": upset_marks(work, before) if before else None})


def _transcription(request: Request, asked: dict[str, Any]) -> Transcription:
    """Read the text that was sent. It is not replayed until it is known to be within the limits."""
    comment = asked.get("annotation", {}).get("comment", "")
    costly.limit_text(request, asked["text"] + comment)
    work = Transcription(asked["text"], asked.get("line"), Side(asked["first"]))
    costly.limit_turns(request, sum(1 for _ in work.record.walk()))
    if asked.get("index") is not None:
        work.index = min(asked["index"], len(work.lines))
    return work


def _game_before(request: Request, asked: dict[str, Any]) -> Replay | None:
    if "before" not in asked:
        return None
    costly.limit_text(request, asked["before"], "before")
    try:
        record = texts.read(asked["before"])
    except Refusal:  # No mark is known to have been right in a text that could not be read.
        record = Record()
    costly.limit_turns(request, len(record.entries))
    return replay(record)


def _changed(work: Transcription, asked: dict[str, Any], before: Replay | None) -> Transcription:
    """Make the change that was asked for, other than entering a turn."""
    if "promote" in asked:
        return variations.promote(work, asked["promote"])
    if "delete" in asked:
        return variations.delete(work, asked["delete"])
    if "annotation" in asked:
        return work.annotate(asked["annotation"])
    if asked["remark"]:
        rewrites = marks.upset(before, work.game) if before else marks.wrong(work.game)
        return work.with_record(marks.rewritten(work.record, rewrites), work.index)
    if "tag" in asked:
        return work.set_tag(asked["tag"], asked["value"])
    if asked["tidy"]:
        return work.tidied()
    return work
