"""Timing sides in turns, so that a busy moment on the machine falls on all of them."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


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
