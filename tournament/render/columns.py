"""The columns of the standings and of the combined tables, for the terminal, pages and files."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar

from tournament.domain.play.scoring import FAIR_TIEBREAKS
from tournament.domain.text import rounded
from tournament.messages import Label, Listed, Message, Reader, term
from tournament.render import labels
from tournament.render.headings import HEADINGS, YES
from tournament.render.labels import NARROW
from tournament.service.results.table_views import StandingsView, StandingView
from tournament.service.series.combined_views import ClubRow, CombinedView, HeadView, PlayerRow

Row = TypeVar("Row")
Heading = Message | str | None
Value = str | float | None


@dataclass(frozen=True)
class Column(Generic[Row]):
    """`terminal`, `page` and `file` are its headings, `file` being the key in a CSV file.

    Where one is None, it is left out. Workbooks and Markdown have the columns of a page.
    """

    key: str
    """By this, a renderer finds the cells that it draws in its own way."""
    value: Callable[[Row], Value]
    terminal: Heading = None
    page: Heading = None
    file: Heading = None
    _: KW_ONLY
    paper: Heading = None
    """Its heading in workbooks and Markdown, if a page shows it in some other way."""
    meaning: Message | None = None
    """For the legend, where the heading does not say enough."""
    data: Callable[[Row], Value] | None = None
    """What CSV files have in place of `value`."""
    identifies: bool = False
    """Workbooks have its `data` too, so that they can be read back as a list of players."""
    optional: bool = False
    """A CSV file leaves it out if it is empty. Workbooks and Markdown do that with any column."""
    align: Literal["right", "left", "wrap"] = "right"
    css: str = ""


def _column(key: str, terminal: Heading = None, page: Heading = None, **how: Any) -> Column[Any]:
    """`key` also gives its heading in CSV and, unless `value` is given, the field to show."""
    value = how.pop("value", attrgetter(key))
    return Column(key, value, terminal, page, HEADINGS[key], **how)


_RANK = _column("rank", "", Message("Rank"), value=attrgetter("place"), data=attrgetter("rank"))
_NAME = _column("player", Message("Player"), Message("Player"), align="wrap", css="name")
_PLAYER = replace(_NAME, value=attrgetter("label"), data=attrgetter("player"), identifies=True)
_CLUB = _column("club", Message("Club"), paper=Message("Club"), align="wrap")
"""A page has it beside the player's name."""
_CATEGORY = _column("category", paper=Message("Category"))
_POINTS = _column("points", NARROW["points"], Message("Points"), css="points")
_TOTAL = replace(_POINTS, value=lambda row: rounded(row.points), data=attrgetter("points"))
_ID = _column(
    "id",
    value=lambda _: None,
    paper=Message("Id"),
    meaning=Message("tells apart players who have the same name"),
    data=lambda row: row.id if row.label != row.player else None,
    identifies=True,
)


def standings_columns(view: StandingsView, reader: Reader) -> list[Column[StandingView]]:
    """Programs count on a file's first columns, so the optional ones come last."""
    yes, playoff = reader.say(YES), any(row.playoff for row in view.rows)
    points = Message("League points") if playoff else Message("Points")
    columns = [
        replace(
            _RANK, value=lambda row: reader.say(labels.STILL_IN) if row.still_in else row.place
        ),
        Column("number", lambda row: f"#{row.number}", NARROW["number"]),
        _PLAYER,
        _CLUB,
        Column("group", attrgetter("group"), NARROW["group"], Message("Group"), align="left"),
        Column(
            "playoff",
            lambda row: reader.say(row.playoff),
            NARROW["playoff"],
            labels.BRACKETS["playoff"] if playoff else None,
            meaning=Message("it decides the top places, and the other columns leave it out"),
        ),
        replace(_POINTS, terminal=None, page=points, file=None),  # A page has them first.
        *map(_matches, ("played", "won", "drawn", "lost")),
        _column(
            "byes",
            NARROW["byes"],
            labels.COUNTS["byes"] if any(row.byes for row in view.rows) else None,
            meaning=Message("rounds in which the player was given no opponent"),
        ),
        replace(_POINTS, page=None),
        Column("adjustment", attrgetter("adjustment"), NARROW["adjustment"]),
        *_guesses(
            "guesses",
            Label("how many were used", "Guesses"),
            Message("how many the player used in all, to crack codes"),
        ),
        *_guesses(
            "guesses_against",
            Message("Guesses against"),
            Message("how many their opponents used in all, to crack this player’s codes"),
        ),
        *map(_tiebreak, view.tiebreaks),
        _column("group", optional=True),
        replace(_CATEGORY, optional=True),
        replace(_ID, optional=True),
        replace(
            _optional("adjustment", lambda row: row.adjustment or None),
            paper=Message("Adjustment"),
            meaning=Message("a penalty or a bonus, which is counted in the points"),
        ),
        _optional("decided", lambda row: yes if row.decided else None),
        _optional("disqualified", lambda row: yes if row.disqualified else None),
        _optional("playoff_won", lambda row: row.playoff.won if row.playoff else None),
        _optional("playoff_lost", lambda row: row.playoff.lost if row.playoff else None),
        *([_fair_average(view)] if view.has_luck else []),
        Column("remarks", lambda row: reader.say(_remarks(row)), paper=Message("Remarks")),
    ]
    return _for_solo(columns) if view.solo else columns


