from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from heroes_site import errors, health
from heroes_site.today.views import today

handler500 = errors.server_error
urlpatterns = [
    path("", today, name="home"),
    path("cards/", include("battleofcards.urls")),
    path("armies/", include("armies.urls")),
    path("march/", include("march.urls")),
    path("circles/", include("circles.urls")),
    path("battles/wars/", include("fronts.urls")),
    path("battles/", include("battles.urls")),
    path("accounts/", include("accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
]
