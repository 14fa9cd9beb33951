"""Whether a token may do what it asks, by what the use case declares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from tournament.domain.errors import Forbidden, Refusal
from tournament.domain.play.clock import is_timed, sides
from tournament.domain.play.late_moves import lost_on_time
from tournament.domain.play.match import Match
from tournament.domain.text import whole_number
from tournament.messages import Hint, Listed, Message, Pointer, option, term
from tournament.projections import members
from tournament.service.core.access.cards import DAYS_OF_GRACE, has_lapsed
from tournament.service.core.access.declarations import (
    CALLERS_OWN,
    DESK,
    DIRECTOR,
    USE_CASES,
    Inputs,
    Roles,
    UseCase,
)
from tournament.service.core.access.staleness import require_unchanged
from tournament.service.core.unit_of_work import UnitOfWork, naming, now
from tournament.store import tokens
from tournament.store.tokens import Token
from tournament.store.transaction import Transaction


class Unrecognised(Refusal):
    """No token was given, or none that is in force."""


RESTRICTED_INPUTS: dict[str, Roles] = {
    # With `feedback` or `dry_run`, a player could learn a guess's marks without spending it.
    **dict.fromkeys(["feedback", "dry_run", "as_given", "first_maker"], DESK),
    **dict.fromkeys(["cascade", "reveal"], DIRECTOR),
}
"""Who may send these, to whichever use case takes them."""


@dataclass(frozen=True)
class Attempt:
    """What somebody asks for with a token."""

    secret: str
    use_case: UseCase
    inputs: Inputs
    overheard: bool = True
    """False only on this computer, or over TLS."""
    expected_seq: int | None = None
    arrived: datetime = field(default_factory=now)

    @cached_property
    def _reference(self) -> list[str]:
        named = self.inputs.get(self.use_case.within or "")
        return named.split("/") if isinstance(named, str) else []

    @property
    def slug(self) -> str | None:
        """Of the one tournament that it keeps to."""
        return self._reference[0] if self._reference else None

    @property
    def match(self) -> int | None:
        """Anything but a plain number counts as 0, which is no player's match."""
        return whole_number(self._reference[1]) or 0 if self._reference[1:] else None

    @property
    def is_private(self) -> bool:
        private = self.use_case.private
        return self.sends("reveal") or (private(self.inputs) if callable(private) else private)

    def sends(self, name: str) -> bool:
        value = self.inputs.get(name)
        return value is not None and value is not False


def recognise(work: UnitOfWork, secret: str) -> Token:
    return in_force(work, tokens.digest_of(secret))


def in_force(work: UnitOfWork, digest: str) -> Token:
    token = tokens.with_digest(work.transaction, digest)
    has_ended = token is None or has_lapsed(work.transaction, token, now())
    if token is None or (has_ended and token.role != "player"):
        raise bad_token()
    if has_ended:
        raise Unrecognised(
            "lapsed-token",
            "That card has lapsed, as its event ended more than {days} days ago.",
            days=DAYS_OF_GRACE,
        )
    return token


def bad_token() -> Unrecognised:
    return Unrecognised(
        "bad-token", "That link is unknown or has been revoked; ask the director for a new one."
    )


def admit(work: UnitOfWork, attempt: Attempt) -> Token:
    """The checks that hold however play stands. `require_in_turn` makes the rest."""
    token = recognise(work, attempt.secret)
    _require_role(token, attempt.use_case.roles, Message("do that"))
    for name, roles in RESTRICTED_INPUTS.items():
        if attempt.sends(name):
            _require_role(token, roles, Message("use {input}", input=option(name)))
    reach = None if attempt.slug is None else _reach(work, attempt.slug, attempt.use_case)
    if token.tournament_id is not None and attempt.use_case.within != CALLERS_OWN:
        if reach is not None:
            require_within_reach(work, token, reach)
        if reach is None or attempt.use_case.unconfined or attempt.is_private:
            raise Forbidden(
                "wrong-tournament",
                "That needs a token that serves in every tournament, and this one is for {slug} "
                "alone.",
                Hint("To stay within it, use {how}.", option("tournament"))
                if attempt.use_case.within == "tournament" and not attempt.is_private
                else None,
                slug=token.slug,
            )
    if attempt.overheard and attempt.is_private:
        raise Forbidden(
            "may-be-overheard",
            "Plain http can be overheard, so that can be done only on the computer that runs the "
            "service, or over https.",
        )
    return token


