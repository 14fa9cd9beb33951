"""Matches and games as views."""

from collections.abc import Iterable
from typing import Protocol

from tournament.domain.play.game import Game, Turn
from tournament.domain.play.match import Match
from tournament.domain.play.scoring import fair_score, is_on_fair_scores, luck_by_row
from tournament.domain.play.summary import PLAYOFF, MatchSummary, summarise
from tournament.domain.rules import Rules
from tournament.service.core.names import Names
from tournament.service.core.receipts.fair_scores import in_guesses
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import (
    GameView,
    MatchDetail,
    MatchView,
    RowView,
    SourceView,
    TurnView,
)


def match_view(match: MatchSummary, rules: Rules, names: Names) -> MatchView:
    fair = match.fair and (match.how or is_on_fair_scores(*match.totals, rules))
    if match.is_solo:
        fair = bool(match.games) and rules.scoring == "fair"
    sources = (
        (match.first_source, match.first_source_number),
        (match.second_source, match.second_source_number),
    )
    return MatchView(
        match=names.match(match.number),
        number=match.number,
        bracket=match.bracket,
        round=match.round,
        table=match.table,
        players=[names.of(match.first), names.of(match.second)],
        entrants=[match.first, match.second],
        sources=[None if kind == "entrant" else SourceView(kind, n) for kind, n in sources],
        status=match.status,
        score=[match.first_score or 0, match.second_score or 0]
        if match.first_score or match.games
        else None,
        winner=names.of(match.winner),
        forfeit=match.how == "forfeit",
        knockout=match.stage is not None,
        rounds_after=_rounds_after(match, names),
        fair_score=[in_guesses(total.fair) for total in match.totals] if fair else None,
        stopped=match.is_solo and match.how is not None and match.games < rules.games,
    )


def _rounds_after(match: MatchSummary, names: Names) -> int | None:
    if match.stage is None or match.bracket not in ("main", PLAYOFF) or match.status == "cancelled":
        return None
    return names.last_round(match.bracket) - match.round


def match_detail(match: Match, rules: Rules, names: Names, secrecy: Secrecy) -> MatchDetail:
    return MatchDetail(
        **vars(match_view(summarise(match), rules, names)),
        games=[game_view(game, rules, names, secrecy) for game in match.games],
        turn=turn_view(match, rules, names),
    )


def turn_view(match: Match, rules: Rules, names: Names) -> TurnView | None:
    if match.status not in ("ready", "playing"):
        return None
    if game := match.game_in_play:
        rows = len(game.turns)
        left = rules.max_guesses - rows
        return TurnView(names(game.breaker), game.breaker, "guess", game.number, rows + 1, left)
    maker = match.next_maker
    return TurnView(names(maker), maker, "code", len(match.games) + 1, None, rules.max_guesses)


class Naming(Protocol):
    """As much of `Names` as a game needs."""

    def __call__(self, number: int) -> str: ...
    def match(self, number: int) -> str: ...


def game_view(game: Game, rules: Rules, names: Naming, secrecy: Secrecy) -> GameView:
    palette = rules.palette

    def rows(turns: Iterable[Turn], luck: Iterable[int] = ()) -> list[RowView]:
        saved = map(in_guesses, luck)
        return [
            RowView(
                palette.names(turn.guess) if secrecy.shows_guess(game, turn.guess) else [],
                *turn.feedback,
                turn.placed,
                turn.flagged,
                luck_guesses=next(saved, None),
            )
            for turn in turns
        ]

    scored, shown = game.scored_turns, secrecy.shows_code(game)
    fair = fair_score(game, rules) if shown or game.reported else None
    return GameView(
        game=f"{names.match(secrecy.now.number)}/{game.number}",
        number=game.number,
        codemaker=names(game.maker),
        codebreaker=names(game.breaker),
        code=palette.names(game.code) if game.code and shown else None,
        status=game.status,
        score=game.score,
        rows=rows(scored, luck_by_row(game, rules) if shown else ()),
        unscored=rows(game.turns[len(scored) :]),
        undone=rows(game.undone),
        out_of_time=names(game.out_of_time) if game.out_of_time else None,
        reported=game.reported,
        struck_out=game.struck_out,
        fair_score=None if fair is None else in_guesses(fair),
    )
