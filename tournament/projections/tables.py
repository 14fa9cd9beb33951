"""The read tables. They hold no names and no codes, and `db rebuild` refills them from the log."""

from sqlalchemy import Index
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
