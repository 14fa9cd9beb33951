"""A row as it is typed, and what is stored beside it."""

import secrets
from collections.abc import Sequence

from tournament.domain.play import moves
from tournament.domain.play.clock import is_timed
from tournament.domain.play.corrections import WrittenRow
from tournament.domain.play.pegs import Row, parse_feedback
from tournament.service.core.event_stream import EventStream
from tournament.store.chain import timestamp

Pegs = str | Sequence[str]
"""A row as typed: `"BRBG"`, `"2123"`, `"blue red blue green"` or a list of colours."""


def written_row(stream: EventStream, typed: Pegs) -> WrittenRow:
    """Such as `RBGY`, or `RBGY 0,3`."""
    rules = stream.state.rules
    pegs, marks = moves.split_feedback(typed if isinstance(typed, str) else " ".join(typed), rules)
    return WrittenRow(
        parsed_row(stream, pegs), parse_feedback(marks, rules.pegs) if marks else None
    )


def salt() -> str:
    return secrets.token_hex(16)


def is_on_the_clock(stream: EventStream) -> bool:
    return stream.signature.via == "phone" and is_timed(stream.state.rules)


def arrival(stream: EventStream) -> str | None:
    """Of a move that the clock counts."""
    arrived = stream.signature.arrived
    return timestamp(arrived) if arrived and is_on_the_clock(stream) else None


def parsed_row(stream: EventStream, pegs: Pegs) -> Row:
    rules = stream.state.rules
    return rules.palette.parse(pegs, rules.pegs)
