"""Standings as a table, a Markdown page or a workbook."""

from collections.abc import Sequence

from tournament.files.labels import YES, headings
from tournament.files.writing import Grid, Value, as_markdown, as_xlsx, escaped
from tournament.messages import Label, Message, Reader, term
from tournament.service.core.receipts.views import MatchDetail
from tournament.service.results.table_views import StandingsView, StandingView

_COLUMNS = (
    *("rank", "player", "club", "played", "won", "drawn", "lost", "byes", "points"),
    *("guesses", "guesses_against"),
)
_OF_A_PLAYOFF = ("playoff_won", "playoff_lost")


def standings_markdown(view: StandingsView, reader: Reader) -> str:
    title = reader.language.comma.join(filter(None, (view.name, view.category)))
    table = as_markdown(standings_grid(view, reader, for_people=True), reader.language)
    status = reader.say(term("tournament status", view.status)).capitalize()
    command = check_command(view.tournament, view.head)
    check = Message("To check: `{check}`", check=command) if command else None
    counted = Message("An adjustment is a penalty or a bonus, and is counted in the points.")
    notes = counted if any(row.adjustment for row in view.rows) else None, check
    closing = Message("{status}, as of event {seq}.", *notes, status=status, seq=view.seq)
    return f"# {escaped(title)}\n\n{table}\n{reader.say(closing)}\n"


def standings_xlsx(
    view: StandingsView, matches: Sequence[MatchDetail] | None, reader: Reader
) -> bytes:
    """With `matches`, it has sheets for them and for their games."""
    # Translators: A worksheet's name has 31 characters at most, and no punctuation.
    sheets = {Label("worksheet", "Standings"): standings_grid(view, reader)}
    if matches is not None:
        fair = any(game.fair_score != game.score for match in matches for game in match.games)
        sheets[Label("worksheet", "Matches")] = _matches(matches, reader, fair)
        sheets[Label("worksheet", "Games")] = _games(matches, reader, fair)
    status = reader.say(term("tournament status", view.status))
    sheets[Label("worksheet", "About")] = Grid(
        headings(("tournament", "status", "event", "head", "to check"), reader),
        [(view.name, status, view.seq, view.head, check_command(view.tournament, view.head))],
    )
    named = {reader.say(name): grid for name, grid in sheets.items()}
    return as_xlsx(named, rtl=reader.language.rtl)


def check_command(slug: str, head: str) -> str:
    return f"mastermind db verify --head {slug}:{head}" if head else ""


def standings_grid(view: StandingsView, reader: Reader, *, for_people: bool = False) -> Grid:
    """Programs count on the first columns, so what is seldom needed comes last, where used."""
    extras = [_extras(row, reader) for row in view.rows]
    used = [name for name in next(iter(extras), ()) if any(each[name] for each in extras)]
    if for_people and "id" in used:
        used.remove("id")
    if any(row.playoff for row in view.rows):
        used = [*(name for name in used if name not in _OF_A_PLAYOFF), *_OF_A_PLAYOFF]
    if view.has_luck:
        used.append("average_fair_score")
    tiebreaks = [reader.say(term("tie-break", name)) for name in view.tiebreaks]
    return Grid(
        [*headings(_COLUMNS, reader), *tiebreaks, *headings(used, reader)],
        [
            [
                *map(
                    (
                        vars(row)
                        | (
                            vars(row.league) | {"player": row.label, "rank": row.place}
                            if for_people
                            else {}
                        )
                    ).get,
                    _COLUMNS,
                ),
                *map(row.tiebreaks.get, view.tiebreaks),
                *map((extra | {"average_fair_score": row.average_fair_score}).get, used),
            ]
            for row, extra in zip(view.rows, extras, strict=True)
        ],
    )


def _extras(row: StandingView, reader: Reader) -> dict[str, Value]:
    yes = reader.say(YES)
    return {
        "group": row.group,
        "category": row.category,
        "id": row.id if row.label != row.player else None,
        "adjustment": row.adjustment or None,
        "decided": yes if row.decided else None,
        "disqualified": yes if row.disqualified else None,
        "playoff_won": row.playoff.won if row.playoff else None,
        "playoff_lost": row.playoff.lost if row.playoff else None,
    }


def _matches(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    header = "match bracket round table player guesses opponent opponent_guesses status winner"
    header += " fair_score opponent_fair_score" * fair
    rows: list[Sequence[Value]] = []
    for match in matches:
        (first, second), score = match.players, match.score or (None, None)
        bracket = reader.say(term("bracket", match.bracket))
        status = reader.say(term("match status", "forfeit" if match.forfeit else match.status))
        rows.append(
            (
                *(match.number, bracket, match.round, match.sure_table),
                *(first, score[0] or None, second, score[1] or None),
                *(status, match.winner),
                *(_fair_total(match, player) for player in match.players if fair),
            )
        )
    return Grid(headings(header.split(), reader), rows)


def _fair_total(match: MatchDetail, player: str | None) -> float | None:
    """Summed from the games, since the match has a `fair_score` only where that decides it."""
    scores = (game.fair_score or 0 for game in match.games if game.codebreaker == player)
    return round(sum(scores), 3) or None


def _games(matches: Sequence[MatchDetail], reader: Reader, fair: bool) -> Grid:
    header = "match game codemaker codebreaker code status score" + " fair_score" * fair
    return Grid(
        headings(header.split(), reader),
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
    )
