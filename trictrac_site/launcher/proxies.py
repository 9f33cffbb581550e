"""Believe the forwarded headers of the proxies in TRICTRAC_PROXY, and of nobody else."""

import logging
import socket
import time
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from waitress.proxy_headers import proxy_headers_middleware

from trictrac_site.environment import BadSetting, site_url, text

log = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any], Any]


@lru_cache(maxsize=1)
def _networks(minute: int) -> list[IPv4Network | IPv6Network]:
    """A name is looked up again each minute, since a container may come back at another address."""
    networks = []
    for name in text("TRICTRAC_PROXY").replace("*", "0.0.0.0/0 ::/0").replace(",", " ").split():
        try:
            networks.append(ip_network(name, strict=False))
        except ValueError:
            try:
                networks += [ip_network(found[4][0]) for found in socket.getaddrinfo(name, None)]
            except (OSError, ValueError):
                if not minute:
                    raise BadSetting(
                        f"In TRICTRAC_PROXY, “{name}” is no address, range or known name."
                    ) from None
    return networks


def check() -> None:
    if not _networks(0) and site_url().startswith("https:"):
        log.warning("TRICTRAC_URL is https: without TRICTRAC_PROXY, every page will redirect.")


def behind_proxies(application: Application) -> Application:
    """waitress itself takes one address, and compares it as text."""
    headers = {"x-forwarded-proto", "x-forwarded-for"}
    believing = proxy_headers_middleware(application, "*", trusted_proxy_headers=headers)
    doubting = proxy_headers_middleware(application)

    def choose(environ: dict[str, Any], start_response: Any) -> Any:
        peer = ip_address(environ["REMOTE_ADDR"])
        trusted = any(peer in network for network in _networks(int(time.time() // 60)))
        return (believing if trusted else doubting)(environ, start_response)

    return choose
