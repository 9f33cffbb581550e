import os
import subprocess
import sys

from tests.samples import ROOT


def test_the_tests_of_the_games_pass_on_postgresql_too(postgres):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    environment["TEST_DATABASE_URL"] = postgres.new_database()
    command = [
        sys.executable,
        "-m",
        "pytest",
        "tests/games",
        "--all",
        "-q",
        "--tb=short",
        "-p",
        "no:cacheprovider",
    ]
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
