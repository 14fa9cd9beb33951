"""The database, its logs and its second folder, in sentences."""

from collections import Counter
from collections.abc import Iterator

from tournament.messages import Message, Plural
from tournament.service.admin.backups import SecondFolderView
from tournament.service.admin.database import DatabaseView, LogView

from ..wording import t


def _extent(logs: list[LogView]) -> Message:
    events, kinds = sum(log.events for log in logs), Counter(log.kind for log in logs)
    counts = [
        Plural("{count:,} tournament", "{count:,} tournaments", count=kinds["tournament"]),
        Plural("{count:,} festival", "{count:,} festivals", count=kinds["festival"]),
        Plural("{count:,} season", "{count:,} seasons", count=kinds["season"]),
    ]
    return Message(
        "{events} in {tournaments}",
        events=Plural("{count:,} event", "{count:,} events", count=events),
        tournaments=[each for each in counts if each.fields["count"]] or counts[0],
    )


def _heads(logs: list[LogView]) -> Iterator[str]:
    return (f"{log.tournament}:{log.head}" for log in logs)


def info(view: DatabaseView) -> Iterator[str]:
    fields = {"location": view.location, "schema": view.schema}
    if not view.exists:
        yield t("There is no database at {location} yet; the first write creates it.", **fields)
        return
    if view.bytes:
        yield t("{location} (schema {schema}, {size:,.1f} MB)", size=view.bytes / 1e6, **fields)
    else:
        yield t("{location} (schema {schema})", **fields)
    players = Plural("{count:,} player", "{count:,} players", count=view.players)
    logs = view.tournaments + view.series
    yield t("{players}; {extent}.", players=players, extent=_extent(logs))
    yield from _heads(logs)


def rebuilt(logs: list[LogView]) -> Iterator[str]:
    yield t("Rebuilt the projections from {extent}. `db verify` checks them.", extent=_extent(logs))


def verified(logs: list[LogView]) -> Iterator[str]:
    yield t(
        "Verified {extent}: hashes, feedback, scores and projections are sound.",
        extent=_extent(logs),
    )
    yield from _heads(logs)


def second_folder(view: SecondFolderView) -> Iterator[str]:
    if view.folder:
        yield t("A copy is now in {folder}. The service keeps it up to date.", folder=view.folder)
    else:
        yield t("Backups are no longer copied to a second folder.")
