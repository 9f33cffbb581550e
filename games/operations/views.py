"""The owner's view of the work list, and /healthz."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from games.derived import revalidation
from games.http.requests import action, number, signed_in
from games.http.responses import page_of
from games.intake import baseline
from games.jobs import queue, runner
from games.models import Game, Job, Revalidation
from games.operations.health import health


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = health()
    return JsonResponse(report, status=503 if report["status"] == "down" else 200)


def _require_owner(request: HttpRequest) -> None:
    if not signed_in(request).is_superuser:
        raise PermissionDenied


def _titled(jobs: Iterable[Job]) -> list[tuple[Job, object]]:
    return [(job, kind.title if (kind := runner.KINDS.get(job.kind)) else job.kind) for job in jobs]


@login_required
def operations(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    if request.method == "POST":
        done = action(
            request,
            {
                "retry": lambda: queue.retry(Job.objects.filter(pk=number(request.POST, "job"))),
                "revalidate": revalidation.start,
                "add-baseline": baseline.request,
                "remove-baseline": baseline.remove,
            },
        )
        return (
            redirect("revalidation", done.pk)
            if isinstance(done, Revalidation)
            else redirect("operations")
        )
    jobs = Job.objects.all()
    context = {
        "health": health(),
        "jobs": [
            (state, count, _titled(jobs.filter(state=state)[:20]))
            for state in reversed(Job.State)
            if (count := jobs.filter(state=state).count())
        ],
        "backlog": [(each, count) for each, count in revalidation.backlog() if count],
        "runs": Revalidation.objects.order_by("-id")[:10],
        "weak_baseline": baseline.is_weak(),
        "baseline": Game.objects.filter(baseline=True).count(),
    }
    return render(request, "operations/operations.html", context)


@login_required
def revalidation_report(request: HttpRequest, pk: int) -> HttpResponse:
    _require_owner(request)
    run = get_object_or_404(Revalidation, pk=pk)
    left = revalidation.games_left(run)
    context = {
        "run": run,
        "left": left,
        "judged": run.total - left,
        "set_aside": run.jobs.filter(state=Job.State.SET_ASIDE).count(),
        "page": page_of(request, run.changes.select_related("game")),
    }
    return render(request, "operations/revalidation.html", context)
