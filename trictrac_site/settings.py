"""Settings. The environment variables are listed in docs/operations.md."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

import games
from trictrac_site import environment as env
from trictrac_site.data_folder import DATABASE_FILE, data_folder, secret_key

django_stubs_ext.monkeypatch()

DEBUG = environ.Env().bool("TRICTRAC_DEBUG", False)
SECRET_KEY = env.text("SECRET_KEY") or secret_key()

# The public address. One that begins with https turns on all that a TLS proxy calls for.
SITE_URL = env.site_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]

INSTALLED_APPS = [
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.sitemaps",
    "rest_framework",
    "rest_framework.authtoken",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "axes",
    "csp",
]
MIDDLEWARE = [
    "games.http.middleware.without_body_for_head",
    "games.http.middleware.private_by_default",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.http.middleware.GuardMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "trictrac_site.urls"
WSGI_APPLICATION = "trictrac_site.wsgi.application"
TEST_RUNNER = "tests.runner.Pytest"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.trictrac",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Static files are served from the packages, so there is nothing to collect or build.
STATIC_URL = "/static/"
STATIC_ROOT = env.text("STATIC_ROOT") or None
WHITENOISE_USE_FINDERS = True

database: dict[str, Any] = env.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": data_folder() / DATABASE_FILE,
}
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA cache_size=-32000; PRAGMA wal_autocheckpoint=10000",
    }
else:
    database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES = {"default": database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
# The threads of a web process share these connections to PostgreSQL. A worker keeps its own.
WEB_DATABASE_POOL = {"min_size": 1, "max_size": 4, "timeout": 10, "reconnect_timeout": 3}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The processes of one `serve` share a folder of kept pages. Any other keeps its own in memory.
_pages = env.text("TRICTRAC_PAGE_CACHE")
CACHES = {
    "default": {
        "BACKEND": "trictrac_site.page_cache.Folder"
        if _pages
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": _pages,
        # In memory, this many of the largest pages make 64 MB. The folder counts its bytes.
        "OPTIONS": {"MAX_ENTRIES": 250},
    }
}

REDIS_URL = env.redis_url()
CELERY_APP = "trictrac_site.celery.app"
BROKER_FILE = "" if REDIS_URL else str(data_folder() / "broker.sqlite3")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{quote(BROKER_FILE, safe='/:')}"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
SWEEP_SECONDS = 3
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "games.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 30}}
}
# A request never waits for a frozen Redis: the sweeper makes up for a lost message.
HASTY_BROKER_OPTIONS = (
    {"max_retries": 0, "socket_timeout": 0.3, "socket_connect_timeout": 0.3} if REDIS_URL else {}
)
JOB_LEASE_SECONDS = env.number("TRICTRAC_JOB_LEASE_SECONDS", 20)

MAX_FILE_BYTES = env.number("TRICTRAC_MAX_FILE_MB", 50) * 2**20
MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_FILE_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
FILE_UPLOAD_HANDLERS = ["games.http.uploads.OneFileHandler"]
# Each web process has threads for ordinary pages, for long downloads, for the costly requests
# of callers without an account, and for signing in. Most only wait: see games.http.costly.
PAGE_THREADS = 4
LONG_DOWNLOADS = 2
COSTLY_THREADS = 30
SIGN_IN_THREADS = 6
WEB_THREADS = PAGE_THREADS + LONG_DOWNLOADS + COSTLY_THREADS + SIGN_IN_THREADS
PAGES_AT_ONCE = COSTLY_AT_ONCE = 2
COSTLY_SECONDS_A_MINUTE = env.number("TRICTRAC_COSTLY_SECONDS_A_MINUTE", 30)
STALL_SECONDS = env.number("TRICTRAC_STALL_SECONDS", 30, least=1)
READS_A_MINUTE = env.number("TRICTRAC_READS_A_MINUTE", 20_000)
WRITES_A_MINUTE = env.number("TRICTRAC_WRITES_A_MINUTE", 2_000)
IMPORTS_A_MINUTE = env.number("TRICTRAC_IMPORTS_A_MINUTE", 60)

# Live games. The limits are on those that are started without an account.
VISITORS_MAY_PLAY = env.yes_or_no("TRICTRAC_VISITORS_MAY_PLAY", default=True)
VISITOR_GAMES_A_MINUTE = env.number("TRICTRAC_VISITOR_GAMES_A_MINUTE", 30)
VISITOR_GAMES_AN_ADDRESS = env.number("TRICTRAC_VISITOR_GAMES_AN_ADDRESS", 120)
VISITOR_GAMES = env.number("TRICTRAC_VISITOR_GAMES", 5_000)
LIVE_GAME_DAYS = env.number("TRICTRAC_LIVE_GAME_DAYS", 30, least=1)

AUTH_USER_MODEL = "games.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "games.http.views.csrf_failure"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_VERBOSE = False
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [Path(games.__file__).parent / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_PAGINATION_CLASS": "games.api.paging.Pages",
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Trictrac API",
    "VERSION": "1",
    "DESCRIPTION": "Anyone may read. To write, send `Authorization: Token …`.",
    "DEFAULT_GENERATOR_CLASS": "games.api.schema.Generator",
    "COMPONENT_SPLIT_REQUEST": True,
    # Generated clients know the sides by this name, whichever field holds one.
    "ENUM_NAME_OVERRIDES": {"FirstEnum": ["white", "black"]},
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_SETTINGS": {"deepLinking": False},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["lasting"]}
    },
    "filters": {"lasting": {"()": "trictrac_site.logs.OnceAMinute"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": env.log_level()},
        "django": {"handlers": [], "level": "ERROR"},
        # These requests are refused with a message, and are no fault of the site's.
        **{
            f"django.security.{refusal}": {"level": "CRITICAL"}
            for refusal in ("TooManyFilesSent", "TooManyFieldsSent", "RequestDataTooBig")
        },
        "psycopg.pool": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
