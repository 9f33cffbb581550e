"""The state of each thing that the archive depends on."""

from typing import Any

from django.db import Error
from django.db.models import Count

from games.jobs import broker, workers
from games.models import Job


def health() -> dict[str, Any]:
    """`degraded` means that pages are served and uploads accepted, but nothing is being judged."""
    report: dict[str, Any] = {"broker": "ok" if broker.is_reachable() else "down"}
    try:
        jobs = dict(Job.objects.order_by().values_list("state").annotate(Count("pk")))
        alive = workers.alive().count()
    except Error:
        return {"status": "down", "database": "down", "workers": "unknown", **report}
    return {
        "status": "ok" if alive and report["broker"] == "ok" else "degraded",
        "database": "ok",
        **report,
        "workers": "ok" if alive else "down",
        "worker_count": alive,
        "jobs": {state: jobs.get(state, 0) for state in Job.State.values},
    }
