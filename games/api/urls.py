from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from games.api import catalogue, editor, explorer, games, imports, live, operations, stats, study

router = SimpleRouter()
router.register("games", games.Games, "api-game")
router.register("imports", imports.Imports, "api-import")
router.register("players", catalogue.Players, "api-player")
router.register("sources", catalogue.Sources, "api-source")
router.register("events", catalogue.Events, "api-event")
router.register("collections", catalogue.Collections, "api-collection")
router.register("drafts", editor.Drafts, "api-draft")
router.register("jobs", operations.Jobs, "api-job")
router.register("revalidations", operations.Revalidations, "api-revalidation")

docs = SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="api/docs.html")

urlpatterns = [
    path("", include(router.urls)),
    path("uploads/<id:pk>/", imports.Original.as_view(), name="api-upload"),
    path("editor/", editor.Editor.as_view()),
    path("advice/", study.Advice.as_view()),
    path("study/", study.Study.as_view()),
    path("live/", live.Start.as_view()),
    path("live/<slug:key>/", live.State.as_view(), name="api-live"),
    path("live/<slug:key>/join/", live.Join.as_view()),
    path("live/<slug:key>/turns/", live.Turns.as_view()),
    path("live/<slug:key>/take-back/", live.TakeBack.as_view()),
    path("live/<slug:key>/resign/", live.Resign.as_view()),
    path("live/<slug:key>/rematch/", live.Rematch.as_view()),
    path("explorer/", explorer.Explorer.as_view()),
    path("standings/", stats.Standings.as_view()),
    path("stats/jans/", stats.Jans.as_view()),
    path("stats/bredouilles/", stats.Bredouilles.as_view()),
    path("stats/tables/<slug:name>/", stats.Tables.as_view(), name="api-table"),
    path("stats/list/", stats.Occurrences.as_view()),
    path("baseline/", operations.Baseline.as_view()),
    path("invitations/", operations.Invitations.as_view()),
    path("invitations/<id:pk>/", operations.Withdrawal.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", docs, name="api-docs"),
]
