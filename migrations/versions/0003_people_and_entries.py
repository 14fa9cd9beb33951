"""Players get ids and may share a name, and each entry gets details of its own."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# SQLite left these constraints nameless. This calls them what PostgreSQL did.
NAMES = {"uq": "%(table_name)s_%(column_0_N_name)s_key"}
ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def upgrade() -> None:
    with op.batch_alter_table("players", naming_convention=NAMES) as players:
        players.drop_constraint("players_key_key", type_="unique")
        players.add_column(sa.Column("uid", sa.String(), nullable=True))
        players.add_column(sa.Column("erased_uid", sa.String(), nullable=True))
        players.add_column(sa.Column("merged_into", sa.Integer(), nullable=True))
    give_ids()
    op.create_index("ix_players_key", "players", ["key"])
    op.create_index("ix_players_uid", "players", ["uid"], unique=True)
    op.create_index("ix_players_erased_uid", "players", ["erased_uid"])
    op.create_index("ix_players_merged_into", "players", ["merged_into"])

    with op.batch_alter_table("entrants", naming_convention=NAMES) as entrants:
        entrants.drop_constraint("entrants_player_id_tournament_id_key", type_="unique")
    op.create_index("entrants_by_player", "entrants", ["player_id", "tournament_id"])

    renamings = sa.Column("renamings", sa.Integer(), nullable=False, server_default="0")
    op.add_column("tournaments", renamings)

    op.create_table(
        "entry_details",
        sa.Column("tournament_id", sa.Integer(), sa.ForeignKey("tournaments.id"), nullable=False),
        sa.Column("entrant", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("salt", sa.String(), nullable=True),
        sa.Column("club", sa.String(), nullable=True),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("category", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("tournament_id", "entrant", "digest"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO entry_details (tournament_id, entrant, digest, club, rating, category) "
        "SELECT tournament_id, number, '', club, rating, category "
        "FROM entrants JOIN players ON players.id = player_id"
    )


def give_ids() -> None:
    connection = op.get_bind()
    named = connection.scalars(sa.text("SELECT id FROM players WHERE name IS NOT NULL")).all()
    rows = [
        {"id": id, "uid": "".join(secrets.choice(ID_LETTERS) for _ in range(10))} for id in named
    ]
    if rows:
        connection.execute(sa.text("UPDATE players SET uid = :uid WHERE id = :id"), rows)
