"""The names behind the log's numbers: slugs, and who is which entrant."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

import sqlalchemy as core
from sqlmodel import col, select

from tournament.store.register import in_portions, key_of, uid_in
from tournament.store.tables import EntrantRow, PlayerRow, TournamentRow, table_of
from tournament.store.transaction import Transaction

Kind = Literal["tournament", "festival", "season"]


class Listing(NamedTuple):
    """Whose a log is."""

    id: int
    slug: str
    kind: Kind
    uuid: str


class Entrant(NamedTuple):
    player_id: int
    name: str | None
    uid: str | None
    has_namesake: bool
    """In this tournament."""
    tag: str | None


# Every move looks up its tournament and its two players, so those statements are compiled once.
_p, _t, _e = (table_of(model).c for model in (PlayerRow, TournamentRow, EntrantRow))
_other, _theirs = table_of(PlayerRow).alias("other").c, table_of(EntrantRow).alias("theirs").c
LISTINGS = core.select(*(_t[name] for name in Listing._fields))
_EVERY = LISTINGS.order_by(_t.id)
_CALLED = LISTINGS.where(_t.slug == core.bindparam("slug"))
_LOCK_CALLED = _CALLED.with_for_update(key_share=True)
_WITH_UUID = LISTINGS.where(_t.uuid == core.bindparam("uuid"))
_RENAMINGS = core.select(_t.renamings).where(_t.id == core.bindparam("tournament"))
_RENAMED = core.update(table_of(TournamentRow)).values(renamings=_t.renamings + 1)
_HERE = core.bindparam("tournament", type_=core.Integer)
_IS_HERE = core.exists().where(_theirs.player_id == _other.id, _theirs.tournament_id == _HERE)
_HAS_NAMESAKE = core.exists().where(
    _other.key == _p.key, _other.id != _p.id, _other.merged_into.is_(None), _IS_HERE
)
_ALL_ENTRANTS = core.select(_e.number, _p.id, _p.name, _p.uid, _HAS_NAMESAKE, _p.tag).where(
    _e.tournament_id == _HERE, _e.player_id == _p.id
)
_ENTRANT = _ALL_ENTRANTS.where(_e.number == core.bindparam("number"))
_PLAYER_IDS = core.select(_e.number, _e.player_id).where(_e.tournament_id == _HERE)
# Two statements, as SQLite would join these by walking the whole field.
_REACHED = core.select(_p.merged_into, _p.id)
_WITH_KEY = _REACHED.where(_p.key == core.bindparam("key"))
_WITH_UID = _REACHED.where(_p.uid == core.bindparam("uid"))
_NUMBERS = core.select(_e.number).where(
    _e.player_id == core.bindparam("player"), _e.tournament_id == _HERE
)
_ENTERED_BY_KEY = core.select(_e.tournament_id).where(
    _p.key == core.bindparam("key"), _e.player_id == core.func.coalesce(_p.merged_into, _p.id)
)


def slugs(transaction: Transaction, kind: Kind = "tournament") -> list[str]:
    """Oldest first."""
    of_that_kind = select(TournamentRow.slug).where(TournamentRow.kind == kind)
    return list(transaction.orm.exec(of_that_kind.order_by(col(TournamentRow.id))))


def slugs_from(transaction: Transaction, stem: str) -> set[str]:
    """Of every kind, those that begin with this."""
    alike = core.select(_t.slug).where(_t.slug.startswith(stem, autoescape=True))
    return set(transaction.orm.scalars(alike))


def every(transaction: Transaction) -> list[Listing]:
    """Of every kind, oldest first."""
    return list(map(Listing._make, transaction.all(_EVERY)))


def relist(transaction: Transaction, listing: Listing) -> None:
    _, slug, kind, uuid = listing
    mended = core.update(table_of(TournamentRow)).values(slug=slug, kind=kind, uuid=uuid)
    transaction.orm.execute(mended.where(_t.id == listing.id))


def called(transaction: Transaction, slug: str, *, lock: bool = False) -> Listing | None:
    row = transaction.first(_LOCK_CALLED if lock else _CALLED, slug=key_of(slug))
    return Listing(*row) if row else None


def with_uuid(transaction: Transaction, uuid: str) -> Listing | None:
    row = transaction.first(_WITH_UUID, uuid=uuid)
    return Listing(*row) if row else None


def add_log(transaction: Transaction, slug: str, kind: Kind, uuid: str) -> int:
    transaction.orm.add(row := TournamentRow(slug=slug, kind=kind, uuid=uuid))
    transaction.orm.flush()
    return row.id


def renamings(transaction: Transaction, tournament: int) -> int:
    return int(transaction.value(_RENAMINGS, tournament=tournament))


def note_renaming(transaction: Transaction, player_id: int) -> None:
    """In every tournament that the player has entered."""
    theirs = _t.id.in_(core.select(_e.tournament_id).where(_e.player_id == player_id))
    transaction.orm.execute(_RENAMED.where(theirs))


def note_renaming_in(transaction: Transaction, tournaments: Collection[int]) -> None:
    """Their pages name a festival or a season, whose changes are not in their own logs."""
    transaction.orm.execute(_RENAMED.where(_t.id.in_(tournaments)))


def renamed_after(transaction: Transaction, count: int) -> None:
    """Makes every log's count of renamings a new one, so that no open page keeps what it has."""
    transaction.orm.execute(_RENAMED.values(renamings=_t.renamings + count + 1))


