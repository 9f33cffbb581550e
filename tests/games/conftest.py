"""An owner of games, a colleague, a stranger, an editor, and the keeper of the archive."""

from io import BytesIO

import pytest
from django.core.cache import cache
from django.test import Client

import engine
from games.derived import reviews
from games.intake import uploads
from games.jobs import runner
from games.models import Game, Import, Role, User
from tests.samples import SOUMILLE


@pytest.fixture(autouse=True)
def _database(db):
    cache.clear()


@pytest.fixture(autouse=True)
def _few_reviews(monkeypatch, kept={}, review=reviews.of_game):  # noqa: B006
    """A review takes a second, so each is made once, and none of a game longer than Soumille's."""

    def once(game):
        if len(game.turns) > 85:
            return {}
        if (text := engine.write_game(game.record)) not in kept:
            kept[text] = review(game)
        return kept[text]

    monkeypatch.setattr(reviews, "of_game", once)


class Visitor(Client):
    def __init__(self, name=None, role=Role.CONTRIBUTOR):
        super().__init__()
        self.user = name and User.objects.create(username=name, role=role)
        if name:
            self.force_login(self.user)

    def text(self, path, status=200, **headers):
        response = self.get(path, headers=headers, follow=True)
        assert response.status_code == status
        return response.getvalue().decode(errors="replace")

    def api(self, path, data=None, method=None, status=None):
        send = getattr(self, method or ("get" if data is None else "post"))
        response = send(f"/api/v1/{path}", data, content_type="application/json")
        assert response.status_code == status if status else response.status_code < 300, (
            response.content
        )
        return response.json() if response.content else None

    def send(self, content, name="games.ttn", **options):
        """Import a file, and do all the work that it makes."""
        data = content.encode() if isinstance(content, str) else content
        batch = uploads.receive(Import(owner=self.user, **options), [(name, BytesIO(data))])
        work()
        return batch

    def add(self, text, **options):
        batch = self.send(text, **options)
        return Game.objects.filter(entries__upload__batch=batch).earliest("pk")

    def edit(self, game, status=None, **change):
        return self.api(f"games/{game.pk}/", change, "patch", status)

    def ids(self, query=""):
        return sorted(game["id"] for game in self.api(f"games/?{query}")["results"])


def work():
    runner.work(seconds=3600)


@pytest.fixture
def owner():
    return Visitor("owner")


@pytest.fixture
def colleague():
    return Visitor("colleague")


@pytest.fixture
def stranger():
    return Visitor()


@pytest.fixture
def editor():
    return Visitor("editor", Role.EDITOR)


@pytest.fixture
def keeper():
    return Visitor("keeper", Role.OWNER)


@pytest.fixture
def soumille(owner):
    return owner.add(SOUMILLE)
