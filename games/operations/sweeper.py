"""Make up for what was lost: messages, workers, and derivations of older versions."""

from games.database import analyse_grown_tables
from games.derived import revalidation
from games.jobs import queue
from games.live.expiry import expire
from games.stats import ratings


def list_lost_work() -> None:
    queue.reclaim_abandoned()
    revalidation.queue_stale_work()
    ratings.queue_if_behind()


def sweep() -> None:
    expire()
    list_lost_work()
    if waiting := queue.waiting().count():
        queue.wake_for(waiting)
    analyse_grown_tables()