def most_renamings(transaction: Transaction) -> int:
    return transaction.orm.scalar(core.select(core.func.max(_t.renamings))) or 0


def entrants(transaction: Transaction, tournament: int) -> dict[int, Entrant]:
    """Everyone who ever had a number, those who left before the start included."""
    return _entrants(transaction, _ALL_ENTRANTS, tournament=tournament)


def player_ids(transaction: Transaction, tournament: int) -> dict[int, int]:
    """By entrant number."""
    return dict(transaction.all(_PLAYER_IDS, tournament=tournament))


def entrant(transaction: Transaction, tournament: int, number: int) -> Entrant | None:
    return _entrants(transaction, _ENTRANT, tournament=tournament, number=number).get(number)


def _entrants(
    transaction: Transaction, statement: core.ClauseElement, **values: object
) -> dict[int, Entrant]:
    found = {number: Entrant(*p) for number, *p in sorted(transaction.all(statement, **values))}
    transaction.players_seen.update(each.player_id for each in found.values())
    return found


def entrants_called(transaction: Transaction, tournament: int, typed: str) -> list[int]:
    """As `register.called`, within one tournament."""
    players = transaction.all(_WITH_KEY, key=key_of(typed))
    if not players and (uid := uid_in(typed)):
        players = transaction.all(_WITH_UID, uid=uid)
    rows = [
        (merged_into, number)
        for merged_into, id in players
        for (number,) in transaction.all(_NUMBERS, tournament=tournament, player=merged_into or id)
    ]
    present = {number for merged_into, number in rows if merged_into is None}
    return sorted(present or {number for _, number in rows})


def entered_by_name(transaction: Transaction, name: str) -> set[int]:
    """The ids of the tournaments in which anybody of this name has a number."""
    return {tournament for (tournament,) in transaction.all(_ENTERED_BY_KEY, key=key_of(name))}


def add_entrants(
    transaction: Transaction,
    tournament: int,
    player_ids: Mapping[int, int],
    origins: Mapping[int, int | None] | None = None,
) -> None:
    """`origins` are the signposts by which any of them came, by entrant number."""
    transaction.orm.add_all(
        EntrantRow(
            tournament_id=tournament, number=n, player_id=player, merged_from=(origins or {}).get(n)
        )
        for n, player in player_ids.items()
    )
    transaction.orm.flush()


def origin(transaction: Transaction, tournament: int, number: int) -> int | None:
    entry = _e.tournament_id == tournament, _e.number == number
    found: int | None = transaction.orm.scalar(core.select(_e.merged_from).where(*entry))
    return found


def give_entry(transaction: Transaction, tournament: int, number: int, player_id: int) -> None:
    given = core.update(table_of(EntrantRow)).values(player_id=player_id, merged_from=None)
    transaction.orm.execute(given.where(_e.tournament_id == tournament, _e.number == number))


def entries(transaction: Transaction, player_ids: Sequence[int]) -> dict[str, dict[int, int]]:
    """By slug, oldest first: these players' ids, by their entrant numbers there."""
    theirs = core.select(_t.id, _t.slug, _e.number, _e.player_id).where(_t.id == _e.tournament_id)
    rows = [
        tuple(row)
        for some in in_portions(player_ids)
        for row in transaction.orm.execute(theirs.where(_e.player_id.in_(some)))
    ]
    found: dict[str, dict[int, int]] = {}
    for _, slug, number, player in sorted(rows):
        found.setdefault(slug, {})[number] = player
    return found
