"""What search engines are asked to read: each public game once, and no endless address."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.http import caching
from games.http.requests import absolute
from games.models import Game, Visibility


class Games(Sitemap):  # type: ignore[type-arg]
    limit = 5000

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.SITE_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.SITE_URL).netloc or super().get_domain(site)

    def items(self) -> QuerySet[Game, int]:
        games = Game.objects.live().filter(visibility=Visibility.PUBLIC, baseline=False)
        return games.order_by("pk").values_list("pk", flat=True)

    def location(self, item: int) -> str:
        return reverse("game", args=[item])


@caching.of_archive
def sitemap(request: HttpRequest) -> HttpResponse:
    response = views.sitemap(request, {"games": Games})
    return response.render()


@caching.of_archive
def robots(request: HttpRequest) -> HttpResponse:
    first = absolute(request, reverse("sitemap"))
    maps = [first, *(f"{first}?p={page}" for page in Games().paginator.page_range[1:])]
    return render(request, "robots.txt", {"sitemaps": maps}, content_type="text/plain")
