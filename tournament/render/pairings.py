"""Which matches make up a round, and where each player is to go."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tournament.domain.collation import sort_key
from tournament.domain.draw.formats import format_of, rounds_overlap
from tournament.domain.errors import Conflict, NotFound
from tournament.domain.events import PROGRAM
from tournament.domain.play.match import PLAYABLE
from tournament.domain.rules import Rules
from tournament.messages import Hint, Message, command
from tournament.messages.hints import SEE_MATCHES, START
from tournament.service.core.receipts.views import MatchView, OriginView
from tournament.service.results.table_views import BracketView


class Assignment(NamedTuple):
    """One player's match in a round, or why they have none."""

    player: str
    number: int
    match: MatchView | None = None
    seat: int = 0
    rest: str | None = None
    """With no match: `bye`, `half-bye`, `absent`, `unpaired`, `sits-out`, `waiting`, `break`."""
    origin: OriginView | None = None


def rounds(matches: Iterable[MatchView]) -> list[list[MatchView]]:
    """In the order in which they were drawn."""
    grouped = defaultdict(list)
    for match in matches:
        grouped[_track(match), match.round].append(match)
    return list(grouped.values())


def playable_now(matches: Iterable[MatchView], rules: Rules) -> list[MatchView]:
    """Every match that is in play, or whose players can sit down to it."""
    playable = [match for match in matches if match.status in PLAYABLE]
    if not rounds_overlap(rules):
        return _in_order(playable)
    # All of a round robin is ready at once. A match's turn comes when its players have none
    # before it, and its table is free.
    now = [match for match in playable if match.knockout or match.status == "playing"]
    tables = {match.table for match in now}
    busy = {player for match in now if not match.knockout for player in match.entrants}
    league = [match for match in playable if not match.knockout]
    for match in league:
        free = match.table not in tables and busy.isdisjoint(match.entrants)
        if match.status == "ready" and (free or match.round == league[0].round):
            now.append(match)
        if free or match.round == league[0].round:
            tables.add(match.table)
        busy.update(match.entrants)
    return _in_order(now)


def current_round(view: BracketView) -> list[MatchView]:
    """All that can be played now, with the rest of a league's round; or else the last round."""
    if now := playable_now(view.matches, view.tournament.rules):
        # A knockout's finished matches are left out, as their players and tables have moved on.
        league_round, numbers = _league_round(view, now), {match.number for match in now}
        return _in_order(
            match
            for match in view.matches
            if match.number in numbers
            or (league_round and not match.knockout and match.round == league_round)
            or (match.status == "queued" and (match.knockout or not match.round))
        )
    if view.tournament.status == "running" and not format_of(view.tournament.rules).has_rounds:
        return []
    drawn = rounds(view.matches)
    # The match for third place is drawn after the final, and played beside it.
    last = drawn[-2:] if drawn and drawn[-1][0].bracket == "third-place" else drawn[-1:]
    return _in_order(match for matches in last for match in matches)


def round_of(view: BracketView, round: int | None) -> list[MatchView]:
    """That round of each bracket in which play has reached it; if there is none, of them all."""
    if round is None:
        matches = current_round(view)
    else:
        matches = [match for match in view.matches if match.round == round]
        reached = {_track(match) for match in matches if match.status != "waiting"}
        matches = [match for match in matches if _track(match) in reached] or matches
    slug = view.tournament.slug
    if format_of(view.tournament.rules).is_solo:
        raise Conflict(
            "solo-match", "{slug} is played against the program, with no score sheets.", slug=slug
        )
    if not (view.matches and (matches or round)):
        raise NotFound("unknown-round", "{slug} has no matches yet.", START, slug=slug, round=round)
    if not matches:
        raise NotFound(
            "unknown-round",
            "{slug} has no matches in round {round}.",
            SEE_MATCHES,
            slug=slug,
            round=round,
        )
    return _in_order(matches)


