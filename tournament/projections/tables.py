"""The read tables. They hold no player's name, and `db rebuild` starts them afresh."""

from sqlalchemy import Index, false
from sqlmodel import Field

from tournament.store.tables import Model


class MatchRow(Model, table=True):
    """A `MatchSummary`: brackets and match scores."""

    __tablename__ = "matches"
    __table_args__ = (
        Index("matches_by_status", "tournament_id", "status", "table"),
        {"sqlite_with_rowid": False},
    )

    tournament_id: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    bracket: str
    round: int
    table: int
    stage: int | None
    status: str
    listed: bool
    first: int | None
    second: int | None
    first_source: str
    first_source_number: int
    second_source: str
    second_source_number: int
    how: str | None
    winner: int | None
    first_score: int | None
    second_score: int | None
    games: int
    first_cracked: int
    second_cracked: int
    first_luck: int = Field(sa_column_kwargs={"server_default": "0"})
    second_luck: int = Field(sa_column_kwargs={"server_default": "0"})
    fair: bool = Field(sa_column_kwargs={"server_default": false()})


class GameRow(Model, table=True):
    """A `GameSummary`."""

    __tablename__ = "games"
    __table_args__ = ({"sqlite_with_rowid": False},)

    tournament_id: int = Field(primary_key=True)
    match_number: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    maker: int
    breaker: int
    status: str
    score: int | None
    luck: int = Field(sa_column_kwargs={"server_default": "0"})


class OutlineRow(Model, table=True):
    """An `Outline` of a tournament that is over: finished or cancelled."""

    __tablename__ = "outlines"
    __table_args__ = ({"sqlite_with_rowid": False},)

    tournament_id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    status: str
    title: str | None
    created: str
    entered: int
    matches: int
    matches_finished: int
    winners: str
    results: str


class PlaceRow(Model, table=True):
    """A `Place` in a finished tournament."""

    __tablename__ = "places"
    __table_args__ = ({"sqlite_with_rowid": False},)

    tournament_id: int = Field(primary_key=True)
    entrant: int = Field(primary_key=True)
    rank: int
    players: int
    won: int
    drawn: int
    lost: int
    disqualified: bool
    ranked: bool


class TallyRow(Model, table=True):
    """A `Tally` in a finished tournament."""

    __tablename__ = "tallies"
    __table_args__ = ({"sqlite_with_rowid": False},)

    tournament_id: int = Field(primary_key=True)
    entrant: int = Field(primary_key=True)
    status: str = Field(primary_key=True)
    score: int = Field(primary_key=True)
    games: int
    luck: int = Field(sa_column_kwargs={"server_default": "0"})


class MemberRow(Model, table=True):
    """A tournament in a festival or a season that is not cancelled."""

    __tablename__ = "members"
    __table_args__ = ({"sqlite_with_rowid": False},)

    series_id: int = Field(primary_key=True)
    tournament_id: int = Field(primary_key=True, index=True)


class LadderRow(Model, table=True):
    """Everyone's skill after some run of tournaments."""

    __tablename__ = "ladders"

    basis: str = Field(primary_key=True)
    """A digest of all that it was worked out from."""
    skills: str
    """JSON: each `Skill`, by player id."""


class BestGuessesRow(Model, table=True):
    """The best guess at each row of a game. The last is often its code, so no list shows these."""

    __tablename__ = "best_guesses"
    __table_args__ = ({"sqlite_with_rowid": False},)

    basis: str = Field(primary_key=True)
    """A digest of all that they were worked out from."""
    guesses: str
    """JSON: a row of pegs, or null, for each."""
