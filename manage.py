#!/usr/bin/env python
"""Django's administrative commands."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
    try:
        from django.core.management import execute_from_command_line
    except ImportError:
        sys.exit("Django is not installed here. Run ./run once, then: source .venv/bin/activate")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
