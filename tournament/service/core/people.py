"""Finding a registered player by what was typed, and carrying their edits into their entries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

from tournament.domain import reasons
from tournament.domain.draw import entries
from tournament.domain.errors import Conflict, NotFound
from tournament.domain.people import Details, Rating, labels, player_name, tag_of
from tournament.domain.suggestions import did_you_mean
from tournament.domain.text import fold
from tournament.messages import Hint, Message, command, option
from tournament.service.core.event_stream import EventStream
from tournament.service.core.names import ambiguous, briefly, described
from tournament.service.core.receipts.recording import record
from tournament.service.core.receipts.views import PlayerView, Receipt
from tournament.service.core.unit_of_work import Session, UnitOfWork
from tournament.store import entry_details, idempotency, listings, practice, register, tokens
from tournament.store.chain import timestamp
from tournament.store.register import Player
from tournament.store.transaction import Transaction


class Edit(NamedTuple):
    """As typed. A field that is not given stays, and an empty text clears it."""

    club: str | None = None
    rating: Rating = None
    category: str | None = None


class Reach(NamedTuple):
    """The slugs of the tournaments in which an entry differed from an edit."""

    changed: list[str]
    kept: list[str]
    """These are over, so they are left as they were."""

    def notes(self) -> Iterator[Message]:
        if self.changed:
            yield Message("The new details reach {slugs}.", slugs=briefly(self.changed))
        if self.kept:
            yield Message(
                "Tournaments that are over keep the old details: {slugs}.",
                Hint("To mend an entry there, use {how}.", command("tournaments.edit_entry")),
                slugs=briefly(self.kept),
            )


def view_of(player: Player) -> PlayerView:
    return PlayerView(player.name or "", *player.details, id=player.uid, tag=player.tag)


def player_called(transaction: Transaction, typed: str) -> Player | None:
    """By name, label or id. One that fits several is refused."""
    players = register.called(transaction, [typed]).get(register.key_of(typed), [])
    if len(players) > 1:
        raise ambiguous(typed, players)
    return next(iter(players), None)


def registered(transaction: Transaction, typed: str) -> Player:
    if player := player_called(transaction, typed):
        return player
    raise NotFound(
        "unknown-player",
        "No player is registered as '{name}'. {hint}",
        Hint("To register one, use {how}.", command("players.add")),
        name=typed,
        hint=did_you_mean(typed, (p.name or "" for p in practice.people(transaction))),
    )


def register_players(
    session: Session, names: Iterable[str], edit: Edit, *, namesake: bool, label: str | None
) -> list[PlayerView]:
    """All of them, or none. Only a `namesake` may have a name in use."""
    details = Details().edited(*edit)
    new: dict[str, Player] = {}
    for name in map(player_name, names):
        if fold(name) in new:
            raise _name_taken(name, new[fold(name)])
        new[fold(name)] = Player(name=name, details=details, tag=tag_of(label or ""))
    with session.registering(create=True) as work:
        require_free(work.transaction, list(new.values()), namesake)
        return list(map(view_of, register.add(work.transaction, list(new.values()))))


def number_namesakes(transaction: Transaction, names: Iterable[str]) -> dict[int, Player]:
    """Tags those whom only an id would tell apart, as 1, 2 and so on. Gives them by id."""
    tagged = {}
    for bearers in register.called(transaction, names).values():
        used = {player.tag for player in bearers}
        free = (str(number) for number in count(1) if str(number) not in used)
        called = labels({player: player for player in bearers})
        for player in (each for each, label in called.items() if f"@{each.uid}" in label):
            tagged[player.id] = player._replace(tag=next(free))
            listings.note_renaming(transaction, player.id)
    register.save(transaction, list(tagged.values()))
    return tagged


def require_people(transaction: Transaction, players: Iterable[Player]) -> None:
    robots = practice.robots(transaction)
    if robot := next((player for player in players if player.id in robots and player.name), None):
        raise Conflict("robot", "{name} is a robot, and is only for practice.", name=robot.name)


def edit_entries(stream: EventStream, edits: Mapping[int, Edit], reason: str | None) -> Receipt:
    """`edits` are by entrant."""
    sealed = [entry_details.seal(*change) for change in _changes(stream, edits).items()]
    facts = entries.edit(stream.state, {each.entrant: each.digest for each in sealed}, reason)
    entry_details.add(stream.transaction, stream.id, sealed)
    stream.names.forget()
    return record(stream, facts)


def carry_into_entries(session: Session, work: UnitOfWork, edits: Mapping[int, Edit]) -> Reach:
    """`edits` are by player id. They reach only the tournaments that are not over."""
    reach = Reach([], [])
    for slug, players in listings.entries(work.transaction, list(edits)).items():
        stream = work.stream(slug)
        entered = players.keys() & stream.state.field.expected
        theirs = {number: edits[players[number]] for number in sorted(entered)}
        if not _changes(stream, theirs):
            continue
        if stream.is_over:
            reach.kept.append(slug)
            continue
        with session.within(work).changing(slug) as stream:
            edit_entries(stream, theirs, reasons.AS_IN_THE_REGISTER.text)
        reach.changed.append(slug)
    return reach


def _changes(stream: EventStream, edits: Mapping[int, Edit]) -> dict[int, Details]:
    edited = {number: stream.names.details(number).edited(*edit) for number, edit in edits.items()}
    return {number: new for number, new in edited.items() if new != stream.names.details(number)}


def erase_person(
    transaction: Transaction, player: Player, now: datetime, *, keep_club: bool
) -> list[Player]:
    """Gives them as they were, under each name and id that they had."""
    listings.note_renaming(transaction, player.id)
    entry_details.erase(transaction, player.id, keep_club=keep_club)
    tokens.revoke_player(transaction, player.id, timestamp(now))
    tokens.drop_applicants(transaction)  # Any of them may have typed this name, in any spelling.
    had = register.erase(transaction, player)
    for known_as in had:
        idempotency.forget(transaction, known_as.id)
    return [each._replace(details=player.details) for each in had]


def require_free(transaction: Transaction, players: Sequence[Player], namesake: bool) -> None:
    holders = register.called(transaction, (player.name or "" for player in players))
    for player in players:
        name = player.name or ""
        for holder in holders.get(register.key_of(name), ()):
            # Not even a namesake may be called by what is another's id.
            if holder.id != player.id and (not namesake or holder.uid == register.uid_in(name)):
                raise _name_taken(name, holder)


def _name_taken(name: str, holder: Player) -> Conflict:
    return Conflict(
        "name-taken",
        "There is already a player called {holder}.",
        Hint("If this is another person of that name, use {how}.", option("namesake")),
        holder=described(holder),
        name=name,
    )
