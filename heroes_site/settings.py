"""The one settings file. docs/deployment.md lists the environment variables that it reads."""

from datetime import timedelta

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf import global_settings

from heroes_site import data_folder, environment

# Lets annotations such as ModelAdmin[Army] be evaluated.
django_stubs_ext.monkeypatch()

DATA_DIR = data_folder.prepare()
environment.read_settings_file(DATA_DIR)
SECRET_KEY = environment.text("HEROES_SECRET_KEY") or data_folder.generated_key(DATA_DIR)
DEBUG = environment.flag("HEROES_DEBUG")

INSTALLED_APPS = [
    "heroes_site",
    "armies",
    "accounts",
    "battles",
    "battleofcards",
    "fronts",
    "march",
    "circles",
    "heroes_lib",
    "heroes_site.panel.apps.PanelConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "heroes_lib.lockout.apps.LockoutConfig",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_htmx",
    "simple_history",
]
MIDDLEWARE = [
    "heroes_site.middleware.public_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "heroes_site.middleware.unprefixed_cookies",
    "heroes_lib.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "heroes_lib.middleware.pages_wait_briefly",
    "heroes_lib.middleware.no_stored_private_pages",
    "heroes_lib.middleware.button_addresses_lead_back",
    "heroes_site.errors.RefusalMiddleware",
    "heroes_site.catching_up.CatchingUpMiddleware",
    "accounts.middleware.NewNameMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "heroes_site.urls"
WSGI_APPLICATION = "heroes_site.wsgi.application"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DIRECT_DATABASE = environment.postgres("HEROES_DIRECT_DATABASE_URL")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SESSION_ENGINE = "battleofcards.sessions"
SESSION_COOKIE_AGE = int(timedelta(days=90).total_seconds())
MESSAGE_STORAGE = "heroes_lib.messages.CookieStorage"
COOKIE_PREFIX = environment.cookie_prefix(SECRET_KEY)
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}django_language"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [data_folder.ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site",
                "heroes_site.today.context_processors.things_waiting",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [data_folder.ASSETS_DIR / "static"]
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [data_folder.ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "armies.Commander"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "accounts.backends.CommanderBackend",
]
PASSWORD_HASHERS = ["heroes_lib.hashers.OneAtATimeHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# One name at one address is locked, so that a guesser shuts out neither a school nor a victim.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_HANDLER = "heroes_lib.lockout.locks.Handler"
AXES_USERNAME_CALLABLE = "heroes_lib.lockout.clients.attempted_name"
AXES_CLIENT_IP_CALLABLE = "heroes_lib.lockout.clients.address_of"
AXES_LOCKOUT_CALLABLE = "accounts.views.passwords.locked_out"
# It stores the form of a failed attempt, less these fields and `password`.
AXES_SENSITIVE_PARAMETERS = [
    *("username", "ip_address", "email", "invitation"),
    *("password1", "password2", "old_password", "new_password1", "new_password2"),
]
AXES_ENABLE_ADMIN = False
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

_mail = environment.mail()
globals().update(_mail)
MAIL_CONFIGURED = bool(_mail)
EMAIL_TIMEOUT = 10

# Being on a network

SITE_URL = environment.site_url()
TRUSTED_PROXY = environment.trusted_proxy()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(SITE_URL.netloc.removesuffix(f":{SITE_URL.port}"))
    CSRF_TRUSTED_ORIGINS = [f"{SITE_URL.scheme}://{SITE_URL.netloc}"]
if SITE_URL and SITE_URL.scheme == "https":
    TRUSTED_PROXY = TRUSTED_PROXY or "127.0.0.1"
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = bool(environment.hsts())
    SECURE_HSTS_PRELOAD = environment.hsts() == "preload"
    # These two ask for both, which would bind the host's other sites for a year.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
# A unit type's picture.
DATA_UPLOAD_MAX_NUMBER_FILES = 1
RATE_LIMITS = environment.rate_limits(
    signup=(120, 3600),
    password=(50, 600),
    mail=(40, 3600),
    export=(10, 3600),
    deal=(300, 60),
    guest_deal=(3000, 86400),
    hint=(600, 60),
    search=(200, 60),
    forecast=(600, 60),
    attack=(120, 60),
    war=(300, 60),
    guest_war=(3000, 86400),
    circle=(1000, 86400),
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"once": {"()": "heroes_lib.logs.SkipRepeats"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["once"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
