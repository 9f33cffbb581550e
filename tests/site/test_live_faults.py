"""A game in progress on a real server that is killed."""

import json
import os
import signal

import pytest

from tests.servers import Archive

pytestmark = pytest.mark.slow


def test_kill_9_keeps_the_moves_and_the_dice_and_no_secret_is_logged(tmp_path):
    archive = Archive(tmp_path, TRICTRAC_LOG_LEVEL="DEBUG")
    try:
        server = archive.serve("--web-only")
        started = archive.api("live/", {"opponent": "computer"})
        path = f"live/{started['id']}/"
        turn = {"seat": started["seat"], "version": 1, "play": started["choices"][0]}
        played = archive.api(f"{path}turns/", turn)
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        archive.serve("--web-only")
        status, refusal = archive.request(f"/api/v1/{path}turns/", turn)
        assert (status, list(json.loads(refusal))) == (409, ["version"])
        assert archive.api(path) | {"url": ""} == played | {"url": ""}
        assert started["seat"] not in archive.log.read_text()
    finally:
        archive.close()
