"""An event as text, and that text, in any shape that we have ever written, as today's event."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tournament.domain import events, reasons
from tournament.domain.draw.formats import FORMATS
from tournament.domain.events import EVENT_TYPES, Cause, Event, RulesEvent
from tournament.domain.play.luck import METHODS
from tournament.domain.rules import Rules
from tournament.domain.series.events import SERIES_EVENT_TYPES
from tournament.messages import Message
from tournament.messages.terms import TERMS
from tournament.store.faults import newer, unsound

Data = dict[str, Any]


def _as_it_is(data: Data) -> Data:
    return data


def _with_cause(causes: dict[str, Cause]) -> Callable[[Data], Data]:
    """Before there was a `cause`, the program knew its own events by the words of their reason."""
    return lambda data: data | {"cause": causes.get(data["reason"])}


UPCASTERS: dict[tuple[type[Event], int], Callable[[Data], Data]] = {
    (events.TournamentCreated, 1): _as_it_is,
    (events.TournamentAmended, 1): _as_it_is,
    (events.TournamentStarted, 1): _as_it_is,
    (events.TournamentCreated, 2): _as_it_is,
    (events.TournamentAmended, 2): _as_it_is,
    (events.TournamentStarted, 2): _as_it_is,
    (events.TournamentStarted, 3): lambda data: data | {"ranks_everyone": True},
    (events.MatchFinished, 1): lambda data: data | {"fair": False},
    (events.MatchFinished, 2): _as_it_is,
    (events.MatchReset, 1): _with_cause(
        {reasons.WITHDRAWAL.text: "withdrawal", reasons.RESEATED.text: "reseating"}
    ),
    (events.TableChanged, 1): _with_cause(
        {reasons.RENUMBERED.text: "renumbering", reasons.TABLE_TAKEN.text: "table-taken"}
    ),
    (events.DecisionLapsed, 1): _with_cause({reasons.TIE_CHANGED.text: "result"}),
    (events.TournamentCancelled, 1): _with_cause({}),
    (events.MatchScheduled, 1): lambda data: data | {"planned": False},
    (events.PlayersEntered, 1): lambda data: data | {"details": []},
    (events.CodeSet, 1): lambda data: data | {"arrived": None},
    (events.GuessMade, 1): lambda data: data | {"salt": None, "arrived": None},
    (events.GuessCorrected, 1): lambda data: data | {"salt": None},
}
"""By type and old version: from that version's data to the next's. Stored text is never changed."""

_ALWAYS_STORED = {
    *("pegs", "colours", "max_guesses", "code_duplicates", "guess_duplicates", "repeat_guesses"),
    *("unsolved_score", "games", "extra_pairs", "wrong_feedback", "points", "tiebreaks", "scoring"),
    *("breaker_minutes", "maker_minutes", "format", "third_place", "cycles", "rounds", "groups"),
    *("top_cut", "avoid_same_club", "first_table"),
}
"""Any later setting is stored only where it is used. So no event changes shape for it, and a
release that lacks it refuses only those logs."""


def _plain(value: Any) -> Data:
    data = asdict(value)
    if isinstance(value, Rules):
        usual = asdict(type(value)())
        return {key: v for key, v in data.items() if key in _ALWAYS_STORED or v != usual[key]}
    return data


canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=_plain).encode


def encode(event: Event) -> tuple[str, int, str]:
    """Its type, version and data."""
    return type(event).__name__, event.VERSION, canonical(vars(event))


def type_named(name: str) -> type[Event] | None:
    return EVENT_TYPES.get(name) or SERIES_EVENT_TYPES.get(name)


def decode(seq: int, name: str, version: int, data: str) -> Event:
    kind = type_named(name)
    if kind is None:
        raise newer(seq)
    if version != kind.VERSION:
        data = _lifted(seq, kind, version, data)
    try:
        event: Event = _reader(name).validator.validate_json(data, extra="forbid")
    except ValidationError as error:  # Its message would quote the data, which may be a code.
        only_extra = all(each["type"] == "unexpected_keyword_argument" for each in error.errors())
        raise newer(seq) if only_extra else _unreadable(seq) from None
    if isinstance(event, RulesEvent) and not _are_known(event.rules):
        raise newer(seq)
    if isinstance(event, events.FairScoreGiven) and event.method not in METHODS:
        raise newer(seq)
    return event


def _lifted(seq: int, kind: type[Event], version: int, data: str) -> str:
    if isinstance(version, int) and version > kind.VERSION:
        raise newer(seq)
    try:
        fields = json.loads(data)
        for old in range(version, kind.VERSION):
            fields = UPCASTERS[kind, old](fields)
    except (LookupError, TypeError, ValueError, RecursionError):
        raise _unreadable(seq) from None
    return canonical(fields)


@cache
def _reader(name: str) -> TypeAdapter[Event]:
    return TypeAdapter(type_named(name) or Event)


def _are_known(rules: Rules) -> bool:
    """A release can add a format or a tie-break without changing any shape."""
    return rules.format in FORMATS and set(rules.tiebreaks) <= set(TERMS["tie-break"].split())


def _unreadable(seq: int) -> Exception:
    return unsound(seq, Message("its data cannot be read"))
