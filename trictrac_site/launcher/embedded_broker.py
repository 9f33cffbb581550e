"""The broker of an archive without Redis: kombu's SQLAlchemy transport, on its own SQLite file."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import transaction

from games.database import lock
from games.jobs import broker
from trictrac_site.celery import app

_SCHEME = "sqla+sqlite:///"


def declare_queue() -> None:
    """Make the tables before anything is sent or awaited: two processes doing so would collide."""
    if settings.CELERY_BROKER_URL.startswith(_SCHEME):
        with transaction.atomic(), broker.connect() as connection:
            lock("broker")
            connection.default_channel.queue_declare(app.conf.task_default_queue)


def prune() -> None:
    """Delete delivered messages, which the transport only hides."""
    if settings.CELERY_BROKER_URL.startswith(_SCHEME):
        with closing(sqlite3.connect(settings.BROKER_FILE, timeout=5)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")
