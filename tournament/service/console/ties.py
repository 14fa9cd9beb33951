"""The ties that a director can settle, and those that have been settled."""

from dataclasses import dataclass

from tournament.domain.draw.formats import top_cut
from tournament.domain.standings.rulings import open_ties
from tournament.domain.standings.table import Standing
from tournament.service.core.names import Names
from tournament.service.core.unit_of_work import UseCases


@dataclass(frozen=True)
class TieView:
    rank: int
    group: str | None
    players: dict[int, str]
    """By entrant number."""


@dataclass(frozen=True)
class DecisionView:
    order: list[str]
    reason: str | None


class Ties(UseCases):
    def open(self, slug: str) -> list[TieView]:
        with self._session.viewing(slug) as stream:
            by_group = not stream.state.field.cut
            ties = open_ties(stream.standings(), by_group=by_group)
            return [_view(rows, stream.names, by_group=by_group) for rows in ties]

    def decided(self, slug: str) -> list[DecisionView]:
        with self._session.viewing(slug) as stream:
            decisions = stream.state.field.decisions
            return [DecisionView(stream.names.each(d.order), d.reason) for d in decisions]

    def across_the_line(self, slug: str) -> list[TieView]:
        """While the playoff is due: players who are level, with too few places for them all."""
        with self._session.viewing(slug) as stream:
            rules, field, matches = stream.state.rules, stream.state.field, stream.summaries()
            ties = top_cut.across_the_line(rules, field, matches)
            return [_view(rows, stream.names, by_group=True) for rows in ties]


def _view(rows: list[Standing], names: Names, *, by_group: bool) -> TieView:
    players = {row.entrant: names(row.entrant) for row in rows}
    return TieView(rows[0].rank, rows[0].group if by_group else None, players)
