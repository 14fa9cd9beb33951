"""A write may say which event its sender saw last. It is refused if it has been overtaken since."""

from itertools import groupby

from tournament.domain import events
from tournament.domain.errors import Conflict
from tournament.domain.tournament import Tournament
from tournament.messages import Listed, Message, term
from tournament.service.core.event_stream import EventStream
from tournament.service.core.receipts.narration import narrate
from tournament.service.core.receipts.recording import changes_in
from tournament.store import tokens
from tournament.store.chain import Stored

_CHANGE_NO_PLAY = {
    kind.__name__
    for kind in (
        events.PlayersKeptApart,
        events.PlayerReady,
        events.TableChanged,
        events.MoveHeld,
        events.ServiceWasDown,
        events.MatchCalled,
    )
}
_MOST_TOLD = 3
"""Of the commands that overtook it, the latest."""


def require_unchanged(
    stream: EventStream, match: int | None, expected_seq: int, sender: str
) -> None:
    """Checks that match or, given none, the draw, the entries and the hall's clocks."""
    if expected_seq > stream.head.seq:
        raise Conflict(
            "changed-meanwhile",
            "{slug} has no event {expected_seq}, so nothing was done; look at it again.",
            expected_seq=expected_seq,
            seq=stream.head.seq,
        )
    if expected_seq == stream.head.seq:
        return
    log = stream.log.of_no_match(expected_seq) if match is None else stream.log.of_match(match)
    since = [s for s in log if s.seq > expected_seq and s.type not in _CHANGE_NO_PLAY]
    if since:
        commands = [list(stored) for _, stored in groupby(since, lambda stored: stored.command)]
        raise Conflict(
            "changed-meanwhile",
            "Nothing was done, as this has changed since you last looked. {changes}",
            changes=Listed((_told(stream, c, sender) for c in commands[-_MOST_TOLD:]), "sentences"),
            actor=since[-1].actor,
            expected_seq=expected_seq,
            seq=stream.head.seq,
        )


def _told(stream: EventStream, command: list[Stored], sender: str) -> Message:
    after = Tournament(stream.log.until(command[-1].seq))
    facts = [stored.fact for stored in command]
    sentences = list(changes_in(facts, after, stream.names, now=stream.state))
    first = facts[0].event
    # A receipt tells of a guess only by its marks, so say who made it.
    if isinstance(first, events.GuessMade) and not first.flagged:
        sentences.insert(0, narrate(facts[0], after, stream.names))
    what = Listed(sentences, "sentences")
    actor = command[0].actor
    token = tokens.with_id(stream.transaction, actor)
    if token is None:
        return Message("By {who}: {what}", who=actor, what=what)
    if token.entrant and token.tournament_id == stream.id:
        return Message("By {who}: {what}", who=stream.names(token.entrant), what=what)
    if actor == sender:  # Two desks may share a link.
        return Message("By you, or someone with the same link: {what}", what=what)
    role = term("role", token.role)
    if token.name:
        return Message("By a {role} ({id}): {what}", role=role, id=token.name, what=what)
    return Message("By a {role}: {what}", role=role, what=what)
