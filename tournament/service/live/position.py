"""Where a player stands in the draw. No guess changes it, so a watcher keeps it between guesses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from tournament.domain import events
from tournament.domain.draw.formats import format_of
from tournament.domain.play.match import OPEN
from tournament.domain.play.summary import MatchSummary
from tournament.domain.standings.table import THIRD_PLACE, winners
from tournament.service.core.competition import other_sections
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.match_views import match_detail, match_view
from tournament.service.core.receipts.secrecy import Secrecy
from tournament.service.core.receipts.views import MatchDetail, MatchView
from tournament.service.play.order import engaged_elsewhere, in_round_robin, match_in_hand
from tournament.store import listings
from tournament.store.chain import Stored

AtTheBoard = Literal[
    "not-ready",
    "opponent-not-ready",
    "paused",
    "late-move",
    "opponent-late-move",
    "code",
    "guess",
    "opponent-code",
    "opponent-guess",
]
Waiting = Literal[
    "not-started",
    "queued",
    "in-line",
    "on-a-break",
    "opponent-busy",
    "sits-out",
    "opponent-unknown",
    "losers-bracket",
    "between-rounds",
    "won-by-forfeit",
    "lost-by-forfeit",
    "bye",
    "half-bye",
    "absent",
    "unpaired",
    "awaiting-cut",
    "all-played",
]
Out = Literal[
    "removed", "left-out", "moved", "withdrawn", "disqualified", "knocked-out", "missed-cut"
]
Over = Literal["champion", "shared-first", "finished", "finished-early", "cancelled"]
State = Literal[AtTheBoard, Waiting, Out, Over]

Champions = Callable[[EventStream], Sequence[int]]

_CORRECTIONS = (
    *(events.CodeCorrected, events.GuessCorrected, events.WrongMarkRuled, events.GameVoided),
    *(events.CodeUndone, events.GuessUndone, events.TimeoutUndone, events.MatchReset),
)
_FRESH_STARTS = events.CodeSet, events.GameReported, events.MatchForfeited, events.WalkoverGiven


@dataclass(frozen=True)
class CorrectionView:
    seq: int
    type: str
    """As the log names it. `MatchFinished` is a new result, and `MatchSeated` a new opponent."""
    game: int | None
    row: int | None
    match: MatchView | None = None
    """With a new result."""


@dataclass(frozen=True)
class EntryView:
    """A player's entry in a section."""

    slug: str
    name: str
    entrant: int


class Position(NamedTuple):
    state: State | None
    """None while they are at the board, where each move changes it."""
    match: int | None
    """The one to play now, or else their last."""
    last: MatchDetail | None
    upcoming: tuple[MatchView, ...]
    still_in: bool
    corrections: tuple[CorrectionView, ...]
    table_sharers: tuple[int, ...]
    """In a round robin, the other matches that are to be played where theirs is."""
    table_in_use: bool
    moved_to: EntryView | None


def champions_of(stream: EventStream) -> list[int]:
    return winners(stream.standings())


def position_of(stream: EventStream, entrant: int, champions: Champions = champions_of) -> Position:
    """`champions` needs the standings, so it is asked only once the tournament is finished."""
    drawn = [match for match in stream.summaries(entrant) if match.status != "cancelled"]
    theirs = [match for match in drawn if match.listed]
    to_play = [match for match in theirs if match.status in OPEN]
    current = match_in_hand(stream, entrant, to_play)
    last = _last_finished(stream, theirs)
    moved_to = _entry_elsewhere(stream, entrant)
    state: State | None
    if moved_to:
        state = "moved"
    elif stream.cancelled:
        state = "cancelled"
    elif current:
        state = _held_up(stream, current, theirs)
    else:
        state = _settled(stream, entrant, champions) or _resting(stream, entrant, drawn)
    numbers = [match.number for match in (last, current) if match]
    played = stream.state.match(last.number) if last else None
    sharers = _table_sharers(stream, current) if current else []
    return Position(
        state,
        numbers[-1] if numbers else None,
        match_detail(played, stream.state.rules, stream.names, Secrecy(played)) if played else None,
        tuple(
            match_view(match, stream.state.rules, stream.names)
            for match in to_play
            if match != current
        ),
        state not in get_args(Out) and any(match.stage is not None for match in to_play),
        _corrections(stream, entrant, drawn, numbers, current and current.number),
        tuple(match.number for match in sharers),
        any(m.status == "playing" or (current and m.round < current.round) for m in sharers),
        moved_to,
    )


