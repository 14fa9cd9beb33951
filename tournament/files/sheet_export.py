"""A tournament's play as one score sheet, which `read_sheet` reads back."""

from collections.abc import Iterator
from itertools import takewhile

from tournament.domain.rules import Rules
from tournament.files.sheets import SCORE_SHEET
from tournament.files.writing import Grid
from tournament.messages import Message
from tournament.render.columns import Value
from tournament.render.headings import YES, headings
from tournament.service.core.progress import Progress, quietly
from tournament.service.core.receipts.views import GameView, MatchDetail, RowView
from tournament.service.core.unit_of_work import UseCases
from tournament.service.play.matches import Matches
from tournament.service.play.sheets.rows import forfeiters, standing_games
from tournament.service.tournaments.tournaments import Tournaments

_HEADER = [column for column in SCORE_SHEET.columns if column != "feedback"]

Cells = dict[str, Value]


class ScoreSheet(UseCases):
    def grid(self, slug: str, progress: Progress = quietly) -> Grid:
        """Every finished game that stands, and every forfeit. A game in play is left out."""
        rows = [[cells.get(column) for column in _HEADER] for cells in self._rows(slug, progress)]
        return Grid(headings(_HEADER, self._session.reader), rows)

    def is_empty(self, slug: str) -> bool:
        return next(self._rows(slug, quietly), None) is None

    def _rows(self, slug: str, progress: Progress) -> Iterator[Cells]:
        matches, rules = Matches(self._session), Tournaments(self._session).rules(slug)
        yes = self._session.reader.say(YES)
        begun = [match for match in matches.all(slug) if match.score or match.status != "ready"]
        for summary in progress(begun, Message("Exporting")):
            match = matches.show(summary.match)
            for cells in _match_rows(match, rules):
                as_given = yes if cells.get("as given") else None
                yield cells | {"match": match.number, "round": match.round, "as given": as_given}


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
    return {
        "guess": _letters(row.guess, rules),
        "black": black,
        "white": white,
        "as given": bool(row.placed or row.flagged),
    }


def _letters(colours: list[str], rules: Rules) -> str:
    """Spaced, so that 0 1 2 3 stays text, and P I N K four pegs."""
    return " ".join(rules.palette.colours[rules.colours.index(name)].letter for name in colours)
