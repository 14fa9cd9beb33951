"""The tables that cannot be rebuilt: the log, the names behind its numbers, and who may write."""

from sqlalchemy import Index, MetaData, Table
from sqlmodel import Field, SQLModel


class Model(SQLModel):
    metadata = MetaData()  # Our own, so that a program using SQLModel itself is not disturbed.


def table_of(model: type[Model]) -> Table:
    return Model.metadata.tables[str(model.__tablename__)]


class PlayerRow(Model, table=True):
    __tablename__ = "players"

    id: int = Field(primary_key=True)
    name: str | None
    """None once erased."""
    key: str | None = Field(index=True)
    """The name as it is compared."""
    club: str | None = Field(index=True)
    rating: int | None
    category: str | None
    uid: str | None = Field(index=True, unique=True)
    """The id that users see, which is the same in every database that the player reaches."""
    erased_uid: str | None = Field(index=True)
    """A digest of the id that they had, so that an older archive cannot name them again."""
    merged_into: int | None = Field(index=True)
    """If set, this row is only another name or id for that player."""
    tag: str | None
    given_name: str | None
    public_name: str | None
    named_by_archive: bool | None
    """The name came in an archive, and has not been edited here."""


class TournamentRow(Model, table=True):
    """Whatever has a log and a slug: a tournament, or a festival or a season of them."""

    __tablename__ = "tournaments"

    id: int = Field(default=None, primary_key=True)
    slug: str = Field(unique=True)
    renamings: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """How often a name in it has changed, which no event says, and a live page must notice."""
    kind: str = Field(default="tournament", sa_column_kwargs={"server_default": "tournament"})
    uuid: str | None = Field(index=True)
    """As its first event has it."""


class EntrantRow(Model, table=True):
    __tablename__ = "entrants"
    __table_args__ = (Index("entrants_by_player", "player_id", "tournament_id"),)

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    number: int = Field(primary_key=True)
    player_id: int = Field(foreign_key="players.id")
    merged_from: int | None
    """Whose it was before a merge or a link, and whose it becomes again if that is undone."""


class DetailsRow(Model, table=True):
    """An entry's details at some time. The log says when, by their digest."""

    __tablename__ = "entry_details"
    __table_args__ = ({"sqlite_with_rowid": False},)

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    entrant: int = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    salt: str | None
    club: str | None
    rating: int | None
    category: str | None


class EventRow(Model, table=True):
    """Time and data are text, because the hash must see exactly what was written."""

    __tablename__ = "events"
    # It keeps its rowid: without one, SQLite reads the whole log rather than use this index.
    __table_args__ = (Index("events_by_match", "tournament_id", "match_number", "seq"),)

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    seq: int = Field(primary_key=True)
    type: str
    version: int
    at: str
    actor: str
    match_number: int | None
    command: int
    via: str
    data: str
    hash: str


class TokenRow(Model, table=True):
    __tablename__ = "tokens"

    id: str = Field(primary_key=True)
    digest: str = Field(unique=True)
    """Of the secret."""
    role: str
    tournament_id: int | None = Field(foreign_key="tournaments.id")
    entrant: int | None
    created: str
    revoked: str | None
    name: str | None
    """A desk's, or whom an applicant says that they are."""
    secret: str | None
    """Only the spectators' and an invitation's, which have to be shown again."""
    url: str | None
    """The address in its link."""


class HostingRow(Model, table=True):
    """A field of `Hosting`."""

    __tablename__ = "hosting"

    key: str = Field(primary_key=True)
    value: str


class IdempotencyRow(Model, table=True):
    """A `RequestRecord`."""

    __tablename__ = "idempotency_keys"
    __table_args__ = ({"sqlite_with_rowid": False},)

    token_id: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    digest: str
    first_seq: int
    last_seq: int
    answer: str | None
    players: str | None
    """The ids of those whom it named, as ` 3 7 `."""
