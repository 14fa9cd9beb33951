"""What people type to point at a moment in a log: an event's number, or a time."""

import re
from datetime import UTC, date, datetime, time, timedelta

from tournament.domain.errors import BadInput, NotFound
from tournament.domain.text import fold, whole_number
from tournament.messages import Hint, option
from tournament.messages.times import local_time
from tournament.service.core.event_stream import EventStream
from tournament.store.chain import timestamp

Moment = int | str | datetime
"""An event's `seq`, or a time."""

_CLOCK_DIGITS = re.compile("0[0-9]{3}")
"""As in 0826, which is no event's number but a time without its colon."""
_JUST_AFTER = timedelta(hours=3)


def seq_at(stream: EventStream, moment: Moment) -> int:
    """The last event to count at that moment. Commands are taken whole."""
    number = None if isinstance(moment, datetime) else whole_number(moment)
    if number is not None and not _CLOCK_DIGITS.fullmatch(fold(str(moment))):
        seq, when = number and stream.log.end_of_command(number), str(moment)
    else:
        try:
            instant = moment if isinstance(moment, datetime) else _instant(stream, str(moment))
            until, when = timestamp(instant), local_time(instant)
        except (ValueError, OverflowError, OSError):
            raise BadInput(
                "bad-moment",
                "Give an event's number or a time, such as 18:45 or 2026-03-01T18:45:00Z, "
                "not '{moment}'.",
                Hint("Change {how}.", option("as_of")),
                moment=moment,
            ) from None
        seq = stream.log.last_at(until)
    if not seq:
        raise NotFound(
            "before-the-start", "{slug} did not exist yet at {when}.", moment=moment, when=when
        )
    return seq


def _instant(stream: EventStream, typed: str) -> datetime:
    """A time with no zone is local."""
    text = re.sub(r" ?UTC(?=[-+])", "", fold(typed).upper())
    text = re.sub(r" ?UTC$", "Z", text)
    if re.match(r"\d\d?:", text):
        start = _occurrence(stream, time.fromisoformat("0" * (text[1] == ":") + text))
        span = timedelta(seconds=1)
    else:
        start = datetime.fromisoformat(text)
        span = timedelta(days=1) if len(text) <= 10 else timedelta(seconds=1)
    # Logs show whole seconds, so a time means the end of its second, and a date of its day.
    return start if "." in text else start + span - timedelta.resolution


def _occurrence(stream: EventStream, clock: time) -> datetime:
    """The latest up to just after the last event, but on no day before that of the draw."""
    last = datetime.fromisoformat(stream.head.at)
    drawn = stream.log.of_match(1) or stream.log.page(0, 1)
    horizon = (last + _JUST_AFTER).astimezone(clock.tzinfo)

    def on(day: date) -> datetime:
        # When the clocks go back, an hour comes twice.
        once, again = (datetime.combine(day, clock.replace(fold=n)).astimezone(UTC) for n in (0, 1))
        return again if once < again <= last else once

    day = horizon.date()
    if on(day) > horizon:
        day -= timedelta(days=1)
    return on(max(day, drawn[0].time.astimezone(clock.tzinfo).date()))
