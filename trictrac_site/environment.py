"""Settings from the environment. One that cannot work is named before anything starts."""

import logging
import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import environ


class BadSetting(Exception):
    pass


def text(name: str) -> str:
    """As it stands: django-environ would take a value that starts with `$` for another's name."""
    return os.environ.get(name, "")


def number(name: str, default: int, *, least: int = 0) -> int:
    if not re.fullmatch("[0-9]{0,12}", value := text(name).strip()):
        raise BadSetting(f"{name} must be a whole number, and is “{value}”.")
    if value and int(value) < least:
        raise BadSetting(f"{name} must be {least} or more.")
    return int(value or default)


def yes_or_no(name: str, *, default: bool) -> bool:
    value = text(name).strip().lower()
    if value in ("1", "yes", "true", "on"):
        return True
    if value in ("0", "no", "false", "off"):
        return False
    if value:
        raise BadSetting(f"{name} must be yes or no, and is “{value}”.")
    return default


def log_level() -> str:
    if (level := text("TRICTRAC_LOG_LEVEL").upper() or "WARNING") in logging.getLevelNamesMapping():
        return level
    raise BadSetting(f"TRICTRAC_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, and is “{level}”.")


def site_url() -> str:
    url = text("TRICTRAC_URL").strip().rstrip("/")
    if url and not re.fullmatch(
        r"https?://(?:[^][/?#@:\s]+|\[[0-9a-fA-F:.]+\])(?::[0-9]{1,5})?", url
    ):
        raise BadSetting(
            f"TRICTRAC_URL must be a scheme and a host, such as https://trictrac.example, and "
            f"is “{url}”."
        )
    return url


def _server_url(name: str, schemes: tuple[str, ...]) -> str:
    """A password may hold `#`, `/`, `?` or `@` as it stands, or have them percent-encoded."""
    url = text(name).strip()
    scheme, _, rest = url.partition("://")
    if url and scheme not in schemes:
        raise BadSetting(f"{name} must begin with {' or '.join(f'{s}://' for s in schemes[:2])}.")
    credentials, at, place = rest.rpartition("@")
    user, colon, password = credentials.partition(":")
    # In `host:5432/name?user=a@b` and `a:b@host/name?user=a@b`, the last `@` ends no password.
    if at and colon and not re.search(r"/\w*\?\w+=", password) and "/" not in user:
        url = f"{scheme}://{user}:{quote(password, safe='%')}@{place}"
    return url


def database() -> dict[str, Any] | None:
    schemes = ("postgresql", "sqlite", "postgres", "psql", "pgsql")
    if not (url := _server_url("DATABASE_URL", schemes)):
        return None
    try:
        return dict(environ.Env.db_url_config(url))
    except ValueError:
        raise BadSetting(
            "DATABASE_URL must be like postgresql://USER:PASSWORD@HOST:5432/NAME."
        ) from None


def redis_url() -> str:
    """Unless the address says otherwise, `rediss` checks the certificate, which kombu would not."""
    url = _server_url("REDIS_URL", ("redis", "rediss", "redis+socket", "sentinel"))
    if re.fullmatch(r"rediss?://(?:.*@)?[^][@/]*:[0-9]*[^0-9@/?][^@]*", url):
        raise BadSetting("REDIS_URL must be like redis://:PASSWORD@HOST:6379/0.")
    if not url.startswith("rediss:"):
        return url
    parts = urlsplit(url)
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    # kombu takes a word that it does not know to mean no check.
    checks = options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    if checks not in ("required", "optional", "none"):
        raise BadSetting("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
    options.setdefault("ssl_check_hostname", str(checks != "none").lower())
    return parts._replace(query=urlencode(options)).geturl()
