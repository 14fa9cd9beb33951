"""Which registered player, if any, each row of a roster is."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from tournament.domain.errors import BadInput
from tournament.domain.people import Details
from tournament.messages import Message, Way, command, option
from tournament.service.intake.faults import Faults
from tournament.service.transaction.names import ambiguous, described
from tournament.store import register
from tournament.store.register import Player
from tournament.store.transaction import Transaction

TO_UPDATE = Way("To give the registered player these details, use {how}.", option("update"))
TO_PART = Way("If it is another person, use {how}.", option("namesakes"))


@dataclass(frozen=True)
class Linker:
    update: bool
    namesakes: bool
    at_hand: Container[int] | None
    """The ids of the players in the tournament that the roster is for, if it is for one."""

    def links(
        self,
        transaction: Transaction,
        rows: Mapping[int, Player],
        decided: Mapping[int, str],
        faults: Faults,
    ) -> dict[int, Player]:
        """By row, for those who are registered already."""
        typed = {row: decided.get(row, player.name or "") for row, player in rows.items()}
        typed = {row: name for row, name in typed.items() if row not in decided or name[0] == "@"}
        known = register.called(transaction, typed.values())
        links: dict[int, Player] = {}
        by_name: dict[str, dict[int, Player]] = defaultdict(dict)
        for row, name in typed.items():
            key = register.key_of(name)
            if key in known and row in decided:
                links[row] = known[key][0]
            elif key in known:
                by_name[key][row] = rows[row]
            elif row in decided or register.looks_like_an_id(key):
                faults.add(row, Message("No player has the id {id}; write their name.", id=key))
        # A player whom one row is linked to cannot also be another row of the same name.
        taken = {(register.key_of(rows[row].name or ""), p.id) for row, p in links.items()}
        for key, theirs in by_name.items():
            if named := [player for player in known[key] if (key, player.id) not in taken]:
                links |= self._of_one_name(theirs, named, faults)
        return links

    def _of_one_name(
        self, rows: Mapping[int, Player], named: Sequence[Player], faults: Faults
    ) -> dict[int, Player]:
        alike = defaultdict(list)
        for player in named:
            alike[player.details.telling].append(player)
        # A row with no club and no category says nothing about which of them it is.
        exact = {
            row: alike.pop(arrival.details.telling, [])
            for row, arrival in rows.items()
            if any(arrival.details.telling) or len(rows) > 1
        }
        free = [player for players in alike.values() for player in players]
        links: dict[int, Player] = {}
        claimed: dict[int, int] = {}
        for row, arrival in rows.items():
            with faults.at(row):
                fitting = exact.get(row) or self._near(arrival, free, named)
                if known := self._choose(arrival, fitting):
                    if (first := claimed.setdefault(known.id, row)) != row:
                        raise _fits_two_rows(known, first)
                    links[row] = known
        return links

    def _near(
        self, arrival: Player, free: Sequence[Player], named: Sequence[Player]
    ) -> Sequence[Player]:
        """Whom a row may be, when nobody has just its club and category."""
        details = arrival.details
        if by_id := [p for p in named if p.uid == register.uid_in(arrival.name or "")]:
            return by_id
        if agreeing := [p for p in free if not p.details.contradictions(details)]:
            return agreeing
        # A child who has moved up an age group is still at the same club.
        if self.update and (clubmates := [p for p in free if _same_club(p.details, details)]):
            return clubmates
        if self.namesakes:
            return []
        unlike = len(named) == 1 and named[0].details.contradictions(details) == 2
        if unlike and self.at_hand is not None and not self.update:
            raise BadInput(
                "bad-row",
                "{arrival} has another club and another category than the registered {known}.",
                TO_UPDATE,
                TO_PART,
                arrival=described(arrival),
                known=described(named[0]),
            )
        if len(named) > 1:
            refusal = ambiguous(arrival.name or "", named)
            refusal.message.followers.append(TO_PART)
            raise refusal
        return named

    def _choose(self, arrival: Player, fitting: Sequence[Player]) -> Player | None:
        fitting = [player for player in fitting if player.id in (self.at_hand or ())] or fitting
        if len(fitting) > 1:
            raise ambiguous(arrival.name or "", fitting)
        return next(iter(fitting), None)


def _same_club(ours: Details, theirs: Details) -> bool:
    return bool(ours.club) and ours.telling[0] == theirs.telling[0]


def _fits_two_rows(known: Player, first: int) -> BadInput:
    return BadInput(
        "bad-row",
        "This row and row {first} could each be the registered {known}.",
        Way("Give that player their club and category first, with {how}.", command("players.edit")),
        first=first,
        known=described(known),
    )
