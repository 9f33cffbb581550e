"""The pages for studying, playing and learning."""

from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games.replay.drills import drills
from games.study import views

# The language may change with a cookie, so the browser asks each time.
translations = cache_control(private=True, no_cache=True)(
    JavaScriptCatalog.as_view(packages=["games"])
)

urlpatterns = [
    path("translations.js", translations, name="script-translations"),
    path("games/<id:pk>/study/", views.study_game, name="study"),
    path("", include("games.live.urls")),
    path("learn/", views.learn, name="learn"),
    path("learn/drills/", drills, name="drills"),
]
