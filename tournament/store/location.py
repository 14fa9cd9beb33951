"""From what the user gave as `--db` to a database. Nothing is opened until it is used."""

from pathlib import Path

from sqlalchemy import exc, make_url

from tournament.domain.errors import BadInput
from tournament.messages import option
from tournament.store.database import Database
from tournament.store.files import resolved
from tournament.store.sqlite import Sqlite


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("mastermind-tournament", appauthor=False)


def database_at(location: str | Path | None) -> Database:
    if location is None:
        return _file(data_folder() / "tournaments.db")
    if str(location).strip() and "://" not in str(location):
        return _file(location)
    try:
        url = make_url(str(location))
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        from tournament.store.postgres import Postgres

        return Postgres(url)
    if url and url.get_backend_name() == "sqlite" and url.database:
        return _file(url.database)
    raise BadInput(
        "bad-database-url",
        "{input} takes a file's path or a postgresql:// URL.",
        input=option("database"),
    )


def _file(path: str | Path) -> Database:
    return Sqlite(resolved(path))
