"""Many numbers in a few words."""

from collections.abc import Sequence
from itertools import groupby

from tournament.messages import Label, Message

_LONGEST_RUN_LISTED = 2


def runs(numbers: Sequence[int]) -> list[int | Message]:
    """`2, 3, 10 to 500`."""
    names: list[int | Message] = []
    for _, neighbours in groupby(enumerate(numbers), lambda placed: placed[1] - placed[0]):
        run = [number for _, number in neighbours]
        span = Label("a run of rows", "{first} to {last}", first=run[0], last=run[-1])
        names += [span] if len(run) > _LONGEST_RUN_LISTED else run
    return names
