"""The folder that holds a small archive: its database, its broker's queue and its secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

DATABASE_FILE = "archive.sqlite3"


class UnusableFolder(Exception):
    pass


def folder_named() -> Path:
    """TRICTRAC_DATA_DIR; else `data` in a checkout; else the user's data folder."""
    checkout = Path(__file__).resolve().parent.parent
    # Version 1 kept the archive here on every system.
    released = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "trictrac"
    if named := os.environ.get("TRICTRAC_DATA_DIR"):
        return Path(named).expanduser().absolute()
    if (checkout / "manage.py").exists():
        return checkout / "data"
    return released if released.is_dir() else user_data_path("trictrac", appauthor=False)


def data_folder() -> Path:
    """The folder, which is made if it is new."""
    folder = folder_named()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key() -> str:
    """The archive's key, made on the first start. Two first starts at once agree on one."""
    path = data_folder() / "secret-key"
    try:
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, "key")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                os.link(draft, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise _unusable(path.parent, error) from None
    return path.read_text().strip()


def _unusable(folder: Path, error: OSError) -> UnusableFolder:
    return UnusableFolder(
        f"Cannot write to the data folder {folder}: {error.strerror}. "
        "Set TRICTRAC_DATA_DIR to another."
    )
