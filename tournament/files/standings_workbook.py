"""A table's workbook: the table, the results behind it, and how to check it against the log."""

from collections.abc import Sequence

from tournament.files.standings import grid, title, worded
from tournament.files.writing import Grid, as_xlsx
from tournament.messages import Label, Message, Reader, term
from tournament.render import captions, labels
from tournament.render.captions import TableView
from tournament.render.columns import Value
from tournament.render.headings import YES
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.results.table_views import StandingsView
from tournament.service.series.combined_views import CombinedView, HeadView

_GUESSES = Label("how many were used", "Guesses")
_FAIR_SCORE = labels.TIEBREAKS["fair-score"]
_FAIR_NOTE = captions.explained(
    _FAIR_SCORE, Message("the guesses used, with the luck taken out; lower is better")
)


def workbook(view: TableView, matches: Sequence[MatchDetail] | None, reader: Reader) -> bytes:
    """With `matches`, it has sheets for them and for their games."""
    others = {}
    if isinstance(view, CombinedView):
        others[Label("worksheet", "Results")] = _results(view, reader)
    elif matches is not None:
        games = (game for match in matches for game in match.games)
        fair = view.fair_scores_count and any(game.fair_score != game.score for game in games)
        others[Label("worksheet", "Matches")] = _matches(matches, reader, fair)
        others[Label("worksheet", "Games")] = _games(matches, reader, fair)
    others[Label("worksheet", "About")] = _about(view, reader)
    # Translators: A worksheet's name has 31 characters at most, and no punctuation.
    sheets = {reader.say(Label("worksheet", "Standings")): grid(view, reader, "xlsx")}
    for name, sheet in others.items():
        sheets[reader.say(name)] = sheet._replace(title=title(view, name, reader))
    return as_xlsx(sheets, rtl=reader.language.rtl)


def _about(view: TableView, reader: Reader) -> Grid:
    def line(log: StandingsView | HeadView, slug: str) -> list[Value]:
        status = reader.say(term("tournament status", log.status))
        check = f"mastermind db verify --head {slug}:{log.head}" if log.head else ""
        return [log.name, status, log.seq, log.head, check]

    header = [Message("Name"), Message("Status"), Label("its number in the log", "Event")]
    header += [Message("Head hash"), Message("To check")]
    if isinstance(view, StandingsView):
        rows = [line(view, view.tournament)]
    else:
        rows = [line(log, log.slug) for log in view.logs]
    note = Message(
        "For the arbiter: each command checks that the database still holds the log from which "
        "this workbook was made, up to that event."
    )
    return Grid(worded(header, reader), rows, notes=[reader.say(note)])


def _results(view: CombinedView, reader: Reader) -> Grid:
    """A line for each, to filter and to add up."""
    yes, names = reader.say(YES), {log.slug: log.name for log in view.logs}
    header = [Message("Rank"), Message("Club"), Message("Player"), Message("Tournament")]
    header += [Message("Place in the tournament"), Message("Points")]
    header += [Message("Not counted"), Message("Disqualified")]
    return Grid(
        worded(header, reader),
        [
            (
                *(row.place, row.club, result.player, names[result.tournament]),
                *(result.rank if result.played else None, result.points),
                *(None if result.counted else yes, yes if result.disqualified else None),
            )
            for row in view.rows
            for result in row.results
        ],
        notes=[view.method],
    )


def _matches(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    """`read_sheet` knows these headings, in every language, as those of a sheet of results."""
    header = [Message("Match"), Message("Bracket"), Message("Round")]
    header += [Label("where a match is played", "Table"), Message("Player"), _GUESSES]
    header += [Message("Opponent"), Message("Opponent’s guesses"), Message("Status")]
    header += [Message("Winner"), *[_FAIR_SCORE, Message("Opponent’s fair score")] * fair]
    rows: list[Sequence[Value]] = []
    for match in matches:
        (first, second), score = match.players, match.score or (None, None)
        bracket = reader.say(term("bracket", match.bracket))
        status = reader.say(term("match status", "forfeit" if match.forfeit else match.status))
        rows.append(
            (
                *(match.number, bracket, match.round or None, match.sure_table),
                *(first, score[0] or None, second, score[1] or None),
                *(status, match.winner),
                *(_fair_total(match, player) for player in match.players if fair),
            )
        )
    return Grid(worded(header, reader), rows, notes=worded([_FAIR_NOTE] * fair, reader))


def _fair_total(match: MatchDetail, player: str | None) -> float | None:
    """Summed from the games, since the match has a `fair_score` only where that decides it."""
    scores = (game.fair_score or 0 for game in match.games if game.codebreaker == player)
    return round(sum(scores), 3) or None


def _games(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    score = Label("column: of one game", "Score")
    header = [Message("Match"), Label("column: its number", "Game"), Message("Codemaker")]
    header += [Message("Codebreaker"), Label("the secret row", "Code"), Message("Status"), score]
    meaning = Message("the guesses that the game counts as for the codebreaker; lower is better")
    return Grid(
        worded([*header, *[_FAIR_SCORE] * fair], reader),
        [
            (
                *(match.number, game.number, game.codemaker, game.codebreaker),
                " ".join(reader.say(term("colour", colour)) for colour in game.code or ()),
                *(reader.say(term("game status", game.status)), game.score),
                *[game.fair_score] * fair,
            )
            for match in matches
            for game in match.games
        ],
        notes=worded([captions.explained(score, meaning), *[_FAIR_NOTE] * fair], reader),
    )
