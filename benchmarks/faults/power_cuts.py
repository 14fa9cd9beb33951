"""Cutting the power before every sync and after every answer, on a disk with a write cache.

The disk is a model, told of each sync by `syncs.c`. It keeps what POSIX promises and no more: a
file's bytes once the file is synced, and its name once its folder is.
"""

import ctypes
import json
import os
import random
import shutil
import sqlite3
import stat
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.faults.aftermath import Work, rehearse
from tournament import Refusal
from tournament.store.sqlite import Sqlite

BLOCK = 4096

Image = dict[Path, bytes]
"""The files that are found when the power comes back."""


class Disk:
    def __init__(self, root: Path, rng: random.Random) -> None:
        self._root, self._rng = root, rng
        # Held open, so that a deleted file's number is not given to a new one.
        self._open: dict[int, int] = {}
        self._names: dict[Path, dict[Path, int]] = {}
        self._bytes: dict[int, bytes] = {}
        for path in root, *root.rglob("*"):
            self._keep(self._number(path), path)

    def sync(self, descriptor: int) -> None:
        path = Path(f"/proc/self/fd/{descriptor}").readlink()
        if path.is_relative_to(self._root) and path.exists():
            self._keep(self._number(path), path)

    def with_all_lost(self) -> Image:
        return {path: self._bytes.get(number, b"") for path, number in self._synced(self._root)}

    def with_some_lost(self) -> Image:
        """The names are all there, but each block that was not synced has an even chance."""
        files = (path for path in sorted(self._root.rglob("*")) if path.is_file())
        return {path: self._torn(self._number(path)) for path in files}

    def close(self) -> None:
        for descriptor in self._open.values():
            os.close(descriptor)

    def _number(self, path: Path) -> int:
        if (number := path.stat().st_ino) not in self._open:
            self._open[number] = os.open(path, os.O_RDONLY)
        return number

    def _read(self, number: int) -> bytes:
        return os.pread(self._open[number], os.fstat(self._open[number]).st_size, 0)

    def _keep(self, number: int, path: Path) -> None:
        if path.is_dir():
            self._names[path] = {each: self._number(each) for each in path.iterdir()}
        else:
            self._bytes[number] = self._read(number)

    def _synced(self, folder: Path) -> Iterator[tuple[Path, int]]:
        for path, number in self._names.get(folder, {}).items():
            if stat.S_ISDIR(os.fstat(self._open[number]).st_mode):
                yield from self._synced(path)
            else:
                yield path, number

    def _torn(self, number: int) -> bytes:
        versions = self._bytes.get(number, b""), self._read(number)
        size = len(self._rng.choice(versions))
        blocks = (self._rng.choice(versions)[at : at + BLOCK] for at in range(0, size, BLOCK))
        return b"".join(block.ljust(BLOCK, b"\0") for block in blocks)[:size]


def _cuts(work: Work, scene: Path, rng: random.Random) -> list[tuple[Image, int]]:
    """What each cut would leave, and how many commands had been acknowledged by then."""
    disk, cuts, acknowledged = Disk(work.copy_to(scene), rng), [], 0

    def cut() -> None:
        for image in disk.with_all_lost(), disk.with_some_lost():
            if (image, acknowledged) not in cuts:
                cuts.append((image, acknowledged))

    def acknowledge() -> None:
        nonlocal acknowledged
        acknowledged += 1
        cut()

    @ctypes.CFUNCTYPE(None, ctypes.c_int)
    def on_sync(descriptor: int) -> None:
        cut()
        disk.sync(descriptor)

    hook = ctypes.c_void_p.in_dll(ctypes.CDLL(None), "on_sync")
    hook.value = ctypes.cast(on_sync, ctypes.c_void_p).value
    try:
        work.carry_out(scene, acknowledge)
        cut()
    finally:
        hook.value = None
        disk.close()
    return cuts


def _harm(work: Work, scene: Path, rng: random.Random) -> Iterator[str | None]:
    for image, acknowledged in _cuts(work, scene, rng):
        shutil.rmtree(scene)
        scene.mkdir()
        for path, content in image.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        try:
            work.check(scene, acknowledged)
        except (AssertionError, Refusal, sqlite3.DatabaseError) as harm:
            yield f"{work.kind}: {harm}"
        else:
            yield None


def _stage(folder: Path) -> dict[str, list[str | None]]:
    rng, connect = random.Random(1), Sqlite._connection

    def carelessly(database: Sqlite) -> sqlite3.Connection:
        (connection := connect(database)).execute("PRAGMA synchronous = OFF")
        return connection

    found: dict[str, list[str | None]] = {"ours": [], "careless": []}
    for work in rehearse(folder):
        found["ours"] += _harm(work, folder / "scene", rng)
        if work.kind == "moves":
            with patch.object(Sqlite, "_connection", carelessly):
                found["careless"] += _harm(work, folder / "scene", rng)
    return found


def power_cuts(folder: Path) -> tuple[int, int, int]:
    """Gives the cuts survived, and two counts which show that a cut can do harm.

    They are the cuts made among the moves with `synchronous = OFF`, and those of them that lost
    an acknowledged move. It needs Linux and `cc`.
    """
    shim, source = folder / "syncs.so", Path(__file__).with_name("syncs.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
    command = [sys.executable, "-m", __name__, folder]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"LD_PRELOAD": str(shim)}))
    assert not any(found["ours"]), Counter(filter(None, found["ours"]))
    lost = [harm for harm in found["careless"] if harm and "was lost" in harm]
    assert lost, "The model of the disk loses nothing."
    return len(found["ours"]), len(found["careless"]), len(lost)


if __name__ == "__main__":
    print(json.dumps(_stage(Path(sys.argv[1]).resolve())))
