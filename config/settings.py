from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from config import environment
from config.admin_site import UNFOLD  # noqa: F401
from core import prepared

django_stubs_ext.monkeypatch()
env = environment.load()

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(env.str("BALCAO_DATA_DIR", "data")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
DEMO = False
DEBUG = env.bool("BALCAO_DEBUG", False)

SECRET_KEY = env.str("BALCAO_SECRET_KEY", "") or environment.stored_secret_key(DATA_DIR)
SECRET_KEY_FALLBACKS = env.list("BALCAO_OLD_SECRET_KEYS", default=[])

PUBLIC_URL = env.str("BALCAO_PUBLIC_URL", "http://127.0.0.1:8000").rstrip("/")
_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [_public.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, _public.netloc
    # Monitors call these from inside, and a provider would not follow a redirect.
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$", r"^webhooks/"]
# HSTS for subdomains and browsers' preload lists bind hosts that are not ours to decide for.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES: dict[str, dict[str, Any]]
if "DATABASE_URL" in env:
    DATABASES = {"default": env.db_url("DATABASE_URL")}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    DATABASES["default"]["OPTIONS"]["pool"] = {
        "min_size": 1,
        "max_size": env.int("BALCAO_DATABASE_CONNECTIONS", 8),
        "timeout": 15,
    }
    # Django's log of queries has no text for one that is prepared.
    if env.bool("BALCAO_DATABASE_PREPARE", True) and not DEBUG:
        DATABASES["default"]["OPTIONS"]["cursor_factory"] = prepared.Cursor
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "balcao.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                " PRAGMA secure_delete=ON;",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
TICK_SECONDS = env.float("BALCAO_TICK_SECONDS", 10)
SHUTDOWN_SECONDS = env.float("BALCAO_SHUTDOWN_SECONDS", 15)
METRICS_TOKEN = env.str("BALCAO_METRICS_TOKEN", "")
LANE_THREADS = {
    "local": env.int("BALCAO_LOCAL_THREADS", 8),
    "model": env.int("BALCAO_MODEL_THREADS", 64),
    "send": env.int("BALCAO_SEND_THREADS", 32),
}

MODEL = env.str("BALCAO_MODEL", "")
MODEL_OPTIONS = env.json("BALCAO_MODEL_OPTIONS", {})
TRANSCRIPTION_MODEL = env.str("BALCAO_TRANSCRIPTION_MODEL", "")
EMBEDDING_MODEL = env.str("BALCAO_EMBEDDING_MODEL", "")
OPENAI_BASE_URL = env.str("OPENAI_BASE_URL", "https://api.openai.com/v1")
OPENAI_API_KEY = env.str("OPENAI_API_KEY", "")
FALLBACK_MODEL = env.str("BALCAO_FALLBACK_MODEL", "")
FALLBACK_BASE_URL = env.str("BALCAO_FALLBACK_BASE_URL", "")
FALLBACK_API_KEY = env.str("BALCAO_FALLBACK_API_KEY", "")
FALLBACK_MODEL_OPTIONS = env.json("BALCAO_FALLBACK_MODEL_OPTIONS", {})

EMAIL_ENABLED = "EMAIL_URL" in env
if EMAIL_ENABLED:
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.str("BALCAO_EMAIL_FROM", f"balcao@{_public.hostname}")

INSTALLED_APPS = [
    "config",
    "backoffice",
    "handoff",
    "conversations",
    "sac",
    "agents",
    "core",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.web.middleware.content_security_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "core.web.middleware.locale_middleware",
    "core.web.body_limits.body_limit_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

AUTH_USER_MODEL = "core.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 60 * 60
TRUSTED_PROXIES = [
    ip_network(proxy.strip(), strict=False)
    for proxy in env.list("BALCAO_TRUSTED_PROXIES", default=[])
]
API_REQUESTS_PER_MINUTE = env.int("BALCAO_API_REQUESTS_PER_MINUTE", 6000)
FAILURES_PER_MINUTE = 120
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/inbox/"
LOGOUT_REDIRECT_URL = "login"

LANGUAGE_CODE = "pt-br"
LANGUAGES = [("pt-br", "Português"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "config" / "locale"]
TIME_ZONE = "America/Sao_Paulo"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
MEDIA_ROOT = DATA_DIR / "media"
MEDIA_MAX_BYTES = int(env.float("BALCAO_MEDIA_MAX_MB", 25) * 1024 * 1024)
DISK_LOW_BYTES = env.int("BALCAO_DISK_LOW_MB", 0) * 1024 * 1024
STORAGES = {
    "default": {"BACKEND": "core.disk.Storage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024  # Meta's webhooks reach 3 MB

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["core.web.api.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["core.web.api.ShallowJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "core.web.api.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "core.web.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Balcão",
    "VERSION": "1",
    "ENUM_NAME_OVERRIDES": {
        "MessageKind": "conversations.models.Message.Kind",
        "MessageStatus": "conversations.models.Message.Status",
        "Outcome": "conversations.models.Session.Outcome",
        "ChosenOutcome": "conversations.models.Session.CHOSEN_OUTCOMES",
        "DraftKind": "sac.models.Draft.Kind",
        "DraftStatus": "sac.models.Draft.Status",
        "ClaimStatus": "sac.models.Claim.Status",
        "ClaimActionStatus": "sac.models.ClaimAction.Status",
    },
}

LOG_FORMAT = env.str("BALCAO_LOG_FORMAT", "json" if REDIS_URL else "plain").lower()
if LOG_FORMAT not in ("json", "plain"):
    raise ImproperlyConfigured("BALCAO_LOG_FORMAT must be json or plain.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "config.log_formats.Json"},
        "plain": {"()": "config.log_formats.Plain"},
        "debug": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"},
    },
    "filters": {"secrets": {"()": "config.log_filters.HideSecretPaths"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "debug" if DEBUG else LOG_FORMAT}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Libraries stay at WARNING: below it they log URLs and bodies, which can hold secrets.
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": ["secrets"]},  # also for handlers that others add
        "django.server": {"handlers": ["console"], "propagate": False},
    },
}
