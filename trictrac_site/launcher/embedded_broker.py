"""The broker of an archive without Redis: kombu's SQLAlchemy transport, on its own SQLite file."""

import os
import sqlite3
from contextlib import closing
from typing import Any

import redis
from django.conf import settings
from django.db import transaction

from games.database import lock
from trictrac_site.celery import app

_SCHEME = "sqla+sqlite:///"


def use_if_redis_is_down() -> bool:
    """Let a command finish its work without Redis. Call this before the settings are read."""
    if url := os.environ.get("REDIS_URL"):
        try:
            redis.Redis.from_url(url, socket_timeout=1, socket_connect_timeout=1).ping()
        except (redis.RedisError, ValueError):
            del os.environ["REDIS_URL"]
            return True
    return False


def declare_queue() -> None:
    """Make the tables before anything is sent or awaited: two processes doing so would collide."""
    if settings.CELERY_BROKER_URL.startswith(_SCHEME):
        with transaction.atomic(), app.connection_for_write() as broker:
            lock("broker")
            channel: Any = broker.default_channel
            channel.queue_declare(app.conf.task_default_queue)


def prune() -> None:
    """Delete delivered messages, which the transport only hides."""
    if settings.CELERY_BROKER_URL.startswith(_SCHEME):
        path = settings.CELERY_BROKER_URL.removeprefix(_SCHEME)
        with closing(sqlite3.connect(path, timeout=5)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")
