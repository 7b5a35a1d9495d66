"""Debian's PostgreSQL on loopback, in a temporary folder.

As a command, runs another with CAROM_TEST_POSTGRES set to a database's URL: postgres.py COMMAND...
"""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psycopg2

PASSWORD = "only-for-tests"
PATIENCE_S = 60


def newest_programs():
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    assert folders, "the postgresql package is not installed"
    return folders[-1].parent


class Postgres:
    def __init__(self, *settings):
        """Each setting is NAME=VALUE."""
        self._programs = newest_programs()
        self._settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", *settings]
        self._folder = Path(tempfile.mkdtemp(prefix="carom-postgres-"))
        self._names = (f"carom_{number}" for number in itertools.count())
        self._process = None
        self._as_owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._as_owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    def __enter__(self):
        try:
            (self._folder / "password").write_text(PASSWORD)
            (self._folder / "password").chmod(0o644)
            setup = self._launch("initdb", "--username=carom", "--pwfile=password", "--auth=scram-sha-256",
                                 "--encoding=UTF8", "--no-locale", "--no-sync")
            assert setup.wait() == 0, self.log
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self._process and self._process.poll() is None:
            self.thaw()
            self.stop(signal.SIGQUIT)
        shutil.rmtree(self._folder)

    def _launch(self, program, *arguments):
        with open(self._folder / "log", "ab") as log:
            return subprocess.Popen([self._programs / program, "-D", "data", *arguments], cwd=self._folder,
                                    stdout=log, stderr=log, **self._as_owner)

    @property
    def log(self):
        return (self._folder / "log").read_text()

    def start(self):
        self._process = self._launch("postgres", f"--port={self.port}", *(f"--{each}" for each in self._settings))
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline and self._process.poll() is None:
            with suppress(psycopg2.OperationalError):
                query(self.url(), "SELECT 1")
                return
            time.sleep(0.05)
        raise AssertionError(f"PostgreSQL did not start:\n{self.log}")

    def stop(self, how=signal.SIGINT):
        """SIGINT is a clean shutdown, and SIGQUIT a crash."""
        self._process.send_signal(how)
        self._process.wait(PATIENCE_S)

    def process_ids(self):
        """The postmaster's and its children's."""
        pid = self._process.pid
        children = subprocess.run(["ps", "-o", "pid=", "--ppid", str(pid)], capture_output=True, text=True).stdout
        return [pid, *map(int, children.split())]

    def _signal_all(self, number):
        self._process.send_signal(number)
        for pid in self.process_ids():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def url(self, database="postgres", password=PASSWORD):
        return f"postgresql://carom:{password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Gives its URL."""
        name = next(self._names)
        query(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)


def query(url, sql, *values):
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(sql, values or None)
        return cursor.fetchall() if cursor.description else None


if __name__ == "__main__":
    with Postgres() as postgres:
        code = subprocess.call(sys.argv[1:], env=os.environ | {"CAROM_TEST_POSTGRES": postgres.url()})
    sys.exit(code)