def _entry_elsewhere(stream: EventStream, entrant: int) -> EntryView | None:
    """For one who has left this section, their entry in another of its festival's."""
    if entrant in stream.state.field.belonging:
        return None
    theirs = listings.entries(stream.transaction, [stream.names.entrant(entrant).player_id])
    for other in (each for each in other_sections(stream) if each.slug in theirs):
        if numbers := theirs[other.slug].keys() & set(other.state.field.belonging):
            return EntryView(other.slug, other.title, min(numbers))
    return None


def _table_sharers(stream: EventStream, match: MatchSummary) -> list[MatchSummary]:
    if match.status != "ready" or not in_round_robin(stream, match.stage):
        return []
    return [other for other in stream.playable(match.table) if other.number != match.number]


def _last_finished(stream: EventStream, theirs: Sequence[MatchSummary]) -> MatchSummary | None:
    finished = [match for match in theirs if match.status == "finished"]
    if in_round_robin(stream):  # A withdrawal, or the desk, can finish a later round first.
        finished.sort(key=lambda match: stream.log.last_seq_of(match.number))
    return finished[-1] if finished else None


def _held_up(
    stream: EventStream, match: MatchSummary, theirs: Sequence[MatchSummary]
) -> State | None:
    engaged = engaged_elsewhere(stream, stream.state.match(match.number))
    if engaged is None:
        return None
    plays_too = any(each.round == engaged.match.round for each in theirs)
    return "opponent-busy" if plays_too or engaged.match.round > match.round else "sits-out"


def _settled(stream: EventStream, entrant: int, champions: Champions) -> State | None:
    """A state that does not depend on their matches."""
    field = stream.state.field
    if entrant not in field.belonging:
        return "removed"
    if not field.started:
        return "not-started"
    if entrant in field.disqualified:
        return "disqualified"
    finished = stream.status == "finished"
    if finished and entrant in (first := champions(stream)):
        return "champion" if len(first) == 1 else "shared-first"
    if entrant in field.withdrawn:
        return "withdrawn"
    if finished:
        is_usual = format_of(stream.state.rules).finishing
        return "finished-early" if field.finished_early and not is_usual else "finished"
    if entrant in field.left_out:
        return "left-out"
    return "missed-cut" if field.cut and entrant not in field.cut.seeds else None


def _resting(stream: EventStream, entrant: int, drawn: Sequence[MatchSummary]) -> State:
    """In a running tournament, with no match that can be played."""
    field = stream.state.field
    to_draw = field.left_to_draw(stream.state.rules)
    if to_draw == "matches":
        return "on-a-break" if entrant in field.on_a_break else "in-line"
    if any(match.status == "queued" for match in drawn):
        return "queued"
    if knockout := [match for match in drawn if match.stage is not None]:
        return _in_knockout(entrant, knockout)
    if to_draw == "cut" and not stream.has_open_matches():
        return "awaiting-cut"
    if field.rounds:
        paired = field.rounds[-1]
        match = next((match for match in drawn if match.round == paired.round), None)
        if match is None:
            return _without_a_match(entrant, paired)
        if match.how == "forfeit":
            return "won-by-forfeit" if match.winner == entrant else "lost-by-forfeit"
    if to_draw == "round":
        return "between-rounds" if field.rounds else "not-started"  # Round 1 was taken back.
    return "awaiting-cut" if to_draw else "all-played"


def _without_a_match(entrant: int, paired: events.RoundPaired) -> State:
    if entrant == paired.bye:
        return "bye"
    if entrant in paired.half_byes:
        return "half-bye"
    return "absent" if entrant in paired.absent else "unpaired"