def due(festival: str, sections: Sequence[BracketView], round: int | None) -> list[BracketView]:
    """The sections that have this round or, if no round is given, a match to play."""

    def wanted(match: MatchView) -> bool:
        is_due = match.status in PLAYABLE if round is None else match.round == round
        return is_due and not match.is_solo

    if found := [view for view in sections if any(map(wanted, view.matches))]:
        return found
    told = Message("{slug} has no matches in round {round}.")
    if round is None:
        told = Message("No section of {slug} has a match to play.")
    see = Hint("{how} says what each is waiting for.", command("festivals.show"))
    raise NotFound("unknown-round", told, see, slug=festival, round=round)


def by_name(view: BracketView, matches: list[MatchView]) -> list[Assignment]:
    playing = [
        Assignment(player, number, match, seat)
        for match in matches
        for seat, (player, number) in enumerate(zip(match.players, match.entrants, strict=True))
        if player and number and number != PROGRAM
    ]
    due = {each.number for each in playing if _is_due(each)}
    playing = [each for each in playing if _is_due(each) or each.number not in due]
    origins = {each.number: each.origin for each in view.tournament.entrants}
    everyone = [e._replace(origin=origins.get(e.number)) for e in playing + resting(view, matches)]
    return sorted(everyone, key=lambda assignment: sort_key(assignment.player))


def resting(view: BracketView, matches: list[MatchView]) -> list[Assignment]:
    """Those still in the tournament who have no match in the round of these."""
    seated = {number for match in matches for number in match.entrants}
    rests = dict(_rests(view, matches))
    return [
        Assignment(entrant.label, entrant.number, rest=rests[entrant.number])
        for entrant in view.tournament.entrants
        if entrant.number in rests and entrant.number not in seated and not entrant.withdrawn
    ]


def _is_due(assignment: Assignment) -> bool:
    return assignment.match is not None and assignment.match.status in PLAYABLE


def _rests(view: BracketView, matches: list[MatchView]) -> Iterator[tuple[int | None, str]]:
    for entrant in view.tournament.entrants:
        if entrant.in_line or entrant.on_a_break:
            yield entrant.number, "waiting" if entrant.in_line else "break"
    if round := _league_round(view, matches):
        paired = (match for match in view.matches if not match.knockout and match.round == round)
        seated = {number for match in paired for number in match.entrants}
        for card in view.cards:
            if card.number not in seated:
                kinds = (e.rest for e in card.encounters if e.round == round and not e.opponent)
                yield card.number, next(kinds, "sits-out")
    # A knockout's bye makes no match: its player is drawn straight into a later round, and rests
    # until that match is ready.
    opening = {match.bracket for match in matches if match.knockout and match.round == 1}
    for match in view.matches:
        if match.bracket in opening and match.status == "waiting":
            seats = zip(match.entrants, match.sources, strict=True)
            yield from ((number, "bye") for number, source in seats if source is None)


def _league_round(view: BracketView, matches: list[MatchView]) -> int | None:
    """The main round of these. A round robin may have later matches, and a Swiss earlier ones."""
    choose = max if view.tournament.round else min
    return choose((match.round for match in matches if not match.knockout), default=None)


def _in_order(matches: Iterable[MatchView]) -> list[MatchView]:
    """Each bracket's round together, as they were drawn, and by table within it."""
    grouped = defaultdict(list)
    for match in sorted(matches, key=lambda match: match.number):
        grouped[match.bracket, match.round].append(match)
    return [m for each in grouped.values() for m in sorted(each, key=_by_table)]


def _by_table(match: MatchView) -> tuple[bool, int]:
    """The queue comes last, in its own order."""
    return (True, match.number) if match.status == "queued" else (False, match.table)


def _track(match: MatchView) -> str | None:
    """Each knockout bracket numbers its own rounds. A league's groups share theirs, as None."""
    return match.bracket if match.knockout else None
