from collections import Counter

import pytest

from tests.servers import Archive, Postgres, Redis


@pytest.fixture
def new_archive(tmp_path):
    """Makes archives that are driven by real commands. Their processes end with the test."""
    made = []

    def make(**environment):
        made.append(Archive(tmp_path / f"archive-{len(made)}", **environment))
        return made[-1]

    yield make
    for archive in made:
        archive.close()


@pytest.fixture
def archive(new_archive):
    return new_archive()


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def is_slow(item):
    """A test is slow if it says so, or needs a browser, Redis or PostgreSQL."""
    return item.get_closest_marker("slow") or {"browser", "redis", "postgres"} & {
        *item.fixturenames
    }


def pytest_collection_modifyitems(config, items):
    """The longest files go first, so that no core is left alone with one at the end."""
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]
    slow_files = {item.path for item in items if is_slow(item)}
    sizes = Counter(item.path for item in items)
    # Among slow files, those with fewest tests have the longest ones.
    rank = {path: (0, n) if path in slow_files else (1, -n) for path, n in sizes.items()}
    items.sort(key=lambda item: (rank[item.path], item.path))
