"""Whether the rounds still to come can be paired, shown by pairing them.

A round is a perfect matching among players who have not met. The bye is one more player, whom
nobody may meet twice. Finding several rounds that share no pair is NP-hard in general, so this is a
search of bounded length: a plan that it returns is real, but it may miss one.
"""

from collections.abc import Collection, Mapping, Sequence
from collections.abc import Set as AbstractSet
from zlib import crc32

Pair = tuple[int, int]
"""The lower number comes first."""
Round = frozenset[Pair]

_REPAIRS = 60
_REPAIRS_PER_ROUND = 6
_SCATTER = 1009


def cheapest_round(players: Collection[int], costs: Mapping[Pair, int]) -> Round | None:
    """Everyone paired at the least total cost, or None if the pairs on offer cannot do that."""
    import rustworkx  # Slow to import, and only pairing needs it.

    seated = sorted(players)
    node = {player: index for index, player in enumerate(seated)}
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(seated)
    graph.add_edges_from([(node[a], node[b], ceiling - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matching) < len(seated):
        return None
    return frozenset((seated[min(ends)], seated[max(ends)]) for ends in matching)


def plan(rounds: Sequence[AbstractSet[int]], unmet: AbstractSet[Pair]) -> list[Round]:
    """Pair the players of each round from `unmet`, using no pair twice, as far as can be found.

    Rounds are added one by one. When the spare pairs make no further round, an earlier round is
    paired afresh from them, which frees its own pairs for another try.
    """
    spare = set(unmet)
    planned: list[Round] = []
    repairs = 0
    while len(planned) < len(rounds):
        if found := _any_round(rounds[len(planned)], spare, repairs):
            planned.append(found)
            spare -= found
        elif planned and repairs < _REPAIRS + _REPAIRS_PER_ROUND * len(planned):
            repairs += 1
            turn = repairs % len(planned)
            spare |= planned[turn]
            planned[turn] = _any_round(rounds[turn], spare, repairs) or planned[turn]
            spare -= planned[turn]
        else:
            break
    return planned


def _any_round(players: AbstractSet[int], spare: AbstractSet[Pair], attempt: int) -> Round | None:
    """Some round from the spare pairs: checksums for costs make each attempt go its own way."""
    costs = {
        (a, b): crc32(b"%d %d %d" % (a, b, attempt)) % _SCATTER
        for a, b in sorted(spare)
        if a in players and b in players
    }
    return cheapest_round(players, costs)
