"""What search engines are asked to read: each public game once, and no endless address."""

from typing import Any
from urllib.parse import urlsplit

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

    def __init__(self, request: HttpRequest) -> None:
        self._home = urlsplit(absolute(request, "/"))

    def get_protocol(self, protocol: str | None = None) -> str:
        return self._home.scheme

    def get_domain(self, site: Any = None) -> str:
        return self._home.netloc

    def items(self) -> QuerySet[Game, int]:
        games = Game.objects.live().filter(visibility=Visibility.PUBLIC, baseline=False)
        return games.order_by("pk").values_list("pk", flat=True)

    def location(self, item: int) -> str:
        return reverse("game", args=[item])


@caching.of_archive
def sitemap(request: HttpRequest) -> HttpResponse:
    response = views.sitemap(request, {"games": Games(request)})
    return response.render()


@caching.of_archive
def robots(request: HttpRequest) -> HttpResponse:
    first = absolute(request, reverse("sitemap"))
    maps = [first, *(f"{first}?p={page}" for page in Games(request).paginator.page_range[1:])]
    return render(request, "robots.txt", {"sitemaps": maps}, content_type="text/plain")
