"""Killing a process at a random moment of each kind of write."""

import gc
import multiprocessing
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path

from benchmarks.faults import processes
from benchmarks.faults.aftermath import Work, rehearse


def _child(work: Work, folder: Path, pipe: Connection) -> None:
    pipe.send("begun")
    work.carry_out(folder, lambda: pipe.send("done"))
    pipe.send("closed")


def _run(work: Work, folder: Path, seconds: float) -> tuple[int | None, float]:
    """How many commands were acknowledged (None if the kill came too late), and in what time.

    That leaves out starting the process, which on Windows takes far longer than the work.
    """
    # A fork of this process, which has rehearsed, spends no time on imports or on compiling.
    forks = processes if sys.platform == "win32" else multiprocessing.get_context("fork")
    ours, theirs = forks.Pipe(duplex=False)
    with closing(forks.Process(target=_child, args=(work, folder, theirs))) as child, ours:
        child.start()
        theirs.close()
        ours.recv()
        start = time.perf_counter()
        child.join(seconds)
        lasted = time.perf_counter() - start
        child.kill()
        child.join()
        assert child.exitcode <= 0, "The work failed by itself."
        heard = []
        with suppress(EOFError):
            while True:
                heard.append(ours.recv())
    return None if "closed" in heard else len(heard), lasted


def _kills(folder: Path, each: int, kinds: int | None = None) -> Counter[tuple[str, bool]]:
    rng, landed = random.Random(1), Counter[tuple[str, bool]]()
    for work in islice(rehearse(folder), kinds):
        gc.freeze()  # Or each fork's collector would copy the whole heap.
        span, left = 2 * work.seconds, each
        while left:
            scene = work.copy_to(folder / "scene")
            acknowledged, lasted = _run(work, scene, rng.uniform(0, span))
            if acknowledged is None:
                span = lasted
            else:
                landed[work.kind, work.check(scene, acknowledged)] += 1
                # It creeps up, so that the work's last moments stay within reach.
                span, left = span * 1.03, left - 1
    return landed


def kills(folder: Path, each: int, kinds: int | None = None) -> Counter[tuple[str, bool]]:
    """Kill the first so many kinds, or all. Counts them by kind, and by what `Work.check` gave."""
    with ProcessPoolExecutor(1, processes) as pool:  # It has no threads, so it can fork.
        return pool.submit(_kills, folder, each, kinds).result()
