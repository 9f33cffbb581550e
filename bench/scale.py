"""Build a large archive, then time its pages: python -m bench.scale FOLDER --games 100000

FOLDER keeps the simulated games and, on SQLite, the archive. Set DATABASE_URL and REDIS_URL to
measure PostgreSQL and Redis. An archive that is already there is built further, so a run can be
stopped and started again. The steps `crowd`, `import` and `workers` add some games to it.
"""

import argparse
import os
from pathlib import Path

from trictrac_site.launcher.database import open_archive

STEPS = ["pages", "exports", "crowd", "import", "workers"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--plays", type=int, default=5000, help="how many games are simulated")
    parser.add_argument("--requests", type=int, default=40, help="for each kind of page")
    parser.add_argument("--steps", nargs="*", choices=STEPS, default=STEPS)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    # All the clients share one address.
    os.environ.setdefault("TRICTRAC_COSTLY_SECONDS_A_MINUTE", "1000")
    os.environ.setdefault("TRICTRAC_READS_A_MINUTE", "1000000")
    os.environ.setdefault("TRICTRAC_DATA_DIR", str(options.folder / "archive"))
    open_archive()
    measure(options.folder, options.games, options.plays, options.requests, options.steps)


def measure(folder: Path, games: int, distinct: int, requests: int, steps: list[str]) -> None:
    from bench import archive, corpus, readers

    plays = corpus.plays(folder, distinct)
    archive.finish_imports()
    while archive.size() < games:
        print("Importing", archive.import_by_command(archive.next_part(plays)), flush=True)
    archive.add_luck(plays)
    archive.call_off_reviews()
    size = archive.size()
    print(f"{size:,} games, {archive.settle_and_weigh() / size:,.0f} bytes on disk for each")

    if "pages" in steps:
        readers.time_pages(plays, requests)
    if "exports" in steps:
        readers.time_exports()
    if "crowd" in steps:
        readers.time_crowds(plays, requests)
        archive.finish_imports()
    if "import" in steps:
        print("Importing", archive.import_by_command(archive.next_part(plays)))
    if "workers" in steps and os.environ.get("REDIS_URL"):
        for count in (1, 2):
            archive.call_off_reviews()
            with archive.celery_workers(count):
                print(f"{count} Celery:", archive.import_by_workers(archive.next_part(plays)))


if __name__ == "__main__":
    main()
