"""A knockout's matches as trees that fit a page or a screen."""

from collections.abc import Iterator
from typing import NamedTuple

from tournament.service.core.receipts.views import MatchView
from tournament.service.results.table_views import BracketView


class Branch(NamedTuple):
    """A match, and for each of its seats the match drawn as leading to it, if there is one."""

    match: MatchView
    feeders: tuple["Branch | None", "Branch | None"]

    @property
    def depth(self) -> int:
        return 1 + max(feeder.depth if feeder else 0 for feeder in self.feeders)


def trees(view: BracketView, most_rounds: int) -> list[Branch]:
    """Bracket by bracket. One of more rounds than fit is cut up, its earlier parts first."""
    matches = {m.number: m for m in view.matches + view.unplayed if m.knockout}
    listed = {match.number for match in view.matches}

    def feeders(match: MatchView) -> list[MatchView | None]:
        # A second final is a rematch rather than a next round, so each final stands alone.
        sources = [s if s and s.kind == "winner" else None for s in match.sources]
        fed_by = [source and matches[source.match] for source in sources]
        return [m if m and m.bracket == match.bracket != "final" else None for m in fed_by]

    def grow(match: MatchView, floor: int, cut_off: list[MatchView]) -> Branch:
        branches = []
        for feeder in feeders(match):
            if feeder and feeder.round <= floor:
                cut_off.append(feeder)
            branches.append(
                grow(feeder, floor, cut_off) if feeder and feeder.round > floor else None
            )
        return Branch(match, (branches[0], branches[1]))

    def parts(root: MatchView) -> Iterator[Branch]:
        cut_off: list[MatchView] = []
        tree = grow(root, (root.round - 1) // most_rounds * most_rounds, cut_off)
        for earlier in cut_off:
            yield from parts(earlier)
        yield tree

    fed = {feeder.number for match in matches.values() for feeder in feeders(match) if feeder}
    return [
        tree
        for number, root in sorted(matches.items())
        if number not in fed and (number in listed or root.bracket != "final")
        for tree in parts(root)
    ]
