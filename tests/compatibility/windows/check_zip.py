"""The unpacked zip, used as a teacher would. Only `make test-windows` collects these."""

import os
import re
import subprocess
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests import programs
from tests.web.hall import client_for

FOLDER = Path(os.environ["MASTERMIND_UNPACKED"])
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def data(monkeypatch, tmp_path):
    """The user's own folder, on a computer with no tools, and another Python's settings."""
    (folder := tmp_path / "خانم معلم").mkdir()
    monkeypatch.delenv("MASTERMIND_DB")
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
    monkeypatch.setenv("PATH", os.path.expandvars(r"%SYSTEMROOT%\system32"))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return folder / "mastermind-tournament"


def mastermind(line):
    command = [FOLDER / "mastermind.exe", *programs.words(line)]
    ran = subprocess.run(command, encoding="utf-8", check=False, **PIPES)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_the_command_plays_prints_and_publishes_in_persian(monkeypatch):
    monkeypatch.setenv("MASTERMIND_LANG", "fa")
    club = "--db 'باشگاه ما.db'"
    assert "باشگاه ما.db" in mastermind(f"{club} demo --players 4 --seed 1 --format swiss")
    mastermind(f"{club} standings demo -o 'جدول ما.xlsx'")
    mastermind(f"{club} publish demo -o 'سایت ما'")
    assert Path("جدول ما.xlsx").stat().st_size
    assert 'lang="fa"' in Path("سایت ما/index.html").read_text("utf-8")


def test_a_double_click_opens_the_console_on_a_database_outside_the_folder(data, monkeypatch):
    mastermind("player add 'سارا احمدی'")
    Path("browser.bat").write_text("@echo %1\n", "ascii")
    monkeypatch.setenv("BROWSER", str(Path("browser.bat").resolve()))
    command = [FOLDER / "Open Mastermind.exe", "--host", "127.0.0.1", "--port", "0"]
    with programs.start(command, encoding="utf-8", **PIPES) as run:
        try:
            links = map(re.compile(r"(http://127\.0\.0\.1:\d+)/console#(\S+)").match, run.stdout)
            url, token = next(filter(None, links)).groups()
            with client_for(url) as client:
                bearer = {"authorization": f"Bearer {token}"}
                assert "سارا احمدی" in client.get("/api/players", headers=bearer).text
                assert client.get("/console", headers=bearer).is_success
        finally:
            programs.interrupt(run)
        assert (run.stderr.read(), run.wait()) == ("", 0)
    assert len(list(data.glob("*.db"))) == 1
    assert not [*data.glob("*.db-*"), *FOLDER.rglob("*.db")]


def test_a_refusal_stays_on_the_screen():
    command = [FOLDER / "Open Mastermind.exe", "--host", "127.0.0.1", "--certificate", "none.pem"]
    ran = subprocess.run(command, input="\n", capture_output=True, encoding="utf-8", check=False)
    assert (ran.returncode, ran.stdout) == (1, "Press Enter to close this window.")
    assert "PEM certificate" in ran.stderr


def test_it_has_what_its_packages_need_on_windows_and_their_licences():
    packed = list(distributions(path=[str(FOLDER / "python/packages")]))
    names = {canonicalize_name(each.name) for each in packed}
    needs = [Requirement(need) for each in packed for need in each.requires or []]
    here = [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    assert set(map(canonicalize_name, here)) <= names
    texts = [file for file in (FOLDER / "licences").iterdir() if file.stat().st_size > 200]
    licensed = {canonicalize_name(file.stem) for file in texts}
    assert (names | {"python", "openssl"}) - licensed == {"mastermind-tournament"}
