"""Real processes for tests: the `trictrac` command, Redis and PostgreSQL, each on its own port."""

import glob
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psycopg
import pytest
import redis

from tests.samples import ROOT

PASSWORD = "bezet-et-sonnez"
PATIENCE = 120


def absent(reason):
    """Skip for want of a program, except in CI."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(*names, also_in=()):
    path = os.pathsep.join([os.environ["PATH"], *also_in])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or absent(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition):
    """The first true value of `condition`. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "This never came about."
        time.sleep(0.05)
    return value


class Redis:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--save", "", "--dir", str(folder)]
        self.client = redis.Redis.from_url(self.url, retry=None)

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def _answers(self):
        with suppress(redis.RedisError):
            return self.client.ping()

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


class Postgres:
    def __init__(self):
        places = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
        self.pg_ctl, self.port = program("pg_ctl", also_in=places), free_port()
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="trictrac-postgres-")
        if self.user:
            shutil.chown(self.folder, self.user)
        self.control("init", "-o", "-U trictrac -A trust -E UTF8 --locale=C --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def control(self, *arguments):
        command = [self.pg_ctl, "-D", f"{self.folder}/data", "-l", f"{self.folder}/log", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        self.control("start", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F")

    def stop(self):
        self.control("stop", "-m", "immediate")

    def new_database(self):
        base, name = f"postgresql://trictrac@127.0.0.1:{self.port}", f"a{uuid.uuid4().hex}"
        with psycopg.connect(f"{base}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{base}/{name}"


class Archive:
    """An archive in its own folder, used as its owner would use it."""

    def __init__(self, folder, **environment):
        folder.mkdir(exist_ok=True)
        self.folder, self.processes, self.log = folder, [], folder / "log"
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "PORT")
        }
        own = {
            "TRICTRAC_DATA_DIR": str(folder / "data"),
            "DATABASE_URL": "",
            "PYTHONPATH": str(ROOT),
            "TRICTRAC_PROCESSES": "1",
            "TMPDIR": str(folder),
        }
        self.environment = inherited | own | {"TRICTRAC_JOB_LEASE_SECONDS": "4"} | environment

    def start(self, *arguments, module="trictrac_site", **options):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, *map(str, arguments)],
                **{"stdout": subprocess.PIPE, "stderr": log, "stdin": subprocess.DEVNULL} | options,
                env=self.environment,
                cwd=self.folder,
                text=True,
                start_new_session=True,
            )
        self.processes.append(process)
        return process

    def run(self, *arguments, status=0, stdin="", **options):
        """Both outputs of a command that must end with `status` and without a traceback."""
        process = self.start(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        out, err = process.communicate(stdin, timeout=PATIENCE)
        assert (process.returncode, "Traceback" in err) == (status, False), out + err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def write(self, text, name="games.ttn"):
        (path := self.folder / name).write_text(text, encoding="utf-8")
        return path

    def django(self, *arguments):
        settings = "--settings=trictrac_site.settings"
        return self.run(*arguments, settings, module="django").stdout.strip()

    def shell(self, code):
        return self.django("shell", "-v0", "-c", code)

    def add_owner(self):
        self.token = self.shell(
            f"user = User.objects.create_superuser('owner', password='{PASSWORD}')\n"
            "print(Token.objects.create(user=user))"
        )

    def serve(self, *options, port=0):
        server = self.start("serve", "--port", port, *options)
        line = server.stdout.readline()
        assert "running at" in line, self.log.read_text()
        self.url = line.split()[4].rstrip("/")
        return server

    def celery(self, *arguments):
        return self.start(
            "-A", "trictrac_site.celery", *arguments, module="celery", stdout=subprocess.DEVNULL
        )

    def request(self, path, data=None, method=None):
        """The status and the body."""
        headers = {"Content-Type": "application/json"}
        if token := getattr(self, "token", None):
            headers["Authorization"] = f"Token {token}"
        body = None if data is None else json.dumps(data).encode()
        try:
            response = urlopen(
                Request(self.url + path, body, headers, method=method), timeout=PATIENCE
            )
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def api(self, path, data=None, method=None):
        status, body = self.request(f"/api/v1/{path}", data, method)
        assert status < 300, body
        return json.loads(body or "null")

    def health(self):
        return json.loads(self.request("/healthz")[1])

    def add(self, text, **options):
        """Import a text through the API, and return the id of its first game once it is judged."""
        batch = self.api("imports/", {"text": text, **options})["id"]
        eventually(lambda: self.api(f"imports/{batch}/")["progress"]["done"])
        return self.api(f"imports/{batch}/games/")["results"][0]["game"]["id"]

    def close(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                pipe.close()


def children(process):
    found = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True, text=True)
    return [int(pid) for pid in found.stdout.split()]


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")
