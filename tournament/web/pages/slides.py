"""The order in which the projector shows its slides."""

from functools import lru_cache
from math import ceil
from typing import Literal

Pile = Literal["names", "boards", "tables"]
Order = list[tuple[Pile, int]]

_BETWEEN = 2
"""The fewest slides of boards, and of tables, that come before the names come round again."""


@lru_cache(maxsize=8)
def running_order(names: int, boards: int, tables: int, between: int = 0) -> Order:
    """From how many slides each pile has: the pile and the place in it of every slide shown.

    The boards go round as often as it takes, so that a match that begins or ends while the slides
    are turning seldom shifts the others.
    """
    between = max(between, _BETWEEN)
    step = between if names and boards + tables > 2 * between else max(boards, tables, 1)
    order: Order = []
    for run in range(max(ceil(max(boards, tables) / step), 1)):
        first = run * step
        order += (("names", at) for at in range(names))
        order += (("boards", (first + at) % boards) for at in range(min(step, boards)))
        order += (("tables", at) for at in range(first, min(first + step, tables)))
    return order
