"""Django's cache in files, which would otherwise list its whole folder for each page kept."""

from itertools import count

from django.core.cache.backends.filebased import FileBasedCache

_PAGES_BETWEEN_CULLS = 100
_kept = count()


class Folder(FileBasedCache):
    def _cull(self) -> None:
        if next(_kept) % _PAGES_BETWEEN_CULLS == 0:
            super()._cull()  # type: ignore[misc]
