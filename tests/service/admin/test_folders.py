"""Publishing again touches what it wrote before, and nothing else."""

import shutil
from pathlib import Path

import pytest

from tests.club import refused
from tests.programs import link
from tournament.service.admin.folders import MANIFEST, write_folder, zipped

OLD = {"index.html": "Ada", "t-u8/players/1.html": "Ada", "static/site.css": "a {}"}
NEW = {"index.html": "Ben", "players/2.html": "Ben"}


@pytest.fixture
def site(tmp_path):
    write_folder(tmp_path / "www/site", OLD.items())
    return tmp_path / "www/site"


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_removes_its_own_files_and_empty_folders_alone(site):
    (site / "CNAME").write_text("chess.example")
    (site / "static/site.css").write_text("my own")
    shutil.copy(site / "index.html", site / "copy.html")
    assert write_folder(site, NEW.items()) == (2, 1)
    theirs = {"CNAME", "static", "static/site.css", "copy.html"}
    assert listing(site) == {MANIFEST, "players", *NEW, *theirs}


@pytest.mark.parametrize("theirs", ["index.html", "players", "players/2.html", MANIFEST])
def test_a_file_in_the_way_stops_it_before_anything_changes(site, theirs):
    (site / theirs).parent.mkdir(exist_ok=True)
    (site / theirs).write_text("my own")
    before = contents(site)
    with refused("in-the-way") as caught:
        write_folder(site, NEW.items())
    assert str(site / theirs) in str(caught.value)
    assert contents(site) == before


def test_a_file_is_no_folder(site):
    with refused("not-a-folder"):
        write_folder(site / "index.html", NEW.items())
    with refused("unwritable"):
        write_folder(site / "index.html/below", NEW.items())


def test_neither_the_manifest_nor_a_link_leads_it_outside(site):
    write_folder(other := site.with_name("other"), [*OLD.items(), *NEW.items()])
    before = contents(other)
    with (site / MANIFEST).open("a") as manifest:
        manifest.write(f"../other/index.html\n{other}/index.html\n..\\other\\index.html\n")
    shutil.rmtree(site / "t-u8")
    link(site / "t-u8", other / "t-u8")
    link(site / "players", other / "players")
    with refused("in-the-way"):
        write_folder(site, NEW.items())
    write_folder(site, [("index.html", "Cy")])
    assert contents(other) == before


@pytest.mark.parametrize("steps", range(4))
def test_the_next_run_clears_up_after_one_that_was_killed(site, monkeypatch, steps):
    moves, replace = iter(range(steps)), Path.replace

    def move_or_die(path, target):
        if next(moves, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", move_or_die)
        killed.setattr(shutil, "rmtree", lambda *_, **__: None)
        with pytest.raises(KeyboardInterrupt):
            write_folder(site, NEW.items())
    write_folder(site, [("index.html", "Cy")])
    assert listing(site) == {MANIFEST, "index.html"}


def test_an_unpacked_zip_can_be_published_over(tmp_path):
    (tmp_path / "site.zip").write_bytes(zipped(OLD.items()))
    shutil.unpack_archive(tmp_path / "site.zip", tmp_path / "site")
    assert write_folder(tmp_path / "site", NEW.items()) == (2, 2)
