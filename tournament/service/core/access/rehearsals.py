"""Slow use cases are worked out first without the lock, which is then held only to store them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.next_step import advice, next_step
from tournament.service.core.receipts.views import Receipt
from tournament.service.core.rehearsal import Rehearsal
from tournament.service.core.unit_of_work import Session, UnitOfWork

Answer = TypeVar("Answer")

_TRIES = 3
"""After this many rehearsals have been overtaken, the use case runs under the lock, to be sure."""


def rehearsed(
    session: Session,
    act: Callable[[Session, UnitOfWork], Answer],
    finish: Callable[[UnitOfWork, Answer], None] | None = None,
) -> Answer:
    """`act` writes only to one tournament's log. `finish` runs when that is stored."""
    if session.batch:
        return act(session, session.batch)
    for _ in range(_TRIES):
        with session.reading() as work:
            work.rehearsal = Rehearsal
            answer = act(session.within(work), work)
        read = [stream for stream in work.streams.values() if isinstance(stream, Rehearsal)]
        rehearsal = max(read, key=lambda stream: len(stream.commands), default=None)
        if rehearsal is None or not (rehearsal.commands or finish):
            return answer
        with session.writing() as work:
            stream = work.stream(rehearsal.slug)
            if rehearsal.perform_on(stream):
                if rehearsal.commands and (others := stream.head.seq - rehearsal.head.seq):
                    answer = _brought_up_to_date(answer, stream, others)
                if finish:
                    finish(work, answer)
                return answer
    with session.writing() as work:
        answer = act(session.within(work), work)
        if finish:
            finish(work, answer)
        return answer


def _brought_up_to_date(answer: Any, stream: EventStream, others: int) -> Any:
    """A rehearsal's answer, corrected for the `others` events that were stored meanwhile."""
    step = next_step(stream)
    answer = replace(answer, next_step=step, next=stream.reader.say(advice(step, stream)))
    if isinstance(answer, Receipt) and answer.first_seq and answer.last_seq:
        return replace(answer, first_seq=answer.first_seq + others, last_seq=stream.head.seq)
    return answer
