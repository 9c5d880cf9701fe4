"""Settings. What differs between sites comes from the environment: see docs/server.md."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF

from config import catalogues, data_folder, logs

env = environ.Env()

CODE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries the site-wide templates, static files and translations inside this package.
_PACKAGED = CODE_DIR / "config" / "site"
SITE_DIR = _PACKAGED if _PACKAGED.is_dir() else CODE_DIR
DATA_DIR = data_folder.locate()

SECRET_KEY = env.str("RECREO_SECRET_KEY", "") or data_folder.secret_key(DATA_DIR)
DEBUG = env.bool("RECREO_DEBUG", False)
ALLOWED_HOSTS = env.list("RECREO_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
# The address that phones use, for QR codes and printed slips. `serve --lan` sets it.
PUBLIC_URL = env.str("RECREO_PUBLIC_URL", "").rstrip("/")
BEHIND_TLS_PROXY = env.bool("RECREO_TLS_PROXY", False)
# Plain HTTP on a shared network can be overheard. `serve --lan` turns this on.
STAFF_ON_LOOPBACK_ONLY = env.bool("RECREO_STAFF_ON_LOOPBACK_ONLY", False)
# `laptop` turns this on.
ON_A_LAPTOP = env.bool("RECREO_ON_A_LAPTOP", False)
METRICS_TOKEN = env.str("RECREO_METRICS_TOKEN", "")
LOGGING = logs.settings_for(env)

RECREO_APPS = [
    "config",
    "config.laptop",
    "live",
    "documents",
    "accounts",
    "accounts.ledger",
    "accounts.courses",
    "accounts.moderation",
    "tables",
    "staff",
    "classroom",
    "classroom.check_in",
    "classroom.hall",
    "classroom.terms",
    "classroom.bank",
    "classroom.activities",
    "classroom.gradebook",
    "classroom.learning",
    "classroom.copies",
    "quiz",
    "quiz.marks",
    "polls",
    "study.practice",
    "study.homework",
    "study.home",
    "study.overview",
    "tournaments",
    "tournaments.ratings",
    "take6",
    "take6.teams",
    "take6.league",
    "casino",
    "modulopoly",
    "shop",
    "campus",
]
INSTALLED_APPS = [
    *RECREO_APPS,
    "staff.apps.StaffSiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "django_tasks",
    "django_tasks_db",
]
MIDDLEWARE = [
    "config.health.for_any_host",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.content_policy.WithOwnSocket",
    "accounts.once.Once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.middleware.ApiErrors",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.middleware.SignedInUser",
    "accounts.middleware.Refusals",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [SITE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "config.tags"],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES: dict[str, dict[str, Any]] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "recreo.sqlite3"}
}
try:
    if _url := env.str("DATABASE_URL", ""):
        DATABASES["default"] = env.db_url_config(_url)
except ValueError:
    raise SystemExit(
        "DATABASE_URL cannot be read. If its password holds / ? or #, put that in PGPASSWORD."
    ) from None
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "live.sqlite"
    DATABASES["default"]["OPTIONS"] = {
        # SQLite has no row locks, so a transaction takes the write lock before it reads.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    DATABASES["default"]["OPTIONS"]["pool"] = {
        "timeout": 10,
        "min_size": 1,
        "max_size": env.int("RECREO_DATABASE_CONNECTIONS", 20),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}]},
        }
    }

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
# What one piece of heavy work may take, and how far it stands back: see accounts/heavy.
HEAVY_SECONDS = env.int("RECREO_HEAVY_SECONDS", 120)
HEAVY_MEGABYTES = env.int("RECREO_HEAVY_MEGABYTES", 1000)
HEAVY_NICENESS = env.int("RECREO_HEAVY_NICENESS", 10)

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_HASHERS = ["accounts.passwords.Argon2idHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
# Cookies ignore the port, and a laptop may run other Django sites.
SESSION_COOKIE_NAME = "recreo_session"
# Long enough for a student who comes once a week, and a holiday.
SESSION_COOKIE_AGE = 60 * 24 * 3600
REST_KNOX = {"TOKEN_TTL": timedelta(days=30)}

# Without it, a teacher or an admin resets a forgotten password.
SENDS_MAIL = bool(env.str("RECREO_EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(env.email_url("RECREO_EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("RECREO_EMAIL_FROM", "recreo@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français")]
# Plain packages have catalogues too, and Django looks only in apps.
LOCALE_PATHS = [SITE_DIR / "locale"] + [
    folder
    for app in RECREO_APPS
    if "." not in app and app != "config"
    for depth in ("locale", "*/locale", "*/*/locale")
    for folder in sorted((CODE_DIR / app).glob(depth))
]
FORMAT_MODULE_PATH = "config.formats"
TIME_ZONE = env.str("RECREO_TIME_ZONE", "Europe/Madrid")
catalogues.compile_stale(LOCALE_PATHS)

STATIC_URL = "/static/"
STATICFILES_DIRS = [SITE_DIR / "static"]
MEDIA_ROOT = DATA_DIR / "uploads"
LARGEST_UPLOAD = 32 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 10
# A form may have a box to tick for each line of a roster.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000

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
if BEHIND_TLS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.rest.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["accounts.rest.parsers.JSONParser"],
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "accounts.rest.schema.RuledSchema",
    "EXCEPTION_HANDLER": "accounts.rest.errors.as_code_and_detail",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Recreo",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # Enums stay where they are used: several apps have a `kind` or a `status` of their own.
    "POSTPROCESSING_HOOKS": ["accounts.rest.schema.add_errors"],
}
