"""The owner's view of the work list, and /healthz."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from games.jobs import queue
from games.judging import revalidation
from games.models import Game, Job, Revalidation
from games.operations.health import health
from games.stats import baseline
from games.web.requests import action, number, signed_in
from games.web.responses import page_of


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    report = health()
    return JsonResponse(report, status=503 if report["status"] == "down" else 200)


def _require_owner(request: HttpRequest) -> None:
    if not signed_in(request).is_superuser:
        raise PermissionDenied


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
            (state, jobs.filter(state=state).count(), jobs.filter(state=state)[:20])
            for state in reversed(Job.State)
        ],
        "runs": Revalidation.objects.order_by("-id")[:10],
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
