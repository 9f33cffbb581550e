#!/usr/bin/env python
"""Django's administrative commands."""

import os
import subprocess
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        if VENV.exists() and Path(sys.prefix) != VENV:
            python = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
            sys.exit(subprocess.call([python, *sys.argv]))
        sys.exit("Django is not installed here. Run ./run once, which installs it into .venv.")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
