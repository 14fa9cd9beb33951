"""Deciding results that come without their moves: reported scores and forfeits."""

from collections.abc import Mapping, Sequence
from functools import reduce

from tournament.domain import events
from tournament.domain.errors import BadInput, Conflict
from tournament.domain.events import Event, GameEnd
from tournament.domain.play.clock import Sides
from tournament.domain.play.match import PLAYABLE, Match, deciding_games, evolve
from tournament.domain.play.moves import require_between_games, require_real, require_seated
from tournament.domain.play.program import require_two_people
from tournament.domain.rules import Rules
from tournament.domain.text import fold, whole_number
from tournament.messages import Hint, Message, Plural, command, hints, option

Score = tuple[GameEnd, int]
Scores = Mapping[int, Sequence[Score]]
"""Each player's games as breaker, in order."""


def parse_scores(text: str, rules: Rules) -> list[Score]:
    """Read `5`, `x` or `5,4`."""
    return [_parse_score(word.strip(), rules) for word in fold(text).split(",")]


def _parse_score(word: str, rules: Rules) -> Score:
    guesses = rules.unsolved_score if word in ("x", "×") else whole_number(word)
    if guesses == rules.unsolved_score:
        return "uncracked", rules.unsolved_score
    if guesses and guesses <= rules.max_guesses:
        return "cracked", guesses
    if guesses == rules.max_guesses + 1 and rules.wrong_feedback == "award":
        return "awarded", rules.max_guesses + 1
    raise BadInput(
        "bad-score",
        "'{score}' is not a score; give the guesses used, 1 to {most}, or x for an unsolved code.",
        score=word,
        most=rules.max_guesses,
    )


def as_typed(scores: Sequence[Score]) -> str:
    """As `parse_scores` reads them."""
    return ",".join("x" if status == "uncracked" else str(score) for status, score in scores)


def scores_as_typed(match: Match) -> list[str]:
    return [as_typed(_on_record(match, player)) for player in match.players]


def _on_record(match: Match, breaker: int) -> list[Score]:
    endings = (game.ending for game in match.made_by(match.opponent(breaker)))
    return [(each.status, each.score or 0) for each in endings if each]


def beyond_the_record(match: Match, scores: Scores) -> Scores | None:
    """Of scores from game 1 on, those that are new. None if they contradict the record."""
    new = {}
    for player, typed in scores.items():
        require_seated(match, player)
        had = _on_record(match, player)
        if match.forfeit or any(
            ours[1] != theirs[1] for ours, theirs in zip(typed, had, strict=False)
        ):
            return None
        new[player] = typed[len(had) :]
    return new


def games_on_the_sheet(match: Match, rules: Rules, first_maker: int | None = None) -> list[Sides]:
    """Those that stand, and as many more as must be played before the match can be decided."""
    is_level = match.between_pairs and not match.game_in_play
    maker = first_maker if is_level and first_maker in match.players else None
    while (
        match.status in (*PLAYABLE, "queued")
        and not match.is_solo
        and (is_level or len(match.counted_games) < rules.games or not match.between_pairs)
    ):
        blank = events.GameReported(len(match.games) + 1, maker or match.next_maker, "cracked", 1)
        match, is_level, maker = evolve(match, blank), False, None
    return [Sides(game.number, game.maker, game.breaker) for game in match.standing_games]


def report(match: Match, rules: Rules, scores: Scores) -> list[Event]:
    """A match that was called off takes its result too: on paper, it may have been played."""
    if match.called_off_by:
        restored = events.MatchRestored()
        return [restored, *report(evolve(match, restored), rules, scores)]
    require_two_people(match)
    require_between_games(match)
    for player in scores:
        require_seated(match, player)
    left = {player: list(scores.get(player, ())) for player in match.players}
    reported: list[Event] = []
    recorded = _already_recorded(match)
    while any(left.values()):
        if deciding := deciding_games(match, rules):
            raise Conflict(
                "too-many-games",
                "{match} is decided after {games} games, and there are scores left over.",
                recorded,
                match=match.number,
                games=len(deciding),
            )
        maker = match.next_maker
        breaker = match.opponent(maker)
        if not left[breaker]:
            raise _uneven(match, breaker, recorded)
        reported.append(events.GameReported(len(match.games) + 1, maker, *left[breaker].pop(0)))
        match = evolve(match, reported[-1])
    if not match.between_pairs:
        raise _uneven(match, match.opponent(match.next_maker), recorded)
    return reported


def _already_recorded(match: Match) -> Message | None:
    games = [game.number for game in match.counted_games]
    if not games:
        return None
    return Plural(
        "Game {recorded} is already on record, so leave its score out.",
        "Games {recorded} are already on record, so leave their scores out.",
        count=len(games),
        recorded=games,
    )


def _uneven(match: Match, short: int, recorded: Message | None) -> Conflict:
    return Conflict(
        "uneven-games",
        "{player} would be a game short in {match}; give a score for each game not yet recorded, "
        "and no other.",
        recorded,
        hints.SEE_MATCH,
        player=short,
        match=match.number,
    )


def correct(match: Match, rules: Rules, scores: Scores, reason: str) -> list[Event]:
    require_real(match)
    if not match.result:
        raise Conflict(
            "match-unfinished",
            "{match} is not finished.",
            Hint(
                "Use {how}.",
                command("matches.result"),
                command("moves.undo"),
                command("matches.reset"),
            ),
            match=match.number,
        )
    reset = events.MatchReset(reason)
    decided = [reset, *report(evolve(match, reset), rules, scores)]
    corrected = reduce(evolve, decided, match)
    if len(corrected.counted_games) < rules.games:
        raise Conflict(
            "too-few-games",
            "A match here has {games} games; give each player's every score, as in 5,4.",
            games=rules.games,
        )
    if not deciding_games(corrected, rules):
        raise Conflict(
            "knockout-draw",
            "A knockout match cannot be corrected to a draw; add the extra games, as in 5,4.",
            hints.RESET_MATCH,
            match=match.number,
        )
    return decided


def forfeit(
    match: Match, losers: Sequence[int], reason: str | None, *, overrule: bool = False
) -> list[Event]:
    """Only with `overrule` does it replace a result."""
    require_real(match)
    require_two_people(match)
    if match.result and not overrule:
        raise Conflict(
            "match-finished",
            "{match} is finished.",
            Hint("To void its result in favour of this forfeit, use {how}.", option("cascade")),
            match=match.number,
        )
    if not losers:
        raise BadInput("nobody-named", "Name the player or players who forfeit.")
    for loser in losers:
        require_seated(match, loser)
    return [events.MatchForfeited(tuple(dict.fromkeys(losers)), reason)]


def reset(match: Match, withdrawn: frozenset[int], reason: str) -> list[Event]:
    require_real(match)
    if match.begun:
        return [events.MatchReset(reason)]
    if not match.forfeit:
        raise Conflict("nothing-to-reset", "{match} has not begun.", match=match.number)
    if gone := [player for player in match.players if player in withdrawn]:
        raise Conflict(
            "player-withdrawn",
            "{match} cannot be played, as {players} withdrew.",
            hints.REINSTATE,
            Hint("To give it a score, use {how}.", command("matches.correct")),
            match=match.number,
            players=gone,
        )
    return [events.MatchReset(reason)]
