"""The register: who the players are, and the other names and ids that lead to them."""

import hashlib
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Column, Select, func, insert, or_, select, update

from tournament.domain.people import Details, labelled, names_within
from tournament.domain.text import fold, printable
from tournament.store.tables import EntrantRow, PlayerRow, table_of
from tournament.store.transaction import Transaction

Item = TypeVar("Item")

ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""None that can be misread as another."""
ID_LENGTH = 10
_VALUES_A_STATEMENT = 1000


class Player(NamedTuple):
    id: int = 0
    """The row's, which never leaves this database."""
    name: str | None = None
    """None once erased, as is all the rest."""
    uid: str | None = None
    details: Details = Details()
    tag: str | None = None
    """What tells them from a namesake in their own school, such as their father's name."""
    given_name: str | None = None
    """As a roster or the director gave it. Empty if it is known only to come first."""
    public_name: str | None = None
    """What a published site calls them, if the director has said."""


_players = table_of(PlayerRow)
_p, _alias = _players.c, _players.alias("alias").c
_PLAYERS = select(
    _p.id,
    _p.name,
    _p.uid,
    _p.tag,
    _p.given_name,
    _p.public_name,
    *(_p[name] for name in Details._fields),
)
_REGISTERED = _p.key.is_not(None), _p.merged_into.is_(None)


def key_of(text: str) -> str:
    """A name as it is compared. Typed text may hold characters that a driver will not take."""
    return printable(fold(text))


def uid_in(typed: str) -> str | None:
    """The id in `@ID`."""
    key = key_of(typed)
    return key[1:] if key.startswith("@") else None


def everyone(transaction: Transaction, clubs: Collection[str] | None = None) -> list[Player]:
    """All but the erased, oldest first. Given `clubs`, only theirs and those who have none."""
    found = _PLAYERS.where(*_REGISTERED).order_by(_p.id)
    if clubs is not None and len(clubs) <= _VALUES_A_STATEMENT:
        found = found.where(or_(_p.club.in_(clubs), _p.club.is_(None)))
    return list(map(_player, transaction.orm.execute(found)))


def clubs(transaction: Transaction) -> list[str]:
    return list(transaction.orm.scalars(select(_p.club).distinct().where(_p.club.is_not(None))))


def count(transaction: Transaction) -> int:
    return transaction.orm.scalar(select(func.count()).where(*_REGISTERED)) or 0


def called(transaction: Transaction, texts: Iterable[str]) -> dict[str, list[Player]]:
    """By `key_of` each text, whom it names: as a name, as `@ID`, or as a namesake's label."""
    keys = list(dict.fromkeys(map(key_of, texts)))
    found = _named(transaction, keys)
    uids = filter(None, (uid_in(key) for key in keys if key not in found))
    found |= {f"@{uid}": [player] for uid, player in with_uids(transaction, uids).items()}
    labels = {key: names for key in keys if key not in found and (names := names_within(key))}
    bearers = _named(transaction, [name for names in labels.values() for name in names])
    for label, names in labels.items():
        namesakes = {player.id: player for name in names for player in bearers.get(name, ())}
        if meant := labelled(label, namesakes):
            found[label] = [namesakes[each] for each in meant]
    return found


def _named(transaction: Transaction, keys: Sequence[str]) -> dict[str, list[Player]]:
    """A name that was merged away counts only while nobody has it."""
    reached: dict[str, dict[int, Player]] = defaultdict(dict)
    for key, player in _reached_by(transaction, _alias.key, keys):
        reached[key][player.id] = player
    return {
        key: [p for p in players.values() if key_of(p.name or "") == key] or [*players.values()]
        for key, players in reached.items()
    }


def with_uids(transaction: Transaction, uids: Iterable[str]) -> dict[str, Player]:
    """By each of these ids that leads to anybody."""
    return dict(_reached_by(transaction, _alias.uid, list(uids)))


def _reached_by(
    transaction: Transaction, column: Column[str], values: Sequence[str]
) -> Iterator[tuple[str, Player]]:
    reached = _PLAYERS.add_columns(column).order_by(_p.id)
    reached = reached.where(_p.id == func.coalesce(_alias.merged_into, _alias.id))
    for some in in_portions(values):
        for *player, value in transaction.orm.execute(reached.where(column.in_(some))):
            transaction.players_seen.add(player[0])
            yield value, _player(player)


def add(transaction: Transaction, new: Sequence[Player]) -> list[Player]:
    """They come back with their rows' ids. One with a name and no `uid` is given one."""
    new = [p._replace(uid=_new_uid()) if p.name and not p.uid else p for p in new]
    adding = insert(_players).returning(_p.id, sort_by_parameter_order=True)
    ids: list[int] = []
    for some in in_portions(new):
        ids += transaction.orm.scalars(adding, list(map(_columns, some)))
    transaction.players_seen.update(ids)
    return [player._replace(id=id) for player, id in zip(new, ids, strict=True)]


def save(transaction: Transaction, edited: Sequence[Player]) -> None:
    if edited:
        rows = [_columns(player) | {"id": player.id} for player in edited]
        transaction.orm.execute(update(PlayerRow), rows)


def note_named_by_archive(transaction: Transaction, ids: Sequence[int], *, so: bool = True) -> None:
    for some in in_portions(ids):
        transaction.orm.execute(update(_players).where(_p.id.in_(some)).values(named_by_archive=so))


def named_by_archive(transaction: Transaction, ids: Sequence[int]) -> set[int]:
    """Of these players, those whose name came in an archive and has not been edited here."""
    wanted = (
        select(_p.id).where(_p.id.in_(some), _p.named_by_archive) for some in in_portions(ids)
    )
    return {id for each in wanted for id in transaction.orm.scalars(each)}