def _fair_average(view: StandingsView) -> Column[StandingView]:
    """People see it where fair scores count, unless a tie-break's column shows them already."""
    shown = view.fair_scores_count and set(FAIR_TIEBREAKS.values()).isdisjoint(view.tiebreaks)
    heading = labels.AVERAGE_FAIR_SCORE if shown else None
    meaning = labels.TIEBREAK_MEANINGS["fair-score"]
    return _column("average_fair_score", page=heading, meaning=meaning, css="detail")


def tag_of(row: StandingView) -> Label | None:
    """Why a player has not played to the end."""
    if not row.withdrawn:
        return labels.NO_SHOW if row.no_show else None
    if row.disqualified:
        return labels.DISQUALIFIED
    return labels.MOVED if row.moved else labels.WITHDRAWN


def _remarks(row: StandingView) -> Message:
    decided = Message("placed by a play-off or a lot") if row.decided else None
    return Listed([tag_of(row), decided], "commas")


def _for_solo(columns: list[Column[StandingView]]) -> list[Column[StandingView]]:
    """People are shown games, as nobody wins a match. A CSV file keeps its columns."""
    unshown = {"played", "won", "drawn", "lost", "byes", "guesses_against"}
    games = Column[StandingView]("games", attrgetter("games"), *[Message("Games")] * 2)
    shown = [
        replace(each, terminal=None, page=None) if each.key in unshown else each for each in columns
    ]
    shown.insert([each.key for each in shown].index("played"), games)
    return shown


def _matches(key: str) -> Column[StandingView]:
    """People see the league's count, which goes with the points. Data takes in the playoff."""
    league = attrgetter(f"league.{key}")
    return _column(key, NARROW[key], labels.COUNTS[key], value=league, data=attrgetter(key))


def _guesses(key: str, page: Message, meaning: Message) -> list[Column[StandingView]]:
    league = attrgetter(f"league.{key}")

    def score(row: StandingView) -> Value:
        """With no game played, a total of no guesses is not a score."""
        return league(row) if row.league.games else None

    return [Column(key, score, NARROW[key], page, meaning=meaning, css="detail"), _column(key)]


def _tiebreak(name: str) -> Column[StandingView]:
    headings = labels.ABBREVIATIONS[name], labels.TIEBREAKS[name], term("tie-break", name)
    meaning = labels.TIEBREAK_MEANINGS[name]
    return Column(
        name, lambda row: row.tiebreaks.get(name), *headings, meaning=meaning, css="detail"
    )


def _optional(key: str, value: Callable[[StandingView], Value]) -> Column[StandingView]:
    return _column(key, value=value, optional=True)


def club_columns(rows: Sequence[ClubRow], reader: Reader) -> list[Column[ClubRow]]:
    def scorers(row: ClubRow) -> str:
        return reader.say(Listed((f"{r.player} {r.figure(reader)}" for r in row.counted), "commas"))

    def scorer(place: int, key: str) -> Column[ClubRow]:
        """In CSV, each player who counts has two columns: `player_1` and `points_1`."""
        return Column(
            key,
            lambda row: getattr(row.counted[place], key) if row.counted[place:] else None,
            file=f"{reader.say(HEADINGS[key])}_{reader.say(place + 1)}",
        )

    team, most = Message("Players who count"), max((len(row.counted) for row in rows), default=0)
    return [
        _RANK,
        replace(_CLUB, page=Message("Club"), css="name"),
        _TOTAL,
        Column("scorers", scorers, team, team, align="wrap", css="scorers"),
        *(scorer(place, key) for place in range(most) for key in ("player", "points")),
    ]


SEASON_COLUMNS: Sequence[Column[PlayerRow]] = _RANK, _PLAYER, _CLUB, _TOTAL
"""The leading columns, which are repeated in each part of a table that is cut up."""


def season_columns(view: CombinedView, reader: Reader) -> list[Column[PlayerRow]]:
    def left_out(why: str) -> Column[PlayerRow]:
        def slugs(row: PlayerRow) -> Value:
            theirs = filter(None, (row.result_in(each.slug) for each in view.tournaments))
            return " ".join(each.tournament for each in theirs if getattr(each, why)) or None

        return _column(why, value=slugs)

    last = [left_out("dropped"), left_out("disqualified"), _CATEGORY, _ID]
    # A tournament may be called `club`, and no two columns may share a heading.
    taken = {reader.say(column.file) for column in (*SEASON_COLUMNS, *last)}

    def results(tournament: HeadView) -> list[Column[PlayerRow]]:
        def figure(row: PlayerRow) -> str:
            return result.figure(reader) if (result := row.result_in(slug)) else "–"

        def points(row: PlayerRow) -> Value:
            return result.points if (result := row.result_in(slug)) else None

        def on_paper(row: PlayerRow) -> Value:
            """Only what counts is a number, so that a spreadsheet's sum of a row is its total."""
            result = row.result_in(slug)
            return result.points if result and result.counted else figure(row)

        slug = tournament.slug
        key = f"({slug})" if slug in taken else slug
        return [
            Column("result", figure, slug),
            Column("result", on_paper, file=key, paper=tournament.name, data=points),
        ]

    return [*SEASON_COLUMNS, *(c for each in view.tournaments for c in results(each)), *last]


LADDER_COLUMNS: Sequence[Column[Any]] = (
    _column("rank", page=Message("Rank"), css="rank"),
    _PLAYER,
    replace(_CLUB, page=Message("Club"), css="name"),
    _column("rating", page=Message("Strength"), css="points"),
    _column("played", page=labels.COUNTS["played"], value=attrgetter("matches")),
    replace(_ID, optional=True),
)
