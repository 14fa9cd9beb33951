import gc
import json
import os
import shutil
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from tests import programs
from tests.cluster import Cluster, in_memory

# Imported before any test freezes time: pydantic cannot define a model under freezegun.
from tournament import Desk

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000)  # At the usual 700, collecting takes a tenth of the time.
    # SQLite waits for the disk at every commit, which only tests marked `on_disk` care about.
    if folder := in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", folder)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if "browser" in test.fixturenames:
            test.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # What has been imported stays, so no collection need look through it.


@pytest.fixture
def tmp_path(request, tmp_path):
    if request.node.get_closest_marker("on_disk"):
        with tempfile.TemporaryDirectory(prefix="mastermind-") as folder:
            yield Path(folder).resolve()
    else:
        yield tmp_path


@pytest.fixture(autouse=True)
def _away_from_the_users_own_data(monkeypatch, tmp_path):
    monkeypatch.setenv("MASTERMIND_DB", str(tmp_path / "default.db"))
    monkeypatch.setattr("psutil.disk_partitions", list)
    monkeypatch.setenv("MASTERMIND_ACTOR", "sam")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("MASTERMIND_LANG", raising=False)


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    with Desk(path) as desk:
        desk.database.upgrade()
    return path


@pytest.fixture(scope="session")
def cluster():
    with Cluster(programs.find("initdb", package="PostgreSQL")) as running:
        yield running


@pytest.fixture(scope="session")
def empty_on_server(cluster):
    with Desk(url := cluster.new_database()) as desk:
        desk.database.upgrade()
    return url


@pytest.fixture
def db_file(empty_file, tmp_path):
    """An empty SQLite database."""
    return shutil.copy(empty_file, tmp_path / "club.db")


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """An empty database of each kind, as `--db` would name it."""
    if request.param == "sqlite":
        yield str(request.getfixturevalue("db_file"))
        return
    cluster = request.getfixturevalue("cluster")
    url = cluster.new_database(copy_of=request.getfixturevalue("empty_on_server"))
    yield url
    cluster.drop(url)


@pytest.fixture
def desk(database):
    """A desk on each kind of database."""
    with Desk(database, actor="sam") as opened:
        yield opened


@pytest.fixture
def file_desk(db_file):
    """A desk on SQLite alone, on the database that `cli` uses."""
    with Desk(db_file, actor="sam") as opened:
        yield opened


@pytest.fixture
def cli(db_file):
    """Run a command line, check its exit code, and give its result."""
    from tournament_cli.main import app

    def run(line, *, exits=0, input=None):
        arguments = ["--db", str(db_file), *programs.words(line)]
        result = CliRunner().invoke(app, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    run.json = lambda line: json.loads(run(f"{line} --json").stdout)
    return run


@pytest.fixture
def another_desk(empty_file, tmp_path):
    """Open a desk on a further empty database."""
    numbers = count()
    with ExitStack() as stack:
        yield lambda: stack.enter_context(
            Desk(shutil.copy(empty_file, tmp_path / f"other-{next(numbers)}.db"), actor="kim")
        )
