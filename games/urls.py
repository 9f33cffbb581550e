"""The pages. Their addresses are a public contract, listed in docs/api.md."""

from django.contrib.auth import views as auth
from django.urls import include, path, register_converter

from games.accounts import views as accounts
from games.archive import views as archive
from games.catalogue import views as catalogue
from games.editor import views as editor
from games.editor.manage import manage
from games.explorer import patterns
from games.explorer import views as explorer
from games.http import views as switches
from games.http.converters import IdConverter
from games.intake import views as intake
from games.intake.rereading import read_again
from games.intake.result_page import result_page
from games.operations import views as operations
from games.replay import booklet, masters, reference, scholarship, throws
from games.replay import views as replay
from games.search import crawlers
from games.search import views as search
from games.search.entries import entry
from games.stats import profiles, standings_pages
from games.stats import views as stats
from games.stats.home import home

register_converter(IdConverter, "id")

one_game = [
    path("", replay.game, name="game"),
    path("embed/", replay.embed, name="embed"),
    path("print/", booklet.booklet, name="print"),
    path("board.svg", replay.diagram, name="game-diagram"),
    path("board.png", replay.picture, name="game-picture"),
    path("scenes/", replay.scenes, name="game-scenes"),
    path("review/", replay.review, name="game-review"),
    path("rollout/", replay.rollout, name="game-rollout"),
    path("cite.<slug:form>", scholarship.cite, name="cite"),
    path("compare/", scholarship.compare, name="compare"),
    path("analysis/", replay.analysis, name="game-analysis"),
    path("export.<slug:form>", archive.export_game, name="game-export"),
    path("history/", archive.history, name="history"),
    path("manage/", manage, name="manage"),
    path("match/", catalogue.match, name="match"),
    path("edit/", editor.edit_game, name="edit"),
    path("read-again/", read_again, name="read-again"),
    path("repair/", editor.repair, name="repair"),
]

urlpatterns = [
    path("", home, name="home"),
    path("preferences/", switches.choose_theme, name="preferences"),
    path("preferences/language/", switches.choose_language, name="set_language"),
    path("glossary/", reference.glossary, name="glossary"),
    path("glossary/<slug:anchor>/", reference.term, name="term"),
    path("throw.svg", throws.throw, name="throw"),
    path("laws/", reference.laws, name="laws"),
    path("library/", catalogue.library, name="library"),
    path("library/masters/", masters.page, name="masters"),
    path("library/<slug:key>/", catalogue.library_record, name="library-record"),
    path("games/", search.game_list, name="games"),
    path("games/export.<slug:form>", archive.export_search, name="export"),
    path("games/turns.csv", archive.export_search, {"form": "turns"}, name="turns-csv"),
    path("games/jans.csv", archive.export_search, {"form": "jans"}, name="jans-csv"),
    path("games/archive.zip", archive.whole_archive, name="whole-archive"),
    path("games/<id:pk>/", include(one_game)),
    path("", include("games.study.urls")),
    path("import/result/", result_page, name="add-result"),
    path("import/", intake.import_page, name="import"),
    path("import/<id:pk>/", intake.report, name="import-report"),
    path("uploads/<id:pk>/", intake.original, name="upload"),
    path("editor/", editor.new_draft, name="editor"),
    path("editor/<id:pk>/", editor.draft, name="draft"),
    path("players/", catalogue.entry_list, {"kind": "players"}, name="players"),
    path("players/<id:pk>/", profiles.player, name="player"),
    path("sources/", catalogue.entry_list, {"kind": "sources"}, name="sources"),
    path("sources/<id:pk>/", entry, {"kind": "sources"}, name="source"),
    path("events/", catalogue.entry_list, {"kind": "events"}, name="events"),
    path("events/<id:pk>/", profiles.event, name="event"),
    path("collections/", catalogue.entry_list, {"kind": "collections"}, name="collections"),
    path("collections/new/", catalogue.new_collection, name="new-collection"),
    path("collections/<id:pk>/", entry, {"kind": "collections"}, name="collection"),
    path("standings/", standings_pages.page, name="standings"),
    path("standings.csv", standings_pages.as_csv, name="standings-csv"),
    path("stats/", stats.topic, name="stats-overview"),
    path("stats/list/", stats.behind_figure, name="stats-list"),
    path("stats/<slug:name>.csv", stats.table_csv, name="stats-csv"),
    path("stats/<slug:name>.svg", stats.chart, name="stats-svg"),
    path("stats/<slug:name>/", stats.topic, name="stats"),
    path("explorer/", explorer.explorer, name="explorer"),
    path("explorer/patterns/", patterns.search, name="patterns"),
    path("explorer/board.svg", explorer.diagram, name="explorer-diagram"),
    path("account/", accounts.account, name="account"),
    path(
        "account/login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"
    ),
    path("account/logout/", auth.LogoutView.as_view(), name="logout"),
    path("account/password/", accounts.change_password, name="password"),
    path("join/<str:token>/", accounts.join, name="join"),
    path("operations/", operations.operations, name="operations"),
    path("operations/revalidations/<id:pk>/", operations.revalidation_report, name="revalidation"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("healthz", operations.healthz, name="healthz"),
]
