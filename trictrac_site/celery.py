"""The Celery app: `celery -A trictrac_site.celery worker`, and `… beat` for the sweeper."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
# Celery would let these, perhaps set for another program, override REDIS_URL.
for _name in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND"):
    if os.environ.pop(f"CELERY_{_name}", None):
        print(f"CELERY_{_name} is ignored. The broker is set by REDIS_URL.", file=sys.stderr)

# Celery puts the current folder first on the path, where a user's games.py would shadow ours.
_path = sys.path.copy()
app = Celery("trictrac")
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
