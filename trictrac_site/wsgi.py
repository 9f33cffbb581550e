"""The site, for any WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

from trictrac_site.launcher.database import prepare_for_threads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trictrac_site.settings")
application = get_wsgi_application()
prepare_for_threads()
