"""Benchmarks. docs/performance.md gives their commands and figures."""

import trictrac_site  # noqa: F401 (It limits numpy to one thread, as on a site.)
