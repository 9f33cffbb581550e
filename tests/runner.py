import os
import subprocess
import sys


class Pytest:
    """Makes `manage.py test` run pytest, in a process with the tests' own settings."""

    def __init__(self, **options):
        pass

    def run_tests(self, labels):
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        return subprocess.call([sys.executable, "-m", "pytest", *labels], env=environment)
