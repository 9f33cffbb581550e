"""Sending files or text, and reading the report."""

from io import BytesIO
from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.parsers import FormParser, JSONParser, MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from engine.findings import LawError
from engine.importing.choices import ALL, DATE_ORDERS, SHORT_ENDINGS, Choices, check_choice
from engine.notation.numbering import NUMBERINGS
from games.api.base import Plain, ViewSet, validated, whole_number
from games.api.game_shapes import FindingSerializer, GameSerializer
from games.catalogue import entries
from games.errors import Refusal, in_words
from games.http.requests import signed_in
from games.http.responses import download
from games.intake import progress, undoing, uploads
from games.intake.corrections import receive_correction
from games.models import Game, Import, ImportEntry, Upload, Visibility


class SendingSerializer(Plain):
    text = s.CharField(required=False, trim_whitespace=False)
    files = s.ListField(child=s.FileField(allow_empty_file=True), required=False)
    visibility = s.ChoiceField(Visibility.choices, default=Visibility.PUBLIC)
    collection = whole_number(required=False)
    transcriber = s.CharField(default="", allow_blank=True, max_length=200)
    licence = s.CharField(default="", allow_blank=True, max_length=200)
    replaces = whole_number(required=False, help_text="A game of which this is a new revision.")
    base_revision = s.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    encoding = s.CharField(required=False, max_length=40, help_text="Such as `mac-roman`.")
    columns = s.CharField(
        required=False, max_length=2000, help_text="Such as `C=dice,Notes=comment`."
    )
    numbering = s.ChoiceField(
        list(NUMBERINGS), required=False, help_text="For games that name none."
    )
    headings = s.CharField(
        required=False, max_length=7, help_text="The row of a sheet's headings, or `none`."
    )
    dates = s.ChoiceField(DATE_ORDERS, required=False, help_text="For dates such as 07/03/2026.")
    starts = s.CharField(
        required=False,
        max_length=2000,
        help_text="The lines on which games begin: `9,15`, or `all` or `none` of those in doubt.",
    )
    fill = s.CharField(
        required=False,
        max_length=4,
        help_text="`none` if an empty date or event does not mean the one in the row above.",
    )
    update = s.BooleanField(  # type: ignore[assignment]
        required=False, help_text="A changed score becomes a revision of the stored result."
    )
    correct = s.CharField(
        required=False,
        max_length=2000,
        help_text="The stored results that rows like them correct: `41,57`, `all` or `none`.",
    )
    short = s.ChoiceField(
        SHORT_ENDINGS, required=False, help_text="For results in which nobody has twelve trous."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.pop("update", False):
            attrs["update"] = ALL
        for field in attrs.keys() & Choices._fields:
            try:
                check_choice(field, attrs[field])
            except LawError as error:
                raise s.ValidationError({field: [in_words(error)]}) from None
        return attrs


class UploadSerializer(s.ModelSerializer[Upload]):
    problem = s.CharField(help_text="Why the file gave no game.")
    notices = s.ListField(child=s.CharField(), help_text="Of its sheets, columns and results.")

    class Meta:
        model = Upload
        fields = ["id", "name", "size", "encoding", "games_found", "skipped", "problem", "notices"]


class ProgressSerializer(Plain):
    done = s.BooleanField()
    found = s.IntegerField()
    judged = s.IntegerField()
    set_aside = s.IntegerField()
    verdicts = s.DictField(child=s.IntegerField())
    outcomes = s.DictField(child=s.IntegerField())


class ImportSerializer(s.ModelSerializer[Import]):
    url = s.CharField(source="get_absolute_url", help_text="The report's page.")
    uploads = UploadSerializer(many=True)
    progress = s.SerializerMethodField()

    class Meta:
        model = Import
        fields = ["id", "url", "created", "undone", "visibility", "uploads", "progress"]

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, batch: Import) -> Any:
        return ProgressSerializer(progress.progress(batch)).data


class ChangesSerializer(Plain):
    changed = s.IntegerField(help_text="The number of games that were changed.")
    left = s.IntegerField(help_text="Those left alone, since they were changed or sent again.")


class EntrySerializer(s.ModelSerializer[ImportEntry]):
    game = GameSerializer()
    status = s.SerializerMethodField(help_text="Of the text as it was sent, like its `findings`.")
    findings = s.SerializerMethodField()

    class Meta:
        model = ImportEntry
        fields = ["upload", "line", "outcome", "game", "status", "findings"]

    def get_status(self, entry: ImportEntry) -> str:
        return progress.AsSent(entry).status

    @extend_schema_field(FindingSerializer(many=True))
    def get_findings(self, entry: ImportEntry) -> list[dict[str, Any]]:
        return progress.AsSent(entry).findings


class Imports(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet):
    permission_classes = [IsAuthenticated]
    parser_classes = [JSONParser, MultiPartParser, FormParser]
    serializer_class = ImportSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return progress.imports_of(self.user)

    @extend_schema(request=SendingSerializer, responses={202: ImportSerializer})
    def create(self, request: Request) -> Response:
        """Store text, files or zips. They are read and judged in the background."""
        sent = validated(SendingSerializer, request)
        files = [(file.name, file) for file in sent.pop("files", ())]
        if text := sent.pop("text", ""):
            files.append((uploads.PASTED, BytesIO(text.encode())))
        owned: dict[str, tuple[QuerySet[Any], str]] = {
            "collection": (entries.own_collections(self.user), _("You have no such collection.")),
            "replaces": (Game.objects.editable_by(self.user).live(), _("There is no such game.")),
        }
        for field in owned.keys() & sent.keys():
            rows, missing = owned[field]
            sent[field] = rows.filter(pk=sent[field]).first()
            if not sent[field]:
                raise Refusal(missing, field)
        choices = Choices(*(sent.pop(name, "") for name in Choices._fields))
        receive = receive_correction if "replaces" in sent else uploads.receive
        batch = receive(Import(owner=self.user, **sent), files, choices)
        return Response(ImportSerializer(batch).data, status=202)

    @extend_schema(responses=EntrySerializer(many=True))
    @action(detail=True)
    def games(self, request: Request, pk: str) -> Response:
        """What became of each game, with its findings."""
        page = self.paginate_queryset(progress.report(self.get_object(), self.user))
        return self.get_paginated_response(EntrySerializer(page, many=True).data)

    @extend_schema(request=None, responses=ChangesSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Delete the games that the import added, and take back its revisions."""
        changes = undoing.undo(self.get_object(), signed_in(request))
        return Response(ChangesSerializer(changes).data)

    @extend_schema(request=None, responses=ChangesSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, pk: str) -> Response:
        """Bring back an import that was undone."""
        changes = undoing.bring_back(self.get_object(), signed_in(request))
        return Response(ChangesSerializer(changes).data)


class Original(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "application/octet-stream"): bytes})
    def get(self, request: Request, pk: int) -> StreamingHttpResponse:
        """An uploaded file, byte for byte."""
        upload = get_object_or_404(Upload, batch__in=progress.imports_of(signed_in(request)), pk=pk)
        return download(
            upload.content(), upload.name, "application/octet-stream", long=upload.size > 2**20
        )
