from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("api/v1/", include("games.api.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "games.http.views.bad_request"
handler403 = "games.http.views.forbidden"
handler404 = "games.http.views.not_found"
