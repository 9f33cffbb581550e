"""The pages for studying, playing and learning."""

from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from games.study import drills, learner, lessons, mistakes, progress, views

# The language may change with a cookie, so the browser asks each time.
translations = cache_control(private=True, no_cache=True)(
    JavaScriptCatalog.as_view(packages=["games"])
)

urlpatterns = [
    path("translations.js", translations, name="script-translations"),
    path("games/<id:pk>/study/", views.study_game, name="study"),
    path("", include("games.live.urls")),
    path("learn/", lessons.contents, name="learn"),
    path("learn/steps/<slug:name>/", lessons.step, name="step"),
    path("learn/first-game/", lessons.first_game, name="first-game"),
    path("learn/drills/", drills.drill, name="drills"),
    path("learn/me/", learner.page, name="learner"),
    path("learn/me/mistakes/<id:pk>/<id:index>/", mistakes.drill, name="mistake"),
    path("learn/me/progress/", progress.progress, name="progress"),
]
