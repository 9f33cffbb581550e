"""The web server."""

import gc
import os
import socket

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    local = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
    return settings.SITE_URL or f"http://{local}:{port}"


def serve(listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    proxy = {}
    if trusted := os.environ.get("TRICTRAC_PROXY"):
        proxy = {
            "trusted_proxy": trusted,
            "trusted_proxy_headers": "x-forwarded-proto x-forwarded-for",
        }
    application = get_wsgi_application()
    get_resolver().url_patterns  # noqa: B018 (Load the views before the first visitor does.)
    gc.freeze()
    waitress.create_server(
        application,
        sockets=[listener],
        threads=6,
        ident="trictrac",
        max_request_body_size=2 * settings.MAX_UNPACKED_BYTES,
        **proxy,
    ).run()
