"""A tournament's play as one score sheet, which `read_sheet` reads back."""

from collections.abc import Iterator
from itertools import takewhile

from tournament.domain.rules import Rules
from tournament.files.sheets import SCORE_SHEET
from tournament.files.writing import Grid, Value
from tournament.service.desk import Desk
from tournament.service.intake.sheet_rows import forfeiters, standing_games
from tournament.service.presentation.progress import Progress, quietly
from tournament.service.presentation.views import GameView, MatchDetail, RowView

_HEADER = [column for column in SCORE_SHEET.columns if column != "feedback"]

Cells = dict[str, Value]


def score_sheet(desk: Desk, slug: str, progress: Progress = quietly) -> Grid:
    """Every finished game that stands, and every forfeit. A game in play is left out."""
    rules = desk.tournaments.rules(slug)
    begun = [match for match in desk.matches.all(slug) if match.score or match.status != "ready"]
    rows = []
    for summary in progress(begun, "Exporting"):
        match = desk.matches.show(summary.match)
        for cells in _match_rows(match, rules):
            cells |= {"match": match.number, "round": match.round}
            rows.append([cells.get(column) for column in _HEADER])
    return Grid(_HEADER, rows)


def _match_rows(match: MatchDetail, rules: Rules) -> Iterator[Cells]:
    for entrant in sorted(forfeiters(match)):
        yield {"forfeited by": match.players[match.entrants.index(entrant)]}
    # A correction can reopen a game, and those after it could not be read back without it.
    finished = takewhile(lambda game: game.status != "playing", standing_games(match))
    for number, game in enumerate(finished, 1):
        about: Cells = {
            "game": number,
            "codemaker": game.codemaker,
            "codebreaker": game.codebreaker,
        }
        for cells in _game_rows(game, rules):
            yield about | cells


def _game_rows(game: GameView, rules: Rules) -> list[Cells]:
    if game.reported:
        return [{"reported score": "x" if game.status == "uncracked" else game.score}]
    played = list(game.rows)
    ended_by_a_mark = rules.wrong_feedback != "correct" and any(row.placed for row in played)
    # Other unscored rows are what a correction left behind, and could not be played again.
    for row in game.unscored if ended_by_a_mark else ():
        if _told(played[-1])[0] == rules.pegs:
            break
        played.append(row)
    rows = [_guess_cells(row, rules) for row in played] or [{}]
    rows[0]["code"] = _letters(game.code or [], rules)
    if not (ended_by_a_mark or game.status == "cracked" or len(played) == rules.max_guesses):
        rows[-1]["out of time"] = game.out_of_time
    return rows


def _told(row: RowView) -> tuple[int, int]:
    return row.placed or (row.black, row.white)


def _guess_cells(row: RowView, rules: Rules) -> Cells:
    black, white = _told(row)
    as_given = "yes" if row.placed or row.flagged else None
    return {
        "guess": _letters(row.guess, rules),
        "black": black,
        "white": white,
        "as given": as_given,
    }


def _letters(colours: list[str], rules: Rules) -> str:
    """Spaced, so that 0 1 2 3 stays text, and P I N K four pegs."""
    return " ".join(rules.palette.colours[rules.colours.index(name)].letter for name in colours)
