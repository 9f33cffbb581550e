"""The Celery app: `celery -A trictrac_site.celery worker`, and `… beat` for the sweeper."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")

app = Celery("trictrac")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
