"""Whether the rounds still to come can be paired, shown by pairing them.

A round is a perfect matching among players who have not met. Finding several rounds that share no
pair is NP-hard in general, so this is a search of bounded length: a plan that it returns is real,
but it could miss one. It never looks at scores, so results cannot hide a plan that it once found.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from zlib import crc32

BYE = -1
"""The bye is one more player, whom nobody may meet twice."""

Pair = tuple[int, int]
"""The lower number comes first."""

Round = frozenset[Pair]

# The plan gets more tries: if a pairing fails the next is tried, but a failed plan loses a round.
_REPAIRS_PER_PAIRING = 60
_REPAIRS_PER_PLAN = 600


def pair_of(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def cheapest_round(players: Collection[int], costs: Mapping[Pair, int]) -> Round | None:
    """Everyone paired at the least total cost, or None if the pairs on offer cannot do that."""
    import rustworkx  # Slow to import, and only pairing needs it.

    seated = sorted(players)
    node = {player: index for index, player in enumerate(seated)}
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(seated)
    graph.add_edges_from([(node[a], node[b], ceiling - costs[a, b]) for a, b in sorted(costs)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matching) < len(seated):
        return None
    return frozenset(pair_of(seated[a], seated[b]) for a, b in matching)


class Outlook:
    """How many later rounds can be kept open, and which pairings of this round keep them so."""

    def __init__(
        self, pool: Collection[int], field: Collection[int], rounds: int, unmet: AbstractSet[Pair]
    ) -> None:
        self._pool = _with_bye(pool)
        self._unmet = unmet
        later = [_with_bye(field)] * rounds
        self._plan = _plan([self._pool, *later], unmet, _REPAIRS_PER_PLAN) if later else []
        self._later = later[: len(self._plan[1:])]

    def allows(self, pairs: Iterable[Pair]) -> bool:
        """Whether the later rounds can be paired after these pairs have met."""
        spare = self._unmet - set(pairs)
        return len(_plan(self._later, spare, _REPAIRS_PER_PAIRING)) == len(self._later)

    def later_rounds(self, bye: int | None) -> list[Round] | None:
        """Later rounds that leave room to pair this one with the given bye, if any are found."""
        if bye is None or (BYE, bye) in self._plan[0]:
            return self._plan[1:]
        rounds = [self._pool - {BYE, bye}, *self._later]
        plan = _plan(rounds, self._unmet - {(BYE, bye)}, _REPAIRS_PER_PAIRING)
        return plan[1:] if len(plan) == len(rounds) else None


def _with_bye(players: Collection[int]) -> set[int]:
    return {*players, BYE} if len(players) % 2 else {*players}


def _plan(rounds: Sequence[set[int]], unmet: AbstractSet[Pair], repairs: int) -> list[Round]:
    """Pair the players of each round in turn, using no pair twice, as far as can be found."""
    planned: list[Round] = []
    attempt = 0
    while len(planned) < len(rounds):
        found = _any_round(rounds[len(planned)], set(unmet).difference(*planned), attempt)
        if found is not None:
            planned.append(found)
        elif planned and attempt < repairs:
            attempt += 1
            planned = _repaired(planned, unmet, attempt)
        else:
            break
    return planned


def _repaired(planned: list[Round], unmet: AbstractSet[Pair], attempt: int) -> list[Round]:
    """The plan with one or two rounds paired afresh, so that different pairs are left spare."""
    lap, step = divmod(attempt, len(planned))
    # Two at once, since one round may be able to change only by taking pairs from another.
    turns = dict.fromkeys((step, (step + lap + 1) % len(planned)))
    afresh = [frozenset() if turn in turns else pairs for turn, pairs in enumerate(planned)]
    for turn in turns:
        players = {player for pair in planned[turn] for player in pair}
        found = _any_round(players, set(unmet).difference(*afresh), attempt)
        if found is None:
            return planned
        afresh[turn] = found
    return afresh


def _any_round(players: set[int], spare: set[Pair], attempt: int) -> Round | None:
    """Checksums serve as costs, so that each attempt differs and yet can be repeated."""
    costs = {
        (a, b): crc32(b"%d %d %d" % (a, b, attempt)) % 1009
        for a, b in spare
        if a in players and b in players
    }
    return cheapest_round(players, costs)
