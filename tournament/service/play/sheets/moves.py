"""Storing a full score sheet: whatever it holds that is not on record yet."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from tournament.domain.draw.formats import format_of
from tournament.domain.errors import BadInput
from tournament.domain.play.pegs import Feedback
from tournament.messages import Hint, Message, Plural, command
from tournament.service.core.receipts.views import GameView, MatchDetail, RowView
from tournament.service.play.sheets.checks import SheetGame, SheetGuess, SheetMatch, checked
from tournament.service.play.sheets.rows import MoveRow, SheetImport, forfeiters, standing_games


def store_moves(job: SheetImport, rows: Sequence[MoveRow], as_given: bool) -> None:
    matches = checked(job, rows, as_given)
    early = _not_yet_paired(job, matches)
    if early:
        job.note(
            Plural(
                "Left for later: {count:,} match not yet paired.",
                "Left for later: {count:,} matches not yet paired.",
                Hint("Use {how}, then import the sheet again.", command("rounds.next")),
                count=len(early),
                slug=job.slug,
            )
        )
    # A match's players come from lower-numbered matches, so those are stored first.
    for number in job.progress(sorted(matches.keys() - early), Message("Storing")):
        written = matches[number]
        with job.faults.at(written.row):
            match = job.match(number)
            job.seen.add(number)
            held_up = match.status == "waiting" and job.faults
            if written.sound and not held_up:
                _store_match(job, match, written)


def _not_yet_paired(job: SheetImport, matches: dict[int, SheetMatch]) -> set[int]:
    """Matches of rounds to come. Unless its row names a round, such a number is a typing slip."""
    drawn, rules = job.matches.all(job.slug), job.rules
    rounds_to_come = (job.tournament.round or 0) < format_of(rules).rounds_to_pair(rules)
    if not rounds_to_come and (not rules.top_cut or any(match.knockout for match in drawn)):
        return set()
    last = max((match.number for match in drawn), default=0)
    return {number for number, match in matches.items() if number > last and match.names_its_round}


def _store_match(job: SheetImport, match: MatchDetail, written: SheetMatch) -> None:
    if written.forfeiters and written.forfeiters == forfeiters(match):
        return
    recorded = standing_games(match)
    # A sheet that is entered again after a reset still counts its games from 1.
    struck_out = {game.number for game in match.games} - {game.number for game in recorded}
    if not struck_out & written.games.keys():
        recorded = match.games

    faults = len(job.faults)
    new: list[SheetGame] = []
    for number, game in sorted(written.games.items()):
        with job.faults.at(game.row):
            job.require_seated(match, game.maker, game.breaker, game.out_of_time)
            if number <= len(recorded):
                match = _bring_up_to_date(job, match, recorded[number - 1], game)
                continue
            new.append(game)
            if number != len(recorded) + len(new):
                raise BadInput(
                    "bad-row",
                    "{match} has no game {game}, on record or on the sheet.",
                    match=match.match,
                    game=number - 1,
                )
    for reported, games in groupby(new, lambda game: game.reported_score is not None):
        for run in [list(games)] if reported else [[game] for game in games]:
            if len(job.faults) == faults:
                with job.faults.at(run[0].row):
                    match = _report(job, match, run) if reported else _play(job, match, *run)
    if len(job.faults) == faults and written.forfeiters:
        job.forfeit(match, written.forfeiters)


def _bring_up_to_date(
    job: SheetImport, match: MatchDetail, recorded: GameView, game: SheetGame
) -> MatchDetail:
    rows = recorded.rows + recorded.unscored
    if difference := _difference(job, recorded, game):
        raise BadInput("bad-row", _disagreement(recorded, difference))
    for place, (stored, guess) in enumerate(zip(rows, game.guesses, strict=False), 1):
        if not _same(job, stored, guess):
            difference = Message(
                "{game} already has another guess or mark in row {row}.", row=place
            )
            job.faults.add(guess.row, _disagreement(recorded, difference))
            return match
    return _go_on(job, match, recorded, game)


def _difference(job: SheetImport, recorded: GameView, game: SheetGame) -> Message | None:
    if game.maker and job.names[game.maker] != recorded.codemaker:
        return Message("{game} already has another codemaker.")
    if game.reported_score:
        same = game.reported_score == recorded.score
        return None if same else Message("{game} already has another score.")
    if recorded.reported:
        return Message("{game} already has another record, a score without moves.")
    if (game.code and job.rules.palette.names(game.code)) != recorded.code:
        return Message("{game} already has another code.")
    ended_otherwise = game.out_of_time and job.names[game.out_of_time] != recorded.out_of_time
    if ended_otherwise and recorded.status != "playing":
        return Message("{game} already has another ending.")
    return None


def _same(job: SheetImport, stored: RowView, guess: SheetGuess) -> bool:
    marks = (None, (stored.black, stored.white), stored.placed)
    return stored.guess == job.rules.palette.names(guess.pegs) and guess.marks in marks


def _disagreement(recorded: GameView, difference: Message) -> Message:
    """The difference, with its field `game` filled in and the way out after it."""
    difference.fields |= {"game": recorded.game, "match": recorded.game.rpartition("/")[0]}
    difference.followers += [
        Hint("If the sheet is right, use {how} first.", command("matches.reset"))
    ]
    return difference


def _report(job: SheetImport, match: MatchDetail, games: Sequence[SheetGame]) -> MatchDetail:
    """Scores without moves are taken together, since a pair of games is reported as one."""
    scores = defaultdict(list)
    for game in games:
        breaker = game.breaker or next((e for e in match.entrants if e != game.maker), None)
        if not (game.breaker or game.maker):
            raise BadInput("bad-row", "A reported score needs its codemaker or its codebreaker.")
        scores[str(breaker)].append(game.reported_score or 0)
    return job.stored(job.matches.result(match.match, scores))


def _play(job: SheetImport, match: MatchDetail, game: SheetGame) -> MatchDetail:
    if match.turn and match.turn.move == "guess":
        raise BadInput(
            "bad-row",
            "Game {game} of {match} has not ended, so another cannot begin; look for a missing "
            "or mistyped last guess.",
            game=match.turn.game,
            match=match.match,
        )
    if game.code is None:
        assert game.out_of_time is not None
        return job.time_out(match, game.out_of_time)
    maker = game.maker or (game.breaker and next(e for e in match.entrants if e != game.breaker))
    chosen = str(maker) if maker and match.turn and maker != match.turn.entrant else None
    code = job.rules.palette.names(game.code)
    match = job.stored(job.moves.code(match.match, code, first_maker=chosen))
    begun = match.games[-1]
    if maker and begun.codemaker != job.names[maker]:
        raise BadInput(
            "bad-row",
            "It is {name}'s turn to make the code, as the roles swap.",
            name=begun.codemaker,
        )
    return _go_on(job, match, begun, game)


def _go_on(
    job: SheetImport, match: MatchDetail, recorded: GameView, game: SheetGame
) -> MatchDetail:
    """Add the guesses, and any timeout, that the record does not have."""
    for guess in game.guesses[len(recorded.rows + recorded.unscored) :]:
        rows = recorded.rows
        ended_by_a_mark = job.rules.wrong_feedback != "correct" and rows and rows[-1].placed
        if recorded.status != "playing" and not ended_by_a_mark:
            job.faults.add(
                guess.row,
                Plural(
                    "{game} was over after {count:,} guess; delete this row, or check the code "
                    "and the game's number.",
                    "{game} was over after {count:,} guesses; delete this row, or check the code "
                    "and the game's number.",
                    count=len(rows),
                    game=recorded.game,
                ),
            )
            continue
        with job.faults.at(guess.row):
            match = _guess(job, recorded.game, guess)
            recorded = match.games[recorded.number - 1]
    if game.out_of_time and not recorded.out_of_time:
        if recorded.status != "playing":
            raise BadInput(
                "bad-row", "{game} was over before anyone ran out of time.", game=recorded.game
            )
        return job.time_out(match, game.out_of_time)
    return match


def _guess(job: SheetImport, game: str, guess: SheetGuess) -> MatchDetail:
    # The check has refused every wrong mark that is not to be kept as given.
    receipt = job.moves.guess(
        game,
        job.rules.palette.names(guess.pegs),
        feedback=guess.marks and "{},{}".format(*guess.marks),
        as_given=True,
    )
    assert receipt.game is not None
    row = (receipt.game.rows + receipt.game.unscored)[-1]
    if row.placed:
        job.note(
            Message(
                "Row {row}: a guess in {game} was marked {given}, and earns {earned}.",
                row=guess.row,
                game=game,
                given=guess.marks,
                earned=Feedback(row.black, row.white),
            )
        )
    if row.flagged:
        job.note(
            Message(
                "Row {row}: a guess in {game} broke a duplicate rule.", row=guess.row, game=game
            )
        )
    return job.stored(receipt)
