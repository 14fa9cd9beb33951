"""A throwaway PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def in_memory():
    """A folder that never waits for a disk, if there is one with room: a container's is small."""
    folder = "/dev/shm"
    return folder if os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > 2**31 else None


def _name_in(url):
    return url.rpartition("/")[2]


class Cluster:
    def __init__(self, initdb, *, durable=False):
        self._bin = Path(initdb).resolve().parent
        within = None if durable else in_memory()
        self._folder = Path(tempfile.mkdtemp(prefix="mastermind-pg-", dir=within))
        self._port = free_port()
        self._numbers = itertools.count()
        self._durable = durable
        # PostgreSQL will not run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder}{'' if self._durable else ' -F'}"
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def restart(self):
        self.stop()
        self.start()

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self._port}/{name}"

    def new_database(self, copy_of="template1"):
        name = f"db{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} TEMPLATE {_name_in(copy_of)}")
        return self.url(name)

    def drop(self, url):
        self._execute(f"DROP DATABASE {_name_in(url)} WITH (FORCE)")

    def _execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        subprocess.run(
            [self._bin / program, "-D", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
