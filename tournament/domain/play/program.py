"""The program as codemaker."""

import random

from tournament.domain.errors import Conflict
from tournament.domain.events import PROGRAM, CodeSet, CodeUndone, Event, GameVoided
from tournament.domain.play.match import PLAYABLE, Match
from tournament.domain.play.pegs import Row
from tournament.domain.rules import Rules
from tournament.messages import Hint, command


def random_code(rules: Rules, rng: random.Random) -> Row:
    colours = range(len(rules.colours))
    if rules.code_duplicates:
        return tuple(rng.choices(colours, k=rules.pegs))
    return tuple(rng.sample(colours, rules.pegs))


def next_code(match: Match, rules: Rules, rng: random.Random) -> list[CodeSet]:
    """The one that a solo match is waiting for, if it is."""
    if not (match.is_solo and match.status in PLAYABLE) or match.game_in_play:
        return []
    salt = f"{rng.getrandbits(128):032x}"
    return [CodeSet(len(match.games) + 1, PROGRAM, random_code(rules, rng), salt)]


def discard_codes(match: Match, reason: str) -> list[Event]:
    """Those of a solo match's games that may yet go on, so that `next_code` sets another."""
    in_play = [game for game in match.standing_games if not game.ending]
    return [
        CodeUndone(game.number, reason)
        if game in in_play and game is match.games[-1] and not game.turns
        else GameVoided(game.number, reason)
        for game in (*in_play, *map(match.game, match.resumable))
    ]


def require_two_people(match: Match) -> None:
    """For what only a match between two can have: a code of theirs, a bare score, a forfeit."""
    if match.is_solo:
        raise Conflict(
            "solo-match",
            "In {match} the program sets the codes and gives the marks, so it takes only guesses.",
            Hint("To stop a player’s games, use {how}.", command("tournaments.withdraw")),
            match=match.number,
        )
