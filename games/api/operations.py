"""What only the archive's owner may do."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts import invitations
from games.api.base import Plain, ViewSet, validated
from games.derived import revalidation
from games.http.requests import absolute
from games.intake import baseline
from games.jobs import queue, runner
from games.models import ChangedVerdict, Invitation, Job, Revalidation, Role, User


class IsOwner(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.user.is_superuser


class JobSerializer(s.ModelSerializer[Job]):
    kind = s.ChoiceField([(name, kind.title) for name, kind in runner.KINDS.items()])

    class Meta:
        model = Job
        fields = ["id", "kind", "priority", "ids", "state", "worker", "error", "created"]


class ChangeSerializer(s.ModelSerializer[ChangedVerdict]):
    class Meta:
        model = ChangedVerdict
        fields = ["game", "old_status", "new_status", "old_score", "new_score"]


class RevalidationSerializer(s.ModelSerializer[Revalidation]):
    left = s.SerializerMethodField()
    changes = ChangeSerializer(many=True)

    class Meta:
        model = Revalidation
        fields = ["id", "started", "rules_version", "total", "left", "changes"]

    def get_left(self, run: Revalidation) -> int:
        return revalidation.games_left(run)


class InvitationSerializer(Plain):
    role = s.ChoiceField(Role.choices, default=Role.CONTRIBUTOR, write_only=True)
    user = s.CharField(required=False, write_only=True, help_text="To reset this user's password.")
    url = s.CharField(read_only=True)


class PendingSerializer(s.ModelSerializer[Invitation]):
    user = s.CharField(source="user.username", allow_null=True)

    class Meta:
        model = Invitation
        fields = ["id", "role", "user", "expires"]


class Jobs(mixins.ListModelMixin, ViewSet):
    permission_classes = [IsOwner]
    queryset = Job.objects.all()
    serializer_class = JobSerializer

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def retry(self, request: Request, pk: str) -> Response:
        """Queue a job that was set aside."""
        queue.retry(Job.objects.filter(pk=self.get_object().pk))
        return Response(status=204)


class Revalidations(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet):
    permission_classes = [IsOwner]
    queryset = Revalidation.objects.all()
    serializer_class = RevalidationSerializer

    @extend_schema(request=None)
    def create(self, request: Request) -> Response:
        """Judge every game again."""
        return Response(RevalidationSerializer(revalidation.start()).data, status=201)


@extend_schema(request=None, responses={204: None})
class Baseline(APIView):
    """Make, or remove, the simulated games of the baseline."""

    permission_classes = [IsOwner]

    def post(self, request: Request) -> Response:
        baseline.request()
        return Response(status=204)

    def delete(self, request: Request) -> Response:
        baseline.remove()
        return Response(status=204)


class Withdrawal(APIView):
    permission_classes = [IsOwner]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        get_object_or_404(invitations.pending(), pk=pk).delete()
        return Response(status=204)


class Invitations(APIView):
    permission_classes = [IsOwner]

    @extend_schema(responses=PendingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The links that still work. Their addresses are not kept."""
        return Response(PendingSerializer(invitations.pending(), many=True).data)

    @extend_schema(request=InvitationSerializer, responses={201: InvitationSerializer})
    def post(self, request: Request) -> Response:
        asked = validated(InvitationSerializer, request)
        user = get_object_or_404(User, username=asked["user"]) if "user" in asked else None
        return Response(
            {"url": absolute(request, invitations.invite(asked["role"], user))}, status=201
        )
