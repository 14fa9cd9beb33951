"""The sentences that explain a place, in the terminal and on a page."""

from tournament.messages import Label, Message, term
from tournament.render import labels
from tournament.service.results.table_views import ExplanationView, NeighbourView
from tournament.service.series.combined_views import BreakdownView, ResultView, RivalView

_BEFORE_TIEBREAKS = {
    "points": Label("what ranks one player above another", "points"),
    "round reached": Label("what ranks one player above another", "round reached"),
    "place in group": Label("what ranks one player above another", "place in group"),
    "share of points": Label("what ranks one player above another", "share of the possible points"),
    "absence": Label("what ranks one player above another", "having taken part here"),
    "decision": Label("what ranks one player above another", "the arbiter's decision"),
    "disqualification": Label("what ranks one player above another", "disqualification"),
}


def neighbours(view: ExplanationView) -> list[Message]:
    told = []
    if view.disqualified:
        told.append(Message("{player} is disqualified, and so is ranked last.", player=view.player))
    elif view.moved:
        return [Message("{player} counts in another section.", player=view.player)]
    elif view.no_show:
        return [
            Message("{player} has not played, and so has no points or place.", player=view.player)
        ]
    if view.above:
        told.append(_neighbour(view.above, behind=True))
    if view.below:
        told.append(_neighbour(view.below, behind=False))
    return told


def rivals(view: BreakdownView) -> list[Message]:
    return [_rival(view.rank, rival) for rival in (view.above, view.below) if rival]


def why_left_out(result: ResultView) -> Message | None:
    if result.disqualified:
        return labels.DISQUALIFIED
    return None if result.counted else labels.DROPPED if result.played else labels.NO_SHOW


def _neighbour(other: NeighbourView, *, behind: bool) -> Message:
    if other.separated_by is None:
        return Message("Level with {player}: no rule separates them.", player=other.player)
    rule = _BEFORE_TIEBREAKS.get(other.separated_by) or term("tie-break", other.separated_by)
    fields = {"player": other.player, "rank": other.rank, "rule": rule}
    if behind:
        return Message("Behind {player} (rank {rank}) on {rule}.", **fields)
    return Message("Ahead of {player} (rank {rank}) on {rule}.", **fields)


def _rival(rank: int, rival: RivalView) -> Message:
    fields = {"name": rival.name, "rank": rival.rank, "why": rival.why}
    if rival.rank == rank:
        return Message("Shares rank {rank} with {name}. {why}", **fields)
    if rival.rank < rank:
        return Message("Behind {name} (rank {rank}). {why}", **fields)
    return Message("Ahead of {name} (rank {rank}). {why}", **fields)
