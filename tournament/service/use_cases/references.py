"""What people type to point at a match, a game or a moment."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from tournament.domain.errors import BadInput, Conflict, NotFound
from tournament.domain.play.match import Match
from tournament.domain.text import fold, whole_number
from tournament.messages import Message, Way, option, ways
from tournament.messages.times import local_time
from tournament.service.transaction.ledger import Ledger
from tournament.store.chain import timestamp

Moment = int | str | datetime
"""An event's `seq`, or a time."""

PLAYABLE = ("ready", "playing")

_JUST_AFTER = timedelta(hours=3)


class Reference(NamedTuple):
    """`cup`, `cup/3` or `cup/3/1`."""

    slug: str
    match: int | None = None
    game: int | None = None


def parse(typed: str, *, most: int = 2) -> Reference:
    """`most` is how many numbers may follow the slug."""
    slug, *parts = typed.strip().rstrip("/").split("/")
    numbers = [whole_number(part) for part in parts]
    if None in numbers or len(numbers) > most:
        raise BadInput(
            "bad-reference",
            "'{typed}' does not name {wanted}.",
            typed=typed,
            wanted=Message("a match, as cup/3 does")
            if most == 1
            else Message("a game, as cup/3/1 does, or a match"),
        )
    return Reference(slug, *numbers)


def find_match(
    ledger: Ledger,
    reference: Reference,
    players: Sequence[int] = (),
    statuses: Sequence[str] = PLAYABLE,
) -> Match:
    """The match with that number or, given none, the only one that these players can mean."""
    if reference.match is not None:
        return ledger.state.match(reference.match)
    theirs = [
        match
        for match in ledger.summaries(*players[:1])
        if match.listed and all(player in (match.first, match.second) for player in players)
    ]
    # With no match in the right state, one in another still gives the more helpful refusal.
    found = [match for match in theirs if match.status in statuses] or theirs
    if len(found) == 1:
        return ledger.state.match(found[0].number)
    if not found and players:
        raise NotFound(
            "unknown-match",
            "{slug} has no match for {players}.",
            ways.SEE_MATCHES,
            players=list(players),
        )
    if not found:
        raise NotFound(
            "unknown-match", "{slug} has no matches yet.", ways.SEE_TOURNAMENT, players=[]
        )
    raise Conflict(
        "ambiguous-match",
        "Say which match is meant, out of {matches}.",
        matches=[match.number for match in found],
    )


def seq_at(ledger: Ledger, moment: Moment) -> int:
    """The last event to count at that moment. Commands are taken whole."""
    number = None if isinstance(moment, datetime) else whole_number(moment)
    if number is not None:
        seq, when = number and ledger.log.end_of_command(number), str(moment)
    else:
        try:
            instant = moment if isinstance(moment, datetime) else _instant(ledger, str(moment))
            until, when = timestamp(instant), local_time(instant)
        except (ValueError, OverflowError, OSError):
            raise BadInput(
                "bad-moment",
                "Give an event's number or a time, such as 18:45 or 2026-03-01T18:45:00Z, "
                "not '{moment}'.",
                Way("Change {how}.", option("as_of")),
                moment=moment,
            ) from None
        seq = ledger.log.last_at(until)
    if not seq:
        raise NotFound(
            "before-the-start", "{slug} did not exist yet at {when}.", moment=moment, when=when
        )
    return seq


def _instant(ledger: Ledger, typed: str) -> datetime:
    """A time with no zone is local."""
    text = re.sub(r" ?UTC(?=[-+])", "", fold(typed).upper())
    text = re.sub(r" ?UTC$", "Z", text)
    if re.match(r"\d\d?:", text):
        start = _occurrence(ledger, time.fromisoformat("0" * (text[1] == ":") + text))
        span = timedelta(seconds=1)
    else:
        start = datetime.fromisoformat(text)
        span = timedelta(days=1) if len(text) <= 10 else timedelta(seconds=1)
    # Logs show whole seconds, so a time means the end of its second, and a date of its day.
    return start if "." in text else start + span - timedelta.resolution


def _occurrence(ledger: Ledger, clock: time) -> datetime:
    """The latest up to just after the last event, but on no day before that of the draw."""
    last = datetime.fromisoformat(ledger.head.at)
    drawn = ledger.log.of_match(1) or ledger.log.page(0, 1)
    horizon = (last + _JUST_AFTER).astimezone(clock.tzinfo)

    def on(day: date) -> datetime:
        # When the clocks go back, an hour comes twice.
        once, again = (datetime.combine(day, clock.replace(fold=n)).astimezone(UTC) for n in (0, 1))
        return again if once < again <= last else once

    day = horizon.date()
    if on(day) > horizon:
        day -= timedelta(days=1)
    return on(max(day, drawn[0].time.astimezone(clock.tzinfo).date()))
