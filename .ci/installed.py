"""Do the main job away from the checkout, installed from a wheel and from a git URL."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parent.parent


def main_job(folder: Path, requirement: str) -> None:
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", requirement], check=True)
    os.environ["TRICTRAC_DATA_DIR"] = str(folder / "data")
    trictrac = folder / "bin/trictrac"
    imported = subprocess.check_output([trictrac, "import", "--historical"], cwd=folder, text=True)
    assert imported.endswith(" 0 invalid\n"), imported
    command = [str(trictrac), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site = server.stdout.readline().split()[4]

            def get(path: str, language: str = "en") -> bytes:
                with urlopen(Request(site + path, headers={"Accept-Language": language})) as answer:
                    return bytes(answer.read())

            assert b"hits the lone checker on 19" in get("games/1/?turn=13")
            assert "bat la dame découverte".encode() in get("games/1/?turn=13", "fr")
            assert b"class Board" in get("static/js/board.js")
            assert json.loads(get("api/v1/stats/jans/"))["throws"] >= 85  # Soumille’s, at least.
            assert json.loads(get("api/v1/advice/?position=1:15/1:15&dice=43"))["choices"]
        finally:
            server.terminate()
    print(f"The main job works when installed from {folder.name}.")


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", str(scratch)]
    subprocess.run([*build, str(ROOT)], check=True)
    main_job(scratch / "wheel", str(next(scratch.glob("trictrac-*.whl"))))
    main_job(scratch / "git", f"git+{ROOT.as_uri()}")
