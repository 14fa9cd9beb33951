"""Skill and luck, from 0 to 100. They use only integers, so every machine gives the same."""

from bisect import bisect_left
from collections.abc import Sequence

EVEN_LUCK = 50


def skill(codes: int, left: int, best_left: int) -> int:
    """How far a guess narrows `codes` down, as a share of how far the best guess does.

    `left` and `best_left` are `total_left` costs. Narrowing is counted in halvings, since guesses
    multiply: on a straight scale, leaving 400 of 4,096 codes would look nearly as good as 200.
    """
    nothing_learnt = codes * codes
    if left >= nothing_learnt:
        return 0
    if left <= best_left:
        return 100

    def falls_short_of(share: int) -> bool:
        # (nothing_learnt / left) ** 100 < (nothing_learnt / best_left) ** share
        return bool(nothing_learnt ** (100 - share) * best_left**share < left**100)

    # Rounded down, but 0 is kept for a guess that learns nothing at all.
    return max(1, bisect_left(range(101), True, key=falls_short_of) - 1)


def luck(split: Sequence[int], mark: int) -> int | None:
    """The share of possible codes whose feedback would have left more than this `mark` did.

    Those that would have left as many count half, which makes every guess's average 50.
    None if no possible code gives the mark.
    """
    if not split[mark]:
        return None
    left = [*split[:-1], 0]  # All black leaves nothing to find.
    worse = sum(size for size in left if size > left[mark])
    level = sum(size for size, other in zip(split, left, strict=True) if other == left[mark])
    return _nearest(100 * worse + EVEN_LUCK * level, sum(split))


def mean(figures: Sequence[int]) -> int | None:
    return _nearest(sum(figures), len(figures)) if figures else None


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
