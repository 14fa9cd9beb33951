"""Finding a registered player by what was typed, and carrying their edits into their entries."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import NamedTuple

from tournament.domain import reasons
from tournament.domain.draw import entries
from tournament.domain.errors import Conflict, NotFound
from tournament.domain.people import Details, Rating, labels
from tournament.domain.suggestions import did_you_mean
from tournament.messages import Message, Way, command
from tournament.service.presentation.receipts import record
from tournament.service.presentation.views import PlayerView, Receipt
from tournament.service.transaction.ledger import Ledger
from tournament.service.transaction.names import ambiguous, briefly
from tournament.service.transaction.unit_of_work import Session, UnitOfWork
from tournament.store import entry_details, idempotency, practice, register, registry, tokens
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
                Way("To mend an entry there, use {how}.", command("tournaments.edit_entry")),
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
        Way("To register one, use {how}.", command("players.add")),
        name=typed,
        hint=did_you_mean(typed, (p.name or "" for p in practice.people(transaction))),
    )


def number_namesakes(transaction: Transaction, names: Iterable[str]) -> dict[int, Player]:
    """Tags those whom only an id would tell apart, as 1, 2 and so on. Gives them by id."""
    tagged = {}
    for bearers in register.called(transaction, names).values():
        used = {player.tag for player in bearers}
        free = (str(number) for number in count(1) if str(number) not in used)
        called = labels({player: player for player in bearers})
        for player in (each for each, label in called.items() if f"@{each.uid}" in label):
            tagged[player.id] = player._replace(tag=next(free))
            registry.note_renaming(transaction, player.id)
    register.save(transaction, list(tagged.values()))
    return tagged


def require_people(transaction: Transaction, players: Iterable[Player]) -> None:
    robots = practice.robots(transaction)
    if robot := next((player for player in players if player.id in robots and player.name), None):
        raise Conflict("robot", "{name} is a robot, and is only for practice.", name=robot.name)


def edit_entries(
    ledger: Ledger, edits: Mapping[int, Edit], reason: str | None, *, dry_run: bool = False
) -> Receipt:
    """`edits` are by entrant."""
    sealed = [entry_details.seal(*change) for change in _changes(ledger, edits).items()]
    facts = entries.edit(ledger.state, {each.entrant: each.digest for each in sealed}, reason)
    if not dry_run:
        entry_details.add(ledger.transaction, ledger.id, sealed)
    ledger.names.forget()
    ledger.names.learn(sealed)
    return record(ledger, facts, dry_run=dry_run)


def carry_into_entries(session: Session, work: UnitOfWork, edits: Mapping[int, Edit]) -> Reach:
    """`edits` are by player id. They reach only the tournaments that are not over."""
    reach = Reach([], [])
    for slug, players in registry.entries(work.transaction, list(edits)).items():
        ledger = work.ledger(slug)
        entered = players.keys() & ledger.state.field.expected
        theirs = {number: edits[players[number]] for number in sorted(entered)}
        if not _changes(ledger, theirs):
            continue
        if ledger.is_over:
            reach.kept.append(slug)
            continue
        with session.within(work).changing(slug) as ledger:
            edit_entries(ledger, theirs, reasons.AS_IN_THE_REGISTER.text)
        reach.changed.append(slug)
    return reach


def _changes(ledger: Ledger, edits: Mapping[int, Edit]) -> dict[int, Details]:
    edited = {number: ledger.names.details(number).edited(*edit) for number, edit in edits.items()}
    return {number: new for number, new in edited.items() if new != ledger.names.details(number)}


def erase_person(
    transaction: Transaction, player: Player, now: datetime, *, keep_club: bool
) -> list[Player]:
    """Gives them as they were, under each name and id that they had."""
    registry.note_renaming(transaction, player.id)
    entry_details.erase(transaction, player.id, keep_club=keep_club)
    tokens.revoke_player(transaction, player.id, timestamp(now))
    had = register.erase(transaction, player)
    for known_as in had:
        idempotency.forget(transaction, known_as)
    return [each._replace(details=player.details) for each in had]