def _reach(work: UnitOfWork, slug: str, use_case: UseCase) -> int:
    """A change to a tournament takes its lock here, so that a retry waits for its first try."""
    # Cards are dealt to a festival too. A move is always in a tournament, so it need not ask.
    if use_case.changes_a_tournament and (
        use_case.gives_receipt or work.listing(slug).kind == "tournament"
    ):
        return work.stream(slug).id
    return work.listing(slug).id


def reaches(transaction: Transaction, token: Token, log: int) -> bool:
    """A festival's token serves in each of its sections."""
    if token.tournament_id in (None, log):
        return True
    festival = members.festival_of(transaction, log)
    return festival is not None and festival.id == token.tournament_id


def require_within_reach(work: UnitOfWork, token: Token, log: int) -> None:
    if not reaches(work.transaction, token, log):
        raise Forbidden("wrong-tournament", "This token is for {slug} alone.", slug=token.slug)


def require_in_turn(work: UnitOfWork, token: Token, attempt: Attempt) -> None:
    """The checks that depend on how play stands."""
    if attempt.slug is None or not (token.entrant or attempt.expected_seq is not None):
        return
    with naming(work.stream(attempt.slug)) as stream:
        match = None if attempt.match is None else stream.state.match(attempt.match)
        if token.entrant and match and token.entrant not in match.seats:
            raise Forbidden("not-your-match", "You are not playing in {match}.", match=match.number)
        if token.entrant and match and is_timed(stream.state.rules):
            move, where = attempt.use_case.name.removeprefix("moves."), attempt.inputs.get
            if lost_on_time(match, token.entrant, move, where("game"), where("row")):
                return  # Only its own timeout has overtaken it.
        if attempt.expected_seq is not None and attempt.use_case.name != "clocks.ready":
            require_unchanged(stream, attempt.match, attempt.expected_seq, token.id)
        if token.entrant and match:
            _require_own_move(token.entrant, match, attempt)


@contextmanager
def offering_own_hints(token: Token) -> Iterator[None]:
    """Takes out of a refusal the ways out that this token would be refused in turn."""
    try:
        yield
    except Refusal as refusal:
        _keep_own_hints(refusal, token)
        raise


def _keep_own_hints(refusal: Refusal, token: Token) -> None:
    kept: list[Message] = []
    for follower in refusal.message.followers:
        if not isinstance(follower, Hint):
            kept.append(follower)
        elif pointers := [pointer for pointer in follower.pointers if may(token, pointer)]:
            kept.append(Hint(follower.text, *pointers, **follower.fields))
    if token.role == "scorekeeper" and len(kept) < len(refusal.message.followers):
        has_a_hint = any(isinstance(follower, Hint) for follower in kept)
        kept.append(
            Message("Otherwise ask the director.") if has_a_hint else Message("Ask the director.")
        )
    refusal.message.followers = kept


def may(token: Token, pointer: Pointer) -> bool:
    """Whether it is worth offering. Only `admit` lets a token do anything."""
    use_case = USE_CASES.get(pointer.use_case or "")
    needed = use_case and use_case.roles, RESTRICTED_INPUTS.get(pointer.field or "")
    unconfined = pointer.field == "reveal" or (
        use_case and use_case.roles and (use_case.unconfined or not use_case.within)
    )
    has_role = all(token.role in roles for roles in needed if roles)
    return has_role and not (unconfined and token.tournament_id)


def _require_role(token: Token, roles: Roles, what: Message) -> None:
    if token.role not in roles:
        raise Forbidden(
            "wrong-role",
            "A {holder} may not {what}; that is for {roles}.",
            role=token.role,
            holder=term("role", token.role),
            what=what,
            roles=Listed((Message("a {role}", role=term("role", role)) for role in roles), "or"),
        )


def _require_own_move(entrant: int, match: Match, attempt: Attempt) -> None:
    game, maker, breaker = sides(match)
    # The rules will refuse a move for another game, or in a match that is not open.
    if attempt.inputs.get("game") not in (None, game) or match.status not in ("ready", "playing"):
        return
    if attempt.use_case.name == "moves.code" and entrant != maker:
        told = Message("{player} makes the code in game {game}.", player=maker, move="code")
    elif attempt.use_case.name == "moves.guess" and entrant != breaker:
        told = Message("{player} makes the guesses in game {game}.", player=breaker, move="guesses")
    else:
        return
    raise Forbidden("not-your-move", told, game=game)
