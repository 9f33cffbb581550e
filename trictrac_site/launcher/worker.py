"""A Celery worker that lives as long as the process that started it."""

import os
import warnings

import django
from celery.exceptions import SecurityWarning
from kombu.transport import sqlalchemy

from trictrac_site.celery import app
from trictrac_site.launcher import children


def main() -> None:
    children.end_with_parent()
    children.give_way_to_pages()
    django.setup()  # Celery would do it with the user's folder on the path, despite -P.
    # As a transport option, this would be passed on to SQLAlchemy and refused.
    sqlalchemy.Transport.polling_interval = 0.2
    # Running as root is the parent's choice, and no message is ever unpickled.
    os.environ["C_FORCE_ROOT"] = "1"
    warnings.simplefilter("ignore", SecurityWarning)
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=solo", f"--hostname=trictrac-{os.getpid()}@%h", *quiet])


if __name__ == "__main__":
    main()