def merge(transaction: Transaction, keep: Player, other: Player) -> None:
    """The other's entries become `keep`'s, and their row is left as a signpost."""
    entrants, blank = table_of(EntrantRow), Details()._asdict()
    run, origin = transaction.orm.execute, func.coalesce(entrants.c.merged_from, other.id)
    moved = update(entrants).values(player_id=keep.id, merged_from=origin)
    run(moved.where(entrants.c.player_id == other.id))
    theirs = or_(_p.id == other.id, _p.merged_into == other.id)
    run(update(_players).where(theirs).values(merged_into=keep.id, **blank))


def revive(transaction: Transaction, row: int, blank: Player) -> Player:
    """A signpost becomes a person again. `blank` has what the row may lack."""
    found, merged_into = _row(transaction, row)
    if merged_into is None:
        return found
    person = found._replace(name=found.name or blank.name, details=blank.details)
    revived = update(_players).values(_columns(person) | {"merged_into": None})
    transaction.orm.execute(revived.where(_p.id == row))
    return person


def leads_to(transaction: Transaction, row: int) -> int | None:
    """The id of the person whose row it is. None once they are erased."""
    player, merged_into = _row(transaction, row)
    return (merged_into or row) if player.uid else None


def _row(transaction: Transaction, row: int) -> tuple[Player, int | None]:
    wanted = _PLAYERS.add_columns(_p.merged_into).where(_p.id == row)
    *player, merged_into = transaction.orm.execute(wanted).one()
    return _player(player), merged_into


def signposts(transaction: Transaction, uids: Iterable[str]) -> dict[str, int]:
    """By each of these ids that leads to somebody with another, its own row."""
    rows = select(_p.uid, _p.id).where(_p.merged_into.is_not(None))
    wanted = (rows.where(_p.uid.in_(some)) for some in in_portions(list(uids)))
    return {uid: row for each in wanted for uid, row in transaction.orm.execute(each)}


def with_signposts(player_id: int) -> Select[tuple[int]]:
    """The ids of their rows. A merge leaves an entry that was never played with a signpost."""
    return select(_p.id).where(or_(_p.id == player_id, _p.merged_into == player_id))


def add_uids(transaction: Transaction, others: dict[str, Player]) -> None:
    """Let the ids that another database gave these players lead to them here."""
    if others:
        rows = [{"uid": uid, "merged_into": player.id} for uid, player in others.items()]
        transaction.orm.execute(insert(_players), rows)


def erase(transaction: Transaction, player: Player) -> list[Player]:
    """Gives the rows as they were: the player's own, and any that were merged into it."""
    theirs = or_(_p.id == player.id, _p.merged_into == player.id)
    rows = list(map(_player, transaction.orm.execute(_PLAYERS.where(theirs))))
    for row in (row for row in rows if row.uid):
        emptied = _columns(Player()) | {"erased_uid": digest_of(row.uid or "")}
        transaction.orm.execute(update(_players).where(_p.id == row.id).values(emptied))
    return rows


def uids(transaction: Transaction) -> set[str]:
    """Those that were merged into another's too."""
    return set(transaction.orm.scalars(select(_p.uid).where(_p.uid.is_not(None))))


def erasures(transaction: Transaction) -> dict[str, int]:
    """By the digest of each id that was erased, the row that holds the person's entries."""
    rows = select(_p.erased_uid, func.coalesce(_p.merged_into, _p.id))
    return dict(transaction.orm.execute(rows.where(_p.erased_uid > "")).all())


def add_erasures(transaction: Transaction, digests: Iterable[str]) -> None:
    """Of people whom this database never had, so that no archive or backup brings them in."""
    if rows := [{"erased_uid": digest} for digest in digests]:
        transaction.orm.execute(insert(_players), rows)


def was_erased_here(transaction: Transaction, player_id: int) -> bool:
    """False for one who came from an archive with no name."""
    return transaction.orm.scalar(select(_p.erased_uid).where(_p.id == player_id)) is not None


def erased_among(transaction: Transaction, uids: Iterable[str]) -> dict[str, int]:
    """By each of these ids that was erased, the row that holds the person's entries."""
    digests = {digest_of(uid): uid for uid in uids}
    rows = select(_p.erased_uid, func.coalesce(_p.merged_into, _p.id))
    wanted = (rows.where(_p.erased_uid.in_(some)) for some in in_portions(list(digests)))
    found = chain.from_iterable(map(transaction.orm.execute, wanted))
    return {digests[digest]: player_id for digest, player_id in found}


def looks_like_an_id(text: str) -> bool:
    return bool(re.fullmatch(f"@[{ID_LETTERS}]{{{ID_LENGTH}}}", key_of(text)))


def in_portions(values: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """A statement takes only so many values."""
    for at in range(0, len(values), _VALUES_A_STATEMENT):
        yield values[at : at + _VALUES_A_STATEMENT]


def digest_of(uid: str) -> str:
    return hashlib.sha256(uid.encode()).hexdigest()


def _new_uid() -> str:
    number, size = secrets.randbits(64), len(ID_LETTERS)
    return "".join(ID_LETTERS[number // size**place % size] for place in range(ID_LENGTH))


def _player(row: Iterable[Any]) -> Player:
    id, name, uid, tag, given_name, public_name, *details = row
    return Player(id, name, uid, Details(*details), tag, given_name, public_name)


def _columns(player: Player) -> dict[str, object]:
    key = key_of(player.name) if player.name else None
    columns = player._asdict() | player.details._asdict() | {"key": key}
    return {name: value for name, value in columns.items() if name not in ("id", "details")}
