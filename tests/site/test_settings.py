"""Settings either work or are named, and the server believes only its own proxies."""

import errno
import logging

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from games.http.middleware import without_body_for_head
from trictrac_site import environment
from trictrac_site.launcher import proxies
from trictrac_site.logs import OnceAMinute


@pytest.mark.parametrize("typed", ["a#b/c?d@e", "a%23b%2Fc%3Fd%40e"])
def test_a_password_may_hold_any_sign(monkeypatch, typed):
    monkeypatch.setenv("DATABASE_URL", f"postgresql://me:{typed}@db:5432/archive")
    found = environment.database()
    assert (found["PASSWORD"], found["HOST"], found["NAME"]) == ("a#b/c?d@e", "db", "archive")


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("TRICTRAC_URL", "trictrac.example", environment.site_url),
        ("TRICTRAC_URL", "http://[::1", environment.site_url),
        ("TRICTRAC_URL", "http://localhost:abc", environment.site_url),
        ("TRICTRAC_LOG_LEVEL", "loud", environment.log_level),
        ("REDIS_URL", "redis://cache:abc/0", environment.redis_url),
        ("STALL", "0", lambda: environment.number("STALL", 30, least=1)),
        ("DATABASE_URL", "db/archive", environment.database),
        ("REDIS_URL", "rediss://cache?ssl_cert_reqs=yes", environment.redis_url),
        ("PLAY", "perhaps", lambda: environment.yes_or_no("PLAY", default=True)),
        ("PORT", "eighty", lambda: environment.number("PORT", 8000)),
    ],
)
def test_a_setting_that_cannot_work_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.BadSetting, match=name):
        read()


@pytest.mark.parametrize(
    "url", ["redis://:word@cache:6379/0", "redis://[::1]:6379", "redis://cache"]
)
def test_an_ordinary_redis_address_is_left_alone(monkeypatch, url):
    monkeypatch.setenv("REDIS_URL", url)
    assert environment.redis_url() == url


def test_redis_over_tls_checks_the_certificate(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://cache:6380/0")
    assert environment.redis_url().endswith("?ssl_cert_reqs=required&ssl_check_hostname=true")


@pytest.mark.parametrize(("peer", "scheme"), [("10.1.2.3", "https"), ("10.2.0.1", "http")])
def test_a_proxy_may_be_a_range(monkeypatch, peer, scheme):
    monkeypatch.setenv("TRICTRAC_PROXY", "10.1.0.0/16")
    proxies._networks.cache_clear()
    site = proxies.behind_proxies(lambda environ, start: environ["wsgi.url_scheme"])
    asked = {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http", "HTTP_X_FORWARDED_PROTO": "https"}
    assert site(asked, None) == scheme


def test_head_has_a_length_and_no_body():
    response = without_body_for_head(lambda _: HttpResponse("page"))(RequestFactory().head("/"))
    assert (response["Content-Length"], response.content) == ("4", b"")


def test_a_full_disk_is_logged_once():
    full = logging.makeLogRecord({"msg": "%s", "args": (OSError(errno.ENOSPC, "Full"),)})
    other, once = logging.makeLogRecord({"msg": "Another fault"}), OnceAMinute()
    assert [once.filter(record) for record in (full, full, other, other)] == [1, 0, 1, 1]