def _in_knockout(entrant: int, theirs: Sequence[MatchSummary]) -> State:
    *before, match = theirs
    if match.status == "finished":
        if match.bracket == THIRD_PLACE:
            return "all-played"
        # A winner with nowhere to go has won the final, while third place is still to be settled.
        return "champion" if match.winner == entrant else "knocked-out"
    if not before:
        return "bye"
    if match.bracket == "losers" and before[-1].bracket == "winners":
        return "losers-bracket"
    by_forfeit = before[-1].how == "forfeit" and before[-1].winner == entrant
    return "won-by-forfeit" if by_forfeit else "opponent-unknown"


def _changes_table(stored: Stored) -> bool:
    """To another table, and not a mere change of plan before the match was ready."""
    event = stored.fact.event if stored.type == events.TableChanged.__name__ else None
    return isinstance(event, events.TableChanged) and event.cause != "renumbering"


def _corrections(
    stream: EventStream,
    entrant: int,
    theirs: Sequence[MatchSummary],
    shown: Sequence[int],
    to_play: int | None,
) -> tuple[CorrectionView, ...]:
    """Those since their last game began. For a match not `shown`, only changes of outcome."""
    logs = {number: stream.log.of_match(number) for number in shown}
    fresh, mended = ({kind.__name__ for kind in kinds} for kinds in (_FRESH_STARTS, _CORRECTIONS))
    every = [stored for log in logs.values() for stored in log]
    rulings = {stored.command for stored in every if stored.type in mended}
    begun = (s.seq for s in every if s.type in fresh and s.command not in rulings)
    since = max(begun, default=0)
    found = [
        CorrectionView(s.seq, s.type, *(getattr(s.fact.event, n, None) for n in ("game", "row")))
        for s in every
        if s.seq > since
        if _is_news(s, mended) or (s.match_number == to_play and _changes_table(s))
    ]
    ruled = {*shown, *stream.log.matches_with_rulings(since)} if len(theirs) > len(shown) else shown
    for match in (each for each in theirs if each.number in ruled):
        log = logs.get(match.number) or stream.log.of_match(match.number)
        found += (each for each in _changed_outcomes(stream, match, log) if each.seq >= since)
    found += () if stream.is_over else _pairings_taken_back(stream, entrant, since)
    found += (each for each in _called_off(stream, entrant, theirs[-2:]) if each.seq > since)
    return tuple(sorted(found, key=lambda each: each.seq))


def _is_news(stored: Stored, mended: Iterable[str]) -> bool:
    """A reset that only makes way for a withdrawal's forfeit is not."""
    if stored.type not in (*mended, events.LateMoveRuled.__name__):
        return False
    match stored.fact.event:
        case events.LateMoveRuled(accepted=False) | events.MatchReset(cause="withdrawal"):
            return False
    return True


def _changed_outcomes(
    stream: EventStream, match: MatchSummary, log: Sequence[Stored]
) -> Iterator[CorrectionView]:
    results = [each for each in log if each.type == events.MatchFinished.__name__]
    is_ruled = results and any(
        each.command == results[-1].command and each.type in events.RULINGS for each in log
    )
    if match.status == "finished" and match.listed and results[1:] and is_ruled:
        view = match_view(match, stream.state.rules, stream.names)
        yield CorrectionView(results[-1].seq, results[-1].type, None, None, view)
    seatings = [each for each in log if each.type == events.MatchSeated.__name__]
    for before, after in pairwise(seatings):
        if isinstance(seated := before.fact.event, events.MatchSeated) and all(seated.seats):
            yield CorrectionView(after.seq, after.type, None, None)


def _called_off(
    stream: EventStream, entrant: int, theirs: Sequence[MatchSummary]
) -> Iterator[CorrectionView]:
    """By an opponent."""
    for number in (match.number for match in theirs if match.status == "abandoned"):
        if stream.state.match(number).called_off_by not in (None, entrant):
            seq = stream.log.last_seq_of(number)
            yield CorrectionView(seq, events.MatchCalledOff.__name__, None, None)


def _pairings_taken_back(stream: EventStream, entrant: int, since: int) -> Iterator[CorrectionView]:
    theirs = set()
    for stored in stream.log.cancelled_pairings(since):
        number, event = stored.fact
        if isinstance(event, events.MatchScheduled):
            theirs |= {number} if events.Source("entrant", entrant) in event.sources else set()
        elif number in theirs:
            yield CorrectionView(stored.seq, events.MatchSeated.__name__, None, None)
