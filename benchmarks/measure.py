"""Timing sides in turns, so that a busy moment on the machine falls on all of them."""

import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(database: Path, *arguments: str | Path) -> float:
    """Of a whole command, started from a small process so that it inherits no peak."""
    command = [sys.executable, "-m", "tournament_cli", "--db", database, *arguments]
    launcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    said = subprocess.check_output([sys.executable, "-c", launcher, *command], text=True)
    return int(said.split()[-1]) / (1e6 if sys.platform == "darwin" else 1e3)


def in_turns(sides: Mapping[str, Callable[[], float]], turns: int) -> dict[str, float]:
    """Each side gives the seconds that one turn took. The result is each side's median."""
    seconds = defaultdict(list)
    for _ in range(turns):
        for name, side in sides.items():
            seconds[name].append(side())
    medians = {name: statistics.median(taken) for name, taken in seconds.items()}
    for name, median in medians.items():
        print(f"  {name}: {median * 1000:,.3f} ms" if median < 1 else f"  {name}: {median:,.2f} s")
    return medians


def judge(
    what: str, figure: float, *, least: float | None = None, most: float | None = None
) -> None:
    met = (least is None or figure >= least) and (most is None or figure <= most)
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"  {what}: {figure:,.2f} (target {target}: {'met' if met else 'MISSED'})", flush=True)
