from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("api/v1/", include("games.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "games.web.views.bad_request"
handler403 = "games.web.views.forbidden"
handler404 = "games.web.views.not_found"
