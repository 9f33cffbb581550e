"""The work of `serve` and `invite`."""

import os
import signal
from contextlib import nullcontext, suppress

from django.conf import settings
from django.db import transaction

from games.accounts import invitations
from games.database import lock
from games.errors import Refusal
from games.intake import baseline, library
from games.models import Import, Role, User
from trictrac_site.data_folder import data_folder
from trictrac_site.launcher import database, embedded_broker, proxies, server
from trictrac_site.launcher.background import worker_and_sweeper

_ADDRESS_FILE = "address"


def serve(host: str, port: int, *, examples: bool, web_only: bool, processes: int | None) -> None:
    proxies.check()
    database.prepare_for_threads()
    try:
        listener = server.listen(host, port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        raise Refusal(
            f"Cannot listen on {host} port {port}: {reason}. Choose another with --port."
        ) from None
    address = server.address_of(listener)
    if not settings.SITE_URL:
        (data_folder() / _ADDRESS_FILE).write_text(address)
    embedded_broker.declare_queue()
    # A shell starts background jobs deaf to Ctrl-C, and a service manager sends SIGTERM.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), nullcontext() if web_only else worker_and_sweeper():
        if examples:
            _add_examples()
        print(f"Trictrac is running at {address}/ (Ctrl-C stops it)", flush=True)
        if not invitations.has_owner():
            print(
                f"Create the owner's account at {address}{invitations.invite(Role.OWNER)}",
                flush=True,
            )
        with server.more_processes(listener, (processes or server.cores()) - 1):
            server.serve(listener)


@transaction.atomic
def _add_examples() -> None:
    lock("examples")
    is_first = not Import.objects.filter(origin=Import.Origin.HISTORICAL).exists()
    if is_first or not library.is_loaded():
        library.load(Import(origin=Import.Origin.HISTORICAL))
    if is_first:
        baseline.request()


def find_user(name: str) -> User:
    if user := User.objects.filter(username=name).first():
        return user
    raise Refusal(f"There is no account named “{name}”.")


def invitation_link(name: str | None, role: str | None) -> str:
    address: str = settings.SITE_URL
    if not address:
        last = data_folder() / _ADDRESS_FILE
        address = last.read_text() if last.exists() else "http://127.0.0.1:8000"
    if name:
        return address + invitations.invite(user=find_user(name))
    return address + invitations.invite(
        role or (Role.CONTRIBUTOR if invitations.has_owner() else Role.OWNER)
    )
