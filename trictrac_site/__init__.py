"""The site's settings, its Celery app, and the `trictrac` command."""

import os

# The evaluator's matrices are small, and threads would only get in each other's way. Every way
# of starting a process imports this package before numpy, which reads these when it loads.
for _name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")
