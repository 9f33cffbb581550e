"""The Celery app: `celery -A trictrac_site.celery worker`, and `… beat` for the sweeper."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")

# Celery puts the current folder first on the path, where a user's games.py would shadow ours.
_path = sys.path.copy()
app = Celery("trictrac")
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
